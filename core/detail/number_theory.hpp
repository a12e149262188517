#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace fano::detail {

struct PrimePower {
  std::uint32_t prime;
  std::uint32_t exponent;
};

/// By trial division, smallest prime first; empty for 0 and 1.
[[nodiscard]] std::vector<PrimePower> factorise(std::uint32_t number);

[[nodiscard]] std::optional<PrimePower> as_prime_power(std::uint32_t number);

/// The result must fit 64 bits.
[[nodiscard]] std::uint64_t power(std::uint64_t base, std::uint32_t exponent);

/// The number of pairs among fewer than 2^32 things.
[[nodiscard]] constexpr std::uint64_t pairs_among(std::uint64_t count) {
  return count * (count - 1) / 2;
}

/// The number of points, and of lines, in a projective plane.
[[nodiscard]] constexpr std::uint64_t plane_size(std::uint64_t order) {
  return order * order + order + 1;
}

}  // namespace fano::detail
