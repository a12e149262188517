// The search for all spreads of an order, and so for all its translation planes. Partial spreads of
// six components are classified, and each is completed by exact cover.
#pragma once

#include <functional>

#include "fano/core/design.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::spreads {

/// The primes up to 127, their squares up to 121, and 8, 16 and 27.
[[nodiscard]] bool can_list_spreads(std::uint64_t order);

/// Visits a spread of each isomorphism class at least once, from several threads at once. With
/// `shards` above 1, the shards do so between them.
void for_each_spread(std::uint32_t order, std::uint64_t shard, std::uint64_t shards,
                     const Execution& execution,
                     const std::function<void(const plane_geometry::Spread&)>& visit);

}  // namespace fano::detail::spreads
