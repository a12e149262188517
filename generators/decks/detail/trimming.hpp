// Cutting a deck down to a number of symbols.
#pragma once

#include <cstdint>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"

namespace fano::detail::decks {

/// As many of the cards as a greedy search can keep with at most `symbols` symbols among them. If
/// it keeps three or more, no symbol is on them all. Each run is quadratic in the cards.
[[nodiscard]] Design within_symbols(const Design& deck, std::uint64_t symbols,
                                    const Execution& execution);

}  // namespace fano::detail::decks
