// A set of Latin squares as a plain value. A Latin square of order n is an n by n array with each
// of n symbols once in every row and column. Two are orthogonal if, laid over each other, they show
// each pair of symbols once. verify(), in verifiers/verify.hpp, checks both.
#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/blocks.hpp"

namespace fano {

/// Square arrays of one size, which may or may not be Latin. Each may use symbols of its own.
struct LatinSquares {
  /// The number of rows, and of columns, in each square.
  std::uint64_t order = 0;
  /// The symbol in each cell: square after square, and in each, row after row.
  std::vector<Point> cells{};
};

}  // namespace fano
