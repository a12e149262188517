// Ostrom's derivation of a plane of order s^2.
//
// Take one line as the line at infinity. A derivation set is s + 1 of its points with this
// property: any two finite points whose line meets the set lie in a Baer subplane that has the set
// as one of its lines. Such a subplane has s^2 finite points, just as a line has. The subplanes
// join exactly the pairs that the lines through the set did, so they can take the place of those
// lines, and the result is a plane again.
//
// The sets are found in two steps. Closing a few points under joins and meets gives Baer subplanes,
// whose points at infinity are the candidates. A candidate is a derivation set if all the subplanes
// that it needs turn out to exist.
#include <set>

#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/derivation/derivation.hpp"

namespace fano::detail::derivation {
namespace {

// Finds Baer subplanes that have a given line, the line at infinity, as one of theirs.
class BaerFinder {
 public:
  BaerFinder(const plane_geometry::PlaneLinks& plane, std::uint32_t line)
      : plane_(&plane),
        line_(static_cast<Element>(plane.side() + line)),
        baer_size_(plane_size(static_cast<std::uint64_t>(std::sqrt(plane.order())))),
        closure_(plane) {}

  // Sets of points at infinity, among which are all derivation sets. Take any finite origin, the
  // set's first point, and any third point on their line. By the definition, one of the set's
  // subplanes has all three. So for each first point it is enough to grow one such triple.
  std::set<Elements> candidates(const Execution& execution) {
    const auto directions = plane_->incident(line_);
    Element origin = 0;
    while (plane_->are_incident(origin, line_)) ++origin;
    for (std::size_t first = 0; first < directions.size(); ++first) {
      check_stop(execution);
      const auto ray = plane_->incident(plane_->link(origin, directions[first]));
      const Element other = *std::ranges::find_if(
          ray, [&](Element point) { return point != origin && point != directions[first]; });
      extend({origin, other, directions[first]}, directions.subspan(first + 1));
    }
    return std::move(candidates_);
  }

  // The finite points of each of the set's subplanes. Returns nothing if it is no derivation set.
  std::optional<Cards> subplanes(const Elements& set) {
    Cards found;
    Elements seeds = set;
    seeds.resize(set.size() + 2);
    // For each point, the subplanes found so far that have it. Each subplane has a line through
    // set[0], so it is enough to close the pairs on those lines that no subplane has yet.
    std::vector<std::vector<std::uint32_t>> members(plane_->side());
    for (const Element line : plane_->incident(set[0])) {
      if (line == line_) continue;
      for (const Element one : plane_->incident(line)) {
        for (const Element other : plane_->incident(line)) {
          if (one >= other || one == set[0] || other == set[0] ||
              std::ranges::find_first_of(members[one], members[other]) != members[one].end())
            continue;
          seeds[set.size()] = one;
          seeds.back() = other;
          if (!closure_.of(seeds, baer_size_) || closure_.points().size() != baer_size_)
            return std::nullopt;
          const Card& points = found.emplace_back(closure_.points().begin() + std::ssize(set),
                                                  closure_.points().end());
          for (const Point point : points)
            members[point].push_back(static_cast<std::uint32_t>(found.size()));
        }
      }
    }
    return found;
  }

 private:
  // Adds later directions, in their order, until the seeds generate a Baer subplane or too much.
  void extend(Elements seeds, std::span<const Element> later) {
    if (!closure_.of(seeds, baer_size_)) return;
    if (closure_.points().size() == baer_size_) {
      Elements set;
      std::ranges::copy_if(plane_->incident(line_), std::back_inserter(set),
                           [&](Element point) { return closure_.has(point); });
      candidates_.insert(std::move(set));
      return;
    }
    // Five seeds include a quadrangle, so they generate a subplane, of some order m. Any larger
    // subplane has an order of at least m^2, which may already be too much.
    const bool is_subplane = seeds.size() > 4;
    if (is_subplane &&
        plane_size(power(static_cast<std::uint64_t>(std::sqrt(closure_.points().size())), 2)) >
            baer_size_)
      return;
    Elements rest;
    std::ranges::copy_if(later, std::back_inserter(rest),
                         [&](Element point) { return !closure_.has(point); });
    seeds.emplace_back();
    for (std::size_t i = 0; i < rest.size(); ++i) {
      seeds.back() = rest[i];
      extend(seeds, std::span(rest).subspan(i + 1));
    }
  }

  const plane_geometry::PlaneLinks* plane_;
  Element line_;
  std::size_t baer_size_;
  plane_geometry::Closure closure_;
  std::set<Elements> candidates_;
};

// Adds the whole orbit of `set`, which must be sorted, to `struck`.
void strike_orbit(const Elements& set, const std::vector<Elements>& group,
                  std::set<Elements>& struck) {
  std::vector<Permutation> maps;
  for (const Elements& map : group) maps.emplace_back(map.begin(), map.end());
  for (const Card& image : orbit_of({set.begin(), set.end()}, maps))
    struck.emplace(image.begin(), image.end());
}

}  // namespace

std::vector<DerivationSet> derivation_sets(const plane_geometry::PlaneLinks& plane,
                                           const std::vector<Permutation>& collineations,
                                           const Execution& execution) {
  PathStabilisers group;
  for (const Permutation& collineation : collineations) group.add(plane.with_lines(collineation));
  Orbits orbits(plane.size(), group.generators());
  std::vector<DerivationSet> sets;
  for (std::uint32_t line = plane.side(); line < plane.size(); ++line) {
    // Only the least line of each orbit is searched.
    if (orbits.find(line) != line) continue;
    BaerFinder finder(plane, line - plane.side());
    std::set<Elements> struck;
    for (Elements set : finder.candidates(execution)) {
      std::ranges::sort(set);
      if (struck.contains(set) || !finder.subplanes(set)) continue;
      check_stop(execution);
      strike_orbit(set, group.fixing({static_cast<Element>(line)}), struck);
      sets.push_back({line - plane.side(), std::move(set)});
    }
  }
  return sets;
}

Design derived_plane(const plane_geometry::PlaneLinks& plane, const DerivationSet& set) {
  Cards subplanes = BaerFinder(plane, set.line).subplanes(set.points).value();
  // Those that miss each other are parallel, and meet in one of the set's points.
  const Parallelism parallelism = parallelism_of(Design(plane.side(), subplanes));
  Cards lines;
  std::size_t next = 0;
  for (std::uint32_t line = 0; line < plane.side(); ++line) {
    const auto points = plane.incident(plane.side() + line);
    if (line == set.line || std::ranges::find_first_of(points, set.points) == points.end()) {
      lines.emplace_back(points.begin(), points.end());
    } else {
      lines.emplace_back(std::move(subplanes.at(next)))
          .push_back(set.points.at(parallelism.class_of[next]));
      std::ranges::sort(lines.back());
      ++next;
    }
  }
  return {plane.side(), lines};
}

}  // namespace fano::detail::derivation
