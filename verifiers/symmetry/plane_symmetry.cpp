// The symmetry of any plane, by the search of detail/tree_search.cpp on its points and lines, with
// the colours of detail/plane_colouring.cpp. An affine plane is searched as its projective closure
// with the line at infinity marked, and the results are cut back to its own points and lines.
#include "fano/verifiers/symmetry/detail/methods.hpp"
#include "fano/verifiers/symmetry/detail/plane_colouring.hpp"

namespace fano::detail::symmetry {

Symmetry plane_symmetry(const plane_geometry::PlaneView& plane, const Execution& execution) {
  const PlaneTables tables(plane.projective(), execution);
  Effort effort(execution, "searching");
  PlaneColouring colouring(tables, effort);
  const auto [leaf, generators, factors] =
      search_tree(colouring, colouring.root(plane.is_affine()));
  const std::uint64_t points = plane.original().point_count();
  Symmetry symmetry{.method = colouring.method(),
                    .canonical = numbered_by(leaf.colours, points),
                    .factors = factors};
  for (const Elements& generator : generators)
    symmetry.generators.emplace_back(generator.data(), generator.data() + points);
  Orbits orbits(tables.size(), generators);
  symmetry.point_orbits = orbits.sizes(0, points);
  symmetry.block_orbits =
      orbits.sizes(tables.side(), tables.side() + plane.original().block_count());
  symmetry.fingerprints = tables.fingerprints();
  return symmetry;
}

}  // namespace fano::detail::symmetry
