// Answers the judge's questions by counting, and finds a witness for each fault that it lists.
//
// Two blocks share s points exactly if, in the dual, two points lie together in s blocks. So the
// same kernels answer both the question for designs and the question for decks.
#include <iterator>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// The points that all of `blocks` hold, in order, up to as many as a Fault lists.
std::vector<Point> common_points(const Design& design, std::span<const Point> blocks) {
  Card common = sorted_card(design[blocks.front()]);
  for (const Point block : blocks.subspan(1)) {
    const Card points = sorted_card(design[block]);
    std::erase_if(common, [&](Point point) { return !std::ranges::binary_search(points, point); });
  }
  common.resize(std::min(common.size(), Fault::max_listed));
  return common;
}

// Whether all sets of k points are blocks, equally often.
bool is_complete(const Design& design) {
  const std::uint64_t sets = binomial(design.point_count(), design[0].size());
  if (design.block_count() % sets != 0) return false;
  const auto repeats = repeated_blocks(design);
  std::map<std::uint64_t, std::uint64_t> copies;
  for (const auto& [block, first] : repeats) ++copies[first];
  return design.block_count() - repeats.size() == sets &&
         std::ranges::all_of(copies, [&](const auto& entry) {
           return entry.second + 1 == design.block_count() / sets;
         });
}

}  // namespace

ExactEvidence::ExactEvidence(const Design& design, Method method, const Execution& execution)
    : design_(&design), execution_(&execution), method_(method), census_(design) {
  if (census_.repeated_points().count > 0) cleaned_ = without_repeated_points(design);
}

const Design& ExactEvidence::dual_sets() {
  if (!dual_) dual_ = dual(sets());
  return *dual_;
}

const PairFaults& ExactEvidence::pairs_of(const Design& design, std::uint64_t lambda,
                                          Counts& counts) {
  if (!counts.contains(lambda)) {
    const auto count = method_ == Method::general ? count_pairs : find_faulty_pairs;
    counts.emplace(lambda, count(design, lambda, *execution_));
  }
  return counts.at(lambda);
}

const PairFaults& ExactEvidence::point_pairs(std::uint64_t lambda) {
  return pairs_of(sets(), lambda, point_pairs_);
}

const PairFaults& ExactEvidence::block_pairs(std::uint64_t shared) {
  return pairs_of(dual_sets(), shared, block_pairs_);
}

Violation ExactEvidence::joining(std::uint64_t t, std::uint64_t lambda) {
  Violation violation = t == 2 ? point_pairs(lambda).as_violation(lambda)
                               : faulty_subsets(sets(), t, lambda, Extent::all_faults, *execution_);
  for (Fault& fault : violation.examples) {
    const std::vector<Point> blocks = common_points(dual_sets(), fault.points);
    fault.blocks.assign(blocks.begin(), blocks.end());
  }
  return violation;
}

Violation ExactEvidence::meeting(std::uint64_t shared) {
  Violation violation = block_pairs(shared).as_violation(shared);
  violation.rule = Rule::meeting;
  // The pairs are of the dual's points, which are blocks here.
  for (Fault& fault : violation.examples) {
    fault.blocks.assign(fault.points.begin(), fault.points.end());
    fault.points = common_points(sets(), fault.points);
  }
  return violation;
}

void ExactEvidence::find_strength(Verdict& verdict) {
  // The complete design has strength k. Counting would take 2^k steps a block to find that out.
  if (is_complete(sets())) {
    verdict.t = census_.usual_size();
    verdict.lambda = census_.lambda_for(census_.usual_size());
    return;
  }
  // A t-design is also a design of every lower strength, so the first failure ends the search.
  for (std::uint64_t t = 3; const auto lambda = census_.lambda_for(t); ++t) {
    if (faulty_subsets(sets(), t, *lambda, Extent::first_fault, *execution_).count > 0) return;
    verdict.t = t;
    verdict.lambda = lambda;
  }
}

}  // namespace fano::detail::axioms
