// Each round draws more groups, admits smaller ones, and gives each more steps.
#include <atomic>
#include <cmath>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/generators/families/detail/trial.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::families {
namespace {

struct Contender {
  AffineGroup group;
  /// About how many equations it leaves.
  double rows;
  /// The steps of its next trial.
  std::uint64_t steps = 100'000;
};

// Groups that differ only in their generators, or in their numbering, mostly have the same.
std::uint64_t signature_of(const AffineGroup& affine, const Group& multipliers) {
  std::uint64_t hash = affine.fixed + (static_cast<std::uint64_t>(multipliers.order()) << 16);
  for (const auto [order, is_field] : affine.rings)
    hash += Random::mix(2 * order + (is_field ? 1 : 0));
  Orbits orbits(multipliers.points());
  orbits.join_along(multipliers.generators());
  for (Point point = 0; point < multipliers.points(); ++point)
    hash = Random::mix(hash + orbits.find(point));
  return hash;
}

}  // namespace

Family find_family(const DesignParameters& design, std::uint64_t seed, const Execution& execution) {
  constexpr std::uint64_t most_points = 2000;
  constexpr std::uint64_t most_sets = 1 << 24;
  constexpr int draws = 150;
  const std::uint64_t sets = binomial(design.v, design.t);
  if (design.v > most_points || sets > most_sets || binomial(design.k, design.t) > most_points)
    throw Error(Error::Cause::limit, "it is too large for our search");
  // A larger group leaves few blocks, and seldom a design.
  const double largest = 60 * static_cast<double>(*existence::blocks_through(design, 0));
  Random random(seed);
  std::set<std::uint64_t> seen;
  std::vector<Contender> contenders;
  for (double most_rows = 16;; most_rows *= 1.5) {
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
    Loop(execution, admitted, 1)
        .run([&, round = random.next()](std::uint64_t i, std::uint64_t, unsigned) {
          if (i > first_success) return;
          results[i] =
              try_group(design, contenders[i].group, contenders[i].steps, round + i, execution);
          contenders[i].steps = results[i].is_hopeless
                                    ? 0
                                    : std::min<std::uint64_t>(contenders[i].steps * 3, 1 << 30);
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
