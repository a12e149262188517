// Steiner triple systems, by Bose's construction for v = 3 m with m odd, and by Skolem's for v = 3
// m + 1 with m even.
//
// The points are three layers of m, in a cycle. Two points x and y of one layer make a triple with
// their "mean" in the next layer. The mean is a commutative Latin square: for a fixed x it takes
// each value once. So these triples cover each pair within a layer, and each pair between layers
// except x with the mean of x and x.
//
// For odd m the mean is (x + y) / 2 modulo m, and each point is its own mean. The pairs that are
// left make the m triples that have one point in all three layers. For even m only the first half
// of the points are their own means. Each other x has the mean x - m/2, and those pairs make
// triples with one extra point.
#include <array>

#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

Built build_triple_systems(const Recipe& recipe, const Execution& /*execution*/) {
  const auto v = static_cast<double>(recipe.size);
  FlatBlocks flat = room_for(v, v * (v - 1) / 6, 3);
  const auto add = [&](std::array<Point, 3> triple) {
    std::ranges::sort(triple);
    flat.add_block(triple);
  };
  const auto m = static_cast<Point>(recipe.size / 3);
  for (Point x = 0; x < m; ++x) {
    const bool is_own_mean = m % 2 == 1 || x < m / 2;
    if (is_own_mean) add({x, m + x, 2 * m + x});
    for (Point layer = 0; layer < 3; ++layer) {
      const Point here = layer * m;
      const Point next = (layer + 1) % 3 * m;
      if (!is_own_mean) add({here + x, next + x - m / 2, 3 * m});
      for (Point y = 0; y < x; ++y) {
        const Point sum = (x + y) % m;
        add({here + x, here + y, next + (sum % 2 == 0 ? sum : sum + m) / 2});
      }
    }
  }
  return in_memory(std::move(flat));
}

template <std::uint64_t remainder>
bool fits_triple_systems(const Recipe& recipe) {
  return recipe.size % 6 == remainder && recipe.size > 1;
}

template <std::uint64_t remainder>
std::vector<Offer> triple_systems_offers(std::uint64_t points) {
  if (!fits_triple_systems<remainder>({"sts", points})) return {};
  return {{{"sts", points}, 3, 1}};
}

}  // namespace

extern constinit const Construction bose_triples{
    "sts",
    "bose",
    [] { return Message("a number of points that is 3 modulo 6"); },
    fits_triple_systems<3>,
    build_triple_systems,
    triple_systems_offers<3>};
extern constinit const Construction skolem_triples{
    "sts",
    "skolem",
    [] { return Message("a number of points that is 1 modulo 6, from 7"); },
    fits_triple_systems<1>,
    build_triple_systems,
    triple_systems_offers<1>};

}  // namespace fano::detail::designs
