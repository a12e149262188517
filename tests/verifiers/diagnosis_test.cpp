#include <gtest/gtest.h>

#include <algorithm>

#include "fano/generators/planes.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/verifiers/verify.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

Plain some_cards(std::uint64_t order, std::size_t cards, std::uint64_t seed = 1) {
  const ProjectivePlane plane(order);
  Plain deck = plain(Shuffled(plane, seed));
  deck.blocks.resize(cards);
  return deck;
}

std::vector<Plain> originals() {
  return {some_cards(7, 57),
          some_cards(7, 55),
          some_cards(7, 45),
          some_cards(5, 31),
          some_cards(16, 273),
          plain(AffinePlane(5)),
          plain(AffinePlane(8)),
          cyclic(37, {{1, 7, 9, 10, 12, 16, 26, 33, 34}}),
          cyclic(41, {{0, 9, 15, 17, 36}, {0, 3, 4, 16, 34}})};
}

TEST(Diagnosis, OneWrongPointIsOneCause) {
  detail::Random random(1);
  for (const Plain& original : originals()) {
    ASSERT_TRUE(verify(original.design()).valid);
    for (int round = 0; round < 30; ++round) {
      Plain design = original;
      const std::uint64_t block = random.below(design.blocks.size());
      Point& point = design.blocks[block][random.below(design.blocks[block].size())];
      const auto wrong =
          static_cast<Point>(round % 3 == 0 ? design.points++ : random.below(design.points));
      if (std::ranges::count(design.blocks[block], wrong) > 0) continue;
      const Point right = std::exchange(point, wrong);
      const Verdict verdict = verify(design.design());
      ASSERT_EQ(verdict.causes.size(), 1U) << original.points << " points, round " << round;
      EXPECT_EQ(verdict.causes[0].block, block);
      EXPECT_EQ(verdict.causes[0].remove, std::vector{wrong});
      EXPECT_EQ(verdict.causes[0].add, std::vector{right});
      EXPECT_EQ(verdict.unexplained, 0U);
    }
  }
}

TEST(Diagnosis, NamesARepeatedBlock) {
  for (Plain design : originals()) {
    design.blocks.push_back(design.blocks[3]);
    const Verdict verdict = verify(design.design());
    ASSERT_EQ(verdict.causes.size(), 1U) << design.points;
    EXPECT_EQ(verdict.causes[0].type, Cause::Type::repeated_block);
    EXPECT_EQ(verdict.causes[0].other, 3U);
  }
}

TEST(Diagnosis, NamesTheMissingBlocksOfADesign) {
  Plain design = plain(AffinePlane(7));
  const auto lost = design.blocks[20];
  design.blocks.erase(design.blocks.begin() + 20);
  const Verdict verdict = verify(design.design());
  EXPECT_EQ(verdict.kind, Kind::affine_plane);
  ASSERT_EQ(verdict.causes.size(), 1U);
  EXPECT_EQ(verdict.causes[0].add, lost);
}

TEST(Diagnosis, RecognisesModularArithmeticHoweverItIsNumbered) {
  for (const Point n : {4, 6, 8, 9, 10, 12, 15, 25}) {
    const Design ordered = modular_plane(n).design();
    Plain deck = plain(Shuffled(ordered, n));
    for (int round = 0; round < 2; ++round) {
      const Verdict verdict = verify(deck.design(), {.as = Kind::deck});
      ASSERT_EQ(verdict.causes.size(), 1U) << n;
      EXPECT_EQ(verdict.causes[0].type, Cause::Type::modular_arithmetic) << n;
      EXPECT_EQ(verdict.causes[0].other, n);
      deck.blocks.resize(deck.blocks.size() - 2);
    }
  }
}

TEST(Diagnosis, DoesNotBlameArithmeticForSlips) {
  detail::Random random(1);
  for (int round = 0; round < 300; ++round) {
    Plain deck = some_cards(4, 21, round);
    for (int slips = 0; slips < 1 + round % 7; ++slips) damage(deck, random);
    for (const Cause& cause : verify(deck.design(), {.as = Kind::deck}).causes) {
      EXPECT_NE(cause.type, Cause::Type::modular_arithmetic) << round;
    }
  }
}

}  // namespace
}  // namespace fano::test
