// Another thread may write to the array meanwhile, so only the copy is ever checked.
#include <algorithm>
#include <atomic>

#include "fano/core/threads/threads.hpp"

#include "call.hpp"

namespace fano::python {
namespace {

// A negative number is taken for a huge one, and either spoils the copy.
template <typename Number>
void copy_numbers(const Number* from, std::span<Point> to, Point& least, Point& greatest) {
  Number seen = 0;
  Point low = least;
  Point high = greatest;
  for (std::size_t i = 0; i < to.size(); ++i) {
    const Number number = from[i];
    const auto point = static_cast<Point>(number);
    to[i] = point;
    seen |= number;
    low = std::min(low, point);
    high = std::max(high, point);
  }
  least = low;
  greatest = seen >> 31 == 0 ? high : ~Point{0};
}

bool has_every_point(const detail::FlatBlocks& flat) {
  std::vector<bool> is_used(flat.point_count, false);
  std::uint64_t unused = flat.point_count;
  for (const Point point : flat.points) {
    if (is_used[point]) continue;
    is_used[point] = true;
    if (--unused == 0) break;
  }
  return unused == 0;
}

}  // namespace

Handle design_from(const Array& array, const Execution& execution) {
  const std::size_t size = array.rows * array.columns;
  if (size == 0) return nullptr;
  detail::require_memory(size * sizeof(Point) + 8 * array.rows, "holding the design");
  detail::FlatBlocks flat;
  flat.points.resize(size);
  const detail::Loop loop(execution, size, 1 << 21);
  std::vector<Point> least(loop.workers(), ~Point{0}), greatest(loop.workers(), 0);
  loop.run([&](std::uint64_t first, std::uint64_t last, unsigned worker) {
    const std::span to(flat.points.data() + first, last - first);
    if (array.item_size == sizeof(Point)) {
      copy_numbers(static_cast<const Point*>(array.numbers) + first, to, least[worker],
                   greatest[worker]);
    } else {
      copy_numbers(static_cast<const std::uint64_t*>(array.numbers) + first, to, least[worker],
                   greatest[worker]);
    }
  });
  const Point first = std::ranges::min(least);
  const Point last = std::ranges::max(greatest);
  if (last >> 31 != 0 || last - first >= size) return nullptr;
  if (first > 0) {
    for (Point& point : flat.points) point -= first;
  }
  flat.point_count = last - first + 1;
  if (!has_every_point(flat)) return nullptr;
  for (std::size_t row = 1; row <= array.rows; ++row) flat.offsets.push_back(row * array.columns);
  return handle_of({Design(std::move(flat)),
                    {{.first_number = first, .numbers_are_typed = true}, {.first_number = 0}}});
}

}  // namespace fano::python
