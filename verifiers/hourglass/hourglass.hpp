// Which times a set of hourglasses can measure, and the simulation that checks a plan.
//
// All glasses start empty. Any of them may be turned at the start, and whenever one has just run
// out; the time from one such moment to the next is a wait. With preparation, glasses may run
// before the measurement starts, and a time can be measured exactly if the gcd of the sizes divides
// it. With none, a theorem decides for two glasses, and a search for more. docs/hourglasses.md has
// the proofs.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/message.hpp"
#include "fano/core/numbers/numbers.hpp"
#include "fano/core/puzzles/puzzles.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::hourglass {

// What two glasses measure with no preparation. docs/hourglasses.md has the proof.

/// A plan for two glasses. Mark the multiples of both sizes on a line. With both glasses running,
/// each wait is a step to a neighbouring mark: restarting the empty glass steps on, and turning
/// both steps back.
///
/// Glass i is first run alone runs[i] times. Then comes a walk from 0 out to `farthest`, with
/// `swings` on the way, and back to `end`.
struct Walk {
  /// Goes back and forth, `times` times, over the gap that ends at `mark`.
  struct Swing {
    Big mark, times;
  };

  std::array<Big, 2> runs{};
  std::array<Swing, 2> swings{};
  Big farthest{}, end{};
};

/// A walk that takes exactly `target`, or nothing if these two glasses cannot measure it. The sizes
/// must be coprime, with `small` less than `large`, or both 1. It takes a few operations for each
/// step of Euclid's algorithm by subtraction, and at most about the cube root of `target` of those
/// steps.
[[nodiscard]] std::optional<Walk> walk_of_length(const Big& small, const Big& large,
                                                 const Big& target, Effort& effort);

/// A time to measure. The sizes and the target are in whole units, chosen so that the sizes have no
/// common factor. The target is above 0.
struct Problem {
  std::vector<Big> sizes{};
  Big target{};
  bool prepare = false;
};

enum class Aim {
  /// The first two each break ties by the other.
  fewest_waits,
  least_time,
  /// Any plan with no preparation. This search is the smallest.
  any,
};

struct SearchResult {
  /// For each wait, a bit for each glass that is turned before it. Empty if there is no plan, or
  /// if there is an obstacle.
  std::vector<std::uint32_t> turns{};
  /// The waits that come before the measurement.
  std::size_t preparation = 0;
  std::uint64_t measured = 0;
  /// To make up the target, this glass is run so many times before all else.
  std::uint32_t first_glass = 0;
  Big first_runs{};
  Obstacle obstacle = Obstacle::none;
  /// A proved lower bound on the waits of any plan.
  Big least_waits{};
};

/// Searches for the best plan, within `megabytes`. Running out of time or memory is an obstacle in
/// the result, and is not thrown. A search that could never fit is not begun.
[[nodiscard]] SearchResult search(const Problem& problem, Aim aim, std::uint64_t megabytes,
                                  const Execution& execution);

/// A walk with two of the glasses, the smaller first. Its lengths are in units of `scale`.
struct PairWalk {
  std::array<std::uint32_t, 2> glasses{};
  Big scale;
  Walk walk;
};

/// How a problem is solved with no preparation: by a pair of glasses, or else by a search with
/// Aim::any. If neither has a plan there is none, unless the search met an obstacle.
struct Witness {
  std::optional<PairWalk> pair{};
  SearchResult searched{};

  [[nodiscard]] bool exists() const { return pair || !searched.turns.empty(); }
};

[[nodiscard]] Witness unprepared_witness(const Problem& problem, std::uint64_t megabytes,
                                         const Execution& execution);

/// Bezout's coefficients: a number of runs for each glass, such that runs times sizes add up to the
/// target. Only one is above 0. That glass runs throughout, while the others prepare the start.
[[nodiscard]] std::vector<Big> bezout_runs(const Problem& problem);

/// The whole numbers that two coprime glasses cannot measure with no preparation. Throws Error past
/// a million of them.
[[nodiscard]] std::vector<Big> unmeasurable_times(const Big& small, const Big& large,
                                                  const Execution& execution);

struct Outcome {
  /// The first step that cannot be done or observed, or the last if the target is missed.
  std::optional<std::size_t> failed_step{};
  Message reason{};
  Big waits{};
  /// When the measurement starts and ends.
  Fraction start{}, end{};
};

struct Watcher {
  std::function<void(std::size_t step, const Frame&)> on_step{};
  /// Told of every moment. If it is set, each wait is played, and none is skipped by arithmetic.
  std::function<void(const Frame&)> on_moment{};
};

/// The greatest time that divides them all.
[[nodiscard]] Fraction common_unit(const std::vector<Fraction>& times);

/// Plays a plan in exact arithmetic. It takes a few operations for each glass that a step names,
/// however long the step lasts. Throws Error when stopped, and for a repeated turn that has not
/// fallen into a cycle after a million times.
[[nodiscard]] Outcome simulate(const Plan& plan, const Watcher& watcher = {},
                               const Execution& execution = {});

}  // namespace fano::detail::hourglass
