// The fewest changes that make a mistyped deck valid, by a search with lower bounds, and which of
// several such repairs a typist is likeliest to need.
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
  /// New symbols follow the deck's own.
  Card added{};
  /// Set if the card is dropped, as a second typing of this one.
  std::optional<std::uint64_t> copy_of{};

  friend auto operator<=>(const Edit&, const Edit&) = default;
};

/// In the order of the cards.
using Mending = std::vector<Edit>;

struct Repairs {
  /// Each has passed the verifier. If `are_fewest`, these are all with fewest changes, or the first
  /// few; otherwise there is at most one.
  std::vector<Mending> found{};
  bool are_fewest = false;
  /// Up to the names of new symbols; empty where it was not settled.
  std::optional<bool> unique{};
  /// No repair has fewer changes.
  std::uint64_t least = 0;
  /// There are more different cards than any deck with cards of their size has.
  bool has_too_many_cards = false;
};

/// The fewest changes that leave all cards of one size, sharing `shared` symbols. A replacement, an
/// addition, a removal and a dropped copy count one each. The deadline is not an Error.
[[nodiscard]] Repairs repair_deck(const Design& deck, std::uint64_t shared,
                                  const Execution& execution);

/// Symbols keep their places on a card, and an added one takes that of a removed one, in order.
[[nodiscard]] Design mended(const Design& deck, const Mending& mending);

/// Cards that were typed twice, each as the edit that drops it.
struct Copies {
  /// Exact copies, and those with so few slips that no other card is as near.
  Mending certain{};
  /// With those that might also be other cards, badly mistyped; empty if there are none.
  Mending likely{};
};

[[nodiscard]] Copies find_copies(const Design& deck, std::uint64_t shared,
                                 const Execution& execution);

/// What dropping them costs: one each, and one for each slip in a copy.
[[nodiscard]] std::uint64_t cost_of(const Design& deck, const Mending& copies);

/// How many slips of the keyboard lie between the names of two symbols.
using NameDistance = std::function<std::uint64_t(Point, Point)>;

/// Puts the repair that a typist is likeliest to need first, and orders the symbols of each edit so
/// that what is added replaces what is most like it.
void rank_by_likelihood(std::vector<Mending>& repairs, const Design& deck,
                        const NameDistance& distance);

/// Changing symbols is no way to mend a card that was broken over two lines, or two on one. This
/// gives one card that looks like two, or two that look like one, or none.
[[nodiscard]] std::vector<std::uint64_t> misplaced_break(const Design& deck,
                                                         std::uint64_t per_card);

}  // namespace fano::detail::repairs
