#include "fano/verifiers/verify.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "fano/core/error.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/verifiers/existence.hpp"
#include "fano/verifiers/random_check.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

constexpr std::array methods{Method::exact, Method::general, Method::random};

Verdict streamed(const Plain& design, const VerifyOptions& options) {
  RandomCheck check(options);
  for (const auto& block : design.blocks) {
    const auto size = static_cast<std::uint32_t>(block.size());
    check.accept({block, {&size, 1}, {}});
  }
  return check.verdict();
}

// What the fault's own points and blocks come to, counted from the definition of its rule.
std::uint64_t recounted(const Plain& design, Rule rule, const Fault& fault) {
  const auto block = [&]() -> const std::vector<Point>& {
    return design.blocks.at(fault.blocks.at(0));
  };
  switch (rule) {
    case Rule::distinct_points:
      return std::ranges::count(block(), fault.points.at(0));
    case Rule::equal_blocks:
      return block().size();
    case Rule::joining:
      return blocks_holding(design, fault.points);
    case Rule::meeting:
      return shared_points(design, fault.blocks.at(0), fault.blocks.at(1));
    case Rule::parallel:
      return parallels(design, fault.points.at(0), fault.blocks.at(0));
    case Rule::four_points:
      return fault.blocks.empty() ? design.points : std::set(block().begin(), block().end()).size();
    case Rule::proper_blocks: {
      std::map<std::size_t, std::size_t, std::greater<>> sizes{{0, 0}};
      for (const auto& points : design.blocks) ++sizes[points.size()];
      return std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })
          ->first;
    }
    default:
      ADD_FAILURE() << "nothing asked for the rule " << static_cast<int>(rule);
      return 0;
  }
}

bool breaks(const Plain& design, Rule rule, const Fault& fault) {
  if (rule == Rule::four_points)
    return fault.blocks.empty() ? fault.found < 4 : fault.found + 1 >= design.points;
  if (rule == Rule::proper_blocks)
    return fault.found < fault.expected || fault.found >= design.points;
  return fault.found != fault.expected;
}

void expect_true_witness(const Plain& design, const Violation& violation) {
  const Fault& first = violation.examples.at(0);
  if (violation.rule == Rule::joining) {
    EXPECT_EQ(violation.count, faulty_sets(design, first.points.size(), first.expected));
  } else if (violation.rule == Rule::meeting) {
    EXPECT_EQ(violation.count, faulty_block_pairs(design, first.expected));
  }
  for (const Fault& fault : violation.examples) {
    EXPECT_EQ(fault.found, recounted(design, violation.rule, fault))
        << static_cast<int>(violation.rule);
    EXPECT_TRUE(breaks(design, violation.rule, fault)) << static_cast<int>(violation.rule);
  }
}

void expect_agreement(const Plain& design) {
  const std::array holds{is_projective_plane(design), is_affine_plane(design),
                         design_lambda(design, 2).has_value(), is_deck(design)};
  const auto strongest = static_cast<std::size_t>(std::ranges::find(holds, true) - holds.begin());
  // A stream cannot show points after the last that it names.
  const bool can_stream =
      design.points > 0 && blocks_holding(design, {static_cast<Point>(design.points - 1)}) > 0;
  for (std::size_t as = 0; as <= holds.size(); ++as) {
    const bool valid = as < holds.size() ? holds[as] : strongest < holds.size();
    VerifyOptions options;
    if (as < holds.size()) options.as = static_cast<Kind>(as);
    if (can_stream) {
      ASSERT_EQ(streamed(design, options).valid, valid) << "streamed as " << as;
    }
    for (const Method method : methods) {
      options.method = method;
      const Verdict verdict = verify(design.design(), options);
      ASSERT_EQ(verdict.valid, valid) << "as " << as << ", method " << static_cast<int>(method);
      ASSERT_EQ(verdict.violations.empty(), valid);
      ASSERT_EQ(verdict.exact, !valid || method != Method::random);
      ASSERT_TRUE(!valid || verdict.kind == static_cast<Kind>(strongest));
      if (method != Method::exact) continue;
      for (const Violation& violation : verdict.violations) expect_true_witness(design, violation);
    }
  }
}

TEST(Verify, EveryMethodAgreesWithBruteForceOnDamagedDesigns) {
  const std::vector<Plain> originals{plain(ProjectivePlane(2)),
                                     plain(ProjectivePlane(3)),
                                     plain(ProjectivePlane(4)),
                                     plain(AffinePlane(2)),
                                     plain(AffinePlane(3)),
                                     plain(AffinePlane(4)),
                                     cyclic(11, {{1, 3, 4, 5, 9}}),
                                     cyclic(13, {{0, 1, 4}, {0, 2, 7}}),
                                     plain(dual(Design(AffinePlane(3)))),
                                     complete(5, 3),
                                     {5, {{1, 2, 3, 4}, {0, 1}, {0, 2}, {0, 3}, {0, 4}}}};
  detail::Random random(1);
  for (const Plain& original : originals) {
    for (std::uint64_t round = 0; round < 45; ++round) {
      const Design ordered = original.design();
      Plain design = plain(Shuffled(ordered, random.next()));
      for (auto& block : design.blocks) random.shuffle(block);
      for (std::uint64_t slips = round == 0 ? 0 : 1 + round % 3 / 2; slips > 0; --slips)
        damage(design, random);
      ASSERT_NO_FATAL_FAILURE(expect_agreement(design)) << testing::PrintToString(design.blocks);
    }
  }
}

TEST(Verify, AgreesWithBruteForceOnEveryStructureOfUpToFourBlocksOnFourPoints) {
  std::vector<std::vector<Point>> sets(16);
  for (Point set = 0; set < 16; ++set) {
    for (Point point = 0; point < 4; ++point) {
      if ((set >> point & 1) != 0) sets[set].push_back(point);
    }
  }
  // The digits of `code` in base 17 are the sets, and 16 is none; they never rise.
  for (unsigned code = 0; code < 17 * 17 * 17 * 17; ++code) {
    const std::array digits{code % 17, code / 17 % 17, code / 289 % 17, code / 4913};
    if (!std::ranges::is_sorted(digits)) continue;
    Plain design{0, {}};
    for (const unsigned digit : digits) {
      if (digit == 16) continue;
      design.blocks.push_back(sets[digit]);
      if (digit > 0) design.points = std::max<std::uint64_t>(design.points, sets[digit].back() + 1);
    }
    ASSERT_NO_FATAL_FAILURE(expect_agreement(design)) << testing::PrintToString(design.blocks);
  }
}

TEST(Verify, FindsTheLargestStrength) {
  struct Known {
    Plain design;
    std::uint64_t t, lambda;
  };
  Plain doubled = complete(6, 3);
  std::ranges::copy(complete(6, 3).blocks, std::back_inserter(doubled.blocks));
  for (const auto& [design, t, lambda] :
       {Known{witt(), 5, 1}, Known{complete(9, 4), 4, 1}, Known{doubled, 3, 2},
        Known{cyclic(11, {{1, 3, 4, 5, 9}}), 2, 2}}) {
    for (const Method method : methods) {
      const Verdict verdict = verify(design.design(), {.method = method});
      EXPECT_EQ(verdict.t, t);
      EXPECT_EQ(verdict.lambda, lambda);
    }
  }
}

TEST(Verify, HoldsADesignToExpectedParameters) {
  const Design design = witt().design();
  for (const Method method : methods) {
    EXPECT_TRUE(
        verify(design, {.t = 3, .points = 24, .k = 8, .lambda = 21, .method = method}).valid);
    EXPECT_FALSE(verify(design, {.t = 3, .lambda = 20, .method = method}).valid);
    EXPECT_FALSE(verify(design, {.points = 25, .method = method}).valid);
    EXPECT_FALSE(verify(design, {.k = 7, .method = method}).valid);
    EXPECT_EQ(verify(cyclic(6, {{0, 1}}).design(), {.t = 1, .method = method}).lambda, 2U);
  }
  // Each block holds 28 of the 134596 sets of six points.
  EXPECT_EQ(verify(design, {.t = 6}).violations.at(0).count, 134596U - 759 * 28);
  EXPECT_THROW(static_cast<void>(verify(design, {.as = Kind::deck, .t = 3})), Error);
}

TEST(Verify, CountsTheFaultySetsOfHigherStrengths) {
  detail::Random random(2);
  for (int round = 0; round < 40; ++round) {
    Plain design = complete(8, 4);
    damage(design, random);
    const std::uint64_t t = 3 + round % 2;
    const Verdict verdict = verify(design.design(), {.t = t});
    ASSERT_EQ(verdict.valid, design_lambda(design, t).has_value());
    ASSERT_EQ(verify(design.design(), {.t = t, .method = Method::random}).valid, verdict.valid);
    for (const Violation& violation : verdict.violations) expect_true_witness(design, violation);
  }
}

TEST(Verify, ChecksDecksThatShareTwoSymbols) {
  Plain deck = cyclic(11, {{1, 3, 4, 5, 9}});
  EXPECT_TRUE(verify(deck.design(), {.shared = 2}).valid);
  deck.blocks.pop_back();
  for (const Method method : methods) {
    EXPECT_TRUE(verify(deck.design(), {.shared = 2, .method = method}).valid);
    EXPECT_FALSE(verify(deck.design(), {.method = method}).valid);
    EXPECT_FALSE(verify(Design(ProjectivePlane(3)), {.shared = 2, .method = method}).valid);
  }
}

TEST(Verify, NamesTheParallelAxiomForAProjectivePlane) {
  const Verdict verdict = verify(Design(ProjectivePlane(3)), {.as = Kind::affine_plane});
  ASSERT_EQ(verdict.violations.size(), 1U);
  EXPECT_EQ(verdict.violations[0].rule, Rule::parallel);
  EXPECT_EQ(verdict.violations[0].count, 13U * 9);
}

TEST(Verify, ChecksGivenAndForcedParallelClasses) {
  const AffinePlane plane(4);
  auto classes = parallel_classes(plane);
  EXPECT_EQ(verify(Design(plane), {.classes = classes}).resolvable, true);
  std::swap(classes[0][0], classes[1][0]);
  EXPECT_EQ(verify(Design(plane), {.classes = classes}).violations.at(0).rule,
            Rule::parallel_class);
  classes = parallel_classes(plane);
  classes.pop_back();
  EXPECT_EQ(verify(Design(plane), {.classes = classes}).violations.at(0).count, 4U);
  EXPECT_EQ(verify(complete(6, 3).design()).resolvable, true);  // each block with its complement
  const Design intersecting(6, {{0, 1, 2},
                                {0, 1, 3},
                                {0, 2, 4},
                                {0, 3, 5},
                                {0, 4, 5},
                                {1, 2, 5},
                                {1, 3, 4},
                                {1, 4, 5},
                                {2, 3, 4},
                                {2, 3, 5}});
  EXPECT_EQ(verify(intersecting).resolvable, false);
  EXPECT_EQ(verify(complete(6, 2).design()).resolvable, std::nullopt);
}

TEST(Verify, ChecksLatinSquares) {
  const auto squares = [](Point n, const std::vector<Point>& slopes) {
    LatinSquares result{n};
    for (const Point slope : slopes) {
      for (Point cell = 0; cell < n * n; ++cell)
        result.cells.push_back(10 * slope + (slope * (cell / n) + cell % n) % n);
    }
    return result;
  };
  EXPECT_EQ(verify(squares(5, {1, 2, 3, 4})).order, 5U);
  EXPECT_EQ(verify(squares(4, {1, 3})).violations.at(0).rule, Rule::orthogonal);
  EXPECT_EQ(verify(squares(4, {2})).violations.at(0).rule, Rule::latin_columns);
  LatinSquares mistyped = squares(5, {1});
  mistyped.cells[7] = 99;
  EXPECT_EQ(verify(mistyped).violations.at(0).examples.at(0).blocks, std::vector<std::uint64_t>{7});
  mistyped.cells.pop_back();
  EXPECT_THROW(static_cast<void>(verify(mistyped)), Error);
}

TEST(Verify, StopsWhenAsked) {
  EXPECT_THROW(static_cast<void>(
                   verify(Design(ProjectivePlane(7)), {}, {.should_stop = [] { return true; }})),
               Error);
}

// The orders that Bruck-Ryser excludes, with 10, and those that are open.
TEST(Existence, MatchesThePublishedLists) {
  std::vector<std::uint32_t> excluded;
  std::vector<std::uint32_t> open;
  for (std::uint32_t order = 2; order <= 46; ++order) {
    const auto exists = plane_exists(order).exists;
    if (exists != true) (exists.has_value() ? excluded : open).push_back(order);
  }
  EXPECT_EQ(excluded, (std::vector<std::uint32_t>{6, 10, 14, 21, 22, 30, 33, 38, 42, 46}));
  EXPECT_EQ(open,
            (std::vector<std::uint32_t>{12, 15, 18, 20, 24, 26, 28, 34, 35, 36, 39, 40, 44, 45}));
}

}  // namespace
}  // namespace fano::test
