// Two cards of k symbols that share s become one card with k - s changes and a drop, and two cards
// of a deck with no fewer than s - shared.
#include <set>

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

std::uint64_t slips_between(std::span<const Point> left, std::span<const Point> right) {
  const std::multiset<Point> first(left.begin(), left.end());
  const std::multiset<Point> second(right.begin(), right.end());
  Card both;
  std::ranges::set_intersection(first, second, std::back_inserter(both));
  return std::max(left.size(), right.size()) - both.size();
}

// Of two that differ, the one with more faults goes.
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
