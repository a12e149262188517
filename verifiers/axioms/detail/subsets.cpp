// Checks that every t points lie in lambda blocks, by recursion on t.
//
// Take the blocks through a point p, and keep only their points after p. A t-set whose least point
// is p lies in as many blocks as its other t - 1 points do in that smaller design. So each t-set is
// checked exactly once, with no table of them all. The recursion ends at pairs, which have their
// own kernels.

#include <atomic>
#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

constexpr std::uint64_t too_many = std::numeric_limits<std::uint64_t>::max();

// Adds a part's faults to the total. The count stops at `too_many`, and the least examples are
// kept.
void add_to(Violation& all, Violation part) {
  all.count = part.count > too_many - all.count ? too_many : all.count + part.count;
  all.counted = all.count != too_many;
  std::ranges::move(part.examples, std::back_inserter(all.examples));
  std::ranges::sort(all.examples, {}, &Fault::points);
  all.examples.resize(std::min(all.examples.size(), Violation::max_examples));
}

// The given blocks, cut down to their points after `point`, which are numbered from 0. A block that
// is left with fewer than `least_size` is dropped.
Design derived_after(const Design& design, std::span<const Point> blocks, Point point,
                     std::uint64_t least_size) {
  FlatBlocks flat{.point_count = design.point_count() - point - 1};
  for (const Point block : blocks) {
    for (const Point other : design[block]) {
      if (other > point) flat.points.push_back(other - point - 1);
    }
    if (flat.points.size() - flat.offsets.back() >= least_size) flat.end_block();
    // This discards the points of a block that was not ended.
    flat.points.resize(flat.offsets.back());
  }
  return Design(std::move(flat));
}

Violation faulty_points(const Design& design, std::uint64_t lambda) {
  Violation violation{.rule = Rule::joining};
  std::vector<std::uint64_t> degrees(design.point_count(), 0);
  for (const Point point : design.incidences()) ++degrees[point];
  for (Point point = 0; point < degrees.size(); ++point) {
    if (degrees[point] != lambda && ++violation.count <= Violation::max_examples) {
      violation.examples.push_back({{point}, {}, degrees[point], lambda});
    }
  }
  return violation;
}

}  // namespace

Violation faulty_subsets(const Design& design, std::uint64_t t, std::uint64_t lambda, Extent extent,
                         const Execution& execution) {
  Violation all{.rule = Rule::joining};
  if (t > design.point_count()) return all;
  if (t == 1) return faulty_points(design, lambda);
  if (design.block_count() == 0) {
    // With no blocks, every t-set is faulty.
    add_to(all,
           {Rule::joining, binomial(design.point_count(), t), {{identity_on(t), {}, 0, lambda}}});
    return all;
  }
  if (t == 2) return count_pairs(design, lambda, execution).as_violation(lambda);

  const Design blocks_on = dual(design);
  const Execution inner{1, execution.deadline, execution.should_stop};
  const Loop loop(execution, design.point_count() - t + 1, blocks_holding(blocks_on, 1 << 10),
                  "counting sets of points");
  std::vector<Violation> found(loop.workers());
  std::atomic<bool> enough = false;
  loop.run([&](std::uint64_t first, std::uint64_t last, unsigned worker) {
    for (auto point = static_cast<Point>(first); point < last && !enough; ++point) {
      Violation part = faulty_subsets(derived_after(design, blocks_on[point], point, t - 1), t - 1,
                                      lambda, extent, inner);
      if (part.count == 0) continue;
      // Turn the examples back into this design's numbers.
      for (Fault& fault : part.examples) {
        for (Point& other : fault.points) other += point + 1;
        fault.points.insert(fault.points.begin(), point);
      }
      add_to(found[worker], std::move(part));
      if (extent == Extent::first_fault) enough = true;
    }
  });
  for (Violation& part : found) add_to(all, std::move(part));
  return all;
}

}  // namespace fano::detail::axioms
