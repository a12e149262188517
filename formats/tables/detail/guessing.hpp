// What the guesses about a table have in common: counting votes, and the numberings and few words
// by which headers and labels are known.
#pragma once

#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {

/// The share of `items` that pass `test`, or 0 if there are none.
template <typename Items, typename Test>
[[nodiscard]] double share_of(Items&& items, Test test) {
  double passing = 0;
  double all = 0;
  for (const auto& item : items) {
    passing += test(item) ? 1 : 0;
    ++all;
  }
  return all == 0 ? 0 : passing / all;
}

struct Mode {
  std::size_t value = 0;  ///< the commonest; the larger of two equally common
  double share = 0;
};

[[nodiscard]] Mode mode_of(std::vector<std::size_t> values);

/// Up to 24 places below `count`, spread evenly over the last two thirds, where titles are fewest.
[[nodiscard]] std::vector<std::size_t> typical_places(std::size_t count);

/// The letters that the text starts with.
[[nodiscard]] std::string_view first_word(std::string_view text);

/// Whether the text starts with a word for "card", or for "symbol", in a few languages.
[[nodiscard]] bool names_a_block(std::string_view text);
[[nodiscard]] bool names_a_point(std::string_view text);

/// In lower case, without the number that ends it.
[[nodiscard]] std::string stem_of(std::string_view cell);

/// Whether `next` comes after `cell` as "Card 2" does after "Card 1", and "B" after "A".
[[nodiscard]] bool is_next(std::string_view cell, std::string_view next);

/// The longest stretch of neighbours that count up or all say the same; empty if there are no two.
[[nodiscard]] std::span<const std::string> longest_run(std::span<const std::string> cells);

/// How to cut the lines of a table, from some typical ones. What a user should hear of goes to
/// `guesses`, except a cut into characters, which guess_matrix() may yet undo.
[[nodiscard]] Splitting guess_splitting(std::span<const std::string> lines,
                                        const design_formats::ReadContext& context,
                                        std::vector<Message>& guesses);

/// Where `splitting` gives a line more or fewer than `width` cells: the cells by a slightly
/// different one, if that gives as many. One typist uses semicolons, or one name has a # in it.
[[nodiscard]] std::optional<Cells> split_evenly(std::string_view line, const Splitting& splitting,
                                                std::size_t width);

}  // namespace fano::detail::tables
