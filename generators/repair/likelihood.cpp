// Judges repairs by the slips that people make in typing. This only orders repairs that are equally
// small, and has no part in any proof.
//
// A repair that does more by splits and joins keeps more of what was typed, and comes first. Beyond
// that, each replacement gets an "oddness". It is low if the two names are spelt nearly alike, and
// then if the typed symbol is rare, as a misspelling would be. The repair with the least total
// comes first.
#include <map>
#include <tuple>

#include "fano/generators/repair/repair.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::repairs {
namespace {

// Pairs the removed symbols with the added ones, least odd first, and returns the total oddness.
template <typename Oddness>
std::uint64_t pair_up(Edit& edit, const Oddness& oddness) {
  std::uint64_t total = 0;
  for (std::size_t done = 0; done < std::min(edit.removed.size(), edit.added.size()); ++done) {
    std::tuple best(~std::uint64_t{0}, done, done);
    for (std::size_t i = done; i < edit.removed.size(); ++i) {
      for (std::size_t j = done; j < edit.added.size(); ++j)
        best = std::min(best, {oddness(edit.removed[i], edit.added[j]), i, j});
    }
    std::swap(edit.removed[done], edit.removed[std::get<1>(best)]);
    std::swap(edit.added[done], edit.added[std::get<2>(best)]);
    total += std::get<0>(best);
  }
  return total;
}

}  // namespace

void rank_by_likelihood(std::vector<Repair>& repairs, const Design& deck,
                        const NameDistance& distance) {
  const axioms::Census census(deck);
  // Near spellings first, and then a rare symbol that was typed for a common one.
  const auto oddness = [&](Point typed, Point meant) -> std::uint64_t {
    // Names that are so many slips apart are simply different. A new symbol is odder still.
    constexpr std::uint64_t unlike = 3;
    // Large enough that the spelling decides, and the symbol's degree only breaks ties.
    constexpr std::uint64_t oddness_per_slip = 1000;
    const bool is_new = meant >= deck.point_count();
    const std::uint64_t slips = is_new ? unlike + 1 : std::min(unlike, distance(typed, meant));
    return oddness_per_slip * slips + census.degree(typed);
  };
  std::multimap<std::pair<std::int64_t, std::uint64_t>, Repair> ranked;
  for (Repair& repair : repairs) {
    std::uint64_t total = 0;
    for (Edit& edit : repair.edits) total += pair_up(edit, oddness);
    const std::pair rank(-static_cast<std::int64_t>(cost_of(repair.recuts)), total);
    ranked.emplace(rank, std::move(repair));
  }
  repairs.clear();
  for (auto& [rank, repair] : ranked) repairs.push_back(std::move(repair));
}

}  // namespace fano::detail::repairs
