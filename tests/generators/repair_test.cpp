#include "fano/generators/repair/repair.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>

#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/planes.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using namespace detail;
using Masks = std::vector<std::uint32_t>;

constexpr Point spare_symbols = 3;

std::uint32_t mask_of(std::span<const Point> card) {
  std::uint32_t mask = 0;
  for (const Point symbol : card) mask |= 1U << symbol;
  return mask;
}

// The cards without new symbols, and then for each new symbol the cards that have it.
Masks normal(Masks cards, Point named) {
  Masks holders(spare_symbols, 0);
  for (std::size_t card = 0; card < cards.size(); ++card) {
    for (Point spare = 0; spare < spare_symbols; ++spare)
      holders[spare] |= (cards[card] >> (named + spare) & 1) << card;
    cards[card] %= 1U << named;
  }
  std::ranges::sort(holders);
  cards.insert(cards.end(), holders.begin(), holders.end());
  return cards;
}

// Tries every set of symbols for every card.
class AllRepairs {
 public:
  explicit AllRepairs(const Design& typed) : named_(static_cast<Point>(typed.point_count())) {
    std::vector<Masks> by_size(8);
    for (std::uint32_t mask = 0; mask < 1U << (named_ + spare_symbols); ++mask) {
      if (std::popcount(mask) < 7) by_size[std::popcount(mask)].push_back(mask);
    }
    std::vector<Forms> sizes;
    for (std::size_t size = 2; size < 6; ++size)
      sizes.push_back(forms_of(typed, by_size[size], size));
    for (; found.empty(); ++changes) {
      for (const Forms& forms : sizes) choose(forms, changes);
    }
    --changes;
  }

  std::set<Masks> found;
  std::size_t changes = 0;

 private:
  // For each card, by their cost.
  using Forms = std::vector<std::vector<Masks>>;

  static Forms forms_of(const Design& typed, const Masks& sets, std::size_t size) {
    Forms forms(typed.block_count(), std::vector<Masks>(8));
    for (std::size_t card = 0; card < forms.size(); ++card) {
      const std::uint32_t own = mask_of(typed[card]);
      const std::size_t longer = std::max(size, typed[card].size());
      for (const std::uint32_t set : sets)
        forms[card][longer - std::popcount(set & own)].push_back(set);
    }
    return forms;
  }

  void choose(const Forms& forms, std::size_t left) {
    if (cards_.size() == forms.size()) {
      found.insert(normal(cards_, named_));
      return;
    }
    for (std::size_t cost = 0; cost <= left; ++cost) {
      for (const std::uint32_t set : forms[cards_.size()][cost]) {
        bool fits = true;
        for (const std::uint32_t card : cards_) fits = fits && std::popcount(card & set) == 1;
        if (!fits) continue;
        cards_.push_back(set);
        choose(forms, left - cost);
        cards_.pop_back();
      }
    }
  }

  Point named_;
  Masks cards_;
};

void mistype(Blocks& cards, Point symbols, Random& random) {
  auto& card = cards[random.below(cards.size())];
  const std::uint64_t kind = random.below(4);
  if (kind != 0 && !card.empty())
    card.erase(card.begin() + static_cast<int>(random.below(card.size())));
  if (kind != 1) card.push_back(static_cast<Point>(random.below(symbols)));
}

bool looks_like_a_copy(const Design& deck) {
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    for (std::uint64_t other = 0; other < card; ++other) {
      const std::size_t shared = std::popcount(mask_of(deck[card]) & mask_of(deck[other]));
      if (2 * shared > 1 + std::max(deck[card].size(), deck[other].size())) return true;
    }
  }
  return false;
}

TEST(Repair, AgreesWithBruteForceOnPlantedSlips) {
  Random random(9);
  std::set<std::pair<std::size_t, bool>> answers;
  for (int trial = 0; trial < 80; ++trial) {
    const ProjectivePlane plane(2 + trial % 2);
    Blocks cards = plain(plane).blocks;
    random.shuffle(cards);
    cards.resize(4 + random.below(cards.size() - 3));
    const auto symbols = static_cast<Point>(plane.point_count() + 1);
    for (int slip = 0; slip <= trial % 3; ++slip) mistype(cards, symbols, random);
    const Design loose(symbols, cards);
    const Design typed = restricted_to(loose, used_points(loose));
    if (looks_like_a_copy(typed)) continue;
    SCOPED_TRACE(trial);
    const AllRepairs all(typed);
    const repairs::Repairs ours = repairs::repair_deck(typed, 1, {}, {.may_be_wrong = false});
    EXPECT_TRUE(ours.are_fewest);
    EXPECT_EQ(ours.least, all.changes);
    EXPECT_EQ(ours.unique, all.found.size() == 1);
    std::set<Masks> found;
    for (const repairs::Repair& repair : ours.found) {
      Masks masks;
      for (const auto& card : plain(mended(typed, repair)).blocks) masks.push_back(mask_of(card));
      found.insert(normal(masks, static_cast<Point>(typed.point_count())));
    }
    if (all.found.size() <= 64) {
      EXPECT_EQ(found, all.found);
    }
    // Splits and joins only add rivals.
    const repairs::Repairs with_recuts = repairs::repair_deck(typed, 1, {});
    EXPECT_LE(with_recuts.least, all.changes);
    if (with_recuts.least == all.changes && !with_recuts.spared_line) {
      EXPECT_GE(with_recuts.found.size(), ours.found.size());
    }
    answers.emplace(all.changes, all.found.size() == 1);
  }
  EXPECT_GE(answers.size(), 6U);
}

TEST(Repair, UndoesManySlipsInAWholeDeck) {
  Random random(10);
  const Plain plane = plain(ProjectivePlane(7));
  for (int trial = 0; trial < 5; ++trial) {
    Blocks cards = plane.blocks;
    for (int slip = 0; slip < 12; ++slip) mistype(cards, 60, random);
    const Design typed(60, cards);
    const repairs::Repairs repairs = repairs::repair_deck(typed, 1, {});
    ASSERT_EQ(repairs.unique, true);
    Blocks found = plain(mended(typed, repairs.found[0])).blocks;
    for (auto& card : found) std::ranges::sort(card);
    EXPECT_EQ(found, plane.blocks);
  }
}

}  // namespace
}  // namespace fano::test
