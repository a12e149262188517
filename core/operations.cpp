#include "fano/core/operations.hpp"

#include "fano/core/groups/groups.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano {
namespace {

// The design without the points `dropped`. The other points are renumbered.
Design without_points(const Design& design, std::span<const Point> dropped) {
  std::vector<Point> kept;
  std::ranges::set_difference(detail::identity_on(design.point_count()),
                              detail::sorted_card(dropped), std::back_inserter(kept));
  return detail::restricted_to(design, kept);
}

}  // namespace

Design complement(const Design& design, const Execution& execution) {
  // The cap keeps the number of bytes from overflowing.
  constexpr std::uint64_t beyond_any_memory = std::uint64_t{1} << 60;
  detail::require_memory(
      std::min(design.point_count() * design.block_count(), beyond_any_memory) * sizeof(Point),
      "the complement");
  detail::FlatBlocks flat{.point_count = design.point_count()};
  flat.points.reserve(
      design.point_count() * design.block_count() -
      std::min(design.incidence_count(), design.point_count() * design.block_count()));
  detail::Effort effort(execution, "");
  std::vector<bool> held;
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    effort.spend(design.point_count());
    held.assign(design.point_count(), false);
    for (const Point point : design[block]) held[point] = true;
    for (Point point = 0; point < held.size(); ++point) {
      if (!held[point]) flat.points.push_back(point);
    }
    flat.end_block();
  }
  return Design(std::move(flat));
}

Design derived(const Design& design, Point point) {
  if (point >= design.point_count()) {
    detail::refuse_usage(
        Message("expected a point below {limit}, found {found}", design.point_count(), point));
  }
  const auto has_point = [&](std::uint64_t block) {
    return std::ranges::count(design[block], point) > 0;
  };
  return without_points(detail::blocks_where(design, has_point), {&point, 1});
}

Design residual(const Design& design, std::uint64_t block) {
  const auto is_other = [&](std::uint64_t other) { return other != block; };
  return without_points(detail::blocks_where(design, is_other), design.block(block));
}

}  // namespace fano
