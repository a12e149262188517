// Copies of a design in the forms that verifiers and searches want: sorted, restricted to some
// points, as a list of cards, or with a line at infinity.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/design.hpp"

namespace fano::detail::inline reshape {

// A deck as a list of separate cards, which a search can change one at a time.

using Card = std::vector<Point>;
using Cards = std::vector<Card>;

[[nodiscard]] inline Cards cards_of(const BlockSource& deck) {
  Cards cards(deck.block_count());
  for (std::uint64_t card = 0; card < cards.size(); ++card) cards[card] = deck.block(card);
  return cards;
}

/// A sorted copy of a block.
[[nodiscard]] Card sorted_card(std::span<const Point> block);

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

/// The blocks whose indices pass the test, on the same points.
[[nodiscard]] Design blocks_where(const Design& design,
                                  const std::function<bool(std::uint64_t)>& is_kept);

/// Cuts a list of points into consecutive blocks of `size`.
[[nodiscard]] Design cut_into_blocks(std::uint64_t point_count, std::span<const Point> points,
                                     std::size_t size);

/// Each block keeps the first of its equal points.
[[nodiscard]] Design without_repeated_points(const Design& design);

/// The points that some block has, in increasing order.
[[nodiscard]] std::vector<Point> used_points(const Design& design);

/// Only the points `kept`, which get the numbers 0, 1, ... in their order. Every block stays.
[[nodiscard]] Design restricted_to(const Design& design, std::span<const Point> kept);

/// Finds the blocks that have the same points as an earlier one. Each entry is such a block and the
/// first block that equals it, and the entries are sorted.
[[nodiscard]] std::vector<std::pair<std::uint64_t, std::uint64_t>> repeated_blocks(
    const Design& design);

// From affine lines to projective ones.

/// The lines of an affine plane, or of part of one, sorted into parallel classes.
struct Parallelism {
  /// The class of each line. Classes are numbered in the order in which they first occur.
  std::vector<std::uint32_t> class_of{};
  std::uint32_t classes = 0;
  /// Empty if the lines fall into classes. Otherwise three lines that show why not: the second and
  /// third both miss the first, but meet each other.
  std::vector<std::uint32_t> obstacle{};
};

/// Sorts lines into classes, so that two lines are in one class exactly if they do not meet. No two
/// of the lines may share two points.
[[nodiscard]] Parallelism parallelism_of(const Design& lines);

/// The projective closure. Each line gains a new point that stands for its class, and the new
/// points make up one more line, which comes last. For lines of k points there are k + 1 new
/// points, numbered after the old ones, so there must be at most k + 1 classes.
[[nodiscard]] Design with_line_at_infinity(const Design& lines, const Parallelism& parallelism);

}  // namespace fano::detail::inline reshape
