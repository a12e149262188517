#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "fano/formats/detail/io/input.hpp"

namespace fano::detail {

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Old editors end a file with Ctrl-Z.
[[nodiscard]] constexpr bool is_space(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1a';
}

/// An ASCII letter, or part of any other character.
[[nodiscard]] constexpr bool is_letter(char letter) {
  return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter & 0x80) != 0;
}

[[nodiscard]] bool is_digits(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Nothing unless `text` is all digits and fits.
[[nodiscard]] std::optional<std::uint64_t> as_number(std::string_view text);

/// Each removes what it returns from `text`, with the line break or the spaces before the word.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);

/// The numbers on each of the first `count` lines that are neither blank nor # comments. Stops
/// short at a line that holds anything else.
[[nodiscard]] std::vector<std::vector<std::uint64_t>> leading_numbers(std::string_view text,
                                                                      std::size_t count);

/// Throws Error if a header's count is out of all proportion to the `entries` that the file holds.
void check_declared(const Input& input, std::uint64_t line, std::string_view what,
                    std::uint64_t declared, std::uint64_t entries);

/// Reads a whole file word by word, keeping count of lines.
class Scanner {
 public:
  /// A word that starts with one of `comment_marks` hides the rest of its line.
  Scanner(Input& input, std::string_view comment_marks);

  [[nodiscard]] std::uint64_t line() const noexcept { return line_; }
  [[nodiscard]] bool at_end();
  [[nodiscard]] bool at_end_of_line();

  /// `what` completes "expected ..." and "cut off before ...".
  std::string_view word(std::string_view what);
  std::uint64_t number(std::string_view what);
  /// A number from 1 to `count`, less 1.
  std::uint32_t index(std::string_view what, std::uint64_t count);
  [[nodiscard]] std::string_view peek_word();
  std::string_view rest_of_line();

  [[noreturn]] void fail(std::string_view message) const { input_->fail(line_, message); }

 private:
  const Input* input_;
  std::string_view text_;
  std::string_view comment_marks_;
  std::uint64_t line_ = 1;
};

}  // namespace fano::detail
