// Two ways from one projective plane to others of the same order, after G. E. Moorhouse, "On
// projective planes of order less than 32" (2006).
//
// Deriving replaces some of the lines by Baer subplanes, which are subplanes whose order is the
// square root of the plane's. Lifting folds the plane by a collineation of order 2, and unfolds it
// in another way. The new planes keep the numbers of their points. They are not verified here, and
// may be isomorphic to the old one.
#pragma once

#include <cmath>

#include "fano/core/design.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::derivation {

/// Points of one line at which the plane can be derived. deriving.cpp has the definition.
struct DerivationSet {
  /// The index of its line.
  Point line = 0;
  Elements points{};
};

/// Whether the order is a square.
[[nodiscard]] inline bool has_baer_order(const plane_geometry::PlaneLinks& plane) {
  const auto root = static_cast<std::uint32_t>(std::sqrt(plane.order()));
  return root * root == plane.order();
}

/// The plane's derivation sets: at least one of each orbit under the given collineations, which
/// only save time. The order must be a square. Throws Error if it is stopped.
[[nodiscard]] std::vector<DerivationSet> derivation_sets(
    const plane_geometry::PlaneLinks& plane, const std::vector<Permutation>& collineations,
    const Execution& execution);

/// The plane derived at `set`, which must be one of its derivation sets.
[[nodiscard]] Design derived_plane(const plane_geometry::PlaneLinks& plane,
                                   const DerivationSet& set);

/// Visits the other planes that have the same quotient by the involution, one for each way to lift
/// it. Throws Error::Cause::limit if there are more than 4096 ways.
void for_each_lift(const plane_geometry::PlaneLinks& plane, const Permutation& involution,
                   const Execution& execution, const std::function<void(Design)>& visit);

}  // namespace fano::detail::derivation
