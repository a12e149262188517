// The audit of a reading. The other subjects of this layer guess how a file is laid out, and a
// guess can be wrong. So each only proposes a reading, and the functions here accept or refuse it.
// A wrong guess then costs a refusal, and never a wrong answer.
//
// That holds only while the audit cannot make the guessers' mistakes. So it includes none of their
// code, cuts the text into tokens by itself, and knows no word of any language.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace fano::audit {

/// The smallest part of a text that the audit tells apart.
struct Token {
  enum class Kind : std::uint8_t {
    number,   ///< digits, perhaps with a decimal point among them
    word,     ///< any other run of letters and digits
    picture,  ///< one emoji, or one character of a script that has no spaces
    sign,     ///< one character of punctuation
  };

  std::string_view text;
  Kind kind;
};

/// The tokens of UTF-8 text, as views of it. Spaces and invisible characters only separate.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view text);

// Everything is accounted for.

/// `pieces` is all that a reading made of `text`: its cells, labels and the parts that it set
/// aside, in any order. Returns a token with a letter, digit or picture that is in none of them, or
/// nothing if only punctuation was dropped. Linear time.
[[nodiscard]] std::optional<std::string_view> lost_token(std::string_view text,
                                                         std::span<const std::string_view> pieces);

// What could be data is never set aside.

/// The names that the rows of a reading are made of. They are compared by their tokens, so case and
/// spacing make no difference.
class Symbols {
 public:
  void add(std::string_view name);
  /// Adds so many whole numbers from `first` on, at no cost for each.
  void add_numbers(std::uint64_t first, std::uint64_t count);

  [[nodiscard]] bool has(std::string_view name) const;

  /// The part of `text` by which it could be a row of `width` symbols, or nothing. One symbol that
  /// is a word or a picture is enough. Numbers, single letters and signs turn up in any title, as
  /// the 7 of "order 7" does, so it takes half a row of those side by side, and at least two.
  [[nodiscard]] std::optional<std::string_view> found_in(std::string_view text,
                                                         std::size_t width) const;

 private:
  [[nodiscard]] bool has(std::span<const Token> tokens) const;

  std::unordered_set<std::string> keys_;
  std::size_t most_tokens_ = 1;
  std::uint64_t first_number_ = 0;
  std::uint64_t numbers_ = 0;
};

}  // namespace fano::audit
