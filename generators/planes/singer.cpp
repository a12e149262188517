// The Desarguesian plane in cyclic form, by Singer's theorem.
//
// The points of PG(2, q) are the elements of GF(q^3) other than 0, up to a factor from GF(q). For a
// suitable x they are the first q^2 + q + 1 powers of x, so we can number them by their exponents.
// Multiplying by x maps lines to lines, and adds 1 to each number. The powers that have no term in
// x^2 make one line. Its exponents are a difference set, and its shifts are all the other lines.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/triples.hpp"

namespace fano::detail::planes {
namespace {

designs::Built build_singer(const Recipe& recipe, const Execution& execution) {
  const Field field(recipe.size);
  const SingerCycle cycle(field, field.order());
  const auto period = static_cast<Point>(plane_size(field.order()));
  Card differences;
  Triple point{1, 0, 0};
  for (Point exponent = 0; exponent < period; ++exponent, point = cycle.next(point)) {
    if (point[2] != 0) continue;
    differences.push_back(exponent);
    check_stop(execution);
    report_progress(execution, "finding differences", static_cast<double>(exponent) / period);
  }
  return {designs::developed(period, period, {differences}), "", differences};
}

}  // namespace

extern constinit const designs::Construction singer_plane{
    "projective", "singer", [] { return Message("any prime power up to 65521"); },
    [](const Recipe& recipe) { return field_size(recipe.size).has_value(); }, build_singer};

}  // namespace fano::detail::planes
