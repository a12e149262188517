// Finds cards that were typed twice, perhaps with slips.
//
// Two cards of k symbols that have s in common can be explained in two ways. If they are one card
// typed twice, the repair takes k - s changes, the "slips", and one more to drop the copy. If they
// are different cards, it takes at least s - shared changes to set them apart. They are certainly
// copies if they are equal, or if the first way is cheaper. If the two ways cost the same they are
// only likely copies, and the search tries both views.

#include "fano/core/threads/threads.hpp"
#include "fano/generators/repair/repair.hpp"

namespace fano::detail::repairs {
namespace {

struct Pair {
  std::uint64_t slips;
  std::uint32_t first;
  std::uint32_t second;
  bool is_certain;
};

// The fewest changes that turn one card into the other.
std::uint64_t slips_between(std::span<const Point> left, std::span<const Point> right) {
  Card both;
  std::ranges::set_intersection(sorted_card(left), sorted_card(right), std::back_inserter(both));
  return std::max(left.size(), right.size()) - both.size();
}

// Chooses which card of each pair to drop, the certain and the closest pairs first. Of equal cards
// the later one goes. Of two that differ, it is the one that clashes with more cards; or else one
// that repeats a symbol, or differs in size from its neighbour.
Copies copies_among(const Design& deck, const Design& sets,
                    const std::vector<std::uint64_t>& faults, std::vector<Pair> pairs) {
  std::ranges::stable_sort(pairs, {},
                           [](Pair pair) { return std::pair(!pair.is_certain, pair.slips); });
  Copies copies;
  std::vector<bool> is_dropped(deck.block_count(), false);
  for (auto [slips, kept, dropped, is_certain] : pairs) {
    if (is_dropped[kept] || is_dropped[dropped]) continue;
    const auto wrongness = [&](std::uint32_t card) {
      const bool is_odd = deck[card].size() != sets[card].size() ||
                          deck[card].size() != deck[card > 0 ? card - 1 : 1].size();
      return std::pair(faults[card], is_odd);
    };
    if (slips > 0 && wrongness(kept) > wrongness(dropped)) std::swap(kept, dropped);
    is_dropped[dropped] = true;
    copies.likely.push_back({.card = dropped, .copy_of = kept});
    if (is_certain) copies.certain.push_back(copies.likely.back());
  }
  if (copies.likely.size() == copies.certain.size()) copies.likely.clear();
  return copies;
}

}  // namespace

Copies find_copies(const Design& deck, std::uint64_t shared, const Execution& execution) {
  const Design sets = without_repeated_points(deck);
  const Design cards_with = dual(sets);
  std::vector<Pair> pairs;
  std::vector<std::uint64_t> faults(deck.block_count(), 0);
  std::vector<std::uint32_t> common;
  for (std::uint32_t card = 0; card < deck.block_count(); ++card) {
    check_stop(execution);
    common.assign(deck.block_count(), 0);
    for (const Point symbol : sets[card]) {
      for (const std::uint32_t other : cards_with[symbol]) ++common[other];
    }
    faults[card] = deck.block_count() - std::ranges::count(common, shared);
    for (std::uint32_t other = 0; other < card; ++other) {
      if (common[other] <= shared) continue;
      const std::uint64_t apart = common[other] - shared;
      // A quick test that spares slips_between() for cards that are far from alike.
      if (std::max(deck[card].size(), deck[other].size()) >= common[other] + 2 * apart) continue;
      const std::uint64_t slips = slips_between(deck[card], deck[other]);
      if (slips < apart) pairs.push_back({slips, other, card, slips == 0 || slips + 1 < apart});
      if (slips == 0) break;
    }
  }
  return copies_among(deck, sets, faults, std::move(pairs));
}

std::uint64_t cost_of(const Design& deck, const Mending& copies) {
  std::uint64_t cost = 0;
  for (const Edit& copy : copies) cost += 1 + slips_between(deck[copy.card], deck[*copy.copy_of]);
  return cost;
}

}  // namespace fano::detail::repairs
