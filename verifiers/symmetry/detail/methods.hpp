// The ways to a Symmetry, each in a file of its own.
#pragma once

#include "fano/verifiers/symmetry/symmetry.hpp"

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

}  // namespace fano::detail::symmetry
