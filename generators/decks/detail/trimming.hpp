#pragma once

#include <cstdint>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"

namespace fano::detail::decks {

/// As many of the cards as we find to need at most so many symbols, with none of those on every
/// card of three or more.
[[nodiscard]] Design within_symbols(const Design& deck, std::uint64_t symbols,
                                    const Execution& execution);

}  // namespace fano::detail::decks
