#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/design.hpp"

namespace fano::detail {

struct FaultyPair {
  Point first;
  Point second;
  std::uint32_t found;

  friend auto operator<=>(const FaultyPair&, const FaultyPair&) = default;
};

/// The pairs of points that are not together in exactly lambda blocks.
struct PairFaults {
  static constexpr std::size_t max_listed = 1 << 18;

  std::uint64_t count = 0;
  /// The first of them in dictionary order; all, unless there are more than max_listed.
  std::vector<FaultyPair> listed{};

  /// Takes in how many blocks join `point` to each of the points after it.
  void add_row(Point point, std::span<const std::uint32_t> counts, std::uint64_t lambda);
};

/// Joins the findings of threads that each took rows in increasing order.
[[nodiscard]] PairFaults merged(std::vector<PairFaults> parts);

/// Counts every pair, by marks or by bit rows, whichever suits the density. No block may list a
/// point twice, and lambda is at least 1.
[[nodiscard]] PairFaults count_pairs(const Design& design, std::uint64_t lambda,
                                     const Execution& execution);

[[nodiscard]] PairFaults count_pairs_by_marks(const Design& design, std::uint64_t lambda,
                                              const Execution& execution);
[[nodiscard]] PairFaults count_pairs_by_bits(const Design& design, std::uint64_t lambda,
                                             const Execution& execution);

/// The same answer, in linear time where few pairs are faulty: the random check names the points
/// to count among. Where it names none, every pair is counted, so "no fault" is always a proof.
[[nodiscard]] PairFaults find_faulty_pairs(const Design& design, std::uint64_t lambda,
                                           const Execution& execution);

}  // namespace fano::detail
