// In the plane over GF(q^2), the slopes of norm 1 make a regulus. Its opposite has the lines
// y = m x^q + b.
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
    "projective", "hall", "the square of a prime power, from 9: 9, 16, 25, 49, 64, 81, ...",
    [](const Recipe& recipe) { return subfield_size(recipe.size, 2) > 2; }, build_hall};

}  // namespace fano::detail::planes
