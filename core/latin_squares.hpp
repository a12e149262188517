#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/blocks.hpp"

namespace fano {

/// Square arrays of one size, which may or may not be Latin. Each may use symbols of its own.
struct LatinSquares {
  std::uint64_t order = 0;
  /// Square after square, row after row.
  std::vector<Point> cells{};
};

}  // namespace fano
