// The symmetry of a design together with its resolution.
//
// The idea is to encode the two as one design, so that any method for designs applies. Each
// parallel class becomes a further point, which is added to its blocks. The new points also make a
// block that is listed twice. No other block is then repeated, so an isomorphism must map new
// points to new points.
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"

namespace fano::detail::symmetry {
namespace {

Design with_resolution(const Design& design, const Resolution& classes,
                       const Execution& execution) {
  // An affine plane has only one resolution, and a much quicker method of its own.
  if (plane_geometry::PlaneView::of(design, execution)) return design;
  Cards blocks(2);
  for (const std::vector<std::uint64_t>& members : classes) {
    const auto point = static_cast<Point>(design.point_count() + blocks[0].size());
    blocks[0].push_back(point);
    for (const std::uint64_t block : members)
      blocks.emplace_back(design.block(block)).push_back(point);
  }
  blocks[1] = blocks[0];
  return {design.point_count() + classes.size(), blocks};
}

// Turns the group of with_resolution() into that of the design's own points and blocks.
Symmetry on_own_points(Symmetry whole, const Design& design, const Resolution& classes) {
  const std::size_t points = design.point_count();
  if (whole.canonical.size() == points) return whole;
  // Equal classes can change places with no point moving, which is no automorphism. For m equal
  // classes, this divides the order by m! in all.
  std::map<Cards, std::uint64_t> copies;
  for (const std::vector<std::uint64_t>& members : classes) {
    Cards blocks;
    for (const std::uint64_t block : members) blocks.push_back(sorted_card(design[block]));
    std::ranges::sort(blocks);
    std::uint64_t divisor = ++copies[blocks];
    for (std::uint64_t& factor : whole.factors) {
      const std::uint64_t common = std::gcd(factor, divisor);
      factor /= common;
      divisor /= common;
    }
  }
  for (Permutation& generator : whole.generators) generator.resize(points);
  Orbits orbits(points, whole.generators);
  for (const std::vector<Point>& twins : whole.twins) {
    for (const Point twin : twins) orbits.join(twins[0], twin);
  }
  whole.point_orbits = orbits.sizes(0, points);
  // The block of the new points, with its copy, is one orbit.
  whole.block_orbits.erase(std::ranges::find(whole.block_orbits, 2U));
  return whole;
}

}  // namespace

CanonicalForm resolution_form(const Design& design, const Resolution& classes,
                              const Execution& execution) {
  const Design whole = with_resolution(design, classes, execution);
  return form_with(on_own_points(symmetry_of(whole, execution), design, classes), whole);
}

}  // namespace fano::detail::symmetry
