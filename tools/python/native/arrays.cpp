// Makes a design from a table of integers, with a row for each block, and no Python object for any
// entry. That works if the numbers are a range with no gaps, since subtracting the least then gives
// the points. For any other table the result is null.
//
// The GIL is released, so another thread may write to the array meanwhile. Each number is therefore
// read once, and only the copy is checked.
#include <algorithm>
#include <atomic>

#include "fano/core/threads/threads.hpp"

#include "call.hpp"

namespace fano::python {
namespace {

// Copies the numbers, and widens the range from `least` to `greatest` to cover them. They are read
// as unsigned, so a negative one looks huge. Any from 2^31 up sets `greatest` to the largest Point,
// which the caller refuses.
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
  // The threads take the array in pieces of this size.
  constexpr int numbers_a_piece = 1 << 21;
  const detail::Loop loop(execution, size, numbers_a_piece);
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
  // A range with more numbers than the table has entries must have a gap.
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
