// Parallel classes, and the line at infinity that turns an affine plane into a projective one.
//
// The first line that has no class yet starts one, with all the lines that miss it. The class is
// sound if its members miss each other, and each of them meets every line outside it. The first is
// checked by marking their points, and the second by counting.
#include <limits>

#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::inline reshape {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

// The lines that share no point with `line`. `lines_on` is the dual: the lines through each point.
std::vector<std::uint32_t> lines_missing(const Design& lines, const Design& lines_on,
                                         std::uint32_t line) {
  std::vector<bool> meets(lines.block_count(), false);
  for (const Point point : lines[line]) {
    for (const std::uint32_t other : lines_on[point]) meets[other] = true;
  }
  std::vector<std::uint32_t> found;
  for (std::uint32_t other = 0; other < meets.size(); ++other) {
    if (!meets[other]) found.push_back(other);
  }
  return found;
}

// Looks for a member of a class that misses a line outside the class, and returns the three lines
// of Parallelism::obstacle. Two lines meet at most once, so the other lines through a member's
// points are all different, and their number tells whether it meets everything outside the class.
std::vector<std::uint32_t> stray_parallel(const Design& lines, const Design& lines_on,
                                          const std::vector<std::uint32_t>& members) {
  for (const std::uint32_t line : members) {
    std::uint64_t met = 0;
    for (const Point point : lines[line]) met += lines_on[point].size() - 1;
    if (met + members.size() == lines.block_count()) continue;
    for (const std::uint32_t other : lines_missing(lines, lines_on, line)) {
      if (std::ranges::count(members, other) == 0) return {line, members[0], other};
    }
  }
  return {};
}

}  // namespace

Parallelism parallelism_of(const Design& lines) {
  const Design lines_on = dual(lines);
  Parallelism found{std::vector(lines.block_count(), none)};
  // For each point, the line of the current class that holds it.
  std::vector<std::uint32_t> holder;
  for (std::uint32_t first = 0; first < lines.block_count() && found.obstacle.empty(); ++first) {
    if (found.class_of[first] != none) continue;
    std::vector<std::uint32_t> members = lines_missing(lines, lines_on, first);
    members.insert(members.begin(), first);
    holder.assign(lines.point_count(), none);
    for (const std::uint32_t line : members) {
      found.class_of[line] = found.classes;
      for (const Point point : lines[line]) {
        if (holder[point] != none) return {.obstacle = {first, holder[point], line}};
        holder[point] = line;
      }
    }
    found.obstacle = stray_parallel(lines, lines_on, members);
    ++found.classes;
  }
  return found;
}

Design with_line_at_infinity(const Design& lines, const Parallelism& parallelism) {
  const auto finite = static_cast<Point>(lines.point_count());
  FlatBlocks flat{.point_count = finite + lines[0].size() + 1};
  for (std::uint64_t line = 0; line < lines.block_count(); ++line) {
    flat.points.append(lines[line]);
    flat.points.push_back(finite + parallelism.class_of[line]);
    flat.end_block();
  }
  for (Point point = finite; point < flat.point_count; ++point) flat.points.push_back(point);
  flat.end_block();
  return Design(std::move(flat));
}

}  // namespace fano::detail::inline reshape
