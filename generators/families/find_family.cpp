// Shares the search's time among many groups, in rounds.
//
// A large group leaves few equations, so its trial is quick, but it seldom has a design. A small
// group is likelier to have one, and much slower to search. So each round draws more groups, admits
// smaller ones, and gives more steps to those that are still in the race.
//
// The trials of a round run in parallel, each with a seed of its own. The first success in the
// order of the list wins, and not the first in time, so the threads do not change the result.
#include <atomic>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/families/families.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::families {
namespace {

// The schedule of the rounds. These are tuning values. A group is admitted once its equations
// number no more than the round's limit, and its steps then grow with each trial.
constexpr double first_row_limit = 16;
constexpr double row_limit_growth = 1.5;
constexpr std::uint64_t first_trial_steps = 100'000;
constexpr std::uint64_t trial_steps_growth = 3;
constexpr std::uint64_t most_trial_steps = 1 << 30;
// A group whose order is more than so many times the number of blocks is not tried. Each block
// would need a large stabiliser, which leaves few blocks, and seldom a design.
constexpr double most_order_per_block = 60;

struct Contender {
  AffineGroup group;
  /// About how many equations it leaves.
  double rows;
  /// The steps of its next trial; 0 once it is given up.
  std::uint64_t steps = first_trial_steps;
};

// A hash by which to skip groups that were drawn before. It takes the rings, and the order and the
// orbits of the multipliers, so it does not depend on the choice of generators. Different groups
// may share it, which only costs us one of them.
std::uint64_t signature_of(const AffineGroup& affine, const Group& multipliers) {
  std::uint64_t hash = affine.fixed + (static_cast<std::uint64_t>(multipliers.order()) << 16);
  for (const auto [order, is_field] : affine.rings)
    hash += Random::mix(2 * order + (is_field ? 1 : 0));
  Orbits orbits(multipliers.points(), multipliers.generators());
  for (Point point = 0; point < multipliers.points(); ++point)
    hash = Random::mix(hash + orbits.find(point));
  return hash;
}

}  // namespace

Family find_family(const DesignParameters& design, std::uint64_t seed, const Execution& execution) {
  // Each trial holds its group as permutations, and a table of all sets of t points.
  constexpr std::uint64_t most_points = 2000;
  constexpr std::uint64_t most_sets = 1 << 24;
  constexpr int draws = 150;  // groups in each round; a tuning value
  const std::uint64_t sets = binomial(design.v, design.t);
  if (design.v > most_points || sets > most_sets || binomial(design.k, design.t) > most_points)
    throw Error(Error::Cause::limit, "it is too large for our search");
  const double largest =
      most_order_per_block * static_cast<double>(*existence::blocks_through(design, 0));
  Random random(seed);
  std::set<std::uint64_t> seen;
  std::vector<Contender> contenders;
  for (double most_rows = first_row_limit;; most_rows *= row_limit_growth) {
    for (int i = 0; i < draws; ++i) {
      AffineGroup affine =
          random_affine_group(static_cast<Point>(design.v), static_cast<Point>(design.k), random);
      const Group multipliers(design.v, affine.multiplications(), execution);
      const double order = multipliers.order() * affine.size();
      if (order <= largest && seen.insert(signature_of(affine, multipliers)).second)
        contenders.push_back({std::move(affine), static_cast<double>(sets) / order});
    }
    std::ranges::stable_sort(contenders, {}, &Contender::rows);
    const auto admitted = static_cast<std::size_t>(
        std::ranges::upper_bound(contenders, most_rows, {}, &Contender::rows) - contenders.begin());
    std::vector<TrialResult> results(admitted);
    std::atomic<std::size_t> first_success = admitted;
    Loop(execution, admitted, 1).each([&, round = random.next()](std::uint64_t i) {
      if (i > first_success) return;
      results[i] =
          try_group(design, contenders[i].group, contenders[i].steps, round + i, execution);
      contenders[i].steps =
          results[i].is_hopeless
              ? 0
              : std::min(contenders[i].steps * trial_steps_growth, most_trial_steps);
      if (results[i].family) first_success = std::min<std::size_t>(first_success, i);
    });
    for (TrialResult& result : results) {
      if (result.family) return *std::move(result.family);
    }
    std::erase_if(contenders, [](const Contender& contender) { return contender.steps == 0; });
    check_stop(execution);
  }
}

}  // namespace fano::detail::families
