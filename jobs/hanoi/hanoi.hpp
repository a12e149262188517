// The verbs under hanoi. verifiers/hanoi has the bounds and the replay, and generators/hanoi the
// solutions. Here states are letters, and numbers are decimal.
#pragma once

#include "fano/formats/puzzles/puzzles.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {

/// The most discs for which moves are written or replayed.
inline constexpr std::uint64_t most_discs = 100'000;
/// The most discs for which only the bounds are worked out.
inline constexpr std::uint64_t most_bounded_discs = 10'000'000;

/// Throws Error if the puzzle makes no sense, or has more than `most` discs.
[[nodiscard]] Puzzle puzzle_of(const HanoiPuzzle& asked, std::uint64_t most = most_discs);
[[nodiscard]] HanoiBounds in_decimal(const Bounds& bounds, const Puzzle& puzzle);

/// hanoi_solve(), which also writes the range of moves if there is an `output`. Memory grows only
/// with the discs.
HanoiSolution solve_into(text::Output* output, const MoveFormat& format,
                         const HanoiSolveRequest& request, const Execution& execution);

/// The line of its text that sums it up.
[[nodiscard]] std::string headline_of(const HanoiBounds& bounds);

}  // namespace fano::detail::hanoi
