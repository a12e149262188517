// A radix sort whose digits have about as many values as the block has points: two or three passes
// for a plane's line, with no unpredictable branch.
#include <bit>
#include <numeric>

#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::inline reshape {

void PointSorter::sort(std::span<Point> block, std::uint64_t point_count) {
  if (std::ranges::is_sorted(block)) return;
  constexpr std::size_t short_block = 24;
  if (block.size() <= short_block) {
    std::ranges::sort(block);
    return;
  }
  const auto bits = static_cast<unsigned>(std::bit_width(point_count - 1));
  const auto widest = std::min(static_cast<unsigned>(std::bit_width(block.size())) + 1, 12U);
  const unsigned passes = (bits + widest - 1) / widest;
  const unsigned digit_bits = (bits + passes - 1) / passes;
  const Point mask = (Point{1} << digit_bits) - 1;
  spare_.resize(block.size());
  std::span<Point> from = block;
  std::span<Point> to = spare_;
  for (unsigned shift = 0; shift < bits; shift += digit_bits) {
    starts_.assign(mask + 1, 0);
    for (const Point point : from) ++starts_[(point >> shift) & mask];
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    for (const Point point : from) to[starts_[(point >> shift) & mask]++] = point;
    std::swap(from, to);
  }
  if (from.data() != block.data()) std::ranges::copy(from, block.begin());
}

}  // namespace fano::detail::inline reshape
