#include "fano/generators/completion/completion.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/completion/detail/embedding.hpp"
#include "fano/generators/completion/detail/tally.hpp"
#include "fano/generators/planes.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using namespace detail;
using Masks = std::vector<std::uint32_t>;

Masks masks_of(const Blocks& cards) {
  Masks masks;
  for (const auto& card : cards) {
    masks.push_back(0);
    for (const Point symbol : card) masks.back() |= 1U << symbol;
  }
  std::ranges::sort(masks);
  return masks;
}

// Every way to cover the pairs that no block has by further blocks.
class AllCompletions {
 public:
  AllCompletions(const Design& given, Point points)
      : named_(static_cast<Point>(given.point_count())), points_(points) {
    Masks fitting;
    const std::uint32_t size = static_cast<std::uint32_t>(given[0].size());
    for (std::uint32_t mask = (1U << size) - 1; mask < 1U << points;) {
      fitting.push_back(mask);
      const std::uint32_t carried = mask + (mask & -mask);
      mask = carried | (mask ^ carried) >> (2 + std::countr_zero(mask));
    }
    blocks_ = masks_of(plain(given).blocks);
    given_ = blocks_.size();
    for (const std::uint32_t block : blocks_) fitting = apart_from(fitting, block);
    cover(fitting);
  }

  // The least under all renamings of the new points.
  Masks normal(const Masks& blocks) const {
    std::vector<Point> names(points_);
    std::iota(names.begin(), names.end(), 0);
    Masks best;
    do {
      Masks renamed(blocks.size(), 0);
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (Point point = 0; point < points_; ++point)
          renamed[i] |= (blocks[i] >> point & 1) << names[point];
      }
      std::ranges::sort(renamed);
      if (best.empty() || renamed < best) best = renamed;
    } while (std::next_permutation(names.begin() + named_, names.end()));
    return best;
  }

  std::set<std::uint32_t> named_parts(const Masks& blocks) const {
    std::set<std::uint32_t> parts;
    for (const std::uint32_t block : blocks) parts.insert(block % (1U << named_));
    return parts;
  }

  std::set<std::uint32_t> common() const {
    std::set<std::uint32_t> parts = named_parts(*found.begin());
    for (const Masks& other : found)
      std::erase_if(parts, [has = named_parts(other)](auto part) { return !has.contains(part); });
    return parts;
  }

  std::set<Masks> found;

 private:
  static Masks apart_from(Masks masks, std::uint32_t block) {
    std::erase_if(masks, [&](std::uint32_t mask) { return std::popcount(mask & block) > 1; });
    return masks;
  }

  void cover(const Masks& fitting) {
    for (Point point = 0; point < points_; ++point) {
      std::uint32_t met = 1U << point;
      for (const std::uint32_t block : blocks_) met |= (block >> point & 1) != 0 ? block : 0;
      if (met + 1 == 1U << points_) continue;
      const std::uint32_t pair = 1U << point | 1U << std::countr_one(met);
      for (const std::uint32_t block : fitting) {
        if ((block & pair) != pair) continue;
        blocks_.push_back(block);
        cover(apart_from(fitting, block));
        blocks_.pop_back();
      }
      return;
    }
    found.insert(normal({blocks_.data() + given_, blocks_.data() + blocks_.size()}));
  }

  Point named_;
  Point points_;
  Masks blocks_;
  std::size_t given_ = 0;
};

Design compact(std::uint64_t points, const Blocks& blocks) {
  const Design design(points, blocks);
  return restricted_to(design, used_points(design));
}

Design some_of(const BlockSource& plane, std::size_t count, Random& random) {
  Blocks blocks = plain(plane).blocks;
  random.shuffle(blocks);
  blocks.resize(count);
  return compact(plane.point_count(), blocks);
}

void expect_agreement(const completion::Completion& ours, const AllCompletions& all) {
  ASSERT_EQ(ours.outcome == completion::Completion::Outcome::found, !all.found.empty());
  if (all.found.empty()) return;
  EXPECT_TRUE(all.found.contains(all.normal(masks_of(ours.missing))));
  EXPECT_EQ(ours.unique, all.found.size() == 1);
  Blocks common;
  for (const auto index : ours.common.value()) common.push_back(ours.missing[index]);
  EXPECT_EQ(all.named_parts(masks_of(common)), all.common());
}

// Each search by itself, since either may be the one that answers.
void expect_each_search_to_agree(const Design& deck, const AllCompletions& all) {
  const Execution execution;
  Effort effort(execution, "");
  std::multiset<Masks> covers;
  completion::CoverSearch(deck, effort).run([&](const Cards& missing) {
    covers.insert(all.normal(masks_of(missing)));
    return true;
  });
  EXPECT_TRUE(std::ranges::equal(covers, all.found));
  Random random(1);
  completion::CompletionTally tally(deck, static_cast<Point>(deck.point_count()), 0);
  completion::Embedding(deck, Design(ProjectivePlane(deck[0].size() - 1)), effort)
      .run(completion::placing_order(deck, 2, random, effort), random, [&](const Cards& missing) {
        tally.add(missing);
        return true;
      });
  completion::Completion embedded{completion::Completion::Outcome::exhausted};
  if (tally.first())
    embedded = {
        .missing = *tally.first(), .unique = !tally.has_several(), .common = tally.common()};
  expect_agreement(embedded, all);
}

TEST(Completion, AgreesWithBruteForceWhenCardsAreLost) {
  Random random(5);
  std::set<bool> answers;
  for (int trial = 0; trial < 90; ++trial) {
    const ProjectivePlane plane(2 + trial % 3);
    const auto size = static_cast<Point>(plane.point_count());
    const Design deck = some_of(plane, plane.order() + 1 + random.below(size / 3), random);
    if (deck.point_count() + 3 < size) continue;
    SCOPED_TRACE(trial);
    const AllCompletions all(deck, size);
    expect_agreement(completion::complete_deck(deck, {}), all);
    if (deck.point_count() < size || deck.block_count() > plane.order() + 1)
      expect_each_search_to_agree(deck, all);
    answers.insert(all.found.size() == 1);
  }
  EXPECT_EQ(answers.size(), 2U);
}

TEST(Completion, AgreesWithBruteForceOnDecksMadeAtRandom) {
  Random random(6);
  int dead_ends = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Point order = 3 + trial % 2;
    const auto size = static_cast<Point>(plane_size(order));
    Blocks cards;
    for (int tries = 0; tries < 3000 && cards.size() < order + 3 + trial % 3; ++tries) {
      Card card = random.permutation(size);
      card.resize(order + 1);
      const std::uint32_t mask = masks_of({card})[0];
      if (std::ranges::all_of(masks_of(cards),
                              [&](auto other) { return std::popcount(other & mask) == 1; }))
        cards.push_back(card);
    }
    const Design deck = compact(size, cards);
    if (deck.point_count() + 2 < size) continue;
    SCOPED_TRACE(trial);
    const AllCompletions all(deck, size);
    const completion::Completion ours = completion::complete_deck(deck, {});
    expect_agreement(ours, all);
    dead_ends += all.found.empty() ? 1 : 0;
    if (cards.size() > order + 1) expect_each_search_to_agree(deck, all);
  }
  EXPECT_GT(dead_ends, 3);
}

TEST(Completion, AgreesWithBruteForceOnAffinePlanes) {
  Random random(7);
  for (int trial = 0; trial < 45; ++trial) {
    const AffinePlane plane(2 + trial % 3);
    const Design lines =
        some_of(plane, plane.order() + random.below(plane.point_count() / 2), random);
    if (lines.point_count() + 3 < plane.point_count()) continue;
    SCOPED_TRACE(trial);
    expect_agreement(completion::complete_affine(lines, {}),
                     AllCompletions(lines, static_cast<Point>(plane.point_count())));
  }
}

TEST(Completion, DoesNotAssumeTheDesarguesianPlane) {
  Random random(8);
  const Design plane = nearfield_plane().design();
  for (const std::size_t left : {1, 6, 19, 28, 60}) {
    const Design deck = some_of(plane, left, random);
    Plain whole = plain(deck);
    whole.points = plane.point_count();
    std::ranges::copy(completion::complete_deck(deck, {}).missing,
                      std::back_inserter(whole.blocks));
    EXPECT_TRUE(is_projective_plane(whole)) << left;
  }
}

}  // namespace
}  // namespace fano::test
