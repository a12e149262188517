// Colours the blocks of a Steiner system by an invariant of each pair of their points.
//
// Take two points. Every point off their block is on one block with each, and so is an edge of a
// graph between the blocks on the one and the blocks on the other. For triples that graph is a
// union of cycles, whose lengths are the classical "cycle structure" (Colbourn and Rosa, Triple
// Systems, 1999). For larger blocks we count its cycles of length four.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"

namespace fano::detail::symmetry {
namespace {

using Join = std::uint16_t;

// A table with an entry for each two points. In a triple system it is the third point of their
// block. With larger blocks, it is the place of their block in the list of those on the first
// point.
using Joins = std::vector<std::vector<Join>>;

// Returns nothing if two points are in two blocks.
std::optional<Joins> joins_of(const Design& design, const Design& blocks_on) {
  constexpr Join none = std::numeric_limits<Join>::max();
  Joins joins(design.point_count(), std::vector(design.point_count(), none));
  for (Point point = 0; point < design.point_count(); ++point) {
    for (std::size_t place = 0; place < blocks_on[point].size(); ++place) {
      const auto block = design[blocks_on[point][place]];
      for (const Point other : block) {
        if (other == point) continue;
        if (joins[point][other] != none) return std::nullopt;
        joins[point][other] = static_cast<Join>(
            block.size() == 3 ? block[0] + block[1] + block[2] - point - other : place);
      }
    }
  }
  return joins;
}

// A hash of the lengths of the cycles. A cycle is followed by going to the third point with
// `first`, then to the third point with `second`, and so on.
std::uint64_t cycle_structure(const Joins& thirds, Point first, Point second,
                              std::vector<std::uint16_t>& is_seen) {
  const std::span by_first = thirds[first];
  const std::span by_second = thirds[second];
  is_seen.assign(by_first.size(), 0);
  is_seen[first] = is_seen[second] = is_seen[by_first[second]] = 1;
  std::uint64_t hash = 0;
  std::size_t left = by_first.size() - 3;
  for (Point start = 0; left > 0; ++start) {
    if (is_seen[start] != 0) continue;
    std::uint64_t length = 0;
    for (Point point = start; length == 0 || point != start; length += 2) {
      const Point next = by_first[point];
      is_seen[point] = is_seen[next] = 1;
      point = by_second[next];
    }
    hash += Random::mix(length);
    left -= length;
  }
  return hash;
}

// Counts the cycles of length four: two blocks on `first` that both meet two blocks on the second
// point, whose row of the joins is `by_second`. times_met counts, for each two blocks on the second
// point, the blocks so far that meet both.
std::uint64_t four_cycles(const Design& design, std::span<const Point> blocks_on_first, Point first,
                          std::span<const Join> by_second, Point own_block,
                          std::vector<std::uint16_t>& times_met) {
  const std::size_t degree = blocks_on_first.size();
  times_met.assign(degree * degree, 0);
  std::uint64_t cycles = 0;
  std::vector<Join> met;
  for (const Point block : blocks_on_first) {
    if (block == own_block) continue;
    met.clear();
    for (const Point point : design[block]) {
      if (point == first) continue;
      const Join place = by_second[point];
      for (const Join other : met)
        cycles += times_met[std::min(place, other) * degree + std::max(place, other)]++;
      met.push_back(place);
    }
  }
  return cycles;
}

bool has_steiner_counts(const Design& design) {
  const std::uint64_t size = design[0].size();
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (design[block].size() != size) return false;
  }
  return design.block_count() * pairs_among(size) == pairs_among(design.point_count());
}

}  // namespace

std::optional<std::vector<std::uint64_t>> steiner_colours(const Design& design,
                                                          const Design& blocks_on,
                                                          std::span<const Point> blocks,
                                                          const Execution& execution) {
  const std::uint64_t v = design.point_count();
  if (design.block_count() <= v) return std::nullopt;
  const std::uint64_t k = design[0].size();
  // These limits decide the canonical forms, so they cannot change without a new version of the
  // method. Smaller systems do better with block_colours(), and larger ones would take too long.
  constexpr std::uint64_t most_colouring_steps = 8'000'000'000;  // against k v^3
  const bool suits_triples = k == 3 && v > 32 && v <= 4096;
  const bool suits_larger = k > 3 && v > 150 && k <= most_colouring_steps / v / v / v;
  if (!(suits_triples || suits_larger) || !has_steiner_counts(design)) return std::nullopt;
  const std::optional<Joins> joins = joins_of(design, blocks_on);
  if (!joins) return std::nullopt;
  std::vector<std::uint64_t> colours(blocks.size(), 0);
  constexpr std::uint64_t steps_a_piece = 1 << 22;
  Loop(execution, colours.size(), 1 + steps_a_piece / (v * k * k * k), "colouring blocks")
      .run([&](std::uint64_t begin, std::uint64_t end, unsigned) {
        std::vector<std::uint16_t> scratch;
        for (std::uint64_t place = begin; place < end; ++place) {
          const Point block = blocks[place];
          const auto points = design[block];
          for (std::size_t i = 0; i < k; ++i) {
            for (const Point other : points.first(i)) {
              colours[place] +=
                  Random::mix(k == 3 ? cycle_structure(*joins, points[i], other, scratch)
                                     : four_cycles(design, blocks_on[points[i]], points[i],
                                                   (*joins)[other], block, scratch));
            }
          }
        }
      });
  return colours;
}

}  // namespace fano::detail::symmetry
