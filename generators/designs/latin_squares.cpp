// A complete set of q - 1 mutually orthogonal Latin squares, over the field GF(q).
//
// For each a other than 0, one square has a x + y in row x and column y. Two squares are
// orthogonal, since the values of a x + y and b x + y determine x and y when a and b differ. The
// rows are given as blocks, one square after another.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

Built build_latin_squares(const Recipe& recipe, const Execution& /*execution*/) {
  const std::uint64_t q = recipe.size;
  return {streamed(q, (q - 1) * q, q, [q, field = Field(q)](auto first, auto last, auto out) {
    auto cell = out.begin();
    for (auto row = first; row < last; ++row) {
      const Point start =
          field.multiply(static_cast<Point>(row / q + 1), static_cast<Point>(row % q));
      for (Point y = 0; y < q; ++y) *cell++ = field.add(start, y);
    }
  })};
}

}  // namespace

extern constinit const Construction field_squares{
    "mols", "field", [] { return Message("any prime power up to 65521"); },
    [](const Recipe& recipe) { return field_size(recipe.size).has_value(); }, build_latin_squares};

}  // namespace fano::detail::designs
