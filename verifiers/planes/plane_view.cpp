// Makes a PlaneView. The counts of points and blocks say which plane the design could be, which
// turns most other designs away at once, and verify() then proves it.
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/planes/planes.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail::plane_geometry {

std::optional<PlaneView> PlaneView::of(const Design& design, const Execution& execution) {
  const bool is_affine = design.block_count() > design.point_count();
  const std::uint64_t q = axioms::apparent_order(design, !is_affine);
  if (q == 0) return std::nullopt;
  const Kind kind = is_affine ? Kind::affine_plane : Kind::projective_plane;
  if (!verify(design, {.as = kind, .diagnose = false}, execution).valid) return std::nullopt;
  PlaneView view;
  view.design_ = &design;
  view.order_ = static_cast<std::uint32_t>(q);
  if (is_affine) view.closure_ = with_line_at_infinity(design, parallelism_of(design));
  view.coordinates_ = field_coordinates(view.projective(), execution);
  if (view.coordinates_) view.coordinates_->resize(design.point_count());
  return view;
}

}  // namespace fano::detail::plane_geometry
