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

// The other steps of make_deck().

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

/// As many of the cards as a greedy search can keep with at most `symbols` symbols among them. If
/// it keeps three or more, no symbol is on them all. Each run is quadratic in the cards.
[[nodiscard]] Design within_symbols(const Design& deck, std::uint64_t symbols,
                                    const Execution& execution);

}  // namespace fano::detail::decks
