// The constructors of Design, and its dual.
//
// The dual is the transpose of a sparse matrix, which is a counting sort of the incidences by
// point. To run in parallel, the blocks are cut into consecutive parts. Each part counts its own
// incidences of each point, and a running sum over those counts gives each part its own stretch of
// each point's list. So the parts write without locks, and each list comes out in increasing order.
#include "fano/core/design.hpp"

#include <limits>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano {

namespace {

void check_points(const Design& design) {
  const std::uint64_t count = design.point_count();
  if (count > std::numeric_limits<Point>::max())
    throw Error(Error::Cause::limit,
                Message("expected fewer than 2^32 points, found {found}", count));
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (design[block].empty()) continue;
    if (const Point largest = std::ranges::max(design[block]); largest >= count) {
      detail::refuse_usage(Message("block {block}: expected points below {limit}, found {found}",
                                   block, count, largest));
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
    detail::refuse_usage(Message(
        "expected offsets that start at 0, never fall, and end at the {count} points listed",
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

Design dual(const Design& design) { return dual(design, {.threads = 1}); }

Design dual(const Design& design, const Execution& execution) {
  if (design.block_count() > std::numeric_limits<Point>::max()) {
    throw Error(Error::Cause::limit,
                Message("expected fewer than 2^32 blocks, found {found}", design.block_count()));
  }
  const std::uint64_t points = design.point_count();
  // Each part needs a counter for every point. So that the counters stay small beside the design,
  // and a thread is worth starting, a part must have at least this many incidences.
  const std::uint64_t least_in_part = std::max<std::uint64_t>(8 * points, 1 << 20);
  const std::uint64_t parts = std::clamp<std::uint64_t>(design.incidence_count() / least_in_part, 1,
                                                        detail::thread_count(execution));
  const auto start_of = [&](std::uint64_t part) { return design.block_count() * part / parts; };
  const auto incidences_in = [&](std::uint64_t part) {
    const std::uint64_t first = design.offset(start_of(part));
    return design.incidences().subspan(first, design.offset(start_of(part + 1)) - first);
  };
  // places[part][point] first counts how often the part has the point. After the running sum, it is
  // where the part writes that point's next block.
  std::vector<std::vector<std::uint64_t>> places(parts);
  const detail::Loop each_part(execution, parts, 1);
  each_part.each([&](std::uint64_t part) {
    places[part].assign(points, 0);
    for (const Point point : incidences_in(part)) ++places[part][point];
  });
  detail::FlatBlocks flat{.point_count = design.block_count()};
  flat.offsets.resize(points + 1);
  std::uint64_t next = 0;
  for (std::uint64_t point = 0; point < points; ++point) {
    for (auto& own : places) {
      const std::uint64_t count = own[point];
      own[point] = next;
      next += count;
    }
    flat.offsets[point + 1] = next;
  }
  flat.points.resize(design.incidence_count());
  each_part.each([&](std::uint64_t part) {
    // The writes are scattered over the whole result, so each place is prefetched this many steps
    // before it is written.
    constexpr std::size_t ahead = 24;
    std::uint64_t* const place = places[part].data();
    Point* const out = flat.points.data();
    for (auto block = start_of(part); block < start_of(part + 1); ++block) {
      const auto members = design[block];
      for (std::size_t i = 0; i < members.size(); ++i) {
        if (i + ahead < members.size()) __builtin_prefetch(out + place[members[i + ahead]], 1);
        out[place[members[i]]++] = static_cast<Point>(block);
      }
    }
  });
  return Design(std::move(flat));
}

}  // namespace fano
