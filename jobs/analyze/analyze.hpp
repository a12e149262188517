// The verb analyze: verifiers/invariants computes the parts, and this gives them names and words.
#pragma once

#include "fano/jobs/analyze.hpp"

namespace fano::detail::analyzing {

/// Throws Error for a part that is unknown, or a prime that is none.
void check_options(const AnalyzeOptions& options);

}  // namespace fano::detail::analyzing
