// The translation plane of a spread set that the user gives: q^d matrices of d by d over GF(q), of
// which any two have an invertible difference.
//
// The lines are y = x M + b, for each matrix M and row vectors x, y and b. Two lines with different
// matrices meet exactly once, because the difference is invertible. A vector's entries are the
// digits of its number in base q, lowest first.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"
#include "fano/generators/planes/planes.hpp"

namespace fano::detail::planes {
namespace {

// The vector times matrix number `matrix`.
Point image(const Field& field, const SpreadSet& spread, std::size_t matrix, Point vector) {
  const std::size_t n = spread.dimension;
  Point result = 0;
  for (std::size_t column = n; column-- > 0;) {
    Point sum = 0;
    Point digits = vector;
    for (std::size_t row = 0; row < n; ++row, digits /= field.order()) {
      sum = field.add(
          sum, field.multiply(digits % field.order(), spread.matrices[matrix][row * n + column]));
    }
    result = result * field.order() + sum;
  }
  return result;
}

designs::Built build_spread(const Recipe& recipe, const Execution& /*execution*/) {
  return {translation_plane(
      recipe.size, [field = Field(recipe.spread.field), spread = recipe.spread](
                       const Field&, Point m, Point x) { return image(field, spread, m, x); })};
}

}  // namespace

// A difference is singular exactly when the two matrices agree on some vector other than 0. So for
// each vector we look for two equal images, which is cheaper than a determinant for each pair.
std::optional<std::pair<std::size_t, std::size_t>> singular_pair(const SpreadSet& spread,
                                                                 std::uint64_t order,
                                                                 const Execution& execution) {
  const auto is_matrix = [&](const std::vector<std::uint32_t>& entries) {
    return entries.size() == std::uint64_t{spread.dimension} * spread.dimension &&
           std::ranges::max(entries) < spread.field;
  };
  if (spread.dimension == 0 || spread.field != subfield_size(order, spread.dimension) ||
      spread.matrices.size() != order || !std::ranges::all_of(spread.matrices, is_matrix)) {
    refuse_usage(
        fmt::format("expected {0} matrices of d by d elements of GF(q), where q^d = {0}", order));
  }
  const Field field(spread.field);
  const std::size_t count = spread.matrices.size();
  std::vector<std::size_t> first_with;
  for (Point vector = 1; vector < count; ++vector) {
    check_stop(execution);
    first_with.assign(count, count);
    for (std::size_t matrix = 0; matrix < count; ++matrix) {
      const std::size_t earlier =
          std::exchange(first_with[image(field, spread, matrix, vector)], matrix);
      if (earlier != count) return std::pair(earlier, matrix);
    }
  }
  return std::nullopt;
}

extern constinit const designs::Construction spread_plane{
    "projective", "spread",
    [] {
      return Message("a prime power, and as many matrices in {spread}",
                     option_name("spread", "FILE"));
    },
    [](const Recipe& recipe) { return recipe.spread.matrices.size() == recipe.size; },
    build_spread};

std::unique_ptr<BlockSource> plane_of(const plane_geometry::Spread& spread) {
  return translation_plane(spread.order, [spread](const Field&, Point slope, Point x) {
    return spread.products[slope * spread.order + x];
  });
}

}  // namespace fano::detail::planes
