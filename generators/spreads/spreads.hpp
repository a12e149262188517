// The search for all spreads of an order, and so for all its translation planes.
//
// A spread of order q is q + 1 subspaces of GF(q)^2 over the prime field, its "components", which
// have q vectors each and hold every vector other than 0 exactly once. They and their translates
// are the lines of an affine plane. So a spread is an exact cover of the points of a projective
// space by subspaces. Two spreads give isomorphic planes just if a linear map takes one to the
// other, so one cover of each orbit of the general linear group is wanted.
#pragma once

#include "fano/core/field.hpp"
#include "fano/generators/covers/covers.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::spreads {

/// Whether the order is within reach: the primes up to 127, their squares up to 121, and 8, 16 and
/// 27.
[[nodiscard]] bool can_list_spreads(std::uint64_t order);

// The vectors of GF(q)^2 are the elements of `space`, the field with q^2 elements. Point i is the
// multiples of its generator to the power i.

/// The exact cover for an order that passes can_list_spreads(), with a row for each point and a
/// column for each subspace. Each orbit of its solutions is an isomorphism class of spreads. Throws
/// Error if it is stopped.
[[nodiscard]] covers::SymmetricSystem spread_system(const Field& space, const Execution& execution);

[[nodiscard]] plane_geometry::Spread spread_of(const Field& space,
                                               const covers::Equations& equations,
                                               const covers::Solution& solution);

}  // namespace fano::detail::spreads
