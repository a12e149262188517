// Chooses cards so that all symbols are used about equally often, by threshold accepting: a local
// search that swaps a kept card for a dropped one, and early on also takes small losses.
//
// The obvious measure, the variance of the symbols' degrees, is of no use. The degrees add up to
// the cards times their size, and their squares count the matches between cards, so in a deck both
// sums depend only on the number of cards. We lower the sum of the fourth powers of the degrees'
// distances from the mean instead.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/decks/decks.hpp"

namespace fano::detail::decks {

Design even_subset(const Design& design, std::uint64_t count, std::uint64_t seed,
                   const Execution& execution) {
  if (count >= design.block_count()) return design;
  Random random(seed);
  // The first `count` blocks of this order are the ones that are kept.
  std::vector<std::uint32_t> order = random.permutation(design.block_count());
  const double mean =
      static_cast<double>(count * design[0].size()) / static_cast<double>(design.point_count());
  std::vector<double> excess(design.point_count(), -mean);
  const auto fourth_power = [](double value) { return value * value * value * value; };
  // Adds a block, with 1, or takes it away, with -1. Returns the change in the sum of fourth
  // powers.
  const auto shift = [&](std::uint64_t block, double by) {
    double change = 0;
    for (const Point point : design[block]) {
      change += fourth_power(excess[point] + by) - fourth_power(excess[point]);
      excess[point] += by;
    }
    return change;
  };
  for (std::uint64_t i = 0; i < count; ++i) shift(order[i], 1);
  // Tuning values: the swaps that are tried, and the largest loss that is taken at the start.
  constexpr int tries = 300'000;
  constexpr double first_threshold = 24;
  Effort effort(execution, "");
  for (int i = 0; i < tries; ++i) {
    effort.spend(design[0].size());
    std::uint32_t& kept = order[random.below(count)];
    std::uint32_t& dropped = order[count + random.below(order.size() - count)];
    const double gain = -shift(kept, -1);
    const double loss = shift(dropped, 1) - gain;
    // The threshold falls to 0. Until then, small losses lead out of local minima.
    const double threshold = random.between(0, first_threshold) * (tries - i) / tries;
    if (loss <= threshold) {
      std::swap(kept, dropped);
    } else {
      shift(dropped, -1);
      shift(kept, 1);
    }
  }
  order.resize(count);
  std::ranges::sort(order);
  return blocks_where(
      design, [&](std::uint64_t block) { return std::ranges::binary_search(order, block); });
}

}  // namespace fano::detail::decks
