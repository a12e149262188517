// The three ways to a Symmetry, each in a file of its own.
#pragma once

#include "fano/verifiers/symmetry/symmetry.hpp"

namespace fano::detail {

/// Of a Desarguesian plane, from its coordinates and with no search.
[[nodiscard]] Symmetry classical_symmetry(const PlaneView& plane);
/// Of any other plane.
[[nodiscard]] Symmetry plane_symmetry(const PlaneView& plane, const Execution& execution);
/// Of anything, by Traces.
[[nodiscard]] Symmetry graph_symmetry(const Design& design, const Execution& execution);

}  // namespace fano::detail
