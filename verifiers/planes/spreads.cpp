// Finds the spread of a translation plane.
//
// Each line that may be a translation line is put at infinity, and the plane is given Cartesian
// coordinates, with lines y = m x + b. It is a translation plane over that line exactly if + is
// that of a vector space and every slope multiplies linearly. The Field is used only for its
// addition, which is that of vectors of digits.
#include "fano/core/field.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::plane_geometry {
namespace {

// Chooses a basis of the group with the table `sums`, greedily, and lists the elements in the order
// of their digits in that basis. Returns nothing if the group is not a vector space.
std::optional<Elements> in_digit_order(const Elements& sums, const Field& field) {
  const std::size_t q = field.order();
  Elements elements{0};
  for (Point next = 1; next < q && elements.size() < q; ++next) {
    if (std::ranges::count(elements, next) > 0) continue;
    const std::size_t span = elements.size();
    for (std::size_t i = 0; i < span * (field.characteristic() - 1); ++i)
      elements.push_back(sums[next * q + elements[i]]);
  }
  if (!std::ranges::is_permutation(elements, identity_on(q))) return std::nullopt;
  for (Point a = 0; a < q; ++a) {
    for (Point b = 0; b < q; ++b) {
      if (sums[elements[b] * q + elements[a]] != elements[field.add(a, b)]) return std::nullopt;
    }
  }
  return elements;
}

// Whether the map respects addition. It is enough to test adding each basis vector.
bool is_linear(std::span<const Element> map, const Field& field) {
  for (Point unit = 1; unit < field.order(); unit *= field.characteristic()) {
    for (Point x = 0; x < field.order(); ++x) {
      if (map[field.add(x, unit)] != field.add(map[x], map[unit])) return false;
    }
  }
  return true;
}

std::optional<TranslationPlane> over_line(const Design& plane, Point axis, const Field& field,
                                          const Execution& execution) {
  const std::uint32_t q = field.order();
  auto found = axioms::cartesian_coordinates(plane, axis, execution);
  const auto elements = found ? in_digit_order(found->sums, field) : std::nullopt;
  if (!elements) return std::nullopt;
  Elements digits(q);
  for (Point i = 0; i < q; ++i) digits[(*elements)[i]] = static_cast<Element>(i);
  Spread spread{q};
  for (std::size_t slope = 0; slope < q; ++slope) {
    for (const Element x : *elements)
      spread.products.push_back(digits[found->products[slope * q + x]]);
    if (!is_linear(std::span(spread.products).last(q), field)) return std::nullopt;
  }
  for (Point& number : found->numbers) {
    if (number < q * q) number = digits[number / q] * q + digits[number % q];
  }
  return TranslationPlane{std::move(spread), std::move(found->numbers), axis};
}

}  // namespace

std::optional<TranslationPlane> as_translation_plane(const Design& plane, const Design& pencils,
                                                     const Execution& execution) {
  const std::uint64_t q = plane[0].size() - 1;
  if (!field_size(q)) return std::nullopt;
  const Field field(q);
  for (const Point axis : axioms::possible_translation_lines(plane, pencils, execution)) {
    if (auto found = over_line(plane, axis, field, execution)) return found;
  }
  return std::nullopt;
}

}  // namespace fano::detail::plane_geometry
