// Biplanes: symmetric designs in which every two points are in two blocks. With blocks of k, one
// has k (k - 1) / 2 + 1 points. No infinite family is known, so each size has its own construction.
//
// For k = 3, 4, 5 and 9 the blocks are the shifts of a difference set: for 5 the squares modulo 11,
// and for 9 the fourth powers modulo 37. For k = 6 and 11 they come from a strongly regular graph
// in which every two vertices have two common neighbours, once each vertex of the second graph
// counts as its own neighbour.
#include <array>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

constexpr std::array<std::uint64_t, 6> biplane_sizes{3, 4, 5, 6, 9, 11};

// The design with as many blocks as points, in which `is_on(point, block)` says what lies where.
template <typename Test>
Built by_incidence(Point points, Test is_on) {
  FlatBlocks flat{.point_count = points};
  for (Point block = 0; block < points; ++block) {
    for (Point point = 0; point < points; ++point) {
      if (is_on(point, block)) flat.points.push_back(point);
    }
    flat.end_block();
  }
  return in_memory(std::move(flat));
}

std::set<Point> powers_modulo(Point prime, std::uint32_t exponent) {
  std::set<Point> powers;
  for (Point x = 1; x < prime; ++x) powers.insert(static_cast<Point>(power(x, exponent) % prime));
  return powers;
}

// The biplane with blocks of 11, from the Gewirtz graph. Its points are the 56 blocks of S(3,6,22)
// that miss point 0. The block of each is itself and the ten that are disjoint from it.
Built from_hexads(const Execution& execution) {
  Cards hexads = cards_of(*construct({"witt", 22}, execution).blocks);
  std::erase_if(hexads, [](const Card& hexad) { return std::ranges::count(hexad, 0U) > 0; });
  return by_incidence(56, [&](Point point, Point block) {
    return point == block ||
           std::ranges::find_first_of(hexads[point], hexads[block]) == hexads[point].end();
  });
}

Built build_biplanes(const Recipe& recipe, const Execution& execution) {
  const auto points = static_cast<Point>(pairs_among(recipe.size) + 1);
  if (recipe.size == 11) return from_hexads(execution);
  if (recipe.size == 6) {  // a rook's moves on a board of 4 by 4
    return by_incidence(points, [](Point point, Point block) {
      return (point / 4 == block / 4) != (point % 4 == block % 4);
    });
  }
  const std::set<Point> differences = recipe.size == 3   ? std::set<Point>{0, 1, 2}
                                      : recipe.size == 4 ? std::set<Point>{0, 3, 5, 6}
                                      : recipe.size == 5 ? powers_modulo(points, 2)
                                                         : powers_modulo(points, 4);
  return by_incidence(points, [&](Point point, Point block) {
    return differences.contains((points + point - block) % points);
  });
}

std::vector<Offer> biplanes_offers(std::uint64_t points) {
  for (const std::uint64_t k : biplane_sizes) {
    if (pairs_among(k) + 1 == points) return {{{"biplane", k}, k, 2}};
  }
  return {};
}

}  // namespace

extern constinit const Construction small_biplane{
    "biplane",
    "classical",
    [] { return Message("a block size of 3, 4, 5, 6, 9 or 11"); },
    [](const Recipe& recipe) { return std::ranges::count(biplane_sizes, recipe.size) > 0; },
    build_biplanes,
    biplanes_offers};

}  // namespace fano::detail::designs
