// Which times a set of hourglasses can measure, by a theorem for two glasses and by search for
// more, and the simulation that checks a plan.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/numbers/numbers.hpp"
#include "fano/core/puzzles/puzzles.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::hourglass {

// What two glasses measure with no preparation. docs/hourglasses.md has the proof.

/// Each glass is first run alone so many times. Then comes a walk between the multiples of the two:
/// out to `farthest`, with `swings` on the way, and back to `end`.
struct Walk {
  /// So many times back and forth over the gap that ends at `mark`.
  struct Swing {
    Big mark, times;
  };

  std::array<Big, 2> runs{};
  std::array<Swing, 2> swings{};
  Big farthest{}, end{};
};

/// The glasses are coprime, and `small` is less than `large`, or both are 1. It takes a few
/// operations for each step of Euclid's algorithm by subtraction, and at most about the cube root
/// of `target` of those.
[[nodiscard]] std::optional<Walk> walk_of_length(const Big& small, const Big& large,
                                                 const Big& target, Effort& effort);

/// In whole units, of which the sizes have no common factor. The target is above 0.
struct Problem {
  std::vector<Big> sizes{};
  Big target{};
  bool prepare = false;
};

enum class Aim {
  /// Each breaks ties by the other.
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
  /// No plan has fewer.
  Big least_waits{};
};

/// What could never fit is not begun.
[[nodiscard]] SearchResult search(const Problem& problem, Aim aim, std::uint64_t megabytes,
                                  const Execution& execution);

/// A walk with two of the glasses, the smaller first. Its lengths are in units of `scale`.
struct PairWalk {
  std::array<std::uint32_t, 2> glasses{};
  Big scale;
  Walk walk;
};

/// How a problem is solved with no preparation: by a pair, or else by a search of Aim::any.
/// With neither it cannot be, unless the search is undecided.
struct Witness {
  std::optional<PairWalk> pair{};
  SearchResult searched{};

  [[nodiscard]] bool exists() const { return pair || !searched.turns.empty(); }
};

[[nodiscard]] Witness unprepared_witness(const Problem& problem, std::uint64_t megabytes,
                                         const Execution& execution);

/// For each glass a number of runs, so that they add up to the target. Only one is above 0.
[[nodiscard]] std::vector<Big> bezout_runs(const Problem& problem);

/// The whole numbers that two coprime glasses cannot measure with no preparation. Throws Error past
/// a million of them.
[[nodiscard]] std::vector<Big> unmeasurable_times(const Big& small, const Big& large,
                                                  const Execution& execution);

struct Outcome {
  /// The first step that cannot be done or observed, or the last if the target is missed.
  std::optional<std::size_t> failed_step{};
  std::string reason{};
  Big waits{};
  /// Of the measurement.
  Fraction start{}, end{};
};

struct Watcher {
  std::function<void(std::size_t step, const Frame&)> on_step{};
  /// If it is set, every wait is played, and none is worked out.
  std::function<void(const Frame&)> on_moment{};
};

/// The greatest time that divides them all.
[[nodiscard]] Fraction common_unit(const std::vector<Fraction>& times);

/// Takes a few operations for each glass that a step names, however long it lasts. Throws Error
/// when stopped, and for a repeated turn that has not fallen into a cycle after a million times.
[[nodiscard]] Outcome simulate(const Plan& plan, const Watcher& watcher = {},
                               const Execution& execution = {});

}  // namespace fano::detail::hourglass
