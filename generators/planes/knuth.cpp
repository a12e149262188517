// The translation planes of Knuth's binary semifields. The product of m and x is m x + (Tr(m) x +
// Tr(x) m)^2 on GF(2^n), where Tr is the trace to GF(2).
//
// Traces and squares are additive in characteristic 2, so the product is additive in both factors.
// For odd n it is 0 only if a factor is, so it gives a plane. That differs from the Desarguesian
// plane from n = 5 on.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano::detail::planes {
namespace {

designs::Built build_knuth(const Recipe& recipe, const Execution& /*execution*/) {
  const Field field(recipe.size);
  std::vector<Point> traces(field.order(), 0);
  for (Point x = 0; x < field.order(); ++x) {
    for (Point i = 0, conjugate = x; i < field.degree(); ++i) {
      traces[x] ^= conjugate;
      conjugate = field.multiply(conjugate, conjugate);
    }
  }
  return {translation_plane(recipe.size, [traces](const Field& in, Point slope, Point x) {
    // A trace is 0 or 1, so the plain product serves.
    const Point sum = (traces[slope] * x) ^ (traces[x] * slope);
    return in.multiply(slope, x) ^ in.multiply(sum, sum);
  })};
}

bool fits_knuth(const Recipe& recipe) {
  const auto size = field_size(recipe.size);
  return size && size->prime == 2 && size->exponent % 2 == 1 && size->exponent >= 5;
}

}  // namespace

extern constinit const designs::Construction knuth_plane{
    "projective", "knuth", [] { return Message("an odd power of 2, from 32: 32, 128, 512, ..."); },
    fits_knuth, build_knuth};

}  // namespace fano::detail::planes
