// All designs with given parameters.
//
// With no group, an orderly search meets each class exactly once, and the number of labelled
// designs follows from the orders of their groups. With a group, the designs are the solutions of
// equations, which are searched up to the permutations that normalise the group. Designs can be
// isomorphic in other ways too, so their canonical forms have the last word.
#include "fano/core/messages/messages.hpp"
#include "fano/generators/enumeration/enumeration.hpp"
#include "fano/generators/recursions/recursions.hpp"
#include "fano/jobs/enumerate/detail/class_search.hpp"
#include "fano/jobs/generate/generate.hpp"

namespace fano::detail::enumerating {
namespace {

FoundClass verified_class(Design design, const DesignParameters& wanted,
                          const Execution& execution) {
  const auto member = std::make_shared<const Design>(std::move(design));
  const Verdict verdict = verify(*member,
                                 {.t = wanted.t,
                                  .points = wanted.v,
                                  .k = wanted.k,
                                  .lambda = wanted.lambda,
                                  .diagnose = false},
                                 execution);
  if (!verdict.valid || (wanted.simple && verdict.repeated_blocks > 0))
    fail_own_check("what was found is not such a design");
  return searching::class_of({*member, symmetry::symmetry_of(*member, execution)}, member);
}

void without_group(const DesignParameters& design, const covers::TreeMaker& tree,
                   ClassSearch& search) {
  search.walk(tree, [&](const covers::Leaf& leaf) {
    const FoundClass found =
        verified_class(cut_into_blocks(design.v, leaf.columns, design.k), design, search.alone);
    if (!search.add(found)) fail_own_check("the orderly search met a design twice");
    // A class with a group of order g has v! / g labelled designs.
    search.count(Big::factorial(design.v) / Big(found.automorphisms));
  });
}

void under_group(const DesignParameters& design, const Group& group, bool is_count,
                 ClassSearch& search, const Execution& execution) {
  const enumeration::OrbitEquations system = enumeration::orbit_equations(design, group, execution);
  std::vector<Permutation> on_rows;
  for (const Permutation& map : orbits::normalising(group, execution))
    on_rows.push_back(system.rows.permuted_by(map));
  const Group symmetries(system.equations.wanted().size(), std::move(on_rows), execution);
  search.describe("", system.equations, symmetries);
  const covers::Solver solver = covers::best_solver(system.equations, symmetries, execution);
  search.describe(solver.name, system.equations, symmetries);
  search.walk(enumeration::with_base_blocks(solver.tree, system.choices, design.simple),
              [&](const covers::Leaf& leaf) {
                if (!is_count) {
                  Design found =
                      enumeration::developed_by(group, system.bases, leaf.columns, search.alone);
                  search.add(verified_class(std::move(found), design, search.alone), leaf.columns);
                }
                search.count(length_of(leaf.orbit));
              });
}

}  // namespace
}  // namespace fano::detail::enumerating

fano::Enumeration fano::enumerate_designs(const DesignParameters& design, const Generators& group,
                                          const SearchOptions& options,
                                          const Execution& execution) {
  using namespace detail;
  using namespace detail::enumerating;

  generating::check_parameters(design, group);
  if (design.resolvable) refuse_usage("the search takes no " + option_name("resolvable"));
  Enumeration result{.noun = generating::title_of(design),
                     .shard = options.shard,
                     .solutions = "0",
                     .is_count = options.count_only};
  ClassSearch search(result, options.on_class, execution);
  // Only divisibility and Fisher's inequality are taken as proof that there is no design. A case
  // that is known from the literature is searched again.
  if (!existence::blocks_through(design, 0) || *existence::blocks_through(design, 0) < design.v) {
    result.reason = existence::design_exists(design).reason;
    result.exhaustive = true;
    result.status = Status::no;
    return result;
  }
  if (!recursions::can_be_held(design))
    throw Error(Error::Cause::limit, fmt::format("such a design is past the limit of {} incidences",
                                                 designs::most_held_incidences));
  if (!group.empty()) result.account.point_orbits = generating::point_orbits(group);
  // A sorted permutation is the identity, so this tests for the trivial group.
  if (std::ranges::all_of(group, std::ranges::is_sorted)) {
    const covers::TreeMaker tree = enumeration::orderly_tree(design);
    result.account.solver = "orderly";
    if (!group.empty()) result.account.group_order = "1";
    search.run([&] { without_group(design, tree, search); });
  } else {
    result.qualifier = "that the group keeps";
    search.run([&] {
      const Group keeping(design.v, group, execution);
      result.account.group_order = order_of(keeping).get_str();
      under_group(design, keeping, options.count_only, search, execution);
    });
  }
  // Two numbers side by side, as in "1 2-(7,3,1) design", would read as one. So where the headline
  // has a count, and no adjective comes between, the parameters follow the noun.
  if (search.solutions() > 0 && !design.simple) {
    result.noun = "design";
    const Message type("of type {t}-({v},{k},{lambda})", design.t, design.v, design.k,
                       design.lambda);
    result.qualifier = clauses({type, result.qualifier}, " ");
  }
  return result;
}
