// Finding the cards that a deck lacks, and proving that they are the only ones or that there are
// none. It takes turns between deduction, an exact cover, and laying the deck on known planes.
#pragma once

#include <array>
#include <optional>

#include "fano/core/design.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::completion {

struct Extension {
  /// They fit the deck and each other. New symbols follow the deck's own.
  Cards cards{};
  /// Proved: no further card fits with these.
  bool is_maximal = false;
};

/// Greedily adds cards to a valid deck, with new symbols only where no card does without.
[[nodiscard]] Extension extend(const Design& deck, Effort& effort);

/// Two symbols never meet, and only one card with both fits the deck and the cards deduced before.
struct Deduction {
  std::array<Point, 2> pair{};
  /// How many symbols have met neither.
  std::uint64_t strangers = 0;
  /// Without its new symbols.
  Card card{};
};

struct Completion {
  enum class Outcome {
    found,
    no_plane,          ///< of this order
    too_many_symbols,  ///< more than a plane has
    crowded_symbol,    ///< `witnesses[0]` is on more cards than a plane allows
    not_parallel,  ///< of the affine lines `witnesses`, the first misses both others, which meet
    too_many_classes,  ///< of parallel lines
    dead_pair,         ///< no card fits for the symbols `witnesses`, after the deductions
    exhausted,         ///< every way was tried
    open_order,
    out_of_time,
    out_of_memory,
  };

  Outcome outcome = Outcome::found;
  std::vector<Point> witnesses{};
  /// Sorted. New symbols follow the deck's own.
  Cards missing{};
  /// Up to the names of new symbols. Empty where it was not settled, and so is `common`.
  std::optional<bool> unique{};
  /// Indices into `missing`.
  std::optional<std::vector<std::uint64_t>> common{};
  /// What stopped the search before it settled `unique`: out_of_time or out_of_memory.
  Outcome limit = Outcome::out_of_time;
  /// The proof rests on the published fact that this order has only one plane.
  bool by_classification = false;
  std::vector<Deduction> deductions{};
  /// Of a deck with no completion.
  Extension addable{};
};

/// `deck` is valid, has at least three symbols a card, and uses each of its symbols. What is found
/// has passed the verifier. The deadline is an outcome, and not an Error.
[[nodiscard]] Completion complete_deck(const Design& deck, const Execution& execution);

/// The same for lines of one size, of which no two share two points.
[[nodiscard]] Completion complete_affine(const Design& lines, const Execution& execution);

}  // namespace fano::detail::completion
