// Runs of many items from a plan. Items run in worker processes, and their results gather in a
// folder that any number of runs and Slurm tasks can share. The functions are in jobs/batch.hpp,
// and docs/batch.md has the formats.
#pragma once

namespace fano::detail::batch {

/// A worker's side, on standard input and output, until the run closes them.
void serve();

}  // namespace fano::detail::batch
