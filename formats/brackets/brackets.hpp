// One parser for the nested lists of JSON, Python, GAP and Magma.
//
// It knows no language's grammar. It only cuts the text into tokens and matches the brackets, which
// is enough to find lists, records and calls without running anything. Unlike a JSON library, it
// keeps the line of each value, which findings quote.
//
// The result is one flat array of tokens, and not a tree of nodes. A pair of brackets is a single
// "group" token, which is followed by its contents and knows how many tokens those are. Commas are
// not tokens, but a mark on the token after them. Any value is then a Run of indices.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/text/text.hpp"

namespace fano::detail::brackets {

/// The tokens of a text, with its brackets matched. A member that takes `what` throws Error if it
/// finds something else, with `what` as the thing that it expected.
class Brackets {
 public:
  enum class Type : std::uint8_t { word, string, punctuation, group };

  /// The tokens from `first` up to `last`; a group's own token comes before its contents.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    [[nodiscard]] bool empty() const { return first == last; }
  };

  struct Comment {
    std::uint32_t line;
    std::string_view text;
  };

  /// In Magma, < > are brackets and # starts no comment. In any language that is not known, % and
  /// -- start comments too.
  enum class Language : std::uint8_t { any, gap, magma };

  struct Dialect {
    Language language = Language::any;
    /// So many lines at the start are taken as comments.
    std::uint64_t title_lines = 0;
    /// A bracket or quote with no partner is no error. This is for text that may be no program.
    bool forgives = false;
  };

  /// Reads all of `input`, which must outlive this, in one pass and with 16 bytes a token. Throws
  /// Error if the brackets do not match, or nest too deeply. A backslash at the end of a line joins
  /// it to the next, even inside a number, as in GAP.
  Brackets(text::Input& input, Dialect dialect);

  [[nodiscard]] Run all() const { return {0, static_cast<std::uint32_t>(tokens_.size())}; }
  [[nodiscard]] Type type(std::uint32_t token) const { return tokens_[token].type; }
  [[nodiscard]] std::uint64_t line(std::uint32_t token) const;
  /// The token as it is written; for a group, its opening bracket. Empty if there is no such token.
  [[nodiscard]] std::string_view text(std::uint32_t token) const {
    if (token >= tokens_.size()) return {};
    return text_.substr(tokens_[token].start,
                        type(token) == Type::group ? 1 : tokens_[token].extent);
  }
  /// The same for the token that is `distance` before this one.
  [[nodiscard]] std::string_view text_before(std::uint32_t token,
                                             std::uint32_t distance = 1) const {
    return token >= distance ? text(token - distance) : std::string_view();
  }
  /// The text that the tokens and comments are views of.
  [[nodiscard]] std::string_view source() const { return text_; }
  /// The part of it that a run covers. The run must not be empty.
  [[nodiscard]] std::string_view source(Run run) const;
  [[nodiscard]] const std::vector<Comment>& comments() const { return comments_; }
  /// The token after this one and, if it is a group, after its contents.
  [[nodiscard]] std::uint32_t next(std::uint32_t token) const {
    return token + 1 + (type(token) == Type::group ? tokens_[token].extent : 0);
  }
  [[nodiscard]] bool follows_comma(std::uint32_t token) const { return tokens_[token].after_comma; }
  [[nodiscard]] bool starts_line(std::uint32_t token) const;
  [[nodiscard]] bool is_closed(std::uint32_t group) const { return end_of_group(group) != 0; }
  /// The word that touches the opening bracket, as "List" does in List(1, 2), or nothing.
  [[nodiscard]] std::string_view callee(std::uint32_t group) const;
  /// The first such sign outside inner brackets, or the end of the run.
  [[nodiscard]] std::uint32_t find(Run run, std::string_view sign) const;
  [[nodiscard]] Run inside(std::uint32_t group) const { return {group + 1, next(group)}; }

  /// Whether the token is a group of single words and strings with commas between. Constant time.
  [[nodiscard]] bool is_flat(std::uint32_t token) const { return tokens_[token].is_flat; }
  /// Whether the run is one group, opened by one of `openers`.
  [[nodiscard]] bool is_group(Run run, std::string_view openers = "[({<") const;
  /// The parts of a run between its commas.
  [[nodiscard]] std::vector<Run> items(Run run) const;
  /// The contents of a run that must be one group, and the items() of those.
  [[nodiscard]] Run members(Run run, const Message& what) const;
  [[nodiscard]] std::vector<Run> list(Run run, const Message& what) const;

  [[nodiscard]] std::uint64_t number(Run run, const Message& what) const;
  /// A list of whole numbers, or a range such as [1 .. 3] or [1, 3 .. 9].
  [[nodiscard]] std::vector<std::uint64_t> numbers(Run run, const Message& what) const;
  /// The same for what stands between the brackets, which may also be Magma's 1 .. 9 by 2.
  [[nodiscard]] std::vector<std::uint64_t> numbers_among(Run members, const Message& what) const;
  /// The name() of each item, or of each number in a range.
  [[nodiscard]] std::vector<std::string> names_among(Run members) const;
  /// A fast path for long lists. Returns whether the run is all numbers below `bound`, with no
  /// zeros before them. If so, `out` has one for each token.
  [[nodiscard]] bool small_numbers(Run run, std::uint32_t bound,
                                   std::span<std::uint32_t> out) const;
  /// A value as the name of a point: a string's content, or anything else in a standard spacing.
  [[nodiscard]] std::string name(Run run) const;

  [[nodiscard]] const text::Input& input() const { return *input_; }
  [[noreturn]] void fail(std::uint32_t token, const Message& message) const;
  [[noreturn]] void fail_expecting(Run found, const Message& what) const;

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

  static constexpr std::string_view openers = "[({<";
  static constexpr std::string_view closers = "])}>";

  [[nodiscard]] std::uint32_t end_of_group(std::uint32_t group) const;
  [[nodiscard]] std::string spelling(Run run) const;
  [[nodiscard]] std::string unescaped(std::uint32_t token) const;

  const text::Input* input_;
  std::string joined_;
  std::string_view text_;
  Buffer<Token> tokens_;
  // For each group, its token and the offset after its closing bracket, or 0 if it has none.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> group_ends_;
  std::vector<Comment> comments_;
  // How many numbers all ranges so far have stood for, which is limited.
  mutable std::uint64_t expanded_ = 0;
};

}  // namespace fano::detail::brackets
