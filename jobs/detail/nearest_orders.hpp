#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/detail/number_theory.hpp"

namespace fano::detail {

/// The prime powers next below and above an order from 3 to 65520.
[[nodiscard]] inline std::vector<std::uint64_t> nearest_orders(std::uint64_t order) {
  auto below = static_cast<std::uint32_t>(order - 1);
  auto above = static_cast<std::uint32_t>(order + 1);
  while (!as_prime_power(below)) --below;
  while (!as_prime_power(above)) ++above;
  return {below, above};
}

}  // namespace fano::detail
