#include "fano/core/detail/number_theory.hpp"

namespace fano::detail {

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

std::uint64_t power(std::uint64_t base, std::uint32_t exponent) {
  std::uint64_t result = 1;
  for (; exponent > 0; --exponent) result *= base;
  return result;
}

}  // namespace fano::detail
