// The Hall planes, which are derived from the plane over GF(q^2).
//
// The q + 1 lines y = m x whose slopes have the norm m^(q + 1) = 1 make a regulus. The sets y = m
// x^q, for the same slopes, cover the same points, and are the opposite regulus. So they and their
// translates can replace the lines of those slopes. All other lines stay as they are.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano::detail::planes {
namespace {

designs::Built build_hall(const Recipe& recipe, const Execution& /*execution*/) {
  const Field field(recipe.size);
  const std::uint32_t q = subfield_size(recipe.size, 2);
  std::vector<Field::Element> conjugates(field.order());
  for (Point x = 0; x < field.order(); ++x) conjugates[x] = field.power(x, q);
  return {translation_plane(recipe.size, [conjugates](const Field& in, Point slope, Point x) {
    return in.multiply(slope, in.multiply(slope, conjugates[slope]) == 1 ? conjugates[x] : x);
  })};
}

}  // namespace

extern constinit const designs::Construction hall_plane{
    "projective", "hall",
    [] { return Message("the square of a prime power, from 9: 9, 16, 25, 49, 64, 81, ..."); },
    [](const Recipe& recipe) { return subfield_size(recipe.size, 2) > 2; }, build_hall};

}  // namespace fano::detail::planes
