// Points are triples over Dickson's nearfield, up to a factor on the left. The lines are
// x + y t + z = 0, for t = 1 and each t outside GF(q), and their images under a Singer cycle of the
// subplane over GF(q). Numbering the points along that cycle makes each line a shift of a base
// line.
#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/triples.hpp"

namespace fano::detail {
namespace {

// GF(q^2), except that a non-square conjugates what it multiplies.
class Nearfield {
 public:
  Nearfield(const Field& field, std::uint32_t q)
      : field_(&field),
        conjugates_(field.order()),
        inverses_(field.order(), 0),
        is_square_(field.order(), 0) {
    for (Point x = 0; x < field.order(); ++x) {
      conjugates_[x] = field.power(x, q);
      is_square_[field.multiply(x, x)] = 1;
    }
    for (Point x = 1; x < field.order(); ++x)
      inverses_[x] = field.inverse(is_square_[x] != 0 ? x : conjugates_[x]);
  }

  [[nodiscard]] bool is_in_subfield(Point x) const { return conjugates_[x] == x; }

  [[nodiscard]] Point times(Point left, Point right) const {
    return field_->multiply(left, is_square_[left] != 0 ? right : conjugates_[right]);
  }

  [[nodiscard]] Point index(Triple point) const {
    const Point factor = inverses_[leading(point)];
    for (Point& entry : point) entry = times(factor, entry);
    return index_of(point, field_->order());
  }

 private:
  const Field* field_;
  std::vector<Point> conjugates_;
  std::vector<Point> inverses_;
  std::vector<char> is_square_;
};

Built build_hughes(const Recipe& recipe, const Execution& /*execution*/) {
  const Field field(recipe.size);
  const std::uint32_t q = subfield_size(recipe.size, 2);
  const auto points = static_cast<Point>(plane_size(field.order()));
  const auto period = static_cast<Point>(plane_size(q));
  require_memory(3 * sizeof(Point) * points, "a Hughes plane of that order");
  const Nearfield nearfield(field, q);
  const SingerCycle cycle(field, q);
  std::vector<Point> numbers(points, points);
  for (Point start = 0, next = 0; start < points; ++start) {
    if (numbers[start] != points) continue;
    Triple point = triple_at(start, field.order());
    for (Point shift = 0; shift < period; ++shift, point = cycle.next(point))
      numbers[nearfield.index(point)] = next++;
  }
  Cards base_lines;
  for (Point t = 1; t < field.order(); ++t) {
    if (t > 1 && nearfield.is_in_subfield(t)) continue;
    Card& line = base_lines.emplace_back(1, numbers[nearfield.index({field.negate(1), 0, 1})]);
    for (Point z = 0; z < field.order(); ++z)
      line.push_back(numbers[nearfield.index({field.negate(field.add(t, z)), 1, z})]);
    std::ranges::sort(line);
  }
  return {developed(points, period, std::move(base_lines))};
}

}  // namespace

extern constinit const Construction hughes_plane{
    "projective", "hughes", "the square of an odd prime power: 9, 25, 49, 81, 121, ...",
    [](const Recipe& recipe) { return subfield_size(recipe.size, 2) % 2 == 1; }, build_hughes};

}  // namespace fano::detail
