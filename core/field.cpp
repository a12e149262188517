// Builds the tables of a field. The root x of a Conway polynomial generates the nonzero elements,
// so multiplying 1 by x again and again lists each of them once, in the order of their logarithms.
#include "fano/core/field.hpp"

#include "fano/core/detail/conway.hpp"
#include "fano/core/messages/messages.hpp"

namespace fano {
namespace {

detail::PrimePower checked_order(std::uint64_t order) {
  if (order > Field::max_order) {
    throw Error(Error::Cause::limit,
                Message("expected a field of at most {most} elements, found {found}",
                        Field::max_order, order));
  }
  if (const auto found = detail::as_prime_power(static_cast<std::uint32_t>(order))) return *found;
  detail::refuse_usage(Message("no field has {count} elements: expected a prime power", order));
}

}  // namespace

Field::Field(std::uint64_t order) {
  const detail::PrimePower shape = checked_order(order);
  order_ = static_cast<std::uint32_t>(order);
  prime_ = shape.prime;
  polynomial_ = detail::conway_polynomial(shape);

  const std::uint32_t units = order_ - 1;
  // The largest index is log_[0] + log_[0], for 0 times 0.
  exp_.assign(std::size_t{4} * units + 1, 0);
  log_.assign(order_, 2 * units);
  // The coefficients of the current power of x, constant first. `value` is the same in base p.
  std::vector<std::uint32_t> digits{1};
  digits.resize(shape.exponent, 0);
  Element value = 1;
  for (std::uint32_t exponent = 0; exponent < units; ++exponent) {
    exp_[exponent] = exp_[exponent + units] = static_cast<std::uint16_t>(value);
    log_[value] = exponent;
    // Multiply by x: shift the digits, and subtract the polynomial times the one that fell off.
    const std::uint32_t negated_top = prime_ - digits.back();
    value = 0;
    for (std::size_t i = digits.size(); i-- > 0;) {
      digits[i] = ((i > 0 ? digits[i - 1] : 0) + negated_top * polynomial_[i]) % prime_;
      value = value * prime_ + digits[i];
    }
  }
}

Field::Element Field::inverse(Element value) const {
  if (value == 0) detail::refuse_usage("0 has no inverse");
  return exp_[order_ - 1 - log_[value]];
}

Field::Element Field::power(Element base, std::uint64_t exponent) const noexcept {
  if (base == 0) return exponent == 0 ? 1 : 0;
  const std::uint64_t units = order_ - 1;
  return exp_[log_[base] * (exponent % units) % units];
}

}  // namespace fano
