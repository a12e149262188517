// The search for all spreads of an order, and so for all its translation planes.
//
// A spread of order q is q + 1 subspaces of GF(q)^2 over the prime field, its "components", which
// have q vectors each and hold every vector other than 0 exactly once. They and their translates
// are the lines of an affine plane. We may take three of them to be x = 0, y = 0 and y = x. Each
// other is then y = M x for an invertible linear map M, and any two of the maps have an invertible
// difference.
//
// Partial spreads of up to six components are classified first, which removes most of the symmetry.
// Each is then completed in every way by exact cover.
#pragma once

#include <functional>

#include "fano/core/design.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::spreads {

/// Whether the order is within reach: the primes up to 127, their squares up to 121, and 8, 16 and
/// 27.
[[nodiscard]] bool can_list_spreads(std::uint64_t order);

/// Visits a spread of each isomorphism class at least once, from several threads at once. With
/// `shards` above 1 it does only the part numbered `shard`, and the parts together visit them all.
/// The order must pass can_list_spreads(). Throws Error if it is stopped.
void for_each_spread(std::uint32_t order, std::uint64_t shard, std::uint64_t shards,
                     const Execution& execution,
                     const std::function<void(const plane_geometry::Spread&)>& visit);

}  // namespace fano::detail::spreads
