#include <gtest/gtest.h>

#include <algorithm>

#include "fano/core/error.hpp"
#include "fano/core/incidence_matrix.hpp"
#include "fano/core/operations.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

TEST(Design, RefusesAPointThatIsNotThere) {
  EXPECT_THROW(Design(3, {{0, 3}}), Error);
  EXPECT_THROW(static_cast<void>(Design(3, {{0, 2}}).block(1)), Error);
}

TEST(Design, ComesFromFlatArraysAndShowsThem) {
  const std::vector<std::uint64_t> offsets{0, 2, 2, 5};
  const std::vector<Point> points{3, 0, 1, 1, 2};
  const Design design(4, offsets, points);
  EXPECT_EQ(design, Design(4, {{3, 0}, {}, {1, 1, 2}}));
  EXPECT_TRUE(std::ranges::equal(design.offsets(), offsets));
  EXPECT_TRUE(std::ranges::equal(design.incidences(), points));
  EXPECT_THROW(Design(3, offsets, points), Error);
  EXPECT_THROW(Design(std::uint64_t{1} << 32, offsets, points), Error);
  for (const std::vector<std::uint64_t>& wrong :
       std::vector<std::vector<std::uint64_t>>{{}, {1, 5}, {0, 4}, {0, 6}, {0, 9, 5}})
    EXPECT_THROW(Design(4, wrong, points), Error) << testing::PrintToString(wrong);
}

TEST(Design, DualKeepsEmptyBlocksAndUnusedPoints) {
  EXPECT_EQ(dual(Design(4, {{2, 0}, {}, {0, 1}})), Design(3, {{0, 2}, {2}, {0}, {}}));
}

TEST(IncidenceMatrix, OfABiplaneHasTheGramMatrixOfOne) {
  const auto matrix = incidence_matrix(cyclic(11, {{1, 3, 4, 5, 9}}).design());
  const IncidenceMatrix<> gram = matrix * matrix.transpose();
  for (int row = 0; row < 11; ++row) {
    for (int column = 0; column < 11; ++column)
      EXPECT_EQ(gram.coeff(row, column), row == column ? 5 : 2);
  }
}

TEST(IncidenceMatrix, HasARowForEachPointAndCountsRepeats) {
  const auto matrix = incidence_matrix<double>(Design(4, {{2, 0, 2}, {}}));
  ASSERT_EQ(matrix.rows(), 4);
  ASSERT_EQ(matrix.cols(), 2);
  EXPECT_EQ(matrix.coeff(2, 0), 2);
  EXPECT_EQ(matrix.sum(), 3);
}

TEST(Operations, GiveThePublishedParameters) {
  const Design biplane = cyclic(11, {{1, 3, 4, 5, 9}}).design();
  EXPECT_EQ(design_lambda(plain(complement(biplane)), 2), 3U);  // 2-(11,6,3)
  const Plain rest = plain(residual(biplane, 4));               // 2-(6,3,2)
  EXPECT_EQ(rest.points, 6U);
  EXPECT_EQ(design_lambda(rest, 2), 2U);
  EXPECT_TRUE(is_projective_plane(plain(derived(derived(derived(witt().design(), 5), 22), 0))));
  EXPECT_THROW(static_cast<void>(derived(biplane, 11)), Error);
}

TEST(PointSorter, AgreesWithTheStandardSort) {
  detail::Random random(1);
  detail::PointSorter sorter;
  for (int round = 0; round < 300; ++round) {
    const std::uint64_t points = 1 + random.below(std::uint64_t{1} << (1 + random.below(32)));
    std::vector<Point> block(random.below(600));
    for (Point& point : block) point = static_cast<Point>(random.below(points));
    std::vector<Point> expected = block;
    std::ranges::sort(expected);
    sorter.sort(block, points);
    ASSERT_EQ(block, expected);
  }
}

TEST(Pipeline, FinishesInOrderAndPassesOnAnException) {
  for (const unsigned workers : {1U, 2U, 7U}) {
    detail::Pipeline pipeline{.workers = workers};
    std::vector<int> slots(pipeline.slots());
    std::vector<int> finished;
    int next = 0;
    pipeline.fetch = [&](unsigned slot) { return (slots[slot] = next++) < 2000; };
    pipeline.work = [&](unsigned slot, unsigned) { slots[slot] *= 2; };
    pipeline.finish = [&](unsigned slot) { finished.push_back(slots[slot]); };
    pipeline.run({});
    ASSERT_EQ(finished.size(), 2000U);
    for (int i = 0; i < 2000; ++i) ASSERT_EQ(finished[i], 2 * i);

    next = 0;
    pipeline.work = [&](unsigned slot, unsigned) {
      if (slots[slot] == 77) throw Error(Error::Cause::input, "piece 77");
    };
    EXPECT_THROW(pipeline.run({}), Error);
  }
}

}  // namespace
}  // namespace fano::test
