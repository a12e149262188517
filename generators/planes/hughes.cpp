// The Hughes planes, which are not translation planes.
//
// Their points are the triples over a nearfield of order q^2, up to a factor on the left. The base
// lines are x + y t + z = 0, for t = 1 and for each t outside GF(q). The other lines are their
// images under a Singer cycle of the subplane over GF(q). That makes q^2 - q + 1 base lines with
// q^2 + q + 1 images each, which is the q^4 + q^2 + 1 lines of a plane of order q^2.
#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/nearfield.hpp"
#include "fano/generators/planes/detail/triples.hpp"

namespace fano::detail::planes {
namespace {

class HughesLines {
 public:
  explicit HughesLines(Nearfield nearfield)
      : nearfield_(std::move(nearfield)), q_(subfield_size(field().order(), 2)) {}

  [[nodiscard]] const Field& field() const { return nearfield_.field(); }
  [[nodiscard]] std::uint32_t order() const { return field().order(); }
  [[nodiscard]] Point period() const { return static_cast<Point>(plane_size(q_)); }
  [[nodiscard]] SingerCycle cycle() const { return {field(), q_}; }

  // The number of a point, once it is scaled on the left to lead with 1.
  [[nodiscard]] Point index(Triple point) const {
    const Point factor = nearfield_.inverse(leading(point));
    for (Point& entry : point) entry = nearfield_.times(factor, entry);
    return index_of(point, order());
  }

  [[nodiscard]] std::vector<std::vector<Triple>> base_lines() const {
    std::vector<std::vector<Triple>> lines;
    for (Point t = 1; t < order(); ++t) {
      if (t > 1 && field().power(t, q_) == t) continue;
      auto& line = lines.emplace_back(1, Triple{field().negate(1), 0, 1});
      for (Point z = 0; z < order(); ++z) line.push_back({field().negate(field().add(t, z)), 1, z});
    }
    return lines;
  }

 private:
  Nearfield nearfield_;
  std::uint32_t q_;
};

// For Dickson's nearfields, in which GF(q) commutes with every element. A whole turn of the cycle
// is a scalar of GF(q), so there it fixes every point. We number the points along the cycle's
// orbits, and each line is then a shift of a base line.
designs::Built hughes_by_shifts(const HughesLines& plane) {
  const auto points = static_cast<Point>(plane_size(plane.order()));
  require_memory(3 * sizeof(Point) * points, "a Hughes plane of that order");
  const SingerCycle cycle = plane.cycle();
  std::vector<Point> numbers(points, points);
  for (Point start = 0, next = 0; start < points; ++start) {
    if (numbers[start] != points) continue;
    Triple point = triple_at(start, plane.order());
    for (Point shift = 0; shift < plane.period(); ++shift, point = cycle.next(point))
      numbers[plane.index(point)] = next++;
  }
  Cards base_lines;
  for (const std::vector<Triple>& triples : plane.base_lines()) {
    Card& line = base_lines.emplace_back();
    for (const Triple& point : triples) line.push_back(numbers[plane.index(point)]);
    std::ranges::sort(line);
  }
  return {designs::developed(points, plane.period(), std::move(base_lines))};
}

// For the exceptional nearfields, in which a whole turn of the cycle may move points. So each power
// of the cycle is applied to the base lines as a matrix.
designs::Built hughes_by_matrices(const std::shared_ptr<const HughesLines>& plane) {
  const SingerCycle cycle = plane->cycle();
  // The powers of x. Those from x^s to x^(s + 2) are the images of the unit vectors under power s.
  std::vector<Triple> images{{1, 0, 0}};
  while (images.size() < plane->period() + 2) images.push_back(cycle.next(images.back()));
  const auto write = [plane, images, base_lines = plane->base_lines()](
                         std::uint64_t first, std::uint64_t last, std::span<Point> out) {
    const Field& field = plane->field();
    auto next = out.begin();
    for (std::uint64_t line = first; line < last; ++line) {
      const auto start = next;
      for (const Triple& point : base_lines[line / plane->period()]) {
        Triple image{};
        const std::uint64_t turn = line % plane->period();
        for (std::size_t row = 0; row < 3; ++row) {
          for (std::size_t column = 0; column < 3; ++column)
            image.at(column) = field.add(
                image.at(column), field.multiply(point.at(row), images[turn + row].at(column)));
        }
        *next++ = plane->index(image);
      }
      std::sort(start, next);
    }
  };
  const std::uint64_t points = plane_size(plane->order());
  return {designs::streamed(points, points, plane->order() + 1, write)};
}

}  // namespace

extern constinit const designs::Construction hughes_plane{
    "projective", "hughes",
    [] { return Message("the square of an odd prime power: 9, 25, 49, 81, 121, ..."); },
    [](const Recipe& recipe) { return subfield_size(recipe.size, 2) % 2 == 1; },
    [](const Recipe& recipe, const Execution&) {
      return hughes_by_shifts(HughesLines(Nearfield::dickson(recipe.size, 2)));
    }};

extern constinit const designs::Construction exceptional_hughes_plane{
    "projective", "exceptional-hughes", exceptional_orders, has_exceptional_nearfield,
    [](const Recipe& recipe, const Execution&) {
      return hughes_by_matrices(
          std::make_shared<const HughesLines>(Nearfield::exceptional(recipe)));
    }};

}  // namespace fano::detail::planes
