// Counts pairs in a dense design, whose blocks each hold a good share of the points.
//
// Each point is a row of bits, one for each block. The blocks that hold two points are the bits set
// in both rows, so an AND and a population count deal with 64 blocks at a time.
#include <bit>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// Sets counts[i] to the number of bits that the first of `rows` shares with row i + 1.
FANO_VECTORISED void count_common(const std::uint64_t* rows, std::size_t words,
                                  std::span<std::uint32_t> counts) {
  for (std::size_t other = 0; other < counts.size(); ++other) {
    const std::uint64_t* const row = rows + (other + 1) * words;
    std::uint32_t common = 0;
    for (std::size_t i = 0; i < words; ++i) common += std::popcount(rows[i] & row[i]);
    counts[other] = common;
  }
}

}  // namespace

PairFaults count_pairs_by_bits(const Design& design, std::uint64_t lambda,
                               const Execution& execution) {
  const std::uint64_t points = design.point_count();
  BitRows rows(points, design.block_count());
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    for (const Point point : design[block]) rows.set(point, block);
  }
  constexpr std::uint64_t words_a_piece = 1 << 20;
  const Loop loop(execution, points, words_a_piece / (points * rows.words() + 1), "counting pairs");
  std::vector<PairFaults> found(loop.workers());
  loop.run([&](std::uint64_t first, std::uint64_t last, unsigned worker) {
    std::vector<std::uint32_t> counts;
    for (auto point = static_cast<Point>(first); point < last; ++point) {
      counts.resize(points - point - 1);
      count_common(rows[point].data(), rows.words(), counts);
      found[worker].add_row(point, counts, lambda);
    }
  });
  return merged(std::move(found));
}

}  // namespace fano::detail::axioms
