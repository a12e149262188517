// The standard ways to make a new design from an old one: the complement, and the derived and
// residual designs. They apply to any incidence structure, and do not check that it is a design.
//
// Each takes time linear in the sizes of its argument and its result. Each throws Error for a point
// or block that is not there, or a result that memory cannot hold. The points that remain are
// numbered from 0 again, in their old order.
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
