// New designs from old. Each takes linear time in its result, and throws Error for a point or
// block that is not there, or a result that memory cannot hold. Remaining points keep their order.
#pragma once

#include <cstdint>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"

namespace fano {

/// Each block becomes the points that it lacks.
[[nodiscard]] Design complement(const Design& design, const Execution& execution = {});

/// The blocks that hold `point`, without it, on the other points.
[[nodiscard]] Design derived(const Design& design, Point point);

/// The other blocks, on the points that are not in `block`.
[[nodiscard]] Design residual(const Design& design, std::uint64_t block);

}  // namespace fano
