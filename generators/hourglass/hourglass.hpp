// The steps of an hourglass plan, from what a search or a proof found. Their times are in the
// problem's units.
#pragma once

#include "fano/core/puzzles/puzzles.hpp"
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {

/// A long run of equal turns becomes one step.
[[nodiscard]] std::vector<Step> steps_of(const SearchResult& found);
/// A few steps, however long the plan is.
[[nodiscard]] std::vector<Step> steps_of(const Witness& witness, const Problem& problem);
/// From bezout_runs(): one glass runs throughout, and measuring starts when the others, run one
/// after another beside it, are done.
[[nodiscard]] std::vector<Step> bezout_steps(const Problem& problem);

}  // namespace fano::detail::hourglass
