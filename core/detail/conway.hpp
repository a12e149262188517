#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"

namespace fano::detail {

/// The Conway polynomial of a field of at most 65536 elements: constant first, leading 1 included.
[[nodiscard]] std::vector<std::uint32_t> conway_polynomial(PrimePower order);

}  // namespace fano::detail
