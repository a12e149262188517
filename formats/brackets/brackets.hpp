// The one parser of brackets, which JSON, Python, GAP and Magma share. It keeps the lines that
// findings quote.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/text/text.hpp"

namespace fano::detail {

/// The tokens of JSON, Python, GAP or Magma, with brackets matched. One parser serves all four, and
/// unlike a JSON library it keeps each value's line, which findings quote.
class Brackets {
 public:
  enum class Type : std::uint8_t { word, string, punctuation, group };

  /// The tokens from `first` up to `last`; a group's own token comes before its contents.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    [[nodiscard]] bool empty() const { return first == last; }
  };

  struct Field {
    std::string name;
    Run value;
  };

  struct Dialect {
    /// Magma: < > are brackets, and comments are as in C++. Otherwise # starts one.
    bool magma = false;
    /// GAP: a backslash at the end of a line joins it to the next, even inside a number.
    bool joins_lines = false;
    /// These come first, and are not read.
    std::uint64_t title_lines = 0;
  };

  /// Reads all of `input`, which must outlive this. Throws Error if the brackets do not match.
  Brackets(Input& input, Dialect dialect);

  [[nodiscard]] Run all() const { return {0, static_cast<std::uint32_t>(tokens_.size())}; }
  [[nodiscard]] Type type(std::uint32_t token) const { return tokens_[token].type; }
  [[nodiscard]] std::uint64_t line(std::uint32_t token) const;
  /// As written. Of a group, its opening bracket.
  [[nodiscard]] std::string_view text(std::uint32_t token) const;
  /// The token after this one and, if it is a group, after its contents.
  [[nodiscard]] std::uint32_t next(std::uint32_t token) const;
  [[nodiscard]] Run inside(std::uint32_t group) const { return {group + 1, next(group)}; }

  /// Whether the token is a group of words and strings alone. It takes no look at them.
  [[nodiscard]] bool is_flat(std::uint32_t token) const { return tokens_[token].is_flat; }
  /// Whether the run is one group, opened by one of `openers`.
  [[nodiscard]] bool is_group(Run run, std::string_view openers = "[({<") const;
  /// The parts of a run between its commas.
  [[nodiscard]] std::vector<Run> items(Run run) const;
  /// The items of a run that must be one group.
  [[nodiscard]] std::vector<Run> list(Run run, std::string_view what) const;
  /// Items of the form `name := value` or `"name": value`.
  [[nodiscard]] std::vector<Field> fields(std::uint32_t group) const;

  [[nodiscard]] std::uint64_t number(Run run, std::string_view what) const;
  /// A list of whole numbers, or a range such as [1 .. 3] or [1, 3 .. 9].
  [[nodiscard]] std::vector<std::uint64_t> numbers(Run run, std::string_view what) const;
  /// Whether the run is all numbers below `bound`, with commas between and no zeros before them.
  /// If so, `out` has one for each token.
  [[nodiscard]] bool small_numbers(Run run, std::uint32_t bound,
                                   std::span<std::uint32_t> out) const;
  /// A value as the name of a point: a string's content, or anything else in a standard spacing.
  [[nodiscard]] std::string name(Run run) const;

  [[nodiscard]] const Input& input() const { return *input_; }
  [[noreturn]] void fail(std::uint32_t token, std::string_view message) const;
  [[noreturn]] void fail_expecting(Run found, std::string_view what) const;

 private:
  class Lexer;
  struct Token {
    std::uint32_t start;
    std::uint32_t extent;  // bytes of text; for a group, the tokens inside
    std::uint32_t line;
    Type type;
    bool after_comma;
    bool is_flat;
  };

  [[nodiscard]] std::string spelling(Run run) const;
  [[nodiscard]] std::string unescaped(std::uint32_t token) const;

  const Input* input_;
  std::string joined_;
  std::string_view text_;
  Buffer<Token> tokens_;
  mutable std::uint64_t expanded_ = 0;
};

[[nodiscard]] const Brackets::Run* find_field(const std::vector<Brackets::Field>& fields,
                                              std::string_view name);

/// In double quotes, as JSON has it; Python, GAP and Magma read that too.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace fano::detail
