// Copies of a design in the forms that verifiers and searches want: sorted, restricted to some
// points, as a list of cards, or with a line at infinity.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/design.hpp"

namespace fano::detail::inline reshape {

// Decks in the form in which searches change them.

using Card = std::vector<Point>;
using Cards = std::vector<Card>;

[[nodiscard]] inline Cards cards_of(const BlockSource& deck) {
  Cards cards(deck.block_count());
  for (std::uint64_t card = 0; card < cards.size(); ++card) cards[card] = deck.block(card);
  return cards;
}

/// Sorts one block after another, reusing its scratch space.
class PointSorter {
 public:
  /// Every point must be below `point_count`.
  void sort(std::span<Point> block, std::uint64_t point_count);

 private:
  std::vector<Point> spare_;
  std::vector<std::uint32_t> starts_;
};

// Copies of a design in the forms that the kernels want.

[[nodiscard]] bool has_sorted_blocks(const Design& design);

[[nodiscard]] Design with_sorted_blocks(const Design& design, const Execution& execution);

/// Each block keeps the first of its equal points.
[[nodiscard]] Design without_repeated_points(const Design& design);

/// The points that some block has, in increasing order.
[[nodiscard]] std::vector<Point> used_points(const Design& design);

/// Only the points `kept`, which get the numbers 0, 1, ... in their order. Every block stays.
[[nodiscard]] Design restricted_to(const Design& design, std::span<const Point> kept);

/// Each block that has the same points as an earlier one, with the first such; in order.
[[nodiscard]] std::vector<std::pair<std::uint64_t, std::uint64_t>> repeated_blocks(
    const Design& design);

// From affine lines to projective ones.

struct Parallelism {
  /// For each line; classes are numbered as they first occur.
  std::vector<std::uint32_t> class_of{};
  std::uint32_t classes = 0;
  /// Where missing each other does not sort the lines into classes: a line, and two that miss it
  /// and meet each other.
  std::vector<std::uint32_t> obstacle{};
};

/// Of lines of which no two share two points.
[[nodiscard]] Parallelism parallelism_of(const Design& lines);

/// Each line gains its class's point, numbered after the others. The last line is made of one more
/// such point than a line had; there must be no more classes than that.
[[nodiscard]] Design with_line_at_infinity(const Design& lines, const Parallelism& parallelism);

}  // namespace fano::detail::inline reshape
