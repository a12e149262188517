// Resolutions: partitions of the blocks into parallel classes, each of which holds every point
// once.
//
// Classes that the caller gives are checked by counting. Finding a resolution is a hard search in
// general, so is_resolvable() answers only in the easy cases. A block's class can hold only blocks
// that miss it. If there are just enough of those the class is forced, and if there are too few
// there is no resolution. If there are more, it gives no answer.
#include <numeric>

#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// Whether the blocks hold every point once. Their sizes must add up to the number of points, so it
// is enough that no point comes twice.
bool is_partition(const Design& design, std::span<const std::uint64_t> blocks) {
  std::vector<bool> covered(design.point_count(), false);
  for (const std::uint64_t block : blocks) {
    for (const Point point : design[block]) {
      if (covered[point]) return false;
      covered[point] = true;
    }
  }
  return true;
}

void add_class_faults(const Design& design, const std::vector<std::uint64_t>& blocks,
                      Violation& violation) {
  std::vector<std::uint64_t> covers(design.point_count(), 0);
  for (const std::uint64_t block : blocks) {
    for (const Point point : design[block]) ++covers[point];
  }
  for (Point point = 0; point < covers.size(); ++point) {
    if (covers[point] == 1 || ++violation.count > Violation::max_examples) continue;
    Fault fault{{point}, {blocks.front()}, covers[point], 1};
    for (const std::uint64_t block : blocks) {
      if (fault.blocks.size() < Fault::max_listed && std::ranges::count(design[block], point) > 0) {
        fault.blocks.push_back(block);
      }
    }
    violation.examples.push_back(std::move(fault));
  }
}

}  // namespace

std::vector<Violation> resolution_faults(const Design& design,
                                         const std::vector<std::vector<std::uint64_t>>& classes) {
  Violation uneven{.rule = Rule::parallel_class};
  std::vector<std::uint64_t> uses(design.block_count(), 0);
  for (const auto& blocks : classes) {
    if (blocks.empty() || std::ranges::max(blocks) >= uses.size()) {
      refuse_usage(Message("expected a parallel class to list blocks below {limit}", uses.size()));
    }
    for (const std::uint64_t block : blocks) ++uses[block];
    add_class_faults(design, blocks, uneven);
  }
  Violation misplaced{.rule = Rule::one_class};
  for (std::uint64_t block = 0; block < uses.size(); ++block) {
    if (uses[block] != 1 && ++misplaced.count <= Violation::max_examples) {
      misplaced.examples.push_back({{}, {block}, uses[block], 1});
    }
  }
  return {uneven, misplaced};
}

std::optional<bool> is_resolvable(const Design& design) {
  const std::uint64_t in_class = design.point_count() / design[0].size();
  if (design.point_count() % design[0].size() != 0 || design.block_count() % in_class != 0) {
    return false;
  }
  std::vector<std::uint64_t> left(design.block_count());
  std::iota(left.begin(), left.end(), 0);
  bool in_order = true;
  for (std::uint64_t first = 0; first < left.size() && in_order; first += in_class) {
    in_order = is_partition(design, std::span(left).subspan(first, in_class));
  }
  if (in_order) return true;

  // Each class costs a pass over the design, and this answer is only a remark.
  constexpr std::uint64_t most_steps = 1 << 28;
  std::vector<bool> on_first(design.point_count());
  for (std::uint64_t steps = 0; !left.empty(); steps += design.incidence_count()) {
    if (steps > most_steps) return std::nullopt;
    const std::uint64_t first = left.back();
    left.pop_back();
    on_first.assign(on_first.size(), false);
    for (const Point point : design[first]) on_first[point] = true;
    // Move the remaining blocks that miss `first` to the end of the list.
    const auto disjoint = std::ranges::partition(left, [&](std::uint64_t block) {
      return std::ranges::any_of(design[block], [&](Point point) { return on_first[point]; });
    });
    if (disjoint.size() + 1 > in_class) return std::nullopt;
    if (disjoint.size() + 1 < in_class || !is_partition(design, disjoint)) return false;
    left.erase(disjoint.begin(), disjoint.end());
  }
  return true;
}

}  // namespace fano::detail::axioms
