// The order in which Embedding lays the cards of a deck on a plane. It decides how large that
// search is, but not what it finds.
#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/design.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::completion {

/// One card's turn to be laid on a line of a plane. A symbol is "fixed" once two of its cards are
/// laid, since it must be at the point where their lines cross.
struct Placing {
  std::uint32_t card = 0;
  /// The card's symbols that are fixed already. Its line must pass through their points.
  std::vector<Point> anchors{};
  /// The symbols that this card fixes, each with the turn of the one earlier card that has it.
  std::vector<std::pair<Point, std::uint32_t>> crossings{};
};

/// An order in which few cards have a choice of lines. It makes `tries` random greedy orders, at
/// least one, and returns the one that promises the smallest search.
[[nodiscard]] std::vector<Placing> placing_order(const Design& deck, std::uint64_t tries,
                                                 Random& random, Effort& effort);

/// The length of the frame: the turns at the start, up to four, in which no three cards have a
/// symbol in common. Their lines are in general position.
[[nodiscard]] std::size_t frame_size(const std::vector<Placing>& order);

}  // namespace fano::detail::completion
