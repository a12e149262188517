// André planes: translation planes over GF(q^n) with the lines y = m x^(q^i) + b, where i depends
// only on the norm of m over GF(q).
//
// The maps x -> x^(q^i) keep the norm. So if two slopes gave the same product with some x other
// than 0, they would have the same norm, hence the same i, and be equal. Any choice of an i for
// each norm therefore gives a plane.
//
// The recipe's variant is that choice. The norm 1 has i = 0. For the norms g, g^2, ..., where g is
// the norm of the field's generator, the values of i are the digits of the variant in base n,
// lowest first.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/nearfield.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano::detail::planes {
namespace {

// Whether the order is q^n for some q above 2.
bool is_andre_pair(std::uint64_t order, std::uint32_t n) { return subfield_size(order, n) > 2; }

// The exponent q^i for each norm, by the norm's logarithm. Empty if the order does not suit, or the
// variant has more digits than there are norms.
std::vector<Point> exponents_of(const Recipe& recipe) {
  const std::uint32_t n = dimension_of(recipe, is_andre_pair);
  if (n == 0) return {};
  const std::uint32_t q = subfield_size(recipe.size, n);
  // In two dimensions, a single norm would only give Hall's plane again.
  const std::uint64_t usual = n == 2 && q > 4 ? 3 : 1;
  std::uint64_t digits = recipe.variant != 0 ? recipe.variant : usual;
  std::vector<Point> exponents{1};
  for (; exponents.size() < q - 1; digits /= n)
    exponents.push_back(static_cast<Point>(power(q, static_cast<std::uint32_t>(digits % n))));
  return digits == 0 ? exponents : std::vector<Point>();
}

designs::Built build_andre(const Recipe& recipe, const Execution& /*execution*/) {
  return {translation_plane(
      recipe.size, [logs = logarithms(Field(recipe.size)), exponents = exponents_of(recipe)](
                       const Field& field, Point slope, Point x) {
        return field.multiply(slope, field.power(x, exponents[logs[slope] % exponents.size()]));
      })};
}

}  // namespace

extern constinit const designs::Construction andre_plane{
    "projective", "andre",
    [] {
      return Message(
          "q^n with q above 2: 9, 16, 25, 27, 49, ...; n is {dimension}, and {variant} is below "
          "n^(q - 2)",
          option_name("dimension", "D"), option_name("variant", "N"));
    },
    [](const Recipe& recipe) { return !exponents_of(recipe).empty(); }, build_andre};

}  // namespace fano::detail::planes
