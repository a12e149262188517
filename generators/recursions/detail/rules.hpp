// The rules that DesignPlanner tries. Each expects admissible parameters.
#pragma once

#include "fano/generators/recursions/recursions.hpp"

namespace fano::detail::recursions {

template <typename Build>
PlanPointer make_plan(std::string name, std::string words, Build build) {
  return std::make_shared<DesignPlan>(
      DesignPlan{std::move(name), std::move(words), std::move(build)});
}

/// "a 2-(7,3,1) design".
[[nodiscard]] std::string a_design(const DesignParameters& design);
[[nodiscard]] FlatBlocks room_for(const DesignParameters& design);
/// Appends its blocks with their points renamed, and sorted.
void append_renamed(FlatBlocks& flat, const Design& design, std::span<const Point> names);

/// The direct constructions on those points with blocks of that size, by their lambda.
[[nodiscard]] std::map<std::uint64_t, PlanPointer> direct_plans(const DesignParameters& wanted,
                                                                TransversalPlanner& transversals);

/// From one other design: its complement, its residual, and the like.
[[nodiscard]] PlanPointer from_relative(const DesignParameters& wanted, DesignPlanner& planner);
/// With the points of a smaller structure given a weight, and its blocks replaced by designs.
[[nodiscard]] PlanPointer by_inflation(const DesignParameters& wanted, DesignPlanner& planner);
/// The same for resolvable designs.
[[nodiscard]] PlanPointer by_resolvable_inflation(const DesignParameters& wanted,
                                                  DesignPlanner& planner);

/// Each part so many times. For a simple design, they are renumbered to share few blocks, or none.
[[nodiscard]] Design sum_of(const DesignParameters& wanted,
                            const std::vector<std::pair<PlanPointer, std::uint64_t>>& parts,
                            const Execution& execution);

/// All sets of k points, in dictionary order.
[[nodiscard]] Design all_sets(Point v, Point k, const Execution& execution);

/// A design in which two points are in `lambda` blocks, or in none if they are in one of the
/// `groups` of `size` points in a row, or are both among the last `fixed` of their groups. It is
/// found by exact cover, with the others shifted along; so it must be small, and exist.
[[nodiscard]] Design small_group_divisible(Point groups, Point size, Point fixed, Point k,
                                           std::uint32_t lambda, const Execution& execution);

}  // namespace fano::detail::recursions
