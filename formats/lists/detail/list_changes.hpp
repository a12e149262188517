#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/formats/brackets/brackets.hpp"

namespace fano::detail {

/// The first token at which a program plainly changes the lists whose tokens are `used`, so that
/// they are not the deck that it makes: "[...] + more", "deck.append(x)" or "deck[0][1] = 5".
[[nodiscard]] std::optional<std::uint32_t> change_to_lists(const Brackets& text,
                                                           const std::vector<bool>& used);

}  // namespace fano::detail
