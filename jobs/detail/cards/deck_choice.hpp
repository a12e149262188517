#pragma once

#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/jobs/detail/cards/catalogue.hpp"

namespace fano::detail {

/// A deck that has passed the verifier, with an entry for each point; every point is on some card.
struct ChosenDeck {
  Design deck;
  std::vector<Entry> entries;
};

/// Reads or generates the deck, and fills in what the result says of it. Where there is none, the
/// result has the status and the reason.
[[nodiscard]] std::optional<ChosenDeck> choose_deck(const CardsRequest& request,
                                                    CardsResult& result,
                                                    const Execution& execution);

}  // namespace fano::detail
