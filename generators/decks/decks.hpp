// Decks of any size, for a given number of cards, of symbols, or of symbols a card.
//
// Any cards of a deck make a deck again. So we build full decks from planes and other designs, and
// drop cards until they are within the limits. That need not give the largest deck there is, so the
// result also says what is proved about larger ones.
#pragma once

#include <cstdint>
#include <optional>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/message.hpp"
#include "fano/core/recipe.hpp"

namespace fano::detail::decks {

/// A plane of the prime order 257 has cards of this size.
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
  Message reason{};
  /// A warning about symbols that are on one card only, unless the deck is too small to avoid them.
  Message warning{};
};

/// The deck of that size, or the largest that we can build if no number of cards is given. With a
/// seed, planes are shuffled. Throws Error for a size that makes no sense or is past the limits, if
/// the memory runs short, or if it is stopped.
[[nodiscard]] MadeDeck make_deck(const DeckSize& size, std::optional<std::uint64_t> seed,
                                 const Execution& execution);

/// Throws the Error that make_deck() would for a size that makes no sense, or is past its limits.
void check_deck_size(const DeckSize& size);

/// `count` of the blocks, in their order, chosen so that the points are used about equally often.
/// The blocks should have one size. It tries a fixed number of swaps, each linear in that size.
[[nodiscard]] Design even_subset(const Design& design, std::uint64_t count, std::uint64_t seed,
                                 const Execution& execution);

}  // namespace fano::detail::decks
