// Operations on permutations and sets, and Group, which answers from a stabiliser chain.
#include <set>

#include "fano/core/groups/detail/chain.hpp"

namespace fano::detail::inline groups {

std::vector<Point> image_of(std::vector<Point> set, const Permutation& map) {
  for (Point& point : set) point = map[point];
  std::ranges::sort(set);
  return set;
}

std::vector<std::vector<Point>> orbit_of(const std::vector<Point>& set,
                                         std::span<const Permutation> generators,
                                         const std::function<void()>& on_each) {
  std::set<std::vector<Point>> seen{set};
  std::vector<std::vector<Point>> orbit{set};
  for (std::size_t i = 0; i < orbit.size(); ++i) {
    if (on_each) on_each();
    for (const Permutation& generator : generators) {
      if (const auto [image, is_new] = seen.insert(image_of(orbit[i], generator)); is_new)
        orbit.push_back(*image);
    }
  }
  return orbit;
}

Permutation followed_by(Permutation first, const Permutation& second) {
  for (Point& image : first) image = second[image];
  return first;
}

Permutation inverse_of(const Permutation& map) {
  Permutation inverse(map.size());
  for (Point point = 0; point < map.size(); ++point) inverse[map[point]] = point;
  return inverse;
}

Group::Group(std::size_t points, std::vector<Permutation> generators, const Execution& execution,
             std::optional<double> digits)
    : generators_(std::move(generators)) {
  if (generators_.empty()) generators_.push_back(identity_on(points));
  Effort effort(execution, "");
  chain_ = digits ? std::make_shared<StabiliserChain>(generators_, *digits, std::nullopt, effort)
                  : std::make_shared<StabiliserChain>(generators_, effort);
  lengths_ = chain_->lengths();
}

double Group::order() const {
  double product = 1;
  for (const std::size_t length : lengths_) product *= static_cast<double>(length);
  return product;
}

bool Group::contains(const Permutation& element) const {
  const Execution unlimited;
  Effort effort(unlimited, "");
  Permutation rest = element;
  chain_->sift(rest, effort);
  // A member sifts to the identity, which is the only sorted permutation.
  return std::ranges::is_sorted(rest);
}

// A random element that is led home is a random element of the stabiliser, whose order is known
// from the orbit-stabiliser theorem. Two or three such elements mostly generate it. Callers pay for
// each generator, so they are added one at a time, until they give that order.
Group Group::stabiliser(std::size_t length, const std::function<void(Permutation&)>& lead_home,
                        const Execution& execution) const {
  constexpr int patience = 8;
  const double digits = digits_of(lengths_) - std::log10(static_cast<double>(length));
  // A group that is not trivial has at least two elements.
  if (digits < std::log10(1.5)) return {points(), {}, execution};
  Effort effort(execution, "");
  RandomElements elements(generators_, effort);
  Group fixing;
  const auto chain = std::make_shared<StabiliserChain>();
  do {
    lead_home(fixing.generators_.emplace_back(elements.next()));
  } while (!chain->grow_to(digits, fixing.generators_, patience, effort));
  fixing.lengths_ = chain->lengths();
  fixing.chain_ = chain;
  return fixing;
}

}  // namespace fano::detail::inline groups
