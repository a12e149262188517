#pragma once

#include <cstdint>
#include <vector>

#include "fano/core/blocks.hpp"

namespace fano {

/// What a structure can be required to satisfy. Each entry says what a Fault against it holds.
enum class Rule {
  /// No block lists a point twice. One block, and the point, which it lists `found` times.
  distinct_points,
  /// All blocks have `expected` points. One block, which has `found`.
  equal_blocks,
  /// Any t points lie together in `expected` blocks. The points, and the `found` blocks.
  joining,
  /// Any two blocks share `expected` points. The two blocks, and the `found` points.
  meeting,
  /// A point off a line is on one line that misses it. The point; the line, then its `found`
  /// parallels through the point.
  parallel,
  /// Some four points have no three on a line. The line that holds `found` points, all but at most
  /// one; no line where there are fewer than four points, `found` in all.
  four_points,
  /// A design's blocks have at least `expected` points, and not all of them. They have `found`.
  proper_blocks,
  /// There are `expected` points, as the caller said. There are `found`.
  point_count,
  /// A parallel class holds every point once. The point; the class's first block, then its `found`
  /// blocks that hold the point.
  parallel_class,
  /// Every block is in one parallel class. The block, which is in `found`.
  one_class,
  /// A Latin square uses `expected` symbols. It uses `found`; the rarest, and a cell that holds it.
  /// This rule and those below list cells, as indices into LatinSquares::cells, in place of blocks.
  symbol_count,
  /// No row of a Latin square holds a symbol twice. The symbol, and two cells.
  latin_rows,
  /// Nor does a column.
  latin_columns,
  /// Two squares laid over each other show each pair of symbols once. The pair, and two cells of
  /// the first square, then the same two of the second.
  orthogonal,
};

/// A counterexample that can be checked by hand. Lists are cut at Fault::max_listed entries. The
/// random method knows less: its faults may hold only a point, or nothing.
struct Fault {
  static constexpr std::size_t max_listed = 64;

  std::vector<Point> points{};
  std::vector<std::uint64_t> blocks{};
  std::uint64_t found = 0;
  std::uint64_t expected = 0;
};

/// How often one rule is broken, and the first few places.
struct Violation {
  static constexpr std::size_t max_examples = 5;

  Rule rule{};
  std::uint64_t count = 0;
  std::vector<Fault> examples{};
  /// False where `count` is only a lower bound.
  bool counted = true;
};

/// A slip that would explain many faults at once. Unlike a Fault it is a likely guess, not a proof.
struct Cause {
  enum class Type {
    wrong_points,        ///< `block` should lose `remove` and gain `add`
    repeated_block,      ///< `block` is the same as the earlier `other`
    stray_block,         ///< `block` does not fit with the rest at all
    missing_block,       ///< the block `add` is absent
    unused_point,        ///< the points `remove` are in no block
    modular_arithmetic,  ///< lines were worked out modulo `other`, which is not a prime
  };

  Type type{};
  std::uint64_t block = 0;
  std::uint64_t other = 0;
  std::vector<Point> remove{};
  std::vector<Point> add{};
};

/// What shows that two designs are not isomorphic, in the order in which it is tried.
enum class Difference {
  none,
  points,
  blocks,
  block_sizes,
  degrees,
  plane,  ///< only one is a plane, or only one is Desarguesian
  automorphisms,
  orbits,
  fingerprint,
  certificate,
};

}  // namespace fano
