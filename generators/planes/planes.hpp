// The constructions of projective planes, each a row in the table of generators/designs. All but
// the Figueroa plane work out their lines on demand.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/recipe.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::planes {

/// The planes of this order that we can build and that are not Desarguesian, with their duals.
/// None above order 64.
[[nodiscard]] std::vector<Design> other_planes(std::uint32_t order);

/// Numbered like ProjectivePlane.
[[nodiscard]] std::unique_ptr<BlockSource> plane_of(const plane_geometry::Spread& spread);

/// The places of two matrices whose difference is singular. With none, and a matrix for each
/// vector, they are a spread set. Throws Error if they are not matrices for a plane of that order.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> singular_pair(
    const SpreadSet& spread, std::uint64_t order, const Execution& execution);

}  // namespace fano::detail::planes
