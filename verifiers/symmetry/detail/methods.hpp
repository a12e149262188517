// The ways to a Symmetry, each in a file of its own.
#pragma once

#include "fano/verifiers/symmetry/symmetry.hpp"
#include "fano/verifiers/traces/traces.hpp"

namespace fano::detail::symmetry {

/// Of a Desarguesian plane, from its coordinates and with no search.
[[nodiscard]] Symmetry classical_symmetry(const plane_geometry::PlaneView& plane);
/// Of a translation plane or its dual, from the spread; nothing for another plane. An affine one
/// must have its translation line at infinity.
[[nodiscard]] std::optional<Symmetry> translation_symmetry(const plane_geometry::PlaneView& plane,
                                                           const Execution& execution);
/// Of any other plane.
[[nodiscard]] Symmetry plane_symmetry(const plane_geometry::PlaneView& plane,
                                      const Execution& execution);
/// Of anything, by Traces.
[[nodiscard]] Symmetry graph_symmetry(const Design& design, const Execution& execution);

// Two invariants of blocks, which give Traces a start. In both, `blocks_on` is the dual.

/// For each block, a hash of small configurations around it, which no renumbering changes. All 0
/// where that would cost too much.
[[nodiscard]] std::vector<std::uint64_t> block_colours(const Design& design,
                                                       const Design& blocks_on,
                                                       const Execution& execution);

/// For each of these `blocks` of a Steiner system S(2, k, v), a hash that no renumbering changes.
/// Returns nothing for any other design, for a system so small that block_colours() does better,
/// and where it would cost too much: for all blocks, the time is cubic in v.
[[nodiscard]] std::optional<std::vector<std::uint64_t>> steiner_colours(
    const Design& design, const Design& blocks_on, std::span<const Point> blocks,
    const Execution& execution);

/// Colours are compared as words, and the points must have lesser ones than the blocks.
using VertexColour = std::array<std::uint64_t, 3>;

/// Runs Traces on the incidence graph, with a colour for each point and then for each block. No two
/// blocks may be equal. `name` starts the certificate.
[[nodiscard]] CanonicalForm coloured_form(const std::string& name, const Design& design,
                                          const std::vector<VertexColour>& colours,
                                          const Execution& execution);

/// Renumbers the design, and keeps the symmetry with the form.
[[nodiscard]] CanonicalForm form_with(Symmetry symmetry, const Design& design);

}  // namespace fano::detail::symmetry
