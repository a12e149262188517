// Completing a deck: finding the cards that it lacks, and proving that they are the only ones, or
// that there are none.
//
// A full deck with q + 1 symbols a card is a projective plane of order q, with the symbols as its
// points and the cards as its lines. So a completion is a plane that has the given cards among its
// lines. If every card with some symbol is lost, that symbol must be invented again. Such "new"
// symbols are numbered after the deck's own, and completions that differ only in their names count
// as one.
//
// completion.cpp takes turns between two searches, detail/cover_search and detail/embedding. For a
// deck with no completion, extension.cpp finds cards that can still be added.
#pragma once

#include <array>
#include <optional>

#include "fano/core/design.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::completion {

/// Cards that can be added to a deck, though they need not complete it.
struct Extension {
  /// They fit the deck and each other. New symbols follow the deck's own.
  Cards cards{};
  /// Proved: no further card fits with these.
  bool is_maximal = false;
};

/// Greedily adds cards to a valid deck, and uses new symbols only when no card fits without them.
/// It stops after a fixed number of steps, or at the deadline, and returns what it has by then.
[[nodiscard]] Extension extend(const Design& deck, Effort& effort);

/// One step of a proof: two symbols are on no card together, and only one card with both fits the
/// deck and the cards that were deduced before.
struct Deduction {
  /// The two symbols.
  std::array<Point, 2> pair{};
  /// How many symbols share a card with neither of them.
  std::uint64_t strangers = 0;
  /// The card that is forced, without its new symbols.
  Card card{};
};

struct Completion {
  enum class Outcome {
    found,
    no_plane,          ///< no plane of this order exists
    too_many_symbols,  ///< the deck has more symbols than a plane has points
    crowded_symbol,    ///< `witnesses[0]` is on more cards than a plane allows
    not_parallel,  ///< of the affine lines `witnesses`, the first misses both others, which meet
    too_many_classes,  ///< there are more classes of parallel lines than a plane has
    dead_pair,         ///< no card fits for the symbols `witnesses`, after the deductions
    exhausted,         ///< the search tried every way, so there is no completion
    open_order,        ///< none was found, and no plane of this order is known
    out_of_time,       ///< undecided at the deadline
    out_of_memory,     ///< undecided, since too many cards fit to list them
  };

  Outcome outcome = Outcome::found;
  std::vector<Point> witnesses{};
  /// The missing cards of the first completion found, sorted. New symbols follow the deck's own.
  Cards missing{};
  /// Whether it is the only completion, up to the names of new symbols. Empty if that was not
  /// settled.
  std::optional<bool> unique{};
  /// The cards that every completion has, as indices into `missing`. Empty if that was not settled.
  std::optional<std::vector<std::uint64_t>> common{};
  /// What stopped the search before it settled `unique`: out_of_time or out_of_memory.
  Outcome limit = Outcome::out_of_time;
  /// The proof rests on the published fact that this order has only one plane.
  bool by_classification = false;
  /// The cards that are forced one after another, before any guess.
  std::vector<Deduction> deductions{};
  /// For a deck that was not completed, cards that can still be added.
  Extension addable{};
};

/// Completes a deck to a projective plane. The deck must be valid, have at least three symbols a
/// card, and use each of its symbols. Whatever is found has passed the verifier.
///
/// The search can take exponential time, so it has a default deadline. Reaching that is an outcome,
/// and not an Error. Throws Error::Cause::limit if the missing cards would hold more than 2^25
/// symbols in all.
[[nodiscard]] Completion complete_deck(const Design& deck, const Execution& execution);

/// The same for an affine plane. The lines must have one size, and no two may share two points.
[[nodiscard]] Completion complete_affine(const Design& lines, const Execution& execution);

}  // namespace fano::detail::completion
