#include "fano/print/layout/layout.hpp"

#include <gtest/gtest.h>

#include <set>

#include "fano/generators/planes.hpp"
#include "fano/print/symbols/symbols.hpp"

namespace fano::test {
namespace {

using namespace detail;

symbols::Shape ellipse(float flatness) {
  symbols::Mask mask;
  for (int i = 0; i < symbols::Mask::side * symbols::Mask::side; ++i) {
    const symbols::Vector offset =
        symbols::Vector(i % symbols::Mask::side, i / symbols::Mask::side) -
        symbols::Vector::Constant(symbols::Mask::side / 2.0F);
    mask.ink[i] = static_cast<char>(std::hypot(offset.x(), flatness * offset.y()) <
                                    110.7F);  // any ink in the pixel
  }
  return symbols::Shape(mask);
}

// Of discs, geometry knows the gaps.
TEST(Packing, KeepsDiscsApartAndFillsTheCard) {
  const symbols::Shape disc = ellipse(1);
  const layout::CardSpace card;
  Random random(1);
  for (const int count : {3, 8, 18}) {
    std::vector<layout::Piece> pieces(count);
    for (int i = 0; i < count; ++i)
      pieces[i] = {&disc, static_cast<float>(i) / static_cast<float>(count - 1)};
    const std::vector<layout::Pose> poses = pack(pieces, card, random);
    const auto radius = [&](int i) { return 110 * disc.pixel() * poses[i].scale; };
    float covered = 0;
    for (int i = 0; i < count; ++i) {
      covered += radius(i) * radius(i) / (42.5F * 42.5F);
      EXPECT_LE(poses[i].centre.norm() + radius(i), 42.5F - 3);
      for (int j = 0; j < i; ++j)
        EXPECT_GE((poses[i].centre - poses[j].centre).norm(), radius(i) + radius(j) + 2);
    }
    EXPECT_GT(covered, 0.45F) << count;
    EXPECT_GT(radius(count - 1), 1.5F * radius(0));
  }
}

TEST(Packing, CrowdingSeesTouchingNestedAndOverhangingPieces) {
  const symbols::Shape disc = ellipse(1);
  const std::vector<layout::Piece> pieces(2, {&disc, 0});
  const float mm = 1 / (110 * disc.pixel());
  const auto crowded_at = [&](float x, float radius) {
    return crowded(pieces,
                   std::vector<layout::Pose>{{{0, 0}, 0, 15 * mm}, {{x, 0}, 0, radius * mm}},
                   layout::CardSpace())
        .size();
  };
  EXPECT_EQ(crowded_at(23, 5), 0U);
  EXPECT_EQ(crowded_at(21.9F, 5), 2U);
  EXPECT_EQ(crowded_at(1, 3), 2U);
  EXPECT_EQ(crowded_at(34.6F, 5), 1U);
}

TEST(Packing, PlacesNeedles) {
  const symbols::Shape needle = ellipse(60);
  const std::vector<layout::Piece> pieces(8, {&needle, 0.5F});
  Random random(1);
  const std::vector<layout::Pose> poses = pack(pieces, layout::CardSpace(), random);
  EXPECT_TRUE(crowded(pieces, poses, layout::CardSpace()).empty());
  for (const layout::Pose& pose : poses) EXPECT_GT(needle.radius() * pose.scale, 8);
}

TEST(Packing, ANeedleDoesNotKeepTheOthersSmall) {
  const symbols::Shape needle = ellipse(60);
  const symbols::Shape disc = ellipse(1);
  Random random(1);
  const std::vector<layout::Pose> poses =
      pack(std::vector<layout::Piece>{{&needle, 1}, {&disc, 0}, {&disc, 0.5F}}, layout::CardSpace(),
           random);
  EXPECT_GT(disc.radius() * poses[1].scale, 10);
}

TEST(SizeRanks, DifferOnEachCardAndForEachSymbol) {
  const Design deck(ProjectivePlane(7));
  Random random(1);
  const std::vector<float> ranks = layout::size_ranks(deck, random);
  std::set<std::pair<std::uint64_t, float>> on_cards;
  std::set<std::pair<Point, float>> of_symbols;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    on_cards.emplace(i / 8, ranks[i]);
    of_symbols.emplace(deck.incidences()[i], ranks[i]);
  }
  EXPECT_EQ(on_cards.size(), 57U * 8);
  EXPECT_EQ(of_symbols.size(), 57U * 8);
}

}  // namespace
}  // namespace fano::test
