// Sorts the points of a block by a radix sort, least significant digit first.
//
// Each pass is a counting sort on one digit, and keeps the order that the earlier passes gave. A
// digit has about as many values as the block has points, so that the counters cost no more than
// the points do. A plane's line then takes two or three passes, with no unpredictable branch.
#include <bit>
#include <numeric>

#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::inline reshape {

void PointSorter::sort(std::span<Point> block, std::uint64_t point_count) {
  if (std::ranges::is_sorted(block)) return;
  // Up to this size, a comparison sort is used, as it has no counters to set up.
  constexpr std::size_t short_block = 24;
  if (block.size() <= short_block) {
    std::ranges::sort(block);
    return;
  }
  const auto bits = static_cast<unsigned>(std::bit_width(point_count - 1));
  // Use the fewest passes that the widest digit allows, and share the bits evenly among them.
  constexpr unsigned most_digit_bits = 12;  // 16 KB of counters, which stay in the cache
  const auto widest =
      std::min(static_cast<unsigned>(std::bit_width(block.size())) + 1, most_digit_bits);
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
