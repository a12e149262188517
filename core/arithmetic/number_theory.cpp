// Factors, prime powers and binomial coefficients of numbers that fit a machine word. The numbers
// to factorise have at most 32 bits, so trial division takes at most 65536 steps.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"

namespace fano::detail::inline arithmetic {

std::vector<PrimePower> factorise(std::uint32_t number) {
  std::vector<PrimePower> factors;
  for (std::uint32_t divisor = 2; divisor <= number / divisor; ++divisor) {
    std::uint32_t exponent = 0;
    for (; number % divisor == 0; number /= divisor) ++exponent;
    if (exponent > 0) factors.push_back({divisor, exponent});
  }
  if (number > 1) factors.push_back({number, 1});
  return factors;
}

std::optional<PrimePower> as_prime_power(std::uint32_t number) {
  const auto factors = factorise(number);
  if (factors.size() != 1) return std::nullopt;
  return factors.front();
}

std::optional<PrimePower> field_size(std::uint64_t size) {
  if (size > Field::max_order) return std::nullopt;
  return as_prime_power(static_cast<std::uint32_t>(size));
}

std::uint32_t subfield_size(std::uint64_t size, std::uint32_t degree) {
  const auto field = field_size(size);
  if (!field || field->exponent % degree != 0) return 0;
  return static_cast<std::uint32_t>(power(field->prime, field->exponent / degree));
}

std::uint64_t binomial(std::uint64_t count, std::uint64_t chosen) {
  if (chosen > count) return 0;
  Wide ways = 1;
  for (std::uint64_t i = 1; i <= std::min(chosen, count - chosen); ++i) {
    // This turns C(count, i - 1) into C(count, i), so the division is exact.
    ways = ways * (count + 1 - i) / i;
    if (ways >> 64 != 0) return ~std::uint64_t{0};
  }
  return static_cast<std::uint64_t>(ways);
}

std::uint64_t power(std::uint64_t base, std::uint32_t exponent) {
  std::uint64_t result = 1;
  for (; exponent > 0; --exponent) result *= base;
  return result;
}

}  // namespace fano::detail::inline arithmetic
