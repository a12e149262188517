// The tokens of a list of Hanoi moves, however it is written.
//
// A token's type is its part in a move, and not its spelling: "rod" and "peg" are one type, and so
// are "->" and "→". So the readers of rows need no words of their own. They ask whether the token
// at some place has one of a set of types, and a set is a mask of bits.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

struct Token {
  enum class Type : std::uint8_t {
    number,
    peg_name,    ///< "B", or a name that the user gave
    peg_role,    ///< "middle" or "target", which may also be a plain word
    peg_number,  ///< "peg 2"
    disc_name,   ///< "disc 2"
    odd,         ///< "-2", "1.5", "<-", "~~" or "twice", with which no move can be read
    disc,
    peg,     ///< "peg" or "rod"
    filler,  ///< "the" or "number", which may stand before a name
    from,
    to,
    on,
    move,  ///< "move" or "moved"
    step,
    discs,
    summary,  ///< "moves" or "all", which shows that no single move is meant
    denial,   ///< "not"
    size,     ///< "three" or "largest", which may name a disc
    rank,     ///< "second" or "bottom", which names a disc but does not give its number
    afresh,   ///< "answer": moves after it are another list
    purpose,  ///< "because"
    empty,
    word,  ///< any other word; with value 1 if it is known to change nothing
    code,  ///< "def" or "print("
    arrow,
    dash,
    ellipsis,
    colon,  ///< or an equals sign
    stop,   ///< a full stop or a semicolon
    comma,
    bar,  ///< or a tab
    open,
    close,
  };
  Type type = Type::word;
  /// A number, or the index of a peg's name.
  std::uint32_t value = 0;
  std::string_view text{};

  [[nodiscard]] Place as_peg() const {
    const bool is_named = type == Type::peg_name || type == Type::peg_role;
    return {is_named ? Place::Kind::peg_letter : Place::Kind::peg_number, value};
  }
};

using Type = Token::Type;
using Tokens = std::span<const Token>;
/// A bit for each type of token.
using TypeSet = std::uint64_t;

template <typename... Types>
[[nodiscard]] constexpr TypeSet set_of(Types... types) {
  return ((TypeSet{1} << static_cast<unsigned>(types)) | ...);
}

/// Whether the token at `i` has one of the types. False if `i` is past the end.
[[nodiscard]] inline bool is_at(Tokens tokens, std::size_t i, TypeSet types) {
  return i < tokens.size() && (set_of(tokens[i].type) & types) != 0;
}

/// Whether the token that is `distance` before the place `i` has one of the types. False if there
/// is no such token.
[[nodiscard]] inline bool has_before(Tokens tokens, std::size_t i, TypeSet types,
                                     std::size_t distance = 1) {
  return i >= distance && is_at(tokens, i - distance, types);
}

[[nodiscard]] inline std::size_t count_of(Tokens tokens, TypeSet types) {
  return std::ranges::count_if(tokens, [&](Token token) { return is_at({&token, 1}, 0, types); });
}

[[nodiscard]] inline bool has_any(Tokens tokens, TypeSet types) {
  return count_of(tokens, types) > 0;
}

// A "name" is surely a peg. A "value" could be one, as a bare number could. A "link" leads from a
// source to a target.
inline constexpr TypeSet peg_names = set_of(Type::peg_name, Type::peg_number);
inline constexpr TypeSet peg_values = peg_names | set_of(Type::number, Type::peg_role);
inline constexpr TypeSet disc_values = set_of(Type::number, Type::disc_name);
inline constexpr TypeSet links = set_of(Type::to, Type::arrow, Type::dash);
inline constexpr TypeSet brackets = set_of(Type::open, Type::close);
inline constexpr TypeSet separators = set_of(Type::comma, Type::stop, Type::bar);
inline constexpr TypeSet summaries = set_of(Type::summary, Type::discs, Type::denial);
inline constexpr TypeSet prose_words = summaries | set_of(Type::word, Type::size, Type::rank,
                                                          Type::afresh, Type::purpose, Type::empty);

/// Whether a comment, which lasts to the end of its line, starts at text[at].
[[nodiscard]] bool starts_comment(std::string_view text, std::size_t at);

/// The tokens of `text`, as views of it, without comments. Names of pegs are added to `names`.
[[nodiscard]] std::vector<Token> move_tokens(std::string_view text, PegNames& names);

/// Makes one token of "disc 1" and of "peg 2", and drops the words that only describe a name.
[[nodiscard]] std::vector<Token> with_joined_names(Tokens tokens);

}  // namespace fano::detail::hanoi
