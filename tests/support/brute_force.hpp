// The definitions, word for word and with no shortcut, to compare the library with.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/design.hpp"

namespace fano::test {

using Blocks = std::vector<std::vector<Point>>;

struct Plain {
  std::uint64_t points = 0;
  Blocks blocks;

  [[nodiscard]] Design design() const { return {points, blocks}; }
};

Plain plain(const BlockSource& source);

/// The translates of a base block modulo `points`.
Plain cyclic(Point points, const Blocks& bases);
/// All sets of `k` points.
Plain complete(Point points, Point k);
/// The 5-(24,8,1) design, from the Golay code.
Plain witt();
/// The translation plane of order 9 over the nearfield, which is not Desarguesian.
Plain nearfield_plane();
/// What the usual construction gives modulo `n`; a plane only if that is prime.
Plain modular_plane(Point n);

/// One random slip: a swap that keeps all degrees, a changed, added or lost point, or a repeated,
/// replaced, dropped or empty block.
void damage(Plain& design, detail::Random& random);

std::uint64_t blocks_holding(const Plain& design, const std::vector<Point>& points);
std::uint64_t shared_points(const Plain& design, std::uint64_t left, std::uint64_t right);
std::uint64_t faulty_sets(const Plain& design, std::uint64_t t, std::uint64_t lambda);
std::uint64_t faulty_block_pairs(const Plain& design, std::uint64_t shared);
std::uint64_t parallels(const Plain& design, Point point, std::uint64_t line);

bool is_projective_plane(const Plain& design);
bool is_affine_plane(const Plain& design);
bool is_deck(const Plain& design, std::uint64_t shared = 1);
/// Lambda, if it is a t-design whose blocks are not all of its points.
std::optional<std::uint64_t> design_lambda(const Plain& design, std::uint64_t t);

}  // namespace fano::test
