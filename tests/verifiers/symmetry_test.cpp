#include "fano/verifiers/symmetry/symmetry.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "fano/generators/designs/designs.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/verifiers/invariants/invariants.hpp"
#include "fano/verifiers/planes/planes.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"
#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using namespace detail;

Design built(const Recipe& recipe) { return Design(*designs::construct(recipe, {}).blocks); }

Blocks image(Blocks blocks, const Permutation& numbers) {
  for (auto& block : blocks) {
    for (Point& point : block) point = numbers[point];
    std::ranges::sort(block);
  }
  std::ranges::sort(blocks);
  return blocks;
}

Permutation identity(std::size_t size) {
  Permutation same(size);
  std::iota(same.begin(), same.end(), 0);
  return same;
}

Blocks form_of(const Design& design, const symmetry::Symmetry& symmetry) {
  const Blocks blocks = plain(design).blocks;
  const Blocks sorted = image(blocks, identity(design.point_count()));
  for (const Permutation& generator : symmetry.generators)
    EXPECT_EQ(image(blocks, generator), sorted);
  return image(blocks, symmetry.canonical);
}

// Exchanging two points within a subsystem, here the first `points`, gives another Steiner system.
Design switched(const Design& system, Point points) {
  Plain design = plain(system);
  for (auto& block : design.blocks) {
    if (std::ranges::max(block) >= points) continue;
    for (Point& point : block) point = point == 0 ? 5 : point == 5 ? 0 : point;
  }
  return design.design();
}

TEST(Symmetry, OfSteinerSystemsIsTheSameHoweverTheyAreNumbered) {
  const Design triples = built({.kind = "ag", .size = 3, .dimension = 4});
  const Design quadruples = built({.kind = "ag", .size = 4, .dimension = 4});
  // The orders of AGL(4, 3) and AGammaL(4, 4), and of Hol(Z13) x Z3 for Bose's system (Lovegrove).
  EXPECT_EQ(symmetry::group_order(symmetry::symmetry_of(triples, {})),
            std::to_string(81 * 24261120ULL));
  EXPECT_EQ(symmetry::group_order(symmetry::symmetry_of(quadruples, {})),
            std::to_string(512 * 2961100800ULL));
  EXPECT_EQ(symmetry::group_order(symmetry::symmetry_of(built({"sts", 39}), {})),
            std::to_string(13 * 12 * 3));
  std::set<Blocks> forms;
  for (const Design& design : {built({"sts", 37}), dual(built({"sts", 37})), triples,
                               switched(triples, 9), switched(quadruples, 16)}) {
    const Design other(Shuffled(design, 1));
    const symmetry::Symmetry symmetry = symmetry::symmetry_of(design, {});
    EXPECT_TRUE(symmetry.method.starts_with(design == triples ? "traces" : "steiner"));
    EXPECT_EQ(form_of(design, symmetry), form_of(other, symmetry::symmetry_of(other, {})));
    EXPECT_TRUE(forms.insert(form_of(design, symmetry)).second);
  }
}

// Few points, so that twins, repeated and empty blocks and isomorphic pairs all occur.
TEST(Symmetry, AgreesWithTryingEveryPermutation) {
  Random random(11);
  std::map<Blocks, Blocks> ours_by_least;
  std::set<Blocks> forms;
  for (int trial = 0; trial < 150; ++trial) {
    Plain design{5, Blocks(random.below(5))};
    for (auto& block : design.blocks) {
      block = random.permutation(5);
      block.resize(random.below(4));
    }
    Permutation numbers = identity(5);
    const Blocks sorted = image(design.blocks, numbers);
    Blocks least = sorted;
    int automorphisms = 0;
    do {
      const Blocks other = image(design.blocks, numbers);
      automorphisms += other == sorted ? 1 : 0;
      least = std::min(least, other);
    } while (std::ranges::next_permutation(numbers).found);
    const symmetry::Symmetry symmetry = symmetry::symmetry_of(design.design(), {});
    EXPECT_EQ(symmetry::group_order(symmetry), std::to_string(automorphisms));
    const Blocks form = form_of(design.design(), symmetry);
    EXPECT_EQ(ours_by_least.emplace(least, form).first->second, form);
    forms.insert(form);
  }
  EXPECT_EQ(forms.size(), ours_by_least.size());
}

TEST(Symmetry, TheAxesOfElationsOfAHughesPlaneAreTheLinesOfItsSubplane) {
  const auto axes_of = [](const Design& design) {
    const detail::symmetry::PlaneTables plane(design, {});
    int axes = 0;
    for (std::uint32_t line = plane.side(); line < plane.size(); ++line)
      axes += detail::symmetry::is_elation_axis(plane, line) ? 1 : 0;
    return axes;
  };
  EXPECT_EQ(axes_of(built({"projective", 9, "hughes"})), 13);
  EXPECT_EQ(axes_of(built({"projective", 25, "hughes"})), 31);
  EXPECT_EQ(axes_of(built({"projective", 8})), 73);
}

TEST(Symmetry, FindsThePublishedGroupsWhateverTheNumbering) {
  const std::vector<std::pair<Recipe, std::string>> table{
      {{"projective", 8, "singer"}, "49448448"},
      {{"affine", 9}, "933120"},
      {{"projective", 9, "hall"}, "311040"},
      {{"affine", 9, "hall"}, "311040"},
      {{"projective", 9, "hughes"}, "33696"},
      {{"projective", 16, "hall"}, "921600"},
      {{"projective", 27, "figueroa"}, "16848"},
      {{"witt", 24}, "244823040"},
      {{"unital", 3}, "12096"},
      {{"biplane", 11}, "80640"},
      {{"pg", 2, "", 6, 5}, "163849992929280"},
      {{"pg", 2, "", 8, 7}, "699612310033197642547200"}};
  for (const auto& [recipe, order] : table) {
    SCOPED_TRACE(order);
    const Design design = built(recipe);
    const Design shuffled(Shuffled(design, 1));
    const symmetry::Symmetry first = symmetry::symmetry_of(design, {});
    const symmetry::Symmetry second = symmetry::symmetry_of(shuffled, {});
    EXPECT_EQ(symmetry::group_order(first), order);
    EXPECT_EQ(symmetry::group_order(second), order);
    EXPECT_TRUE(symmetry::renumbered(design, first.canonical) ==
                symmetry::renumbered(shuffled, second.canonical));
    if (design.incidence_count() < 5000) form_of(shuffled, second);
  }
}

TEST(Symmetry, OfPlanesAgreesWithTraces) {
  const Design hughes = built({"affine", 9, "hughes"});
  for (const Design& design :
       {built({"projective", 4}), built({"affine", 8}), hughes, dual(nearfield_plane().design())}) {
    const plane_geometry::PlaneView plane = plane_geometry::PlaneView::of(design, {}).value();
    const symmetry::Symmetry traces = symmetry::graph_symmetry(design, {});
    for (const symmetry::Symmetry& ours :
         {symmetry::plane_symmetry(plane, {}), symmetry::symmetry_of(plane, {})}) {
      EXPECT_EQ(symmetry::group_order(ours), symmetry::group_order(traces));
      EXPECT_EQ(ours.point_orbits, traces.point_orbits);
      EXPECT_EQ(ours.block_orbits, traces.block_orbits);
    }
  }
}

TEST(Desargues, FailsWhereTheWitnessSays) {
  const Plain plane = nearfield_plane();
  const auto [centre, first, second, crossings] =
      plane_geometry::desargues_failure(plane.design(), plane.points, {});
  const auto in_line = [&](const std::vector<Point>& points) {
    return blocks_holding(plane, points) == 1;
  };
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_TRUE(in_line({centre, first[i], second[i]}));
    EXPECT_TRUE(in_line({crossings[i], first[(i + 1) % 3], first[(i + 2) % 3]}));
    EXPECT_TRUE(in_line({crossings[i], second[(i + 1) % 3], second[(i + 2) % 3]}));
  }
  EXPECT_FALSE(in_line({crossings.begin(), crossings.end()}));
}

TEST(Rank, HasThePublishedValues) {
  EXPECT_EQ(invariants::rank_modulo(built({"projective", 13}), 13, {}), 92U);
  EXPECT_EQ(invariants::rank_modulo(built({"projective", 16}), 2, {}), 82U);
  EXPECT_EQ(invariants::rank_modulo(built({"projective", 16}), 17, {}), 272U);
  EXPECT_EQ(invariants::rank_modulo(built({"projective", 5}), 16381, {}), 31U);
  EXPECT_EQ(invariants::rank_modulo(nearfield_plane().design(), 3, {}), 41U);
  EXPECT_EQ(invariants::rank_modulo(witt().design(), 2, {}), 12U);
}

}  // namespace
}  // namespace fano::test
