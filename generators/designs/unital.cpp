// The Hermitian unital, a 2-(q^3 + 1, q + 1, 1) design.
//
// Its points are those of the curve y^q + y = x^(q + 1) in the plane over GF(q^2): q^3 finite
// points, and one at infinity. Every line meets the curve in one point or in q + 1, and the latter
// sets are the blocks. Two points lie on one line, and so in one block.

#include <cmath>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

Built build_unital(const Recipe& recipe, const Execution& execution) {
  const auto size = static_cast<double>(recipe.size);
  FlatBlocks flat =
      room_for(size * size * size + 1, size * size * (size * size - size + 1), size + 1);
  const auto q = static_cast<Point>(recipe.size);
  const Field field(std::uint64_t{q} * q);
  // For each value of the trace y^q + y, the y that have it.
  Cards with_trace(field.order());
  for (Point y = 0; y < field.order(); ++y)
    with_trace[field.add(field.power(y, q), y)].push_back(y);
  // The finite points are numbered as they are found. Those with one x, and the point at infinity,
  // are the block of a vertical line.
  std::vector<std::pair<Point, Point>> curve;
  for (Point x = 0; x < field.order(); ++x) {
    for (const Point y : with_trace[field.power(x, q + 1)]) {
      flat.points.push_back(static_cast<Point>(curve.size()));
      curve.emplace_back(x, y);
    }
    flat.points.push_back(q * q * q);
    flat.end_block();
  }
  // For each slope, sort the points by the intercept of their line. A line with one is a tangent.
  for (Point slope = 0; slope < field.order(); ++slope) {
    check_stop(execution);
    Cards lines(field.order());
    for (Point point = 0; point < curve.size(); ++point) {
      const auto [x, y] = curve[point];
      lines[field.subtract(y, field.multiply(slope, x))].push_back(point);
    }
    for (const Card& line : lines) {
      if (line.size() > 1) flat.add_block(line);
    }
  }
  return in_memory(std::move(flat));
}

std::vector<Offer> unital_offers(std::uint64_t points) {
  const auto q = static_cast<std::uint64_t>(std::cbrt(static_cast<double>(points)));
  if (q * q * q + 1 != points || !field_size(q)) return {};
  return {{{"unital", q}, q + 1, 1}};
}

}  // namespace

extern constinit const Construction hermitian_unital{
    "unital",
    "hermitian",
    [] { return Message("a prime power q up to 64, for q^3 + 1 points"); },
    [](const Recipe& recipe) { return field_size(recipe.size).has_value(); },
    build_unital,
    unital_offers};

}  // namespace fano::detail::designs
