// What the planners build, against the definitions; and what they plan, against published theorems.
#include "fano/generators/recursions/recursions.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/balance.hpp"

namespace fano::test {
namespace {

using namespace detail;
using recursions::PlanPointer;

// Each block has a point of each group, and two points of different groups are in one block.
bool is_transversal_design(const Design& design, Point k, Point n) {
  if (design.point_count() != std::uint64_t{k} * n || design.block_count() != std::uint64_t{n} * n)
    return false;
  std::vector<char> is_joined(design.point_count() * design.point_count(), 0);
  for (std::uint64_t index = 0; index < design.block_count(); ++index) {
    const std::span<const Point> block = design[index];
    if (block.size() != k) return false;
    for (Point i = 0; i < k; ++i) {
      if (block[i] / n != i) return false;
      for (Point j = 0; j < i; ++j) {
        if (is_joined[block[j] * design.point_count() + block[i]]++ != 0) return false;
      }
    }
  }
  return true;
}

TEST(Transversals, TwoOrthogonalSquaresExistForEveryOrderBut2And6) {
  // Bose, Shrikhande and Parker (1960).
  recursions::TransversalPlanner planner;
  std::set<std::string> methods;
  for (Point n = 1; n <= 42; ++n) {
    const PlanPointer plan = planner.plan(4, n);
    ASSERT_EQ(plan != nullptr, n != 2 && n != 6) << n;
    if (!plan) continue;
    methods.insert(plan->name);
    EXPECT_TRUE(is_transversal_design(plan->build({.threads = 1}), 4, n)) << n;
  }
  EXPECT_EQ(methods, (std::set<std::string>{"cyclic", "field", "macneish", "parker", "wilson"}));
}

TEST(Transversals, WiderOnesAreBuiltAndImpossibleOnesAreNotPlanned) {
  recursions::TransversalPlanner planner;
  for (const auto& [k, n] :
       {std::pair(3U, 6U), {10U, 9U}, {5U, 20U}, {6U, 35U}, {7U, 57U}, {7U, 70U}}) {
    const PlanPointer plan = planner.plan(k, n);
    ASSERT_TRUE(plan) << k << ' ' << n;
    EXPECT_TRUE(is_transversal_design(plan->build({.threads = 1}), k, n)) << k << ' ' << n;
  }
  // There are at most n - 1 squares, and there is no plane of order 10 or 14.
  for (const auto& [k, n] : {std::pair(11U, 9U), {11U, 10U}, {15U, 14U}, {3U, 0U}})
    EXPECT_FALSE(planner.plan(k, n)) << k << ' ' << n;
}

TEST(Transversals, TheSquaresOfOrder10AreLatinAndOrthogonal) {
  constexpr Point n = 10;
  const Design rows =
      recursions::squares_of(recursions::TransversalPlanner().plan(4, n)->build({}));
  ASSERT_EQ(rows.block_count(), 2 * n);
  // A cell is its row, its column and its two symbols. Any two of those must tell the cell.
  Blocks cells;
  for (Point row = 0; row < n; ++row) {
    for (Point column = 0; column < n; ++column)
      cells.push_back({row, n + column, 2 * n + rows[row][column], 3 * n + rows[n + row][column]});
  }
  EXPECT_TRUE(is_transversal_design(Design(std::uint64_t{4} * n, cells), 4, n));
}

bool has_whole_counts(const DesignParameters& design) {
  return design.lambda * (design.v - 1) % (design.k - 1) == 0 &&
         design.lambda * design.v * (design.v - 1) % (design.k * (design.k - 1)) == 0;
}

TEST(DesignPlans, BlocksOf3To5ExistExactlyWhereHananiProvedIt) {
  recursions::DesignPlanner planner;
  for (std::uint64_t k = 3; k <= 5; ++k) {
    for (std::uint64_t v = k; v <= 30; ++v) {
      for (std::uint64_t lambda = 1; lambda <= 6; ++lambda) {
        const DesignParameters wanted{v, k, lambda};
        const PlanPointer plan = planner.plan(wanted);
        const bool is_exception = v == 15 && k == 5 && lambda == 2;
        ASSERT_EQ(plan != nullptr, has_whole_counts(wanted) && !is_exception)
            << v << ' ' << k << ' ' << lambda;
        if (!plan) continue;
        EXPECT_TRUE(has_parameters(plan->build({.threads = 1}), wanted)) << to_text(plan->words);
      }
    }
  }
}

TEST(DesignPlans, LargerResolvableAndHigherDesignsAreWhatWasAskedFor) {
  std::vector<DesignParameters> designs{{85, 4},   {88, 4},       {100, 4},     {105, 5},
                                        {9, 6, 5}, {12, 6, 2, 3}, {12, 6, 1, 5}};
  for (std::uint64_t v = 9; v <= 81; v += 6)
    designs.push_back({.v = v, .k = 3, .resolvable = true});
  for (const std::uint64_t v : {16, 28, 40, 52})
    designs.push_back({.v = v, .k = 4, .resolvable = true});
  for (const std::uint64_t v : {4, 6, 14}) designs.push_back({.v = v, .k = 2, .resolvable = true});
  for (const std::uint64_t v : {8, 10, 14, 16, 20, 28}) designs.push_back({.v = v, .k = 4, .t = 3});
  recursions::DesignPlanner planner;
  for (const DesignParameters& wanted : designs) {
    const PlanPointer plan = planner.plan(wanted);
    ASSERT_TRUE(plan) << wanted.v << ' ' << wanted.k;
    EXPECT_TRUE(has_parameters(plan->build({.threads = 1}), wanted)) << to_text(plan->words);
  }
}

TEST(DesignPlans, NoneIsMadeForADesignThatIsKnownNotToExist) {
  recursions::DesignPlanner planner;
  // Their counts are whole. The planes of orders 6 and 10 are among them.
  for (const DesignParameters& wanted : {DesignParameters{43, 7},
                                         {36, 6},
                                         {111, 11},
                                         {22, 7, 2},
                                         {21, 6, 2},
                                         {22, 8, 4},
                                         {16, 6},
                                         {46, 6}})
    EXPECT_FALSE(planner.plan(wanted)) << wanted.v << ' ' << wanted.k;
}

}  // namespace
}  // namespace fano::test
