// Counts the subplanes of a plane, by counting the quadrangles in them.
//
// Every subplane contains a quadrangle, four points with no three on a line, and with it all that
// the quadrangle generates by joins and meets. So we close each quadrangle, and extend the closure
// to every proper subplane that contains it. That counts each subplane once for each of its
// quadrangles. All subplanes of one order have equally many, so a division gives the answer.
//
// A quadrangle is chosen as two points, and two more lines through each; the lines meet in the
// other two corners. At each choice only one element is taken from each orbit of the collineations
// that fix the earlier choices, and its count is multiplied by the size of the orbit.
//
// Most quadrangles generate the whole plane, and ShortCycles tells that of most without a closure.
#include <cmath>
#include <mutex>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::plane_geometry {
namespace {

struct OrbitRepresentative {
  Element element;
  std::uint64_t weight;
};

struct PairRepresentative {
  Element first, second;
  /// The number of ordered pairs that it stands for.
  std::uint64_t weight;
};

// Returns one element from each orbit of `group` on `choices`, with the orbit's size as its weight.
// The group must map `choices` to themselves. Sets orbit_of[i] to the index, in the result, of the
// orbit of choices[i].
std::vector<OrbitRepresentative> one_of_each(const Elements& choices,
                                             const std::vector<Elements>& group,
                                             std::vector<std::size_t>& orbit_of) {
  std::vector<OrbitRepresentative> firsts;
  std::map<Element, std::size_t> places;
  for (const Element choice : group.empty() ? Elements() : choices)
    places.emplace(choice, places.size());
  Orbits orbits(choices.size());
  for (const Elements& map : group) {
    for (std::uint32_t i = 0; i < choices.size(); ++i)
      orbits.join(i, static_cast<std::uint32_t>(places.at(map[choices[i]])));
  }
  orbit_of.clear();
  for (std::uint32_t i = 0; i < choices.size(); ++i) {
    const std::uint32_t first = orbits.find(i);
    orbit_of.push_back(first == i ? firsts.size() : orbit_of[first]);
    if (first == i) firsts.push_back({choices[i], 0});
    ++firsts[orbit_of.back()].weight;
  }
  return firsts;
}

// Pairs of different `choices` that stand for all ordered pairs, under the elements of `group` that
// fix `path`. The order within a pair does not change what is counted, so two from different orbits
// are taken only one way round, with twice the weight.
std::vector<PairRepresentative> pairs_from(const Elements& choices, PathStabilisers& group,
                                           Elements path) {
  std::vector<std::size_t> orbit_of;
  std::vector<std::size_t> finer;
  const std::vector<OrbitRepresentative> firsts =
      one_of_each(choices, group.fixing(path), orbit_of);
  std::vector<PairRepresentative> pairs;
  path.emplace_back();
  for (std::size_t orbit = 0; orbit < firsts.size(); ++orbit) {
    const auto [first, weight] = firsts[orbit];
    path.back() = first;
    for (const std::uint64_t ways : {1, 2}) {
      Elements others;
      for (std::size_t i = 0; i < choices.size(); ++i) {
        if (ways == 1 ? orbit_of[i] == orbit && choices[i] != first : orbit_of[i] > orbit)
          others.push_back(choices[i]);
      }
      for (const OrbitRepresentative second : one_of_each(others, group.fixing(path), finer))
        pairs.push_back({first, second.element, ways * weight * second.weight});
    }
  }
  return pairs;
}

// Think of the line through two points as the line at infinity, of the lines through the first
// point as rows, and of those through the second as columns. Fix two rows. Each direction then
// permutes the columns: start where a column crosses the first row, and go in that direction to
// the second. A subplane of order n that has the rows, a column and the direction has that column's
// whole cycle, so the cycle is no longer than n. Any two columns are neighbours in the cycle of
// just one direction, and few of those cycles are so short.
class ShortCycles {
 public:
  explicit ShortCycles(const PlaneLinks& plane) : plane_(&plane), places_(plane.size()) {}

  void find(const PairRepresentative& points, const PairRepresentative& rows,
            const Elements& columns, std::size_t longest) {
    count_ = columns.size();
    Elements starts;
    for (std::size_t place = 0; place < count_; ++place) {
      starts.push_back(plane_->link(rows.first, columns[place]));
      places_[columns[place]] = places_[plane_->link(rows.second, columns[place])] =
          static_cast<Element>(place);
    }
    is_short_.resize(count_ * count_);
    Elements next(count_);
    for (const Element direction : plane_->incident(plane_->link(points.first, points.second))) {
      if (direction == points.first || direction == points.second) continue;
      for (std::size_t place = 0; place < count_; ++place)
        next[place] = places_[plane_->link(rows.second, plane_->link(direction, starts[place]))];
      for (std::size_t place = 0; place < count_; ++place) {
        bool has_returned = false;
        for (std::size_t steps = 2, at = next[place]; steps <= longest; ++steps) {
          at = next[at];
          has_returned |= at == place;
        }
        is_short_[place * count_ + next[place]] = has_returned ? 1 : 0;
      }
    }
  }

  /// False if the quadrangle on the two rows and these two columns is in no small subplane.
  [[nodiscard]] bool allow(Element column, Element other) const {
    const std::size_t first = places_[column];
    const std::size_t second = places_[other];
    return (is_short_[first * count_ + second] & is_short_[second * count_ + first]) != 0;
  }

 private:
  const PlaneLinks* plane_;
  std::size_t count_ = 0;
  // The place of each column in the list, which is also kept for its point on the second row.
  Elements places_;
  std::vector<std::uint8_t> is_short_;
};

class QuadrangleTally {
 public:
  QuadrangleTally(const PlaneLinks& plane, PathStabilisers group)
      : plane_(&plane),
        group_(std::move(group)),
        closure_(plane),
        cycles_(plane),
        largest_(static_cast<std::uint64_t>(std::sqrt(plane.order()))) {}

  // Counts for all the quadrangles whose first two corners are these.
  void add_all_on(const PairRepresentative& points, const Execution& execution) {
    const auto lines_through = [&](Element point) {
      Elements lines(plane_->incident(point).begin(), plane_->incident(point).end());
      std::erase(lines, plane_->link(points.first, points.second));
      return lines;
    };
    const Elements later = lines_through(points.second);
    for (const PairRepresentative a :
         pairs_from(lines_through(points.first), group_, {points.first, points.second})) {
      check_stop(execution);
      cycles_.find(points, a, later, largest_);
      for (const PairRepresentative b :
           pairs_from(later, group_, {points.first, points.second, a.first, a.second})) {
        if (!cycles_.allow(b.first, b.second)) continue;
        const std::array corners{points.first, points.second, plane_->link(a.first, b.first),
                                 plane_->link(a.second, b.second)};
        if (!closure_.of(corners, plane_size(largest_))) continue;
        met_.clear();
        take_subplane(points.weight * a.weight * b.weight, a.first, later);
      }
    }
  }

  /// The subplanes, by their number of points. Each count is still one of ordered quadrangles.
  std::map<std::size_t, Subplanes> found;

 private:
  // Counts the subplane that is in closure_, and then each proper subplane that contains it. A
  // larger subplane has more of the columns, so adding each other point of one row reaches them
  // all.
  void take_subplane(std::uint64_t weight, Element row, const Elements& columns) {
    const std::size_t size = closure_.points().size();
    const auto order = static_cast<std::uint32_t>(std::sqrt(size));
    Subplanes& kind = found[size];
    kind.order = order;
    kind.count += weight;
    if (kind.example.empty()) kind.example = lines_of_closure();
    // By Bruck's bound, a subplane that contained this one would have at least the square of its
    // order.
    if (std::uint64_t{order} * order > largest_) return;
    Elements points = closure_.points();
    Elements more;
    Elements own;
    std::ranges::copy_if(columns, std::back_inserter(own),
                         [&](Element column) { return closure_.has(column); });
    for (const Element column : columns) {
      const auto fits = [&](Element other) { return cycles_.allow(column, other); };
      if (!closure_.has(column) && std::ranges::all_of(own, fits))
        more.push_back(plane_->link(row, column));
    }
    points.emplace_back();
    for (const Element point : more) {
      points.back() = point;
      if (!closure_.of(points, plane_size(largest_))) continue;
      Elements sorted = closure_.points();
      std::ranges::sort(sorted);
      if (met_.insert(std::move(sorted)).second) take_subplane(weight, row, columns);
    }
  }

  [[nodiscard]] std::vector<std::vector<Point>> lines_of_closure() const {
    std::vector<std::vector<Point>> lines;
    for (const Element line : closure_.lines()) {
      std::ranges::copy_if(plane_->incident(line), std::back_inserter(lines.emplace_back()),
                           [&](Element point) { return closure_.has(point); });
    }
    return lines;
  }

  const PlaneLinks* plane_;
  PathStabilisers group_;
  Closure closure_;
  ShortCycles cycles_;
  // Bruck, 1955: no proper subplane has a larger order than the root of the plane's.
  std::uint64_t largest_;
  std::set<Elements> met_;  // the larger subplanes that were counted for this quadrangle
};

}  // namespace

std::vector<Subplanes> count_subplanes(const Design& plane,
                                       const std::vector<Permutation>& collineations,
                                       const Execution& execution) {
  const PlaneLinks links(plane);
  PathStabilisers group;
  for (const Permutation& collineation : collineations) group.add(links.with_lines(collineation));
  const Permutation points = identity_on(links.side());
  const std::vector<PairRepresentative> pairs =
      pairs_from({points.begin(), points.end()}, group, {});
  // Each total is kept with the first pair that gave an example, so that the example is the same
  // for any number of threads.
  std::map<std::size_t, std::pair<std::uint64_t, Subplanes>> totals;
  LoopMutex mutex;
  Loop(execution, pairs.size(), 1, "closing quadrangles").each([&](std::uint64_t i) {
    QuadrangleTally tally(links, group);
    tally.add_all_on(pairs[i], execution);
    const std::scoped_lock lock(mutex);
    for (auto& [size, kind] : tally.found) {
      auto& [earliest, total] = totals[size];
      kind.count += total.count;
      if (total.count != 0 && earliest < i) kind.example = std::move(total.example);
      earliest = total.count == 0 ? i : std::min(earliest, i);
      total = std::move(kind);
    }
  });
  std::vector<Subplanes> result;
  for (auto& [size, total] : totals) {
    Subplanes& kind = result.emplace_back(std::move(total.second));
    // In a plane of order n: two points, and then two of the n other lines through each, all in
    // order.
    const std::uint64_t quadrangles =
        size * (size - 1) * power(kind.order * (kind.order - 1ULL), 2);
    if (kind.count % quadrangles != 0)
      fail_own_check("the subplanes do not come to a whole number");
    kind.count /= quadrangles;
  }
  return result;
}

}  // namespace fano::detail::plane_geometry
