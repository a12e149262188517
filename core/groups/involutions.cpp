// Finds an involution from each conjugacy class of a group, without listing the whole group.
//
// If a point's orbit has odd length, its stabiliser has odd index, and so contains a Sylow
// 2-subgroup. By Sylow's theorems every involution is conjugate to one in that subgroup. So the
// group can be replaced by the stabiliser, again and again, until no orbit of odd length above 1 is
// left.
//
// Every element of the remaining subgroup is then visited, and one involution is kept from each of
// the subgroup's own classes. Two of those may be conjugate in the whole group, which is why a
// class can come up more than once.
#include <set>

#include "fano/core/groups/detail/chain.hpp"
#include "fano/core/memory/memory.hpp"

namespace fano::detail::inline groups {
namespace {

// A point whose orbit has an odd length above 1, if there is one.
std::optional<Point> in_odd_orbit(const std::vector<Permutation>& generators) {
  Orbits orbits(generators[0].size(), generators);
  std::vector<Point> lengths(generators[0].size(), 0);
  for (Point point = 0; point < lengths.size(); ++point) ++lengths[orbits.find(point)];
  const auto found =
      std::ranges::find_if(lengths, [](Point length) { return length > 1 && length % 2 == 1; });
  return found == lengths.end() ? std::nullopt
                                : std::optional(static_cast<Point>(found - lengths.begin()));
}

// Visits every element of a group. Each is, in exactly one way, a product of one transversal
// element from each level of the chain. An element is determined by its images of the base points,
// so it is tested and remembered by those, and multiplied out only if it is kept.
class InvolutionWalk {
 public:
  InvolutionWalk(const std::vector<Permutation>& generators, double digits, Effort& effort)
      : generators_(&generators), effort_(&effort) {
    const StabiliserChain chain(generators, digits, std::nullopt, effort);
    for (const StabiliserChain::Level& level : chain.levels()) {
      require_memory(sizeof(Point) * level.orbit.size() * generators[0].size(), "the involutions");
      base_.push_back(level.orbit[0]);
      std::vector<Permutation>& transversal = transversals_.emplace_back();
      for (const Point point : level.orbit)
        level.lead_home(point, transversal.emplace_back(identity_on(generators[0].size())), effort);
    }
    // The identity also squares to 1. Marking it as seen keeps it out of the result.
    seen_.insert(base_);
  }

  void walk() {
    if (factors_.size() == base_.size()) return consider();
    for (const Permutation& factor : transversals_[factors_.size()]) {
      factors_.push_back(factor.data());
      walk();
      factors_.pop_back();
    }
  }

  std::vector<Permutation> found;

 private:
  [[nodiscard]] Point image(Point point) const {
    for (const Point* const factor : factors_) point = factor[point];
    return point;
  }

  template <typename Map>
  bool is_new(Map map) {
    std::vector<Point> images(base_.size());
    std::ranges::transform(base_, images.begin(), map);
    return seen_.insert(std::move(images)).second;
  }

  // Keeps the current product if it is an involution of a class that has not been seen.
  void consider() {
    effort_->spend(base_.size());
    if (std::ranges::any_of(base_, [&](Point point) { return image(image(point)) != point; }) ||
        !is_new([&](Point point) { return image(point); }))
      return;
    Permutation& first = found.emplace_back(identity_on((*generators_)[0].size()));
    for (Point& point : first) point = image(point);
    // Mark its whole class as seen, by conjugating with the generators until nothing new comes.
    for (std::vector<Permutation> open{first}; !open.empty();) {
      const Permutation involution = std::move(open.back());
      open.pop_back();
      for (const Permutation& by : *generators_) {
        Permutation conjugate(by.size());
        for (Point point = 0; point < by.size(); ++point)
          conjugate[by[point]] = by[involution[point]];
        effort_->spend(by.size());
        if (is_new([&](Point point) { return conjugate[point]; }))
          open.push_back(std::move(conjugate));
      }
    }
  }

  const std::vector<Permutation>* generators_;
  Effort* effort_;
  std::vector<Point> base_;
  std::vector<std::vector<Permutation>> transversals_;
  std::vector<const Point*> factors_;
  std::set<std::vector<Point>> seen_;
};

}  // namespace

std::vector<Permutation> involutions_of(std::vector<Permutation> generators,
                                        std::span<const std::uint64_t> factors,
                                        const Execution& execution) {
  if (std::ranges::all_of(factors, [](std::uint64_t factor) { return factor % 2 == 1; })) return {};
  Effort effort(execution, "");
  double digits = digits_of(factors);
  while (const std::optional<Point> point = in_odd_orbit(generators)) {
    const StabiliserChain chain(generators, digits, point, effort);
    digits -= std::log10(static_cast<double>(chain.levels()[0].orbit.size()));
    generators.clear();
    for (const auto* const generator : chain.levels().at(1).generators)
      generators.push_back(generator->map);
  }
  InvolutionWalk walk(generators, digits, effort);
  walk.walk();
  return std::move(walk.found);
}

}  // namespace fano::detail::inline groups
