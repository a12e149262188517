// What a line, or an item of a bracketed list, says.
#pragma once

#include "fano/formats/puzzles/detail/move_tokens.hpp"

namespace fano::detail::hanoi {

class PhraseReader {
 public:
  using Tokens = std::span<const Token>;

  /// Sets the members below.
  void read(Tokens tokens, std::uint64_t line, bool is_item = false);

  /// A disc of Kind::peg_number is a leading number, which may only count the moves.
  std::vector<WrittenMove> moves;
  /// It was meant as a move, and cannot be read.
  bool is_garbled = false;
  /// It speaks of moving several discs at once.
  bool is_outline = false;
  /// It stands for moves that are left out.
  bool is_gap = false;
  /// How many rows of titles it has read, which change what other rows say.
  std::uint64_t headers = 0;

 private:
  enum class Column : std::uint8_t { other, disc, from, to };

  static Column column_of(Token title);
  static void fill(WrittenMove& move, Column column, Token value);

  Tokens with_plain_names(Tokens tokens);
  bool read_columns(Tokens tokens);
  bool read_pddl(Tokens tokens);
  bool read_header(Tokens tokens);
  bool read_keys(Tokens tokens);
  void read_links(Tokens tokens);
  void read_clause(Tokens tokens, std::uint32_t present, Place label);
  bool read_values(Tokens tokens);
  bool add_row(Tokens values);

  std::uint64_t line_ = 0;
  std::vector<Column> columns_;
  bool has_more_columns_ = false;
  std::vector<Token> values_, renamed_;
};

}  // namespace fano::detail::hanoi
