// The full decks from which decks of other sizes are cut.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"

namespace fano::detail::decks {

/// The decks that smaller ones are cut from, the most useful first. None has a symbol on every
/// card. Without `is_short_of_symbols`, those that only save symbols are left out.
[[nodiscard]] std::vector<Design> base_decks(std::uint32_t per_card, std::uint32_t shared,
                                             bool is_short_of_symbols,
                                             std::optional<std::uint64_t> seed);

/// The largest deck that is the dual of a 2-design that we can build, with at least `least_cards`
/// cards and at most `symbols` symbols. Returns nothing if there is none.
[[nodiscard]] std::optional<Design> deck_from_design(std::uint32_t per_card, std::uint32_t shared,
                                                     std::optional<std::uint64_t> symbols,
                                                     std::uint64_t least_cards,
                                                     const Execution& execution);

}  // namespace fano::detail::decks
