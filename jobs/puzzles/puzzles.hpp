// The verbs for the Tower of Hanoi, hourglasses and whole numbers. Their functions are in the
// public headers; this is what they and batches share.
#pragma once

#include "fano/jobs/hanoi.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {

/// For a list of moves.
inline constexpr std::uint64_t most_discs = 100'000;
inline constexpr std::uint64_t most_bounded_discs = 10'000'000;

/// Throws Error.
[[nodiscard]] Puzzle puzzle_of(const HanoiPuzzle& asked, std::uint64_t most = most_discs);
[[nodiscard]] HanoiBounds in_decimal(const Bounds& bounds, const Puzzle& puzzle);

}  // namespace fano::detail::hanoi
