// Decks of any size. They are cut from planes and other designs, and come with what is known about
// whether a larger one exists.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/recipe.hpp"

namespace fano::detail::decks {

inline constexpr std::uint64_t most_per_made_card = 258;

struct MadeDeck {
  /// It has passed the verifier, and uses each of its symbols. Empty if we cannot make one.
  std::optional<Design> deck{};
  /// With no deck: it is proved that there is none.
  bool is_impossible = false;
  std::uint64_t per_card = 0;
  /// Proved: no deck within the limits has more cards. Empty if a number was asked for.
  std::optional<bool> is_largest{};
  /// Why there is none, or none larger.
  std::string reason{};
  /// Of symbols that are on one card only, unless the deck is too small to avoid that.
  std::string warning{};
};

/// With a seed, planes are shuffled. Throws Error for sizes that make no sense or pass the limit.
[[nodiscard]] MadeDeck make_deck(const DeckSize& size, std::optional<std::uint64_t> seed,
                                 const Execution& execution);

/// Throws the Error that make_deck() would for a size that makes no sense, or is past its limits.
void check_deck_size(const DeckSize& size);

/// `count` of the blocks, in their order, chosen so that the points are used about equally often.
[[nodiscard]] Design even_subset(const Design& design, std::uint64_t count, std::uint64_t seed,
                                 const Execution& execution);

}  // namespace fano::detail::decks
