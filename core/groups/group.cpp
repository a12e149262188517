// Operations on permutations and sets, and Group, which answers from a stabiliser chain.
#include <cmath>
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

Group::Group(std::size_t points, std::vector<Permutation> generators, const Execution& execution)
    : generators_(std::move(generators)) {
  if (generators_.empty()) generators_.push_back(identity_on(points));
  Effort effort(execution, "");
  chain_ = std::make_shared<StabiliserChain>(generators_, effort);
  for (const StabiliserChain::Level& level : chain_->levels())
    lengths_.push_back(level.orbit.size());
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
  chain_->sift(rest, skipped_, effort);
  // A member sifts to the identity, which is the only sorted permutation.
  return std::ranges::is_sorted(rest);
}

Group Group::stabiliser(Point point, const Execution& execution) const {
  Effort effort(execution, "");
  double digits = 0;
  for (const std::size_t length : lengths_) digits += std::log10(static_cast<double>(length));
  // Build a new chain with `point` as its first base point. Its levels after the first are then a
  // chain of the stabiliser. The order is known, so the quick, random method applies.
  Group fixing;
  fixing.chain_ = std::make_shared<StabiliserChain>(generators_, digits, point, effort);
  fixing.skipped_ = 1;
  const std::span deeper = std::span(fixing.chain_->levels()).subspan(1);
  for (const StabiliserChain::Level& level : deeper) fixing.lengths_.push_back(level.orbit.size());
  if (deeper.empty()) {
    fixing.generators_ = {identity_on(points())};
    return fixing;
  }
  for (const auto* const generator : deeper[0].generators)
    fixing.generators_.push_back(generator->map);
  return fixing;
}

}  // namespace fano::detail::inline groups
