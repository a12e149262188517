// The words and signs of a list of Hanoi moves, however it is written.
#pragma once

#include <algorithm>
#include <cstdint>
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
    disc,
    peg,  ///< "peg", "rod", and other words that may stand before a peg's name
    from,
    to,
    move,
    step,
    summary,  ///< a word such as "discs", which shows that no single move is meant
    size,     ///< "three" or "largest", which may name a disc
    afresh,   ///< "answer", or with value 1 "</think>": moves after it are another list
    word,
    arrow,
    dash,
    ellipsis,
    colon,
    stop,  ///< a full stop or a semicolon
    comma,
    open,  ///< `value` is the bracket
    close,
    end_of_line,
  };
  Type type = Type::word;
  std::uint32_t value = 0;

  [[nodiscard]] bool names_peg() const { return type <= Type::peg_number; }
  [[nodiscard]] Place as_peg() const {
    return {type == Type::peg_letter || type == Type::peg_role ? Place::Kind::peg_letter
                                                               : Place::Kind::peg_number,
            value};
  }
};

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
  /// Replaces `tokens` by those that start in the next bytes; at most `margin` of them.
  void scan(std::size_t bytes, std::vector<Token>& tokens);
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
};

}  // namespace fano::detail::hanoi
