// From one projective plane to others of its order, by deriving and by lifting, after G. E.
// Moorhouse, "On projective planes of order less than 32" (2006). The planes keep the numbers of
// their points, and are yet to be verified.
#pragma once

#include <cmath>

#include "fano/core/design.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::derivation {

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

/// At least one of each orbit. The order must be a square. The collineations only save time.
[[nodiscard]] std::vector<DerivationSet> derivation_sets(
    const plane_geometry::PlaneLinks& plane, const std::vector<Permutation>& collineations,
    const Execution& execution);

[[nodiscard]] Design derived_plane(const plane_geometry::PlaneLinks& plane,
                                   const DerivationSet& set);

/// The other planes with the same quotient by that involution, one for each way to lift it. Throws
/// Error::Cause::limit if there are more than 4096.
void for_each_lift(const plane_geometry::PlaneLinks& plane, const Permutation& involution,
                   const Execution& execution, const std::function<void(Design)>& visit);

}  // namespace fano::detail::derivation
