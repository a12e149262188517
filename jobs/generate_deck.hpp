// Decks of any size, which are cut from planes and from other symmetric designs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fano/core/execution.hpp"
#include "fano/core/recipe.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct DeckResult {
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  std::uint64_t cards = 0;
  std::uint64_t symbols = 0;
  std::uint64_t per_card = 0;
  std::uint64_t shared = 1;
  /// Whether it is proved that no deck within the limits has more cards; empty with `cards`.
  std::optional<bool> proved_largest{};
  /// Why there is no deck, or no larger one.
  Message reason{};
  /// Of symbols that never match.
  Message warning{};
  /// If the status is yes.
  std::optional<LabelledDesign> deck{};
};

/// With `cards` the deck has that many, on the smallest cards that allow it; without, as many as we
/// can make. It has passed the verifier, and its symbols are called 1, 2, ... It builds a few
/// planes in memory, in time cubic in the symbols a card, and cuts them down greedily. Throws
/// Error.
[[nodiscard]] DeckResult construct_deck(const DeckSize& size, const Execution& execution = {});

/// Without the warning.
[[nodiscard]] std::string to_text(const DeckResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const DeckResult& result);

}  // namespace fano
