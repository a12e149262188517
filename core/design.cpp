#include "fano/core/design.hpp"

#include <limits>
#include <numeric>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano {

namespace {

void check_points(const Design& design) {
  const std::uint64_t count = design.point_count();
  if (count > std::numeric_limits<Point>::max())
    throw Error(Error::Cause::limit,
                fmt::format("expected fewer than 2^32 points, found {}", count));
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (design[block].empty()) continue;
    if (const Point largest = std::ranges::max(design[block]); largest >= count) {
      detail::refuse_usage(
          fmt::format("block {}: expected points below {}, found {}", block, count, largest));
    }
  }
}

}  // namespace

Design::Design(std::uint64_t point_count, const std::vector<std::vector<Point>>& blocks)
    : flat_{.point_count = point_count} {
  for (const auto& block : blocks) flat_.add_block(block);
  check_points(*this);
}

Design::Design(std::uint64_t point_count, std::span<const std::uint64_t> offsets,
               std::span<const Point> points)
    : flat_{point_count, {offsets.begin(), offsets.end()}} {
  if (offsets.empty() || offsets.front() != 0 || offsets.back() != points.size() ||
      !std::ranges::is_sorted(offsets)) {
    detail::refuse_usage(
        fmt::format("expected offsets that start at 0, never fall, and end at the {} points listed",
                    points.size()));
  }
  flat_.points.append(points);
  check_points(*this);
}

Design::Design(const BlockSource& source, const Execution& execution) {
  const std::uint64_t blocks = source.block_count();
  detail::require_memory(source.incidence_count() * sizeof(Point) + blocks * sizeof(std::uint64_t),
                         "holding the design");
  flat_.point_count = source.point_count();
  flat_.offsets.resize(blocks + 1);
  flat_.points.resize(source.incidence_count());
  // Pieces span several huge pages, so that two threads seldom wait for the same one.
  constexpr std::uint64_t incidences_a_piece = 1 << 21;
  detail::Loop(execution, blocks, detail::blocks_holding(source, incidences_a_piece))
      .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
        for (auto index = first + 1; index <= last; ++index) {
          flat_.offsets[index] = source.offset(index);
        }
        Point* const points = flat_.points.data();
        source.copy_blocks(first, last,
                           {points + source.offset(first), points + source.offset(last)});
      });
}

void Design::copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const {
  std::ranges::copy(incidences().subspan(offset(first), offset(last) - offset(first)), out.begin());
}

bool operator==(const Design& left, const Design& right) {
  return left.point_count() == right.point_count() && left.flat_.offsets == right.flat_.offsets &&
         std::ranges::equal(left.incidences(), right.incidences());
}

Design dual(const Design& design) {
  if (design.block_count() > std::numeric_limits<Point>::max()) {
    throw Error(Error::Cause::limit,
                fmt::format("expected fewer than 2^32 blocks, found {}", design.block_count()));
  }
  detail::FlatBlocks flat{.point_count = design.block_count()};
  // One spare entry lets offsets[p + 1] serve as the write position of p, and end as its end.
  flat.offsets.assign(design.point_count() + 2, 0);
  for (const Point point : design.incidences()) ++flat.offsets[point + std::uint64_t{2}];
  std::partial_sum(flat.offsets.begin(), flat.offsets.end(), flat.offsets.begin());
  flat.points.resize(design.incidence_count());
  for (Point block = 0; block < design.block_count(); ++block) {
    for (const Point point : design[block]) {
      flat.points[flat.offsets[point + std::uint64_t{1}]++] = block;
    }
  }
  flat.offsets.pop_back();
  return Design(std::move(flat));
}

}  // namespace fano
