// From parameters to a design. A t-(v,k,lambda) design has v points and blocks of k, with every t
// points in exactly lambda blocks. Few have a direct construction, but many can be put together
// from smaller designs.
//
// A plan says how a design is made: directly, or from ingredients that have plans of their own. The
// planners find one by trying their rules recursively, and remember each answer. Planning works on
// parameters alone and builds nothing, so it also tells cheaply whether we have a design. Having no
// plan does not mean that the design cannot exist.
#pragma once

#include <map>
#include <memory>

#include "fano/generators/designs/designs.hpp"

namespace fano::detail::recursions {

struct DesignPlan {
  /// The name of the construction, as one word for programs.
  std::string name;
  /// A description for people, as a noun phrase.
  Message words;
  /// Builds the design, which is not verified here. A resolvable one is listed class by class.
  /// Throws Error past a limit, or if it is stopped.
  std::function<Design(const Execution&)> build;
  /// Set if the design comes straight from the table of constructions.
  std::optional<Recipe> recipe{};
};

/// Null where we have none.
using PlanPointer = std::shared_ptr<const DesignPlan>;

/// Plans transversal designs. A TD(k, n) has k groups of n points. Each block has one point of each
/// group, and any two points of different groups are in one block. That is the same as k - 2
/// orthogonal Latin squares of order n. Point x of group g is g n + x, and each block is sorted.
class TransversalPlanner {
 public:
  [[nodiscard]] PlanPointer plan(std::uint64_t k, std::uint64_t n);

 private:
  PlanPointer first_plan(std::uint64_t k, std::uint64_t n);
  PlanPointer by_wilson(std::uint64_t k, std::uint64_t m, std::uint64_t t, std::uint64_t rest);

  std::map<std::pair<std::uint64_t, std::uint64_t>, PlanPointer> plans_;
};

/// Plans t-designs. It keeps every answer, so later questions to one planner are quicker.
class DesignPlanner {
 public:
  /// A plan, or null if we have none. The numbers must be below 2^32. For a `simple` design the
  /// plan only tries to avoid repeated blocks, so the caller must check.
  [[nodiscard]] PlanPointer plan(const DesignParameters& wanted);

  TransversalPlanner transversals;

 private:
  PlanPointer unsummed(const DesignParameters& wanted);
  PlanPointer as_sum(const DesignParameters& wanted);

  std::map<DesignParameters, PlanPointer> plans_, unsummed_;
};

/// Whether the design is within most_held_incidences.
[[nodiscard]] bool can_be_held(const DesignParameters& design);

/// The Latin squares of a transversal design, as the rows of one square after another. A block's
/// first two points name a cell, and each further point is that cell's entry in one square.
[[nodiscard]] Design squares_of(const Design& transversal);

}  // namespace fano::detail::recursions
