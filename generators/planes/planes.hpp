// The constructions of projective planes. Each is a row in the table of generators/designs, and
// works out its lines on demand.
//
// Most are translation planes. They have the points (x, y) and the lines y = m * x + b, as the
// Desarguesian plane has, but with another product * in place of the field's. That gives a plane if
// the product is additive in x, and m * x = m' * x only for m = m' or x = 0. Such a construction
// supplies only its product, and detail/parallel_lines does the rest. The Singer, Hughes and
// Figueroa constructions use homogeneous coordinates instead.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/recipe.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::planes {

/// One plane of this order from each construction that is not of the Desarguesian plane, and the
/// dual of each. Some may be isomorphic. They are held in memory, so there are none above order 64.
[[nodiscard]] std::vector<Design> other_planes(std::uint32_t order);

/// The translation plane of a spread, numbered like ProjectivePlane.
[[nodiscard]] std::unique_ptr<BlockSource> plane_of(const plane_geometry::Spread& spread);

/// The places of two matrices whose difference is singular. If there are no such two, the matrices
/// are a spread set, and give a plane. It applies each matrix to each vector. Throws Error unless
/// there are `order` matrices of the right size and field.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> singular_pair(
    const SpreadSet& spread, std::uint64_t order, const Execution& execution);

}  // namespace fano::detail::planes
