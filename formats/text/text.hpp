// The tools for text that every reader and writer needs.
//
// Input and Output are streams that hide where the bytes come from and go to, so the formats work
// on files, on members of archives and in a browser alike. Scanner reads words and numbers, and
// counts lines for its messages. The functions at the end compare names as a person would, whatever
// Unicode spelling they have. All text here is UTF-8, since formats/documents converts it first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/error.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/core/message.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/read_options.hpp"

namespace fano::detail::limits {

// Limits on what a file may ask of us, so that a small or damaged one cannot use up the memory or
// the stack. docs/formats.md states them.

/// The size of a file in a format that is read whole. Tables stream, and only memory bounds them.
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

/// A record that `text`, on that line, was not used. It keeps only the start of the first line.
[[nodiscard]] SetAside set_aside_as(SetAside::Reason reason, std::uint64_t line,
                                    std::string_view text);

/// The reason in words, such as "title" or "earlier list".
[[nodiscard]] Message reason_name(SetAside::Reason reason);

/// One sentence for each reason that is worth a warning. It quotes the first such part, and counts
/// the others.
[[nodiscard]] std::vector<Message> warnings_of(std::span<const SetAside> set_aside);

/// A stream of bytes with a name, whose start can be looked at before it is read.
class Input {
 public:
  /// Fills some of the span, or returns 0 at the end.
  using Source = std::function<std::size_t(std::span<char>)>;

  Input(std::string name, Source source, std::optional<std::uint64_t> size = {});
  Input(Input&&) = default;
  Input& operator=(Input&&) = default;

  /// A stream over text that is in memory, and is not copied. It must outlive the result.
  [[nodiscard]] static Input of_text(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] std::optional<std::uint64_t> size() const noexcept { return size_; }
  [[nodiscard]] std::uint64_t bytes_fetched() const noexcept { return fetched_; }

  /// The next `bytes` bytes, without taking them; fewer only at the end. The view lasts until
  /// another member is called.
  [[nodiscard]] std::string_view peek(std::size_t bytes);
  /// All that is left, if that is at most `bytes`.
  [[nodiscard]] std::optional<std::string_view> whole_within(std::size_t bytes);
  /// All that is left. Throws Error past the limit for a file that is read whole.
  [[nodiscard]] std::string_view whole();

  /// Drops bytes that have been peeked at.
  void skip(std::size_t bytes) noexcept { start_ += bytes; }
  /// Takes the next bytes into `out`, and returns how many. It fills `out` unless the end comes
  /// first.
  std::size_t read(std::span<char> out);

  /// Throws an Error that names this input and the line, if that is not 0.
  [[noreturn]] void fail(std::uint64_t line, const Message& message,
                         Error::Cause cause = Error::Cause::input) const;
  [[noreturn]] void fail(std::uint64_t line, const English auto& sentence,
                         Error::Cause cause = Error::Cause::input) const {
    fail(line, Message::verbatim(std::string(sentence)), cause);
  }

 private:
  std::size_t fetch(std::span<char> out);

  std::string name_;
  Source source_;
  std::optional<std::uint64_t> size_;
  Buffer<char> held_;
  std::string_view ahead_;  // what was peeked at: a view of held_, or of the caller's text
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

/// The name without a final .gz, .bz2, .xz or .zip.
[[nodiscard]] std::string_view unpacked_name(std::string_view name);

inline constexpr std::size_t npos = std::string_view::npos;

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// ASCII white space, and Ctrl-Z, with which old editors end a file.
[[nodiscard]] constexpr bool is_space(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1a';
}

/// An ASCII letter, or any byte of a character beyond ASCII. Setting the bit 0x20 makes an ASCII
/// letter lower case.
[[nodiscard]] constexpr bool is_letter(char letter) {
  return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || (letter & 0x80) != 0;
}

[[nodiscard]] constexpr bool is_one_of(char letter, std::string_view letters) {
  return std::ranges::find(letters, letter) != letters.end();
}

/// Whether `word` is among `words`, which have a space between each and the next.
[[nodiscard]] bool is_among(std::string_view word, std::string_view words);

[[nodiscard]] bool is_digits(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Every `from`, which must not be empty, becomes `to`.
[[nodiscard]] std::string with_replaced(std::string_view text, std::string_view from,
                                        std::string_view to);

/// The value of `text`, or nothing unless it is all digits and fits in 64 bits.
[[nodiscard]] std::optional<std::uint64_t> as_number(std::string_view text);
/// The same for a number that has no zeros before it. "07" is a name, and differs from "7".
[[nodiscard]] std::optional<std::uint64_t> as_plain_number(std::string_view text);

/// Each returns the first line or word, and removes it from `text`. The line break after a line,
/// and the spaces before a word, are removed too.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);

/// The numbers on each of the first `count` lines that are neither blank nor # comments. Stops
/// short at a line that holds anything else.
[[nodiscard]] std::vector<std::vector<std::uint64_t>> leading_numbers(std::string_view text,
                                                                      std::size_t count);

/// Guards against a header that would make us allocate far more than the file could fill. Throws
/// Error::Cause::limit if `declared` exceeds `entries` by more than limits::unlisted_items.
void check_declared(const Input& input, std::uint64_t line, const Message& what,
                    std::uint64_t declared, std::uint64_t entries);

/// The complaint, after the words that the file is cut off if it is.
[[nodiscard]] Message cut_off_if(bool is_cut_off, const Message& complaint);

/// Reads a whole file word by word, and counts its lines. A member that does not find what it
/// expects throws an Error that names the line.
class Scanner {
 public:
  /// A word that starts with one of `comment_marks` hides the rest of its line.
  Scanner(Input& input, std::string_view comment_marks);

  [[nodiscard]] std::uint64_t line() const noexcept { return line_; }
  /// These pass over spaces and comments. The first also passes over line breaks.
  [[nodiscard]] bool at_end();
  [[nodiscard]] bool at_end_of_line();

  /// The next word or number, on any line. `what` completes "expected ..." and "cut off before
  /// ...".
  std::string_view word(const Message& what);
  std::uint64_t number(const Message& what);
  /// Reads a number from 1 to `count`, and returns it as an index from 0.
  std::uint32_t index(const Message& what, std::uint64_t count);
  [[nodiscard]] std::string_view peek_word();
  std::string_view rest_of_line();

  [[noreturn]] void fail(const Message& message) const { input_->fail(line_, message); }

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

/// Removes a run of escapes from the start of `text`, and returns what they stand for, which is
/// empty if there is none. An escape is `open`, a unit of UTF-16 in four hexadecimal digits, and
/// `close`. Some characters take a pair of units, and half of such a pair gives nothing.
[[nodiscard]] std::optional<std::string> take_utf16_escapes(std::string_view& text,
                                                            std::string_view open,
                                                            std::string_view close);

/// A key that is equal for two spellings of one name. Accents are composed, invisible marks are
/// dropped, and spaces of every kind and the curly apostrophe are made plain.
[[nodiscard]] std::string name_key(std::string_view name, bool ignore_case);

/// A key that is equal for texts that print alike. It is name_key(), with line breaks as spaces,
/// and without any character that a font leaves invisible.
[[nodiscard]] std::string printed_key(std::string_view text);

/// The text in lower case and without accents, as a dictionary first compares it.
[[nodiscard]] std::string base_letters(std::string_view text);

[[nodiscard]] std::string upper_case(std::string_view text);

/// The characters as a reader sees them: a flag or a family of emoji is one.
[[nodiscard]] std::vector<std::string> graphemes(std::string_view text);

/// Whether the character is an emoji or a like symbol, going by its block of Unicode.
[[nodiscard]] bool is_pictograph(std::string_view grapheme);

/// The fewest characters to change, add, drop or swap with a neighbour, case and accents aside. The
/// time grows with the product of the two lengths.
[[nodiscard]] std::size_t edit_distance(std::string_view left, std::string_view right);

}  // namespace fano::detail::text
