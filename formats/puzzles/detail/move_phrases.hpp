// What a line, or an item of a bracketed list, says. Every disc and peg that it names is part of a
// move or of the pegs' contents, or else the phrase has a flaw.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "fano/formats/puzzles/detail/move_tokens.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

inline constexpr std::string_view garbled_move =
    "this looks like a move, but cannot be read as one; write it as \"Move disc 1 from A to C\", "
    "or "
    "make it a # comment";
inline constexpr std::string_view cut_short =
    "the list of moves is cut short with \"...\" or the like; write out every move";

struct Phrase {
  /// Words on taking several discs to a peg: the task, its result, or a step that is no move.
  struct Several {
    /// 0 where all may be meant.
    std::uint32_t discs = 0;
    Place to{};
    bool is_order = false;
  };

  std::uint64_t line = 0;
  /// A disc of Kind::peg_number is a leading number, which may only count the moves.
  std::vector<WrittenMove> moves{};
  /// After the moves.
  std::vector<PegContents::Pile> piles{};
  /// Why it cannot be read, or not past its moves.
  std::string_view flaw{};
  std::optional<Several> several{};
  /// The number in "3 discs"; 0 if there is none.
  std::uint32_t stated_discs = 0;
  /// It orders several discs moved and ends in a colon, so their moves must follow.
  bool promises_moves = false;
  bool is_header = false;
  bool is_row = false;
  bool has_remark = false;
};

/// Whether two names can mean one peg, as "C" and "3" can.
[[nodiscard]] bool may_be_same_peg(Place left, Place right);

/// Drops "7.", "7)", "Step 7" or "Move 7:". A leading "7:" is returned, since it may be a disc.
Place take_label(Tokens& tokens);

[[nodiscard]] bool has_pile(const std::vector<PegContents::Pile>& piles, Place peg);

// These take tokens in which "disc 1" and "peg 2" are one each.

/// Moves in words or with arrows, or prose.
void read_sentences(Tokens tokens, Phrase& phrase);

/// Removes from the end of `tokens` what shows the pegs: "A: 3 2" or "[3, 2] [] [1]".
void take_piles(Tokens& tokens, std::vector<PegContents::Pile>& piles);

/// Bare values: one row, or several in brackets or between semicolons. False if they are not.
[[nodiscard]] bool read_values(Tokens tokens, Phrase& phrase);

/// "disc": 1, "from": "A", "to": "C", in any order. False if there are no such keys.
[[nodiscard]] bool read_keys(Tokens tokens, Phrase& phrase);

/// The titles of a table, and the rows under them.
class MoveTable {
 public:
  /// Each is false if the line is no such thing.
  [[nodiscard]] bool read_header(Tokens tokens);
  [[nodiscard]] bool read_row(Tokens tokens, Phrase& phrase);

  [[nodiscard]] bool has_header() const { return !columns_.empty(); }

 private:
  struct Column {
    enum class Role : std::uint8_t { other, disc, from, to, move, pile };
    Role role = Role::other;
    Place peg{};
  };

  static Column column_of(Tokens title, bool names_ends);
  static bool read_cell(Column column, Tokens cell, WrittenMove& move, Phrase& phrase);
  void split(Tokens tokens);

  std::vector<Column> columns_;
  std::vector<Tokens> cells_;
};

class PhraseReader {
 public:
  /// The result lasts until the next call.
  const Phrase& read(Tokens tokens, std::uint64_t line);

  /// How many rows of titles it has read, which change what other rows say.
  [[nodiscard]] std::uint64_t headers() const { return headers_; }

 private:
  Tokens with_plain_names(Tokens tokens);
  void clear();
  bool read_pddl(Tokens tokens);
  void read_without_columns(Tokens tokens);

  Phrase phrase_;
  MoveTable table_;
  std::uint64_t headers_ = 0;
  std::vector<Token> renamed_;
};

}  // namespace fano::detail::hanoi
