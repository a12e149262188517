// Difference families, against the definition of a design and against classical examples.
#include "fano/generators/families/families.hpp"

#include <gtest/gtest.h>

#include <set>

#include "fano/core/error.hpp"

#include "support/balance.hpp"

namespace fano::test {
namespace {

using namespace detail;

std::multiset<std::set<Point>> as_sets(const Plain& design) {
  std::multiset<std::set<Point>> sets;
  for (const auto& block : design.blocks) sets.emplace(block.begin(), block.end());
  return sets;
}

Design design_from(const std::string& text) {
  return families::developed(families::family_from(text));
}

TEST(Families, ABaseBlockDevelopsIntoItsOrbit) {
  EXPECT_EQ(as_sets(plain(design_from("Z13 x1 +0; 0 1 3 9"))), as_sets(cyclic(13, {{0, 1, 3, 9}})));
  // Multiplying by 3 takes the quadratic residues to the others.
  EXPECT_EQ(as_sets(plain(design_from("Z7 x1 +0 *3; 1 2 4"))),
            as_sets(cyclic(7, {{1, 2, 4}, {3, 5, 6}})));
}

TEST(Families, ClassicalOnesGiveTheirDesigns) {
  // The last orbit is short.
  EXPECT_TRUE(has_parameters(design_from("Z15 x1 +0; 0 1 4; 0 2 8; 0 5 10"), {15, 3}));
  // The images of a subfield are the lines of an affine plane.
  EXPECT_TRUE(has_parameters(design_from("F9 x1 +0 *3; 0 1 2"), {9, 3}));
  // A row and a column of a grid, less the cell where they cross, give a biplane.
  EXPECT_TRUE(has_parameters(design_from("Z4 Z4 x1 +0; 1 2 3 4 8 12"), {16, 6, 2}));
  // A round robin, with one player fixed.
  EXPECT_TRUE(
      has_parameters(design_from("Z5 x1 +1; 0 5, 1 4, 2 3"), {.v = 6, .k = 2, .resolvable = true}));
  EXPECT_FALSE(has_parameters(design_from("Z7 x1 +0; 0 1 2"), {7, 3}));
}

TEST(Families, MultipliersMoveCopiesAndApplyTheFrobeniusMap) {
  // In GF(4), squaring exchanges 2 and 3. The first two of three copies change places.
  EXPECT_EQ(families::family_from("F4 x3 +1 *1 ^ @1 2").group.multiplications(),
            (std::vector<Permutation>{{4, 5, 7, 6, 0, 1, 3, 2, 8, 9, 11, 10, 12}}));
}

TEST(Families, RandomGroupsPermuteThePointsAndSurviveBeingWritten) {
  Random random(1);
  for (Point points = 6; points < 100; ++points) {
    const families::Family family{families::random_affine_group(points, 4, random),
                                  {{{0, 1}, {2, 3}}, {{1, 5}}}};
    const std::string text = families::text_of(family);
    for (Permutation generator : family.group.generators()) {
      std::ranges::sort(generator);
      EXPECT_EQ(generator, identity_on(points)) << text;
    }
    const families::Family read = families::family_from(text);
    EXPECT_EQ(read.group.generators(), family.group.generators()) << text;
    EXPECT_EQ(read.bases, family.bases) << text;
  }
}

TEST(Families, TheSearchFindsTheDesignThatWasAskedForOnAnyThreads) {
  for (const DesignParameters& wanted : {DesignParameters{13, 3},
                                         {25, 4},
                                         {11, 5, 2},
                                         {10, 4, 1, 3},
                                         {.v = 9, .k = 3, .lambda = 3, .simple = true},
                                         {.v = 15, .k = 3, .resolvable = true}}) {
    const families::Family family = families::find_family(wanted, 1, {.threads = 1});
    const std::string text = families::text_of(family);
    EXPECT_TRUE(has_parameters(families::developed(family), wanted)) << text;
    EXPECT_EQ(families::text_of(families::find_family(wanted, 1, {.threads = 3})), text);
  }
}

TEST(Families, TheSearchEndsAtAStopOrALimit) {
  const auto cause_of = [](const DesignParameters& wanted,
                           const Execution& execution) -> std::optional<Error::Cause> {
    try {
      static_cast<void>(families::find_family(wanted, 0, execution));
      return std::nullopt;
    } catch (const Error& error) {
      return error.cause();
    }
  };
  // There is no plane of order 6, so only the stop can end this.
  EXPECT_EQ(cause_of({43, 7}, {.should_stop = [] { return true; }}), Error::Cause::stopped);
  EXPECT_EQ(cause_of({2005, 3}, {}), Error::Cause::limit);
}

}  // namespace
}  // namespace fano::test
