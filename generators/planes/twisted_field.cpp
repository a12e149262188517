// The translation planes of Albert's generalised twisted fields. The product of m and x is m x - c
// m^q x^(q^2) on GF(q^n), which is additive in both factors.
//
// If it were 0 for factors other than 0, then c would be m^(1 - q) x^(1 - q^2), which is a (q -
// 1)-th power. We take a generator of the field for c, which is no such power when q > 2. So the
// product gives a plane.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano::detail::planes {
namespace {

// The smallest q above 2 of which the order is the third power or a higher one; 0 if none.
std::uint32_t ground_field(std::uint64_t order) {
  for (std::uint32_t degree = 16; degree >= 3; --degree) {
    if (const std::uint32_t q = subfield_size(order, degree); q > 2) return q;
  }
  return 0;
}

designs::Built build_twisted_field(const Recipe& recipe, const Execution& /*execution*/) {
  const std::uint64_t q = ground_field(recipe.size);
  return {translation_plane(recipe.size, [q](const Field& field, Point slope, Point x) {
    const Point twist = field.multiply(field.power(slope, q), field.power(x, q * q));
    return field.subtract(field.multiply(slope, x), field.multiply(field.generator(), twist));
  })};
}

}  // namespace

extern constinit const designs::Construction twisted_field_plane{
    "projective", "twisted-field",
    [] {
      return Message("a cube or higher power of a prime power above 2: 27, 64, 81, 125, 243, ...");
    },
    [](const Recipe& recipe) { return ground_field(recipe.size) != 0; }, build_twisted_field};

}  // namespace fano::detail::planes
