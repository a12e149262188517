// Finds a Singer cycle, by trying one cubic after another as the value of x^3. We need x to have
// the order q^2 + q + 1, up to scalars. That holds if this power of x is a scalar, and no power is
// whose exponent lacks one of its prime factors.
#include "fano/generators/planes/detail/triples.hpp"

#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"

namespace fano::detail::planes {

// The cubic needs no test for being irreducible: only in a field can x have that order.
SingerCycle::SingerCycle(const Field& field, std::uint32_t q) : field_(&field) {
  // The elements of the subfield.
  std::vector<Field::Element> scalars{0};
  for (std::uint32_t i = 0; i + 1 < q; ++i)
    scalars.push_back(
        field.power(field.generator(), std::uint64_t{i} * (field.order() - 1) / (q - 1)));
  const auto period = static_cast<std::uint32_t>(plane_size(q));
  const std::vector<PrimePower> factors = factorise(period);
  const auto is_early = [&](PrimePower factor) { return is_scalar_at(period / factor.prime); };
  for (std::uint64_t i = 0;; ++i) {
    cube_ = {scalars[1 + i % (q - 1)], scalars[(i / (q - 1) + 1) % q], scalars[i / (q - 1) / q]};
    if (is_scalar_at(period) && std::ranges::none_of(factors, is_early)) return;
  }
}

Triple SingerCycle::times(const Triple& left, Triple right) const {
  Triple product{};
  for (const Field::Element coefficient : left) {
    for (std::size_t i = 0; i < 3; ++i)
      product[i] = field_->add(product[i], field_->multiply(coefficient, right[i]));
    right = next(right);
  }
  return product;
}

// Whether that power of x is a scalar, by repeated squaring.
bool SingerCycle::is_scalar_at(std::uint32_t exponent) const {
  Triple result{1, 0, 0};
  for (Triple square{0, 1, 0}; exponent > 0; exponent /= 2, square = times(square, square)) {
    if (exponent % 2 == 1) result = times(result, square);
  }
  return result[1] == 0 && result[2] == 0;
}

}  // namespace fano::detail::planes
