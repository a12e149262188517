#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/detail/buffer.hpp"

namespace fano::detail {

/// The arrays of a Design, open for the library's own code to fill. Whoever does keeps every point
/// below point_count.
struct FlatBlocks {
  std::uint64_t point_count = 0;
  std::vector<std::uint64_t> offsets{0};
  Buffer<Point> points{};

  /// Ends the block made of the points appended since the last one ended.
  void end_block() { offsets.push_back(points.size()); }

  void add_block(std::span<const Point> block) {
    points.append(block);
    end_block();
  }
};

}  // namespace fano::detail
