// The only code that talks to nauty. Traces is the program of that package that we use to find the
// canonical order and the automorphisms of a coloured graph. Its headers are C, and define macros
// with everyday names, so they are kept behind this interface.
#pragma once

#include <string>

#include "fano/core/design.hpp"
#include "fano/core/groups/groups.hpp"

namespace fano::detail::traces {

struct TracesResult {
  /// The vertices in canonical order; each colour keeps its place.
  std::vector<std::uint32_t> order{};
  /// For each vertex, the least of its orbit.
  std::vector<std::uint32_t> orbits{};
  /// Generators of the group, as permutations of the points alone.
  std::vector<Permutation> generators{};
  /// The order of the group is about mantissa * 10^exponent, and exact if the exponent is 0.
  double mantissa = 1;
  int exponent = 0;
};

/// Runs Traces on the incidence graph, whose vertices are the points and then the blocks. `order`
/// lists them by colour, and `ends` marks the last of each colour. Throws Error when stopped, and
/// where require_room_for_traces() does.
[[nodiscard]] TracesResult run_traces(const Design& design, const Design& blocks_on,
                                      const std::vector<std::uint32_t>& order,
                                      const std::vector<bool>& ends, const Execution& execution);

/// Throws Error::Cause::limit if the design is too large for run_traces(), or for the memory.
void require_room_for_traces(const Design& design);

/// Such as "2.8.6". Canonical orders differ between versions.
[[nodiscard]] std::string nauty_version();

}  // namespace fano::detail::traces
