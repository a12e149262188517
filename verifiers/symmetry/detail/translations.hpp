#pragma once

#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

namespace fano::detail::symmetry {

/// Whether the elations with this line as their axis are transitive on the points off it; or the
/// dual of that, for a point.
[[nodiscard]] bool is_translation_element(const PlaneTables& plane, std::uint32_t axis);

/// Whether any elation but the identity has this line as its axis.
/// The order must be 8 or more.
[[nodiscard]] bool is_elation_axis(const PlaneTables& plane, std::uint32_t axis);

}  // namespace fano::detail::symmetry
