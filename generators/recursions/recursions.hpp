// From parameters to a design. A plan says how one is made: directly, or from smaller designs that
// have plans of their own. Planning builds nothing, so it also answers whether we have a design.
#pragma once

#include <map>
#include <memory>

#include "fano/generators/designs/designs.hpp"

namespace fano::detail::recursions {

struct DesignPlan {
  /// One word, for programs.
  std::string name;
  /// A noun phrase, for people.
  std::string words;
  /// A resolvable design is listed class by class. It is yet to be verified.
  std::function<Design(const Execution&)> build;
  /// If the table of constructions has it as it is.
  std::optional<Recipe> recipe{};
};

/// Null where we have none.
using PlanPointer = std::shared_ptr<const DesignPlan>;

/// Transversal designs TD(k, n), which are k - 2 orthogonal Latin squares of order n. Point x of
/// group g is g n + x, and each block is sorted.
class TransversalPlanner {
 public:
  [[nodiscard]] PlanPointer plan(std::uint64_t k, std::uint64_t n);

 private:
  PlanPointer first_plan(std::uint64_t k, std::uint64_t n);
  PlanPointer by_wilson(std::uint64_t k, std::uint64_t m, std::uint64_t t, std::uint64_t rest);

  std::map<std::pair<std::uint64_t, std::uint64_t>, PlanPointer> plans_;
};

class DesignPlanner {
 public:
  /// The numbers are below 2^32. For `simple`, the plan only tries to avoid repeats.
  [[nodiscard]] PlanPointer plan(const DesignParameters& wanted);

  TransversalPlanner transversals;

 private:
  PlanPointer unsummed(const DesignParameters& wanted);
  PlanPointer as_sum(const DesignParameters& wanted);

  std::map<DesignParameters, PlanPointer> plans_, unsummed_;
};

/// Whether the design is within most_held_incidences.
[[nodiscard]] bool can_be_held(const DesignParameters& design);

/// The cells of the squares, as the rows of one after another.
[[nodiscard]] Design squares_of(const Design& transversal);

}  // namespace fano::detail::recursions
