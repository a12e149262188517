// An invariant of blocks, which gives Traces a start on a design that is not a Steiner system.
#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/design.hpp"

namespace fano::detail::symmetry {

/// For each block, a hash of small configurations around it, which no renumbering changes. All 0
/// where that would cost too much. `blocks_on` is the dual.
[[nodiscard]] std::vector<std::uint64_t> block_colours(const Design& design,
                                                       const Design& blocks_on,
                                                       const Execution& execution);

}  // namespace fano::detail::symmetry
