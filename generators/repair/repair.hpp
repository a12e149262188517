// Repairing a mistyped deck: the fewest changes that make it valid.
//
// A deck is highly redundant. One wrong symbol makes its card "clash" with many others, by sharing
// too many symbols with them or too few, and so the faults can be traced. repair_deck() searches by
// branch and bound, which also proves that no smaller repair exists. Cards that were typed twice
// are found beforehand. Where several repairs are equally small, rank_by_likelihood() judges which
// a typist is likeliest to need.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::repairs {

/// One card's part in a repair.
struct Edit {
  std::uint64_t card = 0;
  Card removed{};
  /// A symbol that the deck does not have yet gets a number from the deck's point_count() upwards.
  Card added{};
  /// Set if the card is dropped, as a second typing of this one.
  std::optional<std::uint64_t> copy_of{};

  friend auto operator<=>(const Edit&, const Edit&) = default;
};

/// A repair: its edits, in the order of the cards.
using Mending = std::vector<Edit>;

struct Repairs {
  /// The repairs, each of which has passed the verifier. If `are_fewest`, these have the fewest
  /// changes, and are all such repairs unless the search stopped at 64 of them or at its deadline.
  /// Otherwise there is at most one, a guess.
  std::vector<Mending> found{};
  bool are_fewest = false;
  /// Whether just one repair has the fewest changes, up to the names of new symbols. Empty if that
  /// was not settled.
  std::optional<bool> unique{};
  /// No repair has fewer changes, counted as for repair_deck().
  std::uint64_t least = 0;
  /// There are more different cards than any deck with cards of their size has.
  bool has_too_many_cards = false;
};

/// The fewest changes that leave all cards of one size, with every two sharing `shared` symbols.
/// Replacing, adding or removing a symbol counts one. Dropping a copy counts one, and one more for
/// each of its slips; see Copies.
///
/// The time can be exponential in the changes, so there is a default deadline. If the search
/// reaches it, what is known by then is returned. The search keeps the pairs of cards that clash,
/// and throws Error::Cause::limit if there are more than 2^23.
[[nodiscard]] Repairs repair_deck(const Design& deck, std::uint64_t shared,
                                  const Execution& execution);

/// The deck after the repair. Symbols keep their places on a card, and the added ones take the
/// places of the removed ones, in order.
[[nodiscard]] Design mended(const Design& deck, const Mending& mending);

/// Cards that were typed twice, each as the edit that drops it. A "slip" in a copy is a symbol that
/// must be replaced, added or removed to make it equal to the other card.
struct Copies {
  /// Exact copies, and those with so few slips that no other card is as near.
  Mending certain{};
  /// The certain copies, and also those that might be other cards, badly mistyped. Empty if there
  /// are none of the second kind.
  Mending likely{};
};

/// Compares every two cards, so it is quadratic in the cards. Throws Error if it is stopped.
[[nodiscard]] Copies find_copies(const Design& deck, std::uint64_t shared,
                                 const Execution& execution);

/// What dropping these copies costs: one change each, and one for each slip in a copy.
[[nodiscard]] std::uint64_t cost_of(const Design& deck, const Mending& copies);

/// How far apart the names of two symbols are, in mistakes of typing.
using NameDistance = std::function<std::uint64_t(Point, Point)>;

/// Puts the repair that a typist is likeliest to need first, and orders the symbols of each edit so
/// that what is added replaces what is most like it.
void rank_by_likelihood(std::vector<Mending>& repairs, const Design& deck,
                        const NameDistance& distance);

/// Looks for a line break in the wrong place, which no change of symbols should mend. Returns one
/// card that is as long as two, or two neighbours that together are as long as one, or nothing.
[[nodiscard]] std::vector<std::uint64_t> misplaced_break(const Design& deck,
                                                         std::uint64_t per_card);

}  // namespace fano::detail::repairs
