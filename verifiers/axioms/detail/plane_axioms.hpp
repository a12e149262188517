// The axioms that take linear time once every two points are known to be on exactly one line.
#pragma once

#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {

[[nodiscard]] Violation parallel_faults(const Design& design, const Census& census);

/// A fault that it finds is real whether or not the first axiom holds.
[[nodiscard]] Violation four_point_faults(const Design& design);

}  // namespace fano::detail::axioms
