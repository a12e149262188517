// Copies of a design with sorted blocks, fewer points or no repeated points, and the search for
// repeated blocks. Each function leaves its argument alone, and keeps the blocks in their order.
#include "fano/core/reshape/reshape.hpp"

#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::inline reshape {

Card sorted_card(std::span<const Point> block) {
  Card card(block.begin(), block.end());
  std::ranges::sort(card);
  return card;
}

bool has_sorted_blocks(const Design& design) {
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (!std::ranges::is_sorted(design[block])) return false;
  }
  return true;
}

Design with_sorted_blocks(const Design& design, const Execution& execution) {
  FlatBlocks flat{.point_count = design.point_count()};
  flat.offsets.resize(design.block_count() + 1);
  flat.points.resize(design.incidence_count());
  Loop(execution, design.block_count(), blocks_holding(design))
      .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
        PointSorter sorter;
        for (std::uint64_t block = first; block < last; ++block) {
          const std::span<Point> copy(flat.points.data() + design.offset(block),
                                      design[block].size());
          std::ranges::copy(design[block], copy.begin());
          sorter.sort(copy, design.point_count());
          flat.offsets[block + 1] = design.offset(block + 1);
        }
      });
  return Design(std::move(flat));
}

Design blocks_where(const Design& design, const std::function<bool(std::uint64_t)>& is_kept) {
  FlatBlocks flat{.point_count = design.point_count()};
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (is_kept(block)) flat.add_block(design[block]);
  }
  return Design(std::move(flat));
}

Design cut_into_blocks(std::uint64_t point_count, std::span<const Point> points, std::size_t size) {
  FlatBlocks flat{.point_count = point_count};
  for (; !points.empty(); points = points.subspan(size)) flat.add_block(points.first(size));
  return Design(std::move(flat));
}

Design without_repeated_points(const Design& design) {
  FlatBlocks flat{.point_count = design.point_count()};
  flat.points.reserve(design.incidence_count());
  std::vector<bool> seen(design.point_count(), false);
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    for (const Point point : design[block]) {
      if (!seen[point]) flat.points.push_back(point);
      seen[point] = true;
    }
    for (const Point point : design[block]) seen[point] = false;
    flat.end_block();
  }
  return Design(std::move(flat));
}

std::vector<Point> used_points(const Design& design) {
  std::vector<bool> is_used(design.point_count(), false);
  for (const Point point : design.incidences()) is_used[point] = true;
  std::vector<Point> used;
  for (Point point = 0; point < design.point_count(); ++point) {
    if (is_used[point]) used.push_back(point);
  }
  return used;
}

Design restricted_to(const Design& design, std::span<const Point> kept) {
  constexpr Point dropped = std::numeric_limits<Point>::max();
  std::vector<Point> renumbered(design.point_count(), dropped);
  for (Point index = 0; index < kept.size(); ++index) renumbered[kept[index]] = index;
  FlatBlocks flat{.point_count = kept.size()};
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    for (const Point point : design[block]) {
      if (renumbered[point] != dropped) flat.points.push_back(renumbered[point]);
    }
    flat.end_block();
  }
  return Design(std::move(flat));
}

std::vector<std::pair<std::uint64_t, std::uint64_t>> repeated_blocks(const Design& design) {
  // Sort the blocks by a hash, so that only those with equal hashes need be compared. The hash is a
  // sum, so it does not depend on the order of a block's points.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> by_hash(design.block_count());
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    by_hash[block].second = block;
    for (const Point point : design[block]) by_hash[block].first += Random::mix(point + 1);
  }
  std::ranges::sort(by_hash);
  const auto sorted = [&](std::uint64_t block) { return sorted_card(design[block]); };
  std::vector<std::pair<std::uint64_t, std::uint64_t>> repeats;
  for (std::size_t first = 0, i = 1; i < by_hash.size(); ++i) {
    if (by_hash[i].first != by_hash[first].first) first = i;
    for (std::size_t earlier = first; earlier < i; ++earlier) {
      if (sorted(by_hash[i].second) != sorted(by_hash[earlier].second)) continue;
      repeats.emplace_back(by_hash[i].second, by_hash[earlier].second);
      break;
    }
  }
  std::ranges::sort(repeats);
  return repeats;
}

}  // namespace fano::detail::inline reshape
