// The words and signs of a list of Hanoi moves, however it is written.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "fano/core/puzzles/puzzles.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::hanoi {

struct Token {
  enum class Type : std::uint8_t {
    number,
    peg_letter,  ///< "B" or "pegB"
    peg_role,    ///< "middle" or "target"
    peg_number,  ///< "peg2"
    disc_name,   ///< "d2"
    odd,         ///< "-2", "1.5", "<-" or "twice", with which no move can be read
    disc,
    peg,     ///< "peg" or "rod"
    filler,  ///< "the" or "number", which may stand before a name
    from,
    to,
    on,
    move,  ///< with value 1 "moved", which gives no order
    step,
    discs,
    summary,  ///< a word such as "moves" or "all", which shows that no single move is meant
    size,     ///< "three" or "largest", which may name a disc
    afresh,   ///< "answer": moves after it are another list
    purpose,  ///< "because"
    empty,
    word,      ///< with value 1 it ranks a disc, as "second" does; with 2 only before a size
    code,      ///< "def" or "print("
    thoughts,  ///< "<think>", or with value 1 its end
    arrow,
    dash,
    ellipsis,
    colon,  ///< or an equals sign
    stop,   ///< a full stop or a semicolon
    comma,  ///< `value` is 0 inside quotes
    bar,    ///< or a tab
    open,   ///< `value` is the bracket
    close,
    end_of_line,
  };
  Type type = Type::word;
  std::uint32_t value = 0;

  /// Letters after H are more often variables or units.
  [[nodiscard]] bool is_rare_letter() const {
    return type == Type::peg_letter && value > 'H' - 'A';
  }
  [[nodiscard]] Place as_peg() const {
    return {type == Type::peg_letter || type == Type::peg_role ? Place::Kind::peg_letter
                                                               : Place::Kind::peg_number,
            value};
  }
};

using Tokens = std::span<const Token>;
/// A bit for each type of token.
using TypeSet = std::uint64_t;

template <typename... Types>
[[nodiscard]] constexpr TypeSet set_of(Types... types) {
  return ((TypeSet{1} << static_cast<unsigned>(types)) | ...);
}

[[nodiscard]] inline TypeSet types_in(Tokens tokens) {
  TypeSet present = 0;
  for (const Token& token : tokens) present |= set_of(token.type);
  return present;
}

[[nodiscard]] inline bool has_any(Tokens tokens, TypeSet types) {
  return (types_in(tokens) & types) != 0;
}

/// False beyond either end.
[[nodiscard]] inline bool is_at(Tokens tokens, std::size_t i, TypeSet types) {
  return i < tokens.size() && (set_of(tokens[i].type) & types) != 0;
}

inline constexpr TypeSet peg_names = set_of(Token::Type::peg_letter, Token::Type::peg_number);
inline constexpr TypeSet peg_values =
    peg_names | set_of(Token::Type::number, Token::Type::peg_role);
inline constexpr TypeSet links = set_of(Token::Type::to, Token::Type::arrow, Token::Type::dash);
inline constexpr TypeSet brackets = set_of(Token::Type::open, Token::Type::close);
inline constexpr TypeSet separators =
    set_of(Token::Type::comma, Token::Type::stop, Token::Type::bar);
inline constexpr TypeSet summaries = set_of(Token::Type::summary, Token::Type::discs);
inline constexpr TypeSet prose_words =
    summaries | set_of(Token::Type::word, Token::Type::size, Token::Type::afresh,
                       Token::Type::purpose, Token::Type::empty);

/// Streams, whatever the length of a line. Comments are left out.
class MoveTokens {
 public:
  explicit MoveTokens(Input& text) : text_(&text) {}

  /// No token that means anything is longer.
  static constexpr std::size_t margin = 64;

  /// The text that comes next: at least `margin` bytes, until the end. As many more may be read.
  [[nodiscard]] std::string_view ahead() {
    if (end_ < next_ + 2 * margin && !has_ended_) refill();
    return {&buffer_[next_], end_ - std::min(next_, end_)};
  }
  /// Replaces `tokens` by those that start in the next bytes; at most `margin` of them. Returns
  /// their text, which lasts until ahead() is called.
  std::string_view scan(std::size_t bytes, std::vector<Token>& tokens);
  void skip(std::size_t bytes) { next_ += bytes; }
  [[nodiscard]] bool is_in_comment() const { return is_in_comment_; }

 private:
  void refill();
  const char* scan_word(const char* at, std::vector<Token>& tokens);
  const char* scan_sign(const char* at, std::vector<Token>& tokens);

  Input* text_;
  std::vector<char> buffer_;
  std::size_t next_ = margin, end_ = margin;
  bool has_ended_ = false;
  bool is_in_comment_ = false;
  bool is_line_blank_ = true;
  bool has_disc_name_ = false;
  bool is_in_quotes_ = false;
};

}  // namespace fano::detail::hanoi
