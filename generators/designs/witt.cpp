// Witt's Steiner systems, whose groups are the Mathieu groups.
//
// S(5,6,12) and S(5,8,24) are each the orbit of one block under PSL(2,p), acting on the projective
// line for p = 11 and 23. The smaller systems are derived from them: the blocks through one point
// of an S(t,k,v), without that point, are an S(t - 1, k - 1, v - 1).
#include "fano/core/field.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/core/operations.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

// The point p is infinity. The maps x -> x + 1 and x -> -1/x generate the group.
Design under_psl(const Card& start, Point p) {
  const Field field(p);
  std::vector<Permutation> maps{(*named_group("rotational", p + 1))[0], {p}};
  for (Point x = 1; x < p; ++x) maps[1].push_back(field.negate(field.inverse(x)));
  maps[1].push_back(0);
  Cards blocks = orbit_of(start, maps);
  std::ranges::sort(blocks);
  return {p + 1, blocks};
}

Built build_witt(const Recipe& recipe, const Execution& /*execution*/) {
  Design design = recipe.size <= 12 ? under_psl({1, 3, 4, 5, 9, 11}, 11)
                                    : under_psl({0, 1, 3, 12, 15, 21, 22, 23}, 23);
  while (design.point_count() > recipe.size)
    design = derived(design, static_cast<Point>(design.point_count() - 1));
  return {std::make_unique<Design>(std::move(design))};
}

bool fits_witt(const Recipe& recipe) {
  return (recipe.size >= 9 && recipe.size <= 12) || (recipe.size >= 21 && recipe.size <= 24);
}

std::vector<Offer> witt_offers(std::uint64_t points) {
  if (!fits_witt({"witt", points})) return {};
  const std::uint64_t k = points - (points <= 12 ? 6 : 16);
  std::uint64_t lambda = 1;
  // The systems on 9 and 21 points are planes, with lambda = 1. Each further point raises the
  // strength by one, and multiplies the blocks through a pair by (v - 2) / (its block size - 2).
  for (std::uint64_t v = points <= 12 ? 10 : 22; v <= points; ++v)
    lambda = lambda * (v - 2) / (k - (points - v) - 2);
  return {{{"witt", points}, k, lambda}};
}

}  // namespace

extern constinit const Construction witt_design{
    "witt",    "mathieu",  [] { return Message("9, 10, 11, 12, 21, 22, 23 or 24 points"); },
    fits_witt, build_witt, witt_offers};

}  // namespace fano::detail::designs
