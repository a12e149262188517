#include "fano/core/operations.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano {
namespace {

// The blocks that pass `keeps_block`, less the points `dropped`. The other points are renumbered.
template <typename Test>
Design without_points(const Design& design, std::span<const Point> dropped, Test keeps_block) {
  std::vector<bool> is_dropped(design.point_count(), false);
  for (const Point point : dropped) is_dropped[point] = true;
  detail::FlatBlocks flat;
  std::vector<Point> renumbered(design.point_count());
  for (Point point = 0; point < renumbered.size(); ++point) {
    if (!is_dropped[point]) renumbered[point] = static_cast<Point>(flat.point_count++);
  }
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (!keeps_block(block)) continue;
    for (const Point point : design[block]) {
      if (!is_dropped[point]) flat.points.push_back(renumbered[point]);
    }
    flat.end_block();
  }
  return Design(std::move(flat));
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
  return without_points(design, {&point, 1}, [&](std::uint64_t block) {
    return std::ranges::count(design[block], point) > 0;
  });
}

Design residual(const Design& design, std::uint64_t block) {
  return without_points(design, design.block(block),
                        [&](std::uint64_t other) { return other != block; });
}

}  // namespace fano
