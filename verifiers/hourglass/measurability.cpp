// Decides whether a time can be measured, without looking for the best plan.
//
// With preparation, Bezout's identity gives a plan. With none, each pair of glasses is tried by the
// theorem for two, which is quick for numbers of any size. Only if no pair will do, and there are
// more than two glasses, is a search needed.

#include "fano/core/groups/groups.hpp"
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {
namespace {

// Tries each pair of glasses, and each glass by itself.
std::optional<PairWalk> pair_walk(const Problem& problem, Effort& effort) {
  const std::vector<Big>& sizes = problem.sizes;
  // Larger glasses make for fewer waits.
  std::vector<std::uint32_t> order = identity_on(sizes.size());
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t glass) { return sizes[glass]; });
  for (std::size_t last = 0; last < order.size(); ++last) {
    for (std::size_t first = 0; first <= last; ++first) {
      const std::array glasses{order[last], order[first]};
      const Big scale = gcd(sizes[glasses[0]], sizes[glasses[1]]);
      effort.spend(64);
      if (problem.target % scale != 0) continue;
      if (auto walk = walk_of_length(sizes[glasses[0]] / scale, sizes[glasses[1]] / scale,
                                     problem.target / scale, effort))
        return PairWalk{glasses, scale, std::move(*walk)};
    }
  }
  return std::nullopt;
}

// The runs in which `pivot` is the glass that runs throughout. Each other glass, from the last,
// gets the count nearest to 0, and not above it, that leaves a multiple of the gcd of the pivot and
// the glasses before it. What is left in the end is thus a multiple of the pivot.
std::vector<Big> runs_around(const Problem& problem, std::size_t pivot) {
  const std::vector<Big>& sizes = problem.sizes;
  std::vector<Big> divisors{sizes[pivot]};
  for (const Big& size : sizes) divisors.emplace_back(gcd(divisors.back(), size));
  std::vector<Big> runs(sizes.size());
  Big rest = problem.target;
  for (std::size_t i = sizes.size(); i-- > 0;) {
    const Bezout solved = bezout(sizes[i], divisors[i]);
    runs[i] = -modulo(-rest / solved.gcd * solved.x, divisors[i] / solved.gcd);
    rest -= runs[i] * sizes[i];
  }
  runs[pivot] = rest / sizes[pivot];
  return runs;
}

}  // namespace

Witness unprepared_witness(const Problem& problem, std::uint64_t megabytes,
                           const Execution& execution) {
  Witness witness;
  Effort effort(execution, "searching");
  if (!until_stopped([&] { witness.pair = pair_walk(problem, effort); }))
    return {.searched = {.obstacle = Obstacle::time}};
  if (!witness.pair && problem.sizes.size() > 2 &&
      problem.target >= *std::ranges::min_element(problem.sizes))
    witness.searched = search({problem.sizes, problem.target}, Aim::any, megabytes, execution);
  return witness;
}

std::vector<Big> bezout_runs(const Problem& problem) {
  // Any pivot gives a plan. The first few are tried, and the shortest plan is kept.
  constexpr std::size_t most_pivots = 32;
  std::vector<Big> best;
  Big least_time;
  for (std::size_t pivot = 0; pivot < std::min(problem.sizes.size(), most_pivots); ++pivot) {
    std::vector<Big> runs = runs_around(problem, pivot);
    const Big time = runs[pivot] * problem.sizes[pivot];
    if (!best.empty() && time >= least_time) continue;
    least_time = time;
    best = std::move(runs);
  }
  return best;
}

std::vector<Big> unmeasurable_times(const Big& small, const Big& large,
                                    const Execution& execution) {
  constexpr std::size_t most = 1'000'000;
  const auto refuse = [] {
    throw Error(Error::Cause::limit, "these glasses miss too many times to list: over a million");
  };
  // Below the large glass, only the multiples of the small one can be measured.
  if (small > 1 && large - large / small - 1 > most) refuse();
  Effort effort(execution, "listing");
  // If a time can be measured, so can that time plus a run of the small glass. So each remainder
  // modulo that glass is followed upwards only until its first measurable time.
  std::vector<Big> times;
  std::vector<Big> open;
  for (Big time = 1; time < small; ++time) open.push_back(time);
  while (!open.empty()) {
    times.insert(times.end(), open.begin(), open.end());
    if (times.size() > most) refuse();
    for (Big& time : open) time += small;
    std::erase_if(open,
                  [&](const Big& time) { return walk_of_length(small, large, time, effort); });
  }
  return times;
}

}  // namespace fano::detail::hourglass
