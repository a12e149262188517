// Which 2-designs the table of constructions reaches, directly or in one more step.
#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail {
namespace {

// That of the design of all sets of k points, or some number above `most`.
std::uint64_t complete_lambda(std::uint64_t v, std::uint64_t k, std::uint64_t most) {
  std::uint64_t count = 1;
  for (std::uint64_t i = 1; i <= std::min(k - 2, v - k) && count <= most; ++i)
    count = count * (v - 1 - i) / i;
  return count;
}

}  // namespace

std::optional<Way> way_to(const Parameters& wanted) {
  using Step = Way::Step;
  const auto [v, k, lambda] = wanted;
  std::vector<Way> ways;
  for (const Offer& offer : offers_on(v)) {
    if (offer.k == k) ways.push_back({offer.lambda, Step::none, offer.recipe});
    if (offer.k + k == v)
      ways.push_back({complement_lambda(v, offer.k, offer.lambda), Step::complement, offer.recipe});
  }
  const auto add_from_symmetric = [&](const Parameters& parent, Step step) {
    if (parent.v > std::numeric_limits<Point>::max()) return;
    if (const auto recipe = recipe_for(parent)) ways.push_back({wanted.lambda, step, *recipe});
  };
  if ((k + lambda) * (k + lambda - 1) == lambda * (v + k + lambda - 1))
    add_from_symmetric({v + k + lambda, k + lambda, lambda}, Step::residual);
  if (lambda + 1 == k && v * (v - 1) % k == 0)
    add_from_symmetric({v * (v - 1) / k + 1, v, k}, Step::dual_of_derived);
  ways.push_back({complete_lambda(v, k, lambda), Step::all_sets});

  std::erase_if(ways, [&](const Way& way) { return wanted.lambda % way.lambda != 0; });
  if (ways.empty()) return std::nullopt;
  Way best = *std::ranges::max_element(ways, {}, &Way::lambda);
  best.is_too_large =
      best.recipe.dimension > 0 && Wide{v} * (v - 1) * best.lambda / (k - 1) > most_held_incidences;
  return best;
}

}  // namespace fano::detail
