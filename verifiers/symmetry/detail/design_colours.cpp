// In a 2-design, counting neighbours tells no two blocks apart, and a search has to go deep before
// it learns anything. Where many blocks are disjoint, we count the sets of four that meet in pairs;
// where few are, the points that three blocks share.
#include "fano/verifiers/symmetry/detail/design_colours.hpp"

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::symmetry {
namespace {

constexpr double most_steps = 3e8;
constexpr std::uint64_t most_blocks = 1 << 13;

// For one block and each later one among its `partners`: takes what their rows have in common, and
// how much of that each other row holds. With no `thirds`, those others are the common part itself.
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
  const auto all = static_cast<double>(blocks);
  const double density = meeting / all / all;
  const bool by_points = density > 0.9;
  const BitRows& rows = by_points ? points : meets;
  const double thirds = by_points ? all : all * density * density;
  // Blocks that share one point each, as cards do, have no triples to speak of.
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
