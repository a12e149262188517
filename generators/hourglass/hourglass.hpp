// Writes out the steps of an hourglass plan. The verifiers decide whether a time can be measured,
// by a search or by arithmetic, and give their evidence in a compact form. The functions here turn
// that into steps that a person can follow. All times are in the problem's whole units.
#pragma once

#include "fano/core/puzzles/puzzles.hpp"
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {

/// The steps of the plan that a search found. A long run of equal turns becomes one step.
[[nodiscard]] std::vector<Step> steps_of(const SearchResult& found);
/// The steps of a plan with no preparation. For a walk with two glasses they are few, however long
/// the plan is.
[[nodiscard]] std::vector<Step> steps_of(const Witness& witness, const Problem& problem);
/// A plan with preparation, from bezout_runs(), which writes the target as some runs of one glass
/// less some runs of the others. That one glass runs throughout, and the others run beside it, one
/// after another. Measuring starts when they are done.
[[nodiscard]] std::vector<Step> bezout_steps(const Problem& problem);

}  // namespace fano::detail::hourglass
