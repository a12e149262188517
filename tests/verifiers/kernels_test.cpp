#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/verifiers/axioms/axioms.hpp"
#include "fano/verifiers/axioms/detail/coordinates.hpp"
#include "fano/verifiers/verify.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using namespace detail;

// By the table of all pairs.
std::vector<axioms::FaultyPair> tabled_faults(const Design& design, std::uint64_t lambda) {
  const std::uint64_t v = design.point_count();
  std::vector<std::uint32_t> table(v * v, 0);
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    for (const Point a : design[block]) {
      for (const Point b : design[block]) ++table[a * v + b];
    }
  }
  std::vector<axioms::FaultyPair> faults;
  for (Point a = 0; a < v; ++a) {
    for (Point b = a + 1; b < v; ++b) {
      if (table[a * v + b] != lambda) faults.push_back({a, b, table[a * v + b]});
    }
  }
  return faults;
}

void expect_kernels_agree(const Design& design, std::uint64_t lambda) {
  std::vector<axioms::FaultyPair> expected = tabled_faults(design, lambda);
  const std::uint64_t count = expected.size();
  expected.resize(std::min(expected.size(), axioms::PairFaults::max_listed));
  for (const auto kernel :
       {axioms::count_pairs_by_marks, axioms::count_pairs_by_bits, axioms::find_faulty_pairs}) {
    const axioms::PairFaults found = kernel(design, lambda, {.threads = 3});
    ASSERT_EQ(found.count, count);
    ASSERT_TRUE(found.listed == expected);
  }
}

TEST(PairKernels, AgreeWithATableOnRandomBlocks) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    Plain design{2 + random.below(60), Blocks(random.below(150))};
    for (auto& block : design.blocks) {
      block = random.permutation(design.points);
      block.resize(random.below(1 + design.points / (1 + round % 5)));
    }
    expect_kernels_agree(design.design(), 1 + random.below(3));
  }
}

TEST(PairKernels, CountPastWhatTheyList) {
  expect_kernels_agree(cyclic(1100, {{0, 1, 2}}).design(), 1);
}

TEST(PairKernels, AgreeWithATableAroundHubs) {
  Random random(2);
  for (int round = 0; round < 8; ++round) {
    Plain design{1100, Blocks(1 + round % 3 + 300)};
    for (std::size_t i = 0; i < design.blocks.size(); ++i) {
      design.blocks[i] = random.permutation(design.points);
      design.blocks[i].resize(i >= 300 ? design.points - random.below(1 + 10 * round) : i % 6);
    }
    const std::uint64_t lambda = 1 + round % 3 + round / 6;
    std::vector<axioms::FaultyPair> expected = tabled_faults(design.design(), lambda);
    const axioms::PairFaults found =
        axioms::count_pairs_around_hubs(design.design(), lambda, {}).value();
    ASSERT_EQ(found.count, expected.size());
    expected.resize(std::min(expected.size(), axioms::PairFaults::max_listed));
    ASSERT_TRUE(found.listed == expected);
  }
}

// Large enough for several bands, and for the random check to narrow the search.
TEST(PairKernels, FindOneSwapInALargePlane) {
  const ProjectivePlane plane(67);
  Plain design = plain(Shuffled(plane, 1));
  std::swap(design.blocks[10][3], design.blocks[4000][60]);
  const Design damaged = without_repeated_points(design.design());
  // Only pairs within the two blocks, as they were or are, can have changed.
  std::set<Point> touched(design.blocks[10].begin(), design.blocks[10].end());
  touched.insert(design.blocks[4000].begin(), design.blocks[4000].end());
  const std::uint64_t expected =
      tabled_faults(restricted_to(damaged, std::vector(touched.begin(), touched.end())), 1).size();
  ASSERT_GT(expected, 0U);
  const axioms::PairFaults counted = axioms::count_pairs_by_marks(damaged, 1, {});
  EXPECT_EQ(counted.count, expected);
  EXPECT_TRUE(axioms::find_faulty_pairs(damaged, 1, {}).listed == counted.listed);
}

TEST(Coordinates, ProveAnyNumberingOfADesarguesianPlane) {
  for (const std::uint64_t q : {2, 3, 4, 5, 7, 8, 9, 16, 25, 27, 32, 49}) {
    const ProjectivePlane projective(q);
    const AffinePlane affine(q);
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      EXPECT_EQ(axioms::prove_projective_by_coordinates(Design(Shuffled(projective, seed)), {}), q);
      EXPECT_EQ(axioms::prove_affine_by_coordinates(Design(Shuffled(affine, seed)), {}), q);
    }
  }
}

TEST(Coordinates, NeverProveADamagedPlane) {
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 6000; ++round) {
    const std::uint64_t q = 2 + round % 4;
    const bool projective = round % 8 < 4;
    const Design plane = projective ? Design(ProjectivePlane(q)) : Design(AffinePlane(q));
    Plain design = plain(Shuffled(plane, random.next()));
    for (auto slips = 1 + random.below(2); slips > 0; --slips) damage(design, random);
    const auto prove =
        projective ? axioms::prove_projective_by_coordinates : axioms::prove_affine_by_coordinates;
    if (prove(design.design(), {}) == 0) {
      ++refused;
    } else {
      ASSERT_TRUE(projective ? is_projective_plane(design) : is_affine_plane(design));
    }
  }
  EXPECT_GT(refused, 5000);
}

// Its lines all fit y = m x + b over a group, so only the last condition can catch it.
TEST(Coordinates, RefuseArithmeticModuloAComposite) {
  for (const Point n : {4, 6, 9, 15, 25}) {
    const Design ordered = modular_plane(n).design();
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
      EXPECT_EQ(axioms::prove_projective_by_coordinates(Design(Shuffled(ordered, seed)), {}), 0U);
    }
  }
}

TEST(Coordinates, LeaveOtherPlanesToTheGeneralKernel) {
  ASSERT_TRUE(is_projective_plane(nearfield_plane()));
  const Design plane = nearfield_plane().design();
  int counted = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Verdict verdict = verify(Design(Shuffled(plane, seed)));
    EXPECT_EQ(verdict.order, 9U);
    counted += verdict.by_coordinates ? 0 : 1;
  }
  EXPECT_GT(counted, 5);
}

}  // namespace
}  // namespace fano::test
