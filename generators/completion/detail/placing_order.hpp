#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/design.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::completion {

/// One card's turn to be laid on a line of a plane. A symbol has its point once two of its cards
/// are down.
struct Placing {
  std::uint32_t card = 0;
  /// Its symbols that have their points already.
  std::vector<Point> anchors{};
  /// Those that get theirs now, each with the turn of its earlier card.
  std::vector<std::pair<Point, std::uint32_t>> crossings{};
};

/// An order in which few cards have a free choice: the best of so many greedy tries.
[[nodiscard]] std::vector<Placing> placing_order(const Design& deck, std::uint64_t tries,
                                                 Random& random, Effort& effort);

/// How many turns at the start, up to four, have no three cards with a symbol in common.
[[nodiscard]] std::size_t frame_size(const std::vector<Placing>& order);

}  // namespace fano::detail::completion
