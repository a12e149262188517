#pragma once

#include <cstdint>

#include "fano/core/design.hpp"
#include "fano/core/fault.hpp"

namespace fano::detail::axioms {

enum class Extent : std::uint8_t { first_fault, all_faults };

/// The sets of t points that are not in exactly `lambda` blocks. Examples hold the points and the
/// number found. No block may list a point twice, and t and lambda are at least 1.
[[nodiscard]] Violation faulty_subsets(const Design& design, std::uint64_t t, std::uint64_t lambda,
                                       Extent extent, const Execution& execution);

}  // namespace fano::detail::axioms
