#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"

namespace fano::detail {

/// Sorts one block after another, reusing its scratch space.
class PointSorter {
 public:
  /// Every point must be below `point_count`.
  void sort(std::span<Point> block, std::uint64_t point_count);

 private:
  std::vector<Point> spare_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace fano::detail
