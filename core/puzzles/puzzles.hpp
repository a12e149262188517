// The values that the readers, solvers and verifiers of the two puzzles exchange: states and moves
// of the Tower of Hanoi, and plans for hourglasses. They are in core/ so that a verifier can check
// a solver's answer without including any of the solver.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/numbers/numbers.hpp"

namespace fano::detail::hanoi {

// The Tower of Hanoi. Discs count from 0, the smallest, and so do pegs.

using Peg = std::uint8_t;
/// The peg of each disc. That is the whole position, since the discs on a peg lie in order of size.
using State = std::vector<Peg>;

/// Each peg is named by a letter.
inline constexpr unsigned most_pegs = 26;

struct Move {
  std::uint32_t disc = 0;
  Peg from = 0;
  Peg to = 0;

  bool operator==(const Move&) const = default;
};

struct Puzzle {
  unsigned pegs = 3;
  State from{};
  State to{};
};

/// A peg or a disc, as a written list of moves names it.
struct Place {
  enum class Kind : std::uint8_t { none, peg_number, peg_letter, disc };
  /// A `value` that stands for the last peg, or the largest disc, whatever their number.
  static constexpr std::uint32_t last = 1 << 29;

  Kind kind = Kind::none;
  /// The number as it was written. For a letter, A is 0.
  std::uint32_t value = 0;
};

/// A move as it was written. Lists differ in what they state, and each part that is left out has
/// Kind::none.
struct WrittenMove {
  std::uint64_t line = 0;
  Place disc{}, from{}, to{};
  /// What the disc lies on, before and after: another disc, or the peg itself.
  Place from_below{}, to_below{};
};

[[nodiscard]] inline char letter_of(unsigned peg) { return static_cast<char>('A' + peg); }

[[nodiscard]] inline std::string letters_of(const State& state) {
  std::string letters(state.size(), ' ');
  std::ranges::transform(state, letters.begin(), letter_of);
  return letters;
}

[[nodiscard]] inline bool is_tower(const State& state) {
  return std::ranges::all_of(state, [&](Peg peg) { return peg == state[0]; });
}

/// Without the largest discs that are already in place. No shortest list moves those: leaving out
/// their moves keeps the others legal.
[[nodiscard]] inline Puzzle without_settled_discs(Puzzle puzzle) {
  while (!puzzle.from.empty() && puzzle.from.back() == puzzle.to.back()) {
    puzzle.from.pop_back();
    puzzle.to.pop_back();
  }
  return puzzle;
}

}  // namespace fano::detail::hanoi

namespace fano::detail::hourglass {

/// Indices of glasses.
using Glasses = std::vector<std::uint32_t>;

/// One moment of a plan: how it is reached, and what is done then.
///
/// It is reached at the time `at`, or `after` a delay, or when the glasses in `empty` run out, or,
/// if it `waits`, when the next glass does. A step that says none of these waits if the step before
/// it turned a glass, and otherwise follows at once.
struct Step {
  std::uint64_t line = 0;
  std::optional<Fraction> at{};
  /// The time since the step before.
  std::optional<Fraction> after{};
  Glasses empty{};
  bool waits = false;

  /// The glasses that are turned over at this moment.
  Glasses turned{};
  /// The turn is made so many times, with a wait between each and the next.
  Big times = 1;
  /// Until the next step, each of these is turned whenever it empties. At most two.
  Glasses kept{};
  /// Whether the measured interval starts, or stops, at this moment.
  bool starts = false;
  bool stops = false;
  /// Claims about the sand that is left after the turn.
  std::vector<std::pair<std::uint32_t, Fraction>> left{};
};

/// All glasses are empty at time 0. Measuring starts then, unless a step says otherwise, and stops
/// at the last step.
struct Plan {
  std::vector<Fraction> sizes{};
  std::vector<std::string> names{};
  std::optional<Fraction> target{};
  std::vector<Step> steps{};
};

/// The sand in the top of each glass, when a moment is reached and when it is left.
struct Frame {
  Fraction time;
  std::vector<Fraction> before, after;
};

/// The name of a glass that the user did not name: A, B, ..., Z, G27, G28, ...
[[nodiscard]] inline std::string default_name(std::size_t glass) {
  constexpr std::size_t letters = 26;
  return glass < letters ? std::string(1, static_cast<char>('A' + glass))
                         : 'G' + std::to_string(glass + 1);
}

}  // namespace fano::detail::hourglass
