#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"

namespace fano::detail::symmetry {

/// For each of these `blocks` of a Steiner system S(2, k, v), a hash that no renumbering changes.
/// Returns nothing for any other design, for a system so small that block_colours() does better,
/// and where it would cost too much: for all blocks, the time is cubic in v. `blocks_on` is the
/// dual.
[[nodiscard]] std::optional<std::vector<std::uint64_t>> steiner_colours(
    const Design& design, const Design& blocks_on, std::span<const Point> blocks,
    const Execution& execution);

}  // namespace fano::detail::symmetry
