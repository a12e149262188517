// Sets up the exact cover whose solutions are spreads, and reads a plane's coordinates off one.
#include "fano/generators/spreads/spreads.hpp"

namespace fano::detail::spreads {
namespace {

// The point of each vector other than 0. The powers of the generator return to a multiple of a
// vector once they have passed every point.
std::vector<Point> points_of_vectors(const Field& space) {
  const Point points = (space.order() - 1) / (space.characteristic() - 1);
  std::vector<Point> point_of(space.order());
  for (Point i = 0; i + 1 < space.order(); ++i)
    point_of[space.power(space.generator(), i)] = i % points;
  return point_of;
}

// The general linear group on the points. A Singer cycle, which multiplies by the generator, and
// one transvection generate it (W. M. Kantor, 1980). Ours adds a vector's first digit to its
// second.
Group linear_group(const Field& space, const Execution& execution) {
  const Point prime = space.characteristic();
  const std::vector<Point> point_of = points_of_vectors(space);
  std::vector<Permutation> maps(2, Permutation((space.order() - 1) / (prime - 1)));
  for (Point vector = 1; vector < space.order(); ++vector) {
    maps[0][point_of[vector]] = point_of[space.multiply(vector, space.generator())];
    maps[1][point_of[vector]] = point_of[space.add(vector, vector % prime * prime)];
  }
  return {maps[0].size(), maps, execution};
}

// The vectors of a subspace, listed by their coordinates in some basis, read as digits.
std::vector<Point> vectors_in(std::span<const covers::Equations::Term> points, const Field& space) {
  std::vector<Point> vectors{0};
  for (const auto [point, times] : points) {
    const Point next = space.power(space.generator(), point);
    if (std::ranges::count(vectors, next) > 0) continue;
    for (std::size_t i = 0, more = vectors.size() * (space.characteristic() - 1); i < more; ++i)
      vectors.push_back(space.add(vectors[i], next));
  }
  return vectors;
}

}  // namespace

bool can_list_spreads(std::uint64_t order) {
  const auto size = order < 128 ? field_size(order) : std::nullopt;
  return size && (size->exponent <= 2 || order <= 27);
}

covers::SymmetricSystem spread_system(const Field& space, const Execution& execution) {
  Group group = linear_group(space, execution);
  covers::Equations equations(std::vector<std::uint32_t>(group.points(), 1), true);
  // The vectors numbered below the order are a subspace, and the others are its images.
  const std::vector<Point> point_of = points_of_vectors(space);
  std::vector<Point> points(point_of.begin() + 1,
                            point_of.begin() + subfield_size(space.order(), 2));
  sort_without_repeats(points);
  covers::ColumnIndex index(equations);
  equations.add_ones(points);
  index.enter(0);
  Effort effort(execution, "");
  std::vector<covers::Equations::Term> image;
  for (std::uint32_t column = 0; column < equations.columns(); ++column) {
    for (const Permutation& map : group.generators()) {
      image.clear();
      for (const auto [point, times] : equations[column]) image.push_back({map[point], times});
      effort.spend(20 * image.size());
      if (!index.find(image) && equations.add(image)) index.enter(equations.columns() - 1);
    }
  }
  return {std::move(group), std::move(equations)};
}

// The first two components become the axes. Every vector is then x + y for one vector of each, and
// each other component pairs every x with one y.
plane_geometry::Spread spread_of(const Field& space, const covers::Equations& equations,
                                 const covers::Solution& solution) {
  const std::vector<Point> ys = vectors_in(equations[solution[0]], space);
  const std::vector<Point> xs = vectors_in(equations[solution[1]], space);
  std::vector<std::pair<Element, Element>> coordinates(space.order());
  for (std::size_t x = 0; x < xs.size(); ++x) {
    for (std::size_t y = 0; y < ys.size(); ++y)
      coordinates[space.add(xs[x], ys[y])] = {static_cast<Element>(x), static_cast<Element>(y)};
  }
  plane_geometry::Spread spread{static_cast<std::uint32_t>(xs.size()), Elements(space.order())};
  for (std::size_t slope = 0; slope < spread.order; ++slope) {
    for (const Point vector : vectors_in(equations[solution[slope + 1]], space))
      spread.products[slope * spread.order + coordinates[vector].first] =
          coordinates[vector].second;
  }
  return spread;
}

}  // namespace fano::detail::spreads
