// Repairs that split and join lines.
#include <gtest/gtest.h>

#include <algorithm>

#include "fano/generators/planes.hpp"
#include "fano/generators/repair/repair.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using namespace detail;

Blocks sorted_cards(Blocks cards) {
  for (auto& card : cards) std::ranges::sort(card);
  return cards;
}

// Types the cards from `at` on again, as lines of these sizes.
void retype(Blocks& lines, std::size_t at, std::size_t cards,
            const std::vector<std::size_t>& sizes) {
  Card symbols;
  const auto first = lines.begin() + static_cast<int>(at);
  for (const auto& card : std::span(first, cards))
    symbols.insert(symbols.end(), card.begin(), card.end());
  Blocks typed;
  auto next = symbols.begin();
  for (const std::size_t size : sizes) {
    typed.emplace_back(next, next + static_cast<int>(size));
    next += static_cast<int>(size);
  }
  lines.insert(lines.erase(first, first + static_cast<int>(cards)), typed.begin(), typed.end());
}

// Makes one slip of line breaks in the three cards from `at` on.
void misbreak(Blocks& lines, std::size_t at, Random& random) {
  const std::size_t k = lines[at].size();
  const std::size_t part = 1 + random.below(k - 1);
  switch (random.below(7)) {
    case 0:
      return retype(lines, at, 2, {2 * k});
    case 1:
      return retype(lines, at, 3, {3 * k});
    case 2:
      return retype(lines, at, 1, {part, k - part});
    case 3:
      return retype(lines, at, 1, {1, k - 2, 1});
    case 4:
      return retype(lines, at, 2, {k + part, k - part});
    case 5:
      return retype(lines, at, 2, {k - part, k + part});
    default:
      return retype(lines, at, 3, {k + part, 2 * k - part});
  }
}

TEST(Recuts, ABrokenDeckComesBackOrIsNotCalledTheOnlyRepair) {
  Random random(11);
  constexpr int trials = 280;
  int unique = 0;
  for (int trial = 0; trial < trials; ++trial) {
    SCOPED_TRACE(trial);
    const ProjectivePlane plane(std::array{2, 3, 4, 5, 7, 8, 9}.at(trial % 7));
    const auto symbols = static_cast<Point>(plane.point_count());
    Blocks cards = plain(plane).blocks;
    random.shuffle(cards);
    for (auto& card : cards) random.shuffle(card);
    cards.resize(cards.size() - random.below(cards.size() / 3));
    Blocks lines = cards;
    const std::size_t typos = random.below(2);
    if (typos > 0) lines[random.below(lines.size())][random.below(3)] = symbols;
    const std::size_t breaks = 1 + random.below(std::min<std::size_t>(3, cards.size() / 3));
    const std::size_t stretch = cards.size() / breaks;
    for (std::size_t slip = breaks; slip-- > 0;)
      misbreak(lines, slip * stretch + random.below(stretch - 2), random);

    const Design typed(symbols + 1, lines);
    const repairs::Repairs repairs = repairs::repair_deck(typed, 1, {});
    ASSERT_TRUE(repairs.are_fewest);
    EXPECT_LE(repairs.least, breaks + typos);
    // A misspelt symbol that matches no other card breaks no rule.
    if (repairs.unique != true || (typos > 0 && repairs.least == breaks)) continue;
    ++unique;
    EXPECT_EQ(sorted_cards(plain(mended(typed, repairs.found[0])).blocks), sorted_cards(cards));
  }
  EXPECT_GT(unique, trials * 9 / 10);
}

TEST(Recuts, EachMovedBreakCounts) {
  const Blocks cards = plain(ProjectivePlane(7)).blocks;
  Blocks lines = cards;
  retype(lines, 20, 4, {11, 8, 8, 5});
  const Design typed(57, lines);
  const repairs::Repairs repairs = repairs::repair_deck(typed, 1, {});
  ASSERT_EQ(repairs.unique, true);
  EXPECT_EQ(repairs.least, 3U);
  EXPECT_EQ(plain(mended(typed, repairs.found[0])).blocks, cards);
}

TEST(Recuts, APartlyTypedCardIsFilledAndNotJoinedAway) {
  const Blocks cards = plain(ProjectivePlane(7)).blocks;
  for (std::size_t kept = 2; kept < 8; ++kept) {
    Blocks lines = cards;
    lines[20].resize(kept);
    const Design typed(57, lines);
    const repairs::Repairs repairs = repairs::repair_deck(typed, 1, {});
    ASSERT_EQ(repairs.unique, true);
    EXPECT_EQ(sorted_cards(plain(mended(typed, repairs.found[0])).blocks), cards);
  }
}

}  // namespace
}  // namespace fano::test
