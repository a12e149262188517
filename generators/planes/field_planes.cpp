// The classes of generators/planes.hpp. The two planes differ only in whether they have a line at
// infinity, so `lines_at_infinity_`, which is 0 or 1, serves as a term in all their counts.

#include <numeric>

#include "fano/core/error.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano {
namespace {

std::uint64_t within_limit(std::uint64_t order) {
  if (order <= max_plane_order) return order;
  throw Error(Error::Cause::limit, Message("expected an order of at most {most}, found {found}",
                                           max_plane_order, order));
}

}  // namespace

FieldPlane::FieldPlane(std::uint64_t order, bool is_projective)
    : field_(within_limit(order)), lines_at_infinity_(is_projective ? 1 : 0) {}

std::uint64_t FieldPlane::point_count() const {
  return std::uint64_t{order()} * order() + lines_at_infinity_ * (order() + 1);
}

std::uint64_t FieldPlane::block_count() const {
  return std::uint64_t{order()} * (order() + 1) + lines_at_infinity_;
}

std::uint64_t FieldPlane::offset(std::uint64_t index) const {
  return index * (order() + lines_at_infinity_);
}

void FieldPlane::copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const {
  detail::planes::ParallelLines(field_).write_all(first, last, order() + lines_at_infinity_, out);
}

std::vector<std::vector<std::uint64_t>> parallel_classes(const AffinePlane& plane) {
  detail::require_memory(plane.block_count() * sizeof(std::uint64_t), "listing the classes");
  const std::uint64_t q = plane.order();
  std::vector classes(q + 1, std::vector<std::uint64_t>(q));
  for (std::uint64_t slope = 0; slope <= q; ++slope) {
    std::iota(classes[slope].begin(), classes[slope].end(), slope * q);
  }
  return classes;
}

}  // namespace fano
