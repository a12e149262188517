#include <fmt/core.h>

#include <numeric>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/error.hpp"
#include "fano/core/fault.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano {
namespace {

std::uint64_t within_limit(std::uint64_t order) {
  if (order <= max_plane_order) return order;
  throw Error(Error::Cause::limit,
              fmt::format("expected an order of at most {}, found {}", max_plane_order, order));
}

}  // namespace

ProjectivePlane::ProjectivePlane(std::uint64_t order) : field_(within_limit(order)) {}

std::uint64_t ProjectivePlane::point_count() const { return detail::plane_size(order()); }

std::uint64_t ProjectivePlane::block_count() const { return point_count(); }

std::uint64_t ProjectivePlane::offset(std::uint64_t index) const { return index * (order() + 1); }

void ProjectivePlane::copy_blocks(std::uint64_t first, std::uint64_t last,
                                  std::span<Point> out) const {
  detail::ParallelLines(field_).write_all(first, last, order() + 1, out);
}

AffinePlane::AffinePlane(std::uint64_t order) : field_(within_limit(order)) {}

std::uint64_t AffinePlane::point_count() const { return std::uint64_t{order()} * order(); }

std::uint64_t AffinePlane::block_count() const { return point_count() + order(); }

std::uint64_t AffinePlane::offset(std::uint64_t index) const { return index * order(); }

void AffinePlane::copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const {
  detail::ParallelLines(field_).write_all(first, last, order(), out);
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
