// Repairing a mistyped deck: the fewest changes that make it valid.
//
// A deck is highly redundant. One wrong symbol makes its card "clash" with many others, by sharing
// too many symbols with them or too few, and so the faults can be traced. repair_deck() searches by
// branch and bound, which also proves that no smaller repair exists. Cards that were typed twice
// are found beforehand, and so are the ways to split and join lines whose breaks may be wrong.
// Where several repairs are equally small, rank_by_likelihood() judges which a typist is likeliest
// to need.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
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

/// Edits, in the order of the cards.
using Mending = std::vector<Edit>;

/// A split, a join or a moved line break: neighbouring lines whose symbols are cut into cards at
/// other places, in the order in which they were typed.
///
/// Without rules, a join and some removals could delete any card. So the cards must be nearer to
/// the right size than the lines were, with only a few symbols lacking, in excess or repeated. A
/// line of the right size takes part only in an exact_recut(), or in a join with a single symbol.
struct Recut {
  std::uint64_t first = 0;
  std::uint64_t lines = 0;
  Cards cards{};
};

/// Recuts that do not overlap, in the order of the lines.
using Recutting = std::vector<Recut>;

struct Repair {
  Recutting recuts{};
  /// These count the cards as they are after the recuts.
  Mending edits{};
};

/// What is known of how the deck was typed, so that its lines can be split and joined.
struct LineBreaks {
  using Halves = std::pair<Point, Point>;

  /// False where the cards were not typed as lines, so that nothing is split or joined.
  bool may_be_wrong = true;
  /// For each symbol, the pairs of symbols whose names make its name when they are run together.
  /// It may be left empty.
  std::vector<std::vector<Halves>> halves{};
};

struct Repairs {
  /// The repairs, each of which has passed the verifier. If `are_fewest`, these have the fewest
  /// changes, and are all such repairs unless the search stopped at 64 of them or at its deadline.
  /// Otherwise there is at most one, a guess; but see `spared_line`.
  std::vector<Repair> found{};
  bool are_fewest = false;
  /// Whether just one repair has the fewest changes, up to the names of new symbols. Empty if that
  /// was not settled.
  std::optional<bool> unique{};
  /// No repair has fewer changes, counted as for repair_deck().
  std::uint64_t least = 0;
  /// There are more different cards than any deck with cards of their size has.
  bool has_too_many_cards = false;
  /// Set if the shortest repairs would all cut down this line, and those in `found` split it
  /// instead, with one change more.
  std::optional<std::uint64_t> spared_line{};
};

/// The fewest changes that leave all cards of one size, with every two sharing `shared` symbols.
/// Replacing, adding or removing a symbol counts one. Dropping a copy counts one, and one more for
/// each of its slips; see Copies. For a split or a join, see cost_of_recut(). Repairs that give the
/// same cards count as one.
///
/// The time can be exponential in the changes, so there is a default deadline. If the search
/// reaches it, what is known by then is returned. The search keeps the pairs of cards that clash,
/// and throws Error::Cause::limit if there are more than 2^23.
[[nodiscard]] Repairs repair_deck(const Design& deck, std::uint64_t shared,
                                  const Execution& execution, const LineBreaks& breaks = {});

/// The deck after the edits. Symbols keep their places on a card, and the added ones take the
/// places of the removed ones, in order.
[[nodiscard]] Design mended(const Design& deck, const Mending& mending);
[[nodiscard]] Design mended(const Design& deck, const Repair& repair);
[[nodiscard]] Card mended(Card card, const Edit& edit);

/// The deck after the recuts.
[[nodiscard]] Design recut(const Design& deck, const Recutting& recuts);

/// A split or a join is one change, however many cards or lines it has. Where several lines make
/// several cards, each line break that moves is one.
[[nodiscard]] std::uint64_t cost_of_recut(std::uint64_t lines, std::uint64_t cards);
[[nodiscard]] std::uint64_t cost_of(const Recutting& recuts);

/// Where a card of the recut deck was typed.
struct Source {
  /// Its line, or the first line of its recut.
  std::uint64_t line = 0;
  const Recut* recut = nullptr;
  /// Its place among the recut's cards.
  std::size_t part = 0;
};

/// One for each card after the recuts, into which they point.
[[nodiscard]] std::vector<Source> sources_of(const Design& deck, const Recutting& recuts);

/// The recut from line `first` on, if there is one, whose cards all have `per_card` different
/// symbols and fit those just before them.
[[nodiscard]] std::optional<Recut> exact_recut(const Design& deck, std::uint64_t first,
                                               std::uint64_t per_card, std::uint64_t shared);

/// The exact recuts whose cards also fit most of a sample of the others. This proves nothing, but
/// takes about linear time.
[[nodiscard]] Recutting evident_recuts(const Design& deck, std::uint64_t per_card,
                                       std::uint64_t shared);

/// Evident recuts that leave all cards with one size, and fitting those just before them. It finds
/// the size even if no line has it. Empty if there are none.
[[nodiscard]] Recutting recuts_to_one_size(const Design& deck, std::uint64_t shared);

/// Guesses at the recuts of a deck that may have other slips too, from the sizes of its lines
/// alone: one for each of a few likely sizes of card. The work is limited to a fraction of a
/// second, and a large deck gets none.
[[nodiscard]] std::vector<Recutting> likely_recuts(const Design& deck, std::uint64_t shared);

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
void rank_by_likelihood(std::vector<Repair>& repairs, const Design& deck,
                        const NameDistance& distance);

/// Lines that the repair may have mistaken, since no recut covers them: one that is too long by
/// half a card or more, which may be two cards mixed up; or two far apart that are both filled up,
/// and together are as long as one card. Empty if there are none.
[[nodiscard]] std::vector<std::uint64_t> doubtful_lines(const Design& deck, const Repair& repair);

}  // namespace fano::detail::repairs
