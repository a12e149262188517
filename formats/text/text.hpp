// Text as every reader and writer needs it: a named stream to read, words, numbers and lines, the
// comparison of names in Unicode, and strings for JSON and XML. All text here is UTF-8;
// formats/documents makes it so.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/error.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/formats/read_options.hpp"

namespace fano::detail::limits {

// What a file may ask of us. docs/formats.md states these.

/// Of a format that is read whole; tables stream, and only memory bounds them.
inline constexpr std::uint64_t whole_file_bytes = std::uint64_t{1} << 30;
inline constexpr std::uint64_t line_bytes = std::uint64_t{1} << 26;
inline constexpr std::uint64_t bracket_depth = 64;
inline constexpr std::uint64_t archive_depth = 3;
inline constexpr std::uint64_t archive_members = 100'000;
/// Past `unpacked_bytes`, an archive may grow by no more than `unpacking_ratio`.
inline constexpr std::uint64_t unpacked_bytes = std::uint64_t{1} << 26;
inline constexpr std::uint64_t unpacking_ratio = 200;
/// How far a declared number of points or blocks may exceed the entries that follow it, and how
/// many numbers ranges may stand for.
inline constexpr std::uint64_t unlisted_items = 1'000'000;

}  // namespace fano::detail::limits

namespace fano::detail::text {

/// An entry for `text`, of which it keeps the start of the first line.
[[nodiscard]] SetAside set_aside_as(SetAside::Reason reason, std::uint64_t line,
                                    std::string_view text);

/// "title", "earlier list".
[[nodiscard]] std::string_view reason_name(SetAside::Reason reason);

/// A sentence for each reason that is worth a warning, with its first line.
[[nodiscard]] std::vector<std::string> warnings_of(std::span<const SetAside> set_aside);

/// A stream of bytes with a name, whose start can be looked at before it is read.
class Input {
 public:
  /// Fills some of the span, or returns 0 at the end.
  using Source = std::function<std::size_t(std::span<char>)>;

  Input(std::string name, Source source, std::optional<std::uint64_t> size = {});
  Input(Input&&) = default;
  Input& operator=(Input&&) = default;

  /// `text` must outlive the result.
  [[nodiscard]] static Input of_text(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] std::optional<std::uint64_t> size() const noexcept { return size_; }
  [[nodiscard]] std::uint64_t bytes_fetched() const noexcept { return fetched_; }

  /// The next bytes, fewer only at the end. The view lasts until another member is called.
  [[nodiscard]] std::string_view peek(std::size_t bytes);
  /// All that is left, if that is at most `bytes`.
  [[nodiscard]] std::optional<std::string_view> whole_within(std::size_t bytes);
  /// All that is left. Throws Error past the limit for a file that is read whole.
  [[nodiscard]] std::string_view whole();

  /// Drops bytes that have been peeked at.
  void skip(std::size_t bytes) noexcept { start_ += bytes; }
  /// Fills `out`, unless the end comes first.
  std::size_t read(std::span<char> out);

  [[noreturn]] void fail(std::uint64_t line, std::string_view message,
                         Error::Cause cause = Error::Cause::input) const;

 private:
  std::size_t fetch(std::span<char> out);

  std::string name_;
  Source source_;
  std::optional<std::uint64_t> size_;
  Buffer<char> held_;
  std::string_view ahead_;  // held_, or the caller's text
  std::size_t start_ = 0;
  std::uint64_t fetched_ = 0;
  bool ended_ = false;
};

/// Where a writer's bytes go.
class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void write(std::string_view bytes) = 0;
};

class StringOutput final : public Output {
 public:
  void write(std::string_view bytes) override { text_ += bytes; }
  [[nodiscard]] std::string take() { return std::move(text_); }

 private:
  std::string text_;
};

/// Room for what is too long to hold. `keep` stores bytes and returns where, for `fetch`. Both
/// throw Error if that fails.
struct Scratch {
  std::function<std::uint64_t(std::span<const std::uint8_t>)> keep;
  std::function<void(std::uint64_t place, std::span<std::uint8_t> out)> fetch;
};

/// The name without a final .gz, .bz2, .xz or .zip.
[[nodiscard]] std::string_view unpacked_name(std::string_view name);

inline constexpr std::size_t npos = std::string_view::npos;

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

/// Every `from`, which must not be empty, becomes `to`.
[[nodiscard]] std::string with_replaced(std::string_view text, std::string_view from,
                                        std::string_view to);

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

/// In bytes of UTF-8.
inline constexpr std::size_t longest_character = 4;

/// Whether a byte of UTF-8 is inside a character, and not its first.
[[nodiscard]] constexpr bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

/// The length of the longest start of `text` that is UTF-8.
[[nodiscard]] std::size_t utf8_prefix(std::string_view text);

[[nodiscard]] bool is_ascii(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);

/// Appends a character as UTF-8. A number that is no character becomes U+FFFD.
void append_code_point(std::string& text, char32_t code);

/// What two spellings of a name have in common: accents composed, invisible marks dropped, and
/// spaces and apostrophes of every kind made plain.
[[nodiscard]] std::string name_key(std::string_view name, bool ignore_case);

/// The characters as a reader sees them: a flag or a family of emoji is one.
[[nodiscard]] std::vector<std::string> graphemes(std::string_view text);

[[nodiscard]] bool is_pictograph(std::string_view grapheme);

/// The fewest characters to change, add, drop or swap with a neighbour, case and accents aside.
[[nodiscard]] std::size_t edit_distance(std::string_view left, std::string_view right);

}  // namespace fano::detail::text
