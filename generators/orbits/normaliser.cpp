// Finds permutations that normalise a group. Such a permutation maps the designs that the group
// keeps to others that it keeps, so a search need only find one of them.
//
// The idea is that a permutation p normalises the group if it turns each generator g into an
// element h of the group: p takes g(x) to h(p(x)). Once the h are chosen, the image of one point
// settles that of its whole orbit. With h = g this gives the shifts within an orbit and the swaps
// of like orbits. Other h, which are drawn at random from the elements with the same cycles, give
// the multipliers. Missing some of those makes a search slower, but never wrong.
#include <map>

#include "fano/generators/orbits/orbits.hpp"

namespace fano::detail::orbits {
namespace {

constexpr Point unmapped = ~Point{0};

// A permutation that is built an orbit at a time, so as to turn each of `from` into that of `to`.
class Conjugator {
 public:
  Conjugator(std::span<const Permutation> from, std::span<const Permutation> to, Effort& effort)
      : map(from[0].size(), unmapped),
        from_(from),
        to_(to),
        is_taken_(map.size(), false),
        effort_(&effort) {}

  // Maps the orbit of `point` so that it goes to `image`. Returns false, and changes nothing, if
  // that leads to a contradiction.
  bool try_orbit(Point point, Point image) {
    orbit_.clear();
    bool fits = assign(point, image);
    for (std::size_t i = 0; fits && i < orbit_.size(); ++i) {
      for (std::size_t j = 0; fits && j < from_.size(); ++j)
        fits = assign(from_[j][orbit_[i]], to_[j][map[orbit_[i]]]);
    }
    effort_->spend(1 + orbit_.size() * from_.size());
    if (fits) return true;
    for (const Point member : orbit_) is_taken_[std::exchange(map[member], unmapped)] = false;
    return false;
  }

  // Maps each remaining orbit to the first that fits, starting with itself. Orbits that fit the
  // same one are alike, so no choice need be taken back.
  bool complete() {
    const auto points = static_cast<Point>(map.size());
    for (Point point = 0; point < points; ++point) {
      for (Point offset = 0; map[point] == unmapped; ++offset) {
        if (offset == points) return false;
        try_orbit(point, (point + offset) % points);
      }
    }
    return true;
  }

  Permutation map;

 private:
  bool assign(Point point, Point image) {
    if (map[point] != unmapped || is_taken_[image]) return map[point] == image;
    map[point] = image;
    is_taken_[image] = true;
    orbit_.push_back(point);
    return true;
  }

  std::span<const Permutation> from_, to_;
  std::vector<bool> is_taken_;
  std::vector<Point> orbit_;
  Effort* effort_;
};

// A hash of the lengths of a permutation's cycles.
std::uint64_t cycle_type(const Permutation& map) {
  Orbits cycles(map.size(), std::span(&map, 1));
  std::uint64_t hash = 0;
  for (const std::uint64_t length : cycles.sizes(0, map.size())) hash += Random::mix(length);
  return hash;
}

// A group that grows by the permutations that it does not have yet.
struct GrowingGroup {
  Group group;
  std::vector<Permutation> added{};

  bool add(const Permutation& map, const Execution& execution) {
    if (group.contains(map)) return false;
    std::vector<Permutation> generators = group.generators();
    generators.push_back(added.emplace_back(map));
    group = Group(map.size(), std::move(generators), execution);
    return true;
  }
};

void add_centraliser(std::span<const Permutation> generators, GrowingGroup& found, Effort& effort) {
  const auto points = static_cast<Point>(generators[0].size());
  Orbits orbits(points, generators);
  for (Point point = points; point-- > 0;) {
    if (orbits.find(point) != point) continue;
    for (Point image = point + 1; image < points; ++image) {
      if (orbits.find(image) < point) continue;
      Conjugator shift(generators, generators, effort);
      if (shift.try_orbit(point, image) && shift.complete())
        found.add(shift.map, effort.execution());
    }
  }
}

void add_multipliers(std::span<const Permutation> generators, GrowingGroup& found, Effort& effort) {
  // Tuning values. A subgroup has at most half of the elements, so when many that are found in a
  // row add nothing, it is very unlikely that more would.
  constexpr int elements_drawn = 1000;
  constexpr int most_tries = 5000;
  constexpr int most_idle_finds = 24;
  Random random(0);
  std::map<std::uint64_t, std::vector<Permutation>> by_type;
  std::vector<const std::vector<Permutation>*> choices;
  for (const Permutation& generator : generators)
    choices.push_back(&(by_type[cycle_type(generator)] = {generator}));
  Permutation element = generators[0];
  for (int i = 0; i < elements_drawn; ++i) {
    element = followed_by(std::move(element), generators[random.below(generators.size())]);
    effort.spend(10 * element.size());
    if (const auto alike = by_type.find(cycle_type(element)); alike != by_type.end())
      alike->second.push_back(element);
  }
  for (int tries = 0, idle = 0; tries < most_tries && idle < most_idle_finds; ++tries) {
    std::vector<Permutation> images;
    for (const auto* const alike : choices) images.push_back((*alike)[random.below(alike->size())]);
    Conjugator multiplier(generators, images, effort);
    if (multiplier.complete()) idle = found.add(multiplier.map, effort.execution()) ? 0 : idle + 1;
  }
}

}  // namespace

std::vector<Permutation> normalising(const Group& group, const Execution& execution) {
  // The fewer generators there are, the likelier a random choice of their images is to fit.
  GrowingGroup own{Group(group.points(), {}, execution)};
  for (const Permutation& generator : group.generators()) own.add(generator, execution);
  if (own.added.empty()) own.added = group.generators();
  Effort effort(execution, "");
  GrowingGroup found{group};
  add_centraliser(own.added, found, effort);
  add_multipliers(own.added, found, effort);
  return std::move(found.added);
}

}  // namespace fano::detail::orbits
