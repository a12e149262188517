// The Figueroa planes, in Grundhöfer's description. They have the points and lines of the plane
// over GF(q^3), with some incidences changed.
//
// The map x -> x^q is a collineation of order 3. Most points make a triangle with their two images,
// and so do most lines. Each of those has an "opposite": the side or corner of its triangle that
// faces it. Such a point now lies on such a line when, in the old plane, the opposite of the line
// lies on the opposite of the point. All other incidences stay as they were.
#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/triples.hpp"

namespace fano::detail::planes {
namespace {

// The cube of 17. The table of opposites has an entry for every point, which is 24 million here.
constexpr std::uint64_t largest_figueroa_order = 4913;

// A triple is both a point and a line, so one table of opposites serves.
class Figueroa {
 public:
  explicit Figueroa(std::uint64_t order)
      : field_(order), none_(static_cast<Point>(plane_size(order))), opposites_(none_, none_) {
    std::vector<Point> conjugate(order);
    for (Point x = 0; x < order; ++x) conjugate[x] = field_.power(x, subfield_size(order, 3));
    const auto conjugated = [&](const Triple& triple) {
      return Triple{conjugate[triple[0]], conjugate[triple[1]], conjugate[triple[2]]};
    };
    for (Point index = 0; index < none_; ++index) {
      const Triple point = triple_at(index, field_.order());
      // The line through the two images. The point makes a triangle with them if it is not on that.
      const Triple side = cross(conjugated(point), conjugated(conjugated(point)));
      Point dot = 0;
      for (std::size_t i = 0; i < 3; ++i) dot = field_.add(dot, field_.multiply(point[i], side[i]));
      if (dot != 0) opposites_[index] = number(side);
    }
  }

  // Writes a line: the points that it keeps, and the opposites of the lines through its own
  // opposite.
  void write(Point line, std::span<Point> out) const {
    const bool is_changed = opposites_[line] != none_;
    auto next = out.begin();
    for (const Point point : incident(line)) {
      if (!is_changed || opposites_[point] == none_) *next++ = point;
    }
    for (const Point other : is_changed ? incident(opposites_[line]) : Card()) {
      if (opposites_[other] != none_) *next++ = opposites_[other];
    }
    std::ranges::sort(out);
  }

 private:
  // The cross product: the line through two points, or the point on two lines.
  [[nodiscard]] Triple cross(const Triple& a, const Triple& b) const {
    const auto minor = [&](std::size_t i, std::size_t j) {
      return field_.subtract(field_.multiply(a[i], b[j]), field_.multiply(a[j], b[i]));
    };
    return {minor(1, 2), minor(2, 0), minor(0, 1)};
  }

  [[nodiscard]] Point number(Triple triple) const {
    const Point factor = field_.inverse(leading(triple));
    for (Point& entry : triple) entry = field_.multiply(factor, entry);
    return index_of(triple, field_.order());
  }

  // The points of a line in the old plane, or equally the lines through a point. They are found
  // where it crosses the q + 1 lines through a corner of the coordinate triangle that is not on it.
  [[nodiscard]] Card incident(Point index) const {
    const Triple line = triple_at(index, field_.order());
    const std::size_t corner = std::ranges::find(line, 1U) - line.begin();
    Card found;
    for (Point t = 0; t <= field_.order(); ++t) {
      Triple ray{};
      ray.at((corner + 1) % 3) = t < field_.order() ? 1 : 0;
      ray.at((corner + 2) % 3) = t < field_.order() ? t : 1;
      found.push_back(number(cross(line, ray)));
    }
    return found;
  }

  Field field_;
  // The number of points, which also marks a triple that has no opposite.
  Point none_;
  std::vector<Point> opposites_;
};

designs::Built build_figueroa(const Recipe& recipe, const Execution& /*execution*/) {
  const std::uint64_t points = plane_size(recipe.size);
  const std::uint64_t size = recipe.size + 1;
  require_memory(sizeof(Point) * points, "a Figueroa plane of that order");
  return {designs::streamed(
      points, points, size, [size, plane = Figueroa(recipe.size)](auto first, auto last, auto out) {
        for (auto line = first; line < last; ++line)
          plane.write(static_cast<Point>(line), out.subspan((line - first) * size, size));
      })};
}

}  // namespace

extern constinit const designs::Construction figueroa_plane{
    "projective", "figueroa",
    [] { return Message("the cube of a prime power, from 27 to 4913: 27, 64, 125, 343, ..."); },
    [](const Recipe& recipe) {
      return subfield_size(recipe.size, 3) > 2 && recipe.size <= largest_figueroa_order;
    },
    build_figueroa};

}  // namespace fano::detail::planes
