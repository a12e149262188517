// In a deck, the sum of the points' degrees and that of their squares depend only on the number of
// cards. So it is the fourth powers of their distances from the mean that we lower, by random swaps
// of a kept card for a dropped one.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/decks/decks.hpp"

namespace fano::detail::decks {

Design even_subset(const Design& design, std::uint64_t count, std::uint64_t seed,
                   const Execution& execution) {
  if (count >= design.block_count()) return design;
  Random random(seed);
  std::vector<std::uint32_t> order = random.permutation(design.block_count());
  const double mean =
      static_cast<double>(count * design[0].size()) / static_cast<double>(design.point_count());
  std::vector<double> excess(design.point_count(), -mean);
  const auto fourth_power = [](double value) { return value * value * value * value; };
  // Returns by how much that changes the sum.
  const auto shift = [&](std::uint64_t block, double by) {
    double change = 0;
    for (const Point point : design[block]) {
      change += fourth_power(excess[point] + by) - fourth_power(excess[point]);
      excess[point] += by;
    }
    return change;
  };
  for (std::uint64_t i = 0; i < count; ++i) shift(order[i], 1);
  constexpr int tries = 300'000;
  Effort effort(execution, "");
  for (int i = 0; i < tries; ++i) {
    effort.spend(design[0].size());
    std::uint32_t& kept = order[random.below(count)];
    std::uint32_t& dropped = order[count + random.below(order.size() - count)];
    const double gain = -shift(kept, -1);
    // Small losses are taken early on, to get out of dead ends.
    if (shift(dropped, 1) - gain <= random.between(0, 24) * (tries - i) / tries) {
      std::swap(kept, dropped);
    } else {
      shift(dropped, -1);
      shift(kept, 1);
    }
  }
  order.resize(count);
  std::ranges::sort(order);
  FlatBlocks flat{.point_count = design.point_count()};
  for (const std::uint32_t block : order) flat.add_block(design[block]);
  return Design(std::move(flat));
}

}  // namespace fano::detail::decks
