#include "fano/generators/planes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "fano/core/error.hpp"
#include "fano/generators/shuffled.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

TEST(Planes, SatisfyTheAxiomsByBruteForce) {
  for (const std::uint64_t q : {2, 3, 4, 5, 7, 8, 9}) {
    EXPECT_TRUE(is_projective_plane(plain(ProjectivePlane(q)))) << q;
    EXPECT_TRUE(is_affine_plane(plain(AffinePlane(q)))) << q;
  }
  EXPECT_EQ(plain(ProjectivePlane(11)).blocks, modular_plane(11).blocks);
}

TEST(Planes, AnyRunOfLinesFollowsItsEquations) {
  detail::Random random(1);
  for (const Point q : {27, 64, 125, 243, 251, 2187, 32768, 59049, 63001, 65521}) {
    const ProjectivePlane plane(q);
    const Field& field = plane.field();
    const Point count = q < 300 ? 2 * q : 5;
    const auto first = static_cast<Point>(random.below(q - 3) * q + q - 2);
    std::vector<Point> lines(std::size_t{count} * (q + 1));
    plane.copy_blocks(first, first + count, lines);
    std::vector<Point> expected;
    for (Point line = first; line < first + count; ++line) {
      for (Point x = 0; x < q; ++x)
        expected.push_back(x * q + field.add(field.multiply(line / q, x), line % q));
      expected.push_back(q * q + line / q);
    }
    EXPECT_TRUE(lines == expected) << q;
    EXPECT_EQ(plane.block(plane.block_count() - 1).back(), plane.point_count() - 1);
  }
}

TEST(Planes, EachParallelClassCoversEveryPointOnce) {
  const AffinePlane plane(9);
  std::vector<Point> all(81);
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> uses(plane.block_count(), 0);
  for (const auto& lines : parallel_classes(plane)) {
    std::vector<Point> covered;
    for (const std::uint64_t line : lines) {
      std::ranges::copy(plane.block(line), std::back_inserter(covered));
      ++uses[line];
    }
    std::ranges::sort(covered);
    EXPECT_EQ(covered, all);
  }
  EXPECT_EQ(std::ranges::count(uses, 1), 90);
}

TEST(Planes, RefuseOtherOrders) {
  EXPECT_THROW(ProjectivePlane(6), Error);
  EXPECT_THROW(AffinePlane(65536), Error);
  EXPECT_THROW(Design{ProjectivePlane(65521)}, Error);
}

TEST(Shuffled, IsAnotherPlaneForEachSeed) {
  const ProjectivePlane plane(7);
  const Design once(Shuffled(plane, 1));
  EXPECT_TRUE(is_projective_plane(plain(once)));
  EXPECT_EQ(once, Design(Shuffled(plane, 1)));
  EXPECT_NE(once, Design(Shuffled(plane, 2)));
  EXPECT_NE(once, Design(plane));
}

TEST(Shuffled, KeepsBlocksOfDifferentSizes) {
  const Design uneven(5, {{0}, {}, {0, 1, 2, 3}});
  std::vector<std::size_t> sizes;
  for (const auto& block : plain(Shuffled(uneven, 3)).blocks) sizes.push_back(block.size());
  std::ranges::sort(sizes);
  EXPECT_EQ(sizes, (std::vector<std::size_t>{0, 1, 4}));
}

}  // namespace
}  // namespace fano::test
