#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/print/detail/layout/packing.hpp"
#include "fano/print/detail/symbols/symbol.hpp"

namespace fano::detail {

struct PlacedSymbol {
  const Symbol* symbol;
  Pose pose;
};

using CardFace = std::vector<PlacedSymbol>;

/// The faces of the cards `wanted`, packed in parallel. `shown` has the symbol for each incidence
/// of the deck. A card looks the same whichever others are wanted.
[[nodiscard]] std::vector<CardFace> lay_out(const Design& deck,
                                            std::span<const Symbol* const> shown,
                                            std::span<const std::uint64_t> wanted,
                                            const CardSpace& card, std::uint64_t seed,
                                            const Execution& execution);

}  // namespace fano::detail
