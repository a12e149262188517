// The search for all Latin squares of an order, and from them for all projective planes.
//
// The rows of a Latin square are permutations that between them put each symbol in each column
// once. That is an exact cover, which is searched up to permuting the columns, permuting the
// symbols, and exchanging the two. A main class also lets rows take the part of columns or symbols,
// so it is met up to three times, and an invariant picks out one of those.
//
// A plane of order q grows from a square of order q - 1, as in C. W. H. Lam, G. Kolesova and
// L. Thiel's proof that there are four of order 9 (1991). Take a triangle. The points on none of
// its sides are the cells, and the other lines through its three corners are the rows, the columns
// and the symbols. Every plane has triangles, so completing a square of each main class in every
// way finds every plane.
#pragma once

#include "fano/core/design.hpp"
#include "fano/generators/covers/covers.hpp"

namespace fano::detail::latin {

/// The search lists every permutation, and there are ten times as many of the next order.
inline constexpr std::uint32_t most_order = 9;

struct Square {
  Point order = 0;
  /// The symbols, row after row.
  std::vector<Point> cells{};
};

/// The exact cover for an order from 1 to most_order, with a row for each column and symbol, and a
/// column for each permutation. A solution stands for as many squares as its orbit's length times
/// the orders of its rows. Throws Error if it is stopped.
[[nodiscard]] covers::SymmetricSystem square_system(Point order, const Execution& execution);

[[nodiscard]] Square square_of(const covers::Equations& equations,
                               const covers::Solution& solution);

/// Rows, columns and symbols each have an invariant. Returns 0 unless that of the rows is the
/// greatest, and otherwise how many of the three share it. So every main class has a square that is
/// not passed over, and seldom more than one.
[[nodiscard]] unsigned leading_parts(const Square& square);

/// Visits each way to complete the square to a projective plane, which is not verified here.
void for_each_plane(const Square& square, Effort& effort,
                    const std::function<void(const Design&)>& visit);

}  // namespace fano::detail::latin
