// Colours the blocks of a design by small configurations around them.
//
// In a 2-design, counting neighbours tells no two blocks apart, and a search has to go deep before
// it learns anything. So each two blocks that meet get a hash, and a block's colour is the sum of
// those of its pairs. Where many blocks are disjoint, the hash counts, for each third block that
// meets both, the blocks that meet all three. Where few are, that would say little, and it counts
// the points that the two share with each third block. Both are ANDs and population counts of rows
// of bits.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"

namespace fano::detail::symmetry {
namespace {

// Past these limits on time and on the size of the tables, no colours are given. They decide the
// canonical forms, so they cannot change without a new version of the method.
constexpr double most_steps = 3e8;
constexpr std::uint64_t most_blocks = 1 << 13;

// Adds the hash of each pair of `block` and an earlier one of its `partners` to the colours of
// both. The hash is of how many bits the two blocks' rows share with each third row. The thirds are
// all blocks if `takes_all_thirds`, and otherwise those whose bits the two rows share. `both` is
// scratch space. A `fixed_words` above 0 is the length of a row, so that the compiler can drop the
// loops.
template <std::size_t fixed_words>
[[gnu::always_inline]] inline void colour_pairs_of(std::size_t block, const BitRows& partners,
                                                   const BitRows& rows, bool takes_all_thirds,
                                                   std::span<std::uint64_t> both,
                                                   std::vector<std::uint64_t>& colours) {
  const std::size_t words = fixed_words > 0 ? fixed_words : rows.words();
  const std::uint64_t* const bits = rows[0].data();
  for (std::size_t other = 0; other < block; ++other) {
    if (!partners.test(block, other)) continue;
    for (std::size_t i = 0; i < words; ++i)
      both[i] = bits[block * words + i] & bits[other * words + i];
    std::uint64_t sum = 0;
    const auto add_third = [&](std::size_t third) __attribute__((always_inline)) {
      std::uint64_t count = 0;
      for (std::size_t i = 0; i < words; ++i)
        count += std::popcount(both[i] & bits[third * words + i]);
      // A cheap hash of the count. It is summed, so the order of the thirds does not matter.
      sum += count * count * (count * count + 0x10001);
    };
    for (std::size_t third = 0; takes_all_thirds && third < colours.size(); ++third)
      add_third(third);
    for (std::size_t i = 0; !takes_all_thirds && i < words; ++i) {
      for (std::uint64_t rest = both[i]; rest != 0; rest &= rest - 1)
        add_third(64 * i + std::countr_zero(rest));
    }
    colours[block] += Random::mix(sum);
    colours[other] += Random::mix(sum);
  }
}

FANO_VECTORISED void colour_pairs(std::size_t block, const BitRows& partners, const BitRows& rows,
                                  bool takes_all_thirds, std::span<std::uint64_t> both,
                                  std::vector<std::uint64_t>& colours) {
  if (rows.words() == 1) {
    colour_pairs_of<1>(block, partners, rows, takes_all_thirds, both, colours);
  } else {
    colour_pairs_of<0>(block, partners, rows, takes_all_thirds, both, colours);
  }
}

}  // namespace

std::vector<std::uint64_t> block_colours(const Design& design, const Design& blocks_on,
                                         const Execution& execution) {
  const std::uint64_t blocks = design.block_count();
  std::vector<std::uint64_t> colours(blocks, 0);
  if (blocks == 0 || blocks > most_blocks || design.point_count() > most_blocks) return colours;
  BitRows holders(design.point_count(), blocks);
  BitRows points(blocks, design.point_count());
  for (Point point = 0; point < design.point_count(); ++point) {
    for (const Point block : blocks_on[point]) {
      holders.set(point, block);
      points.set(block, point);
    }
  }
  BitRows meets(blocks, blocks);
  double meeting = 0;
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const std::span<std::uint64_t> row = meets[block];
    for (const Point point : design[block]) {
      for (std::size_t i = 0; i < row.size(); ++i) row[i] |= holders[point][i];
    }
    for (const std::uint64_t word : row) meeting += std::popcount(word);
  }
  // `density` is the share of pairs of blocks that meet, and `thirds` an estimate of the third
  // blocks that each such pair takes.
  const auto all = static_cast<double>(blocks);
  const double density = meeting / all / all;
  constexpr double nearly_all_meet = 0.9;
  const bool by_points = density > nearly_all_meet;
  const BitRows& rows = by_points ? points : meets;
  const double thirds = by_points ? all : all * density * density;
  // Two blocks share about size^2 / v points. If that is near 1, as with cards, three blocks share
  // too little to tell them apart.
  const auto size = static_cast<double>(design.incidence_count()) / all;
  const bool is_dull = by_points && size * size < 1.5 * static_cast<double>(design.point_count());
  if (is_dull || meeting / 2 * (thirds + 1) * static_cast<double>(rows.words()) > most_steps)
    return colours;
  std::vector<std::uint64_t> both(rows.words());
  for (std::uint64_t block = 0; block < blocks; ++block) {
    if (block % 64 == 63) check_stop(execution);
    colour_pairs(block, meets, rows, by_points, both, colours);
  }
  return colours;
}

}  // namespace fano::detail::symmetry
