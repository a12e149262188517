// The axiom of parallels and the axiom of four points. Where every two points are on exactly one
// line, both follow from the sizes of the lines and the degrees of the points, as each function
// explains.
#include <unordered_map>

#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// Finds a point off `line` that has other than one parallel to it, and lists those parallels. There
// must be such a point.
Fault parallel_witness(const Design& design, const Census& census, std::uint64_t line) {
  const std::uint64_t size = design[line].size();
  std::vector<bool> on_line(design.point_count(), false);
  for (const Point point : design[line]) on_line[point] = true;
  Point point = 0;
  while (on_line[point] || census.degree(point) == size + 1) ++point;
  Fault fault{{point}, {line}, census.degree(point) - size, 1};
  for (std::uint64_t other = 0; other < design.block_count(); ++other) {
    if (fault.blocks.size() < Fault::max_listed && std::ranges::count(design[other], point) > 0 &&
        std::ranges::none_of(design[other], [&](Point member) { return on_line[member]; })) {
      fault.blocks.push_back(other);
    }
  }
  return fault;
}

}  // namespace

// A point off the line L is joined to each point of L by a line of its own. Its other lines miss L,
// so it has one parallel to L exactly when it is on |L| + 1 lines.
Violation ExactEvidence::parallel() {
  const Design& design = sets();
  std::unordered_map<std::uint64_t, std::uint64_t> with_degree;
  for (Point point = 0; point < design.point_count(); ++point) ++with_degree[census_.degree(point)];
  Violation violation{.rule = Rule::parallel};
  for (std::uint64_t line = 0; line < design.block_count(); ++line) {
    const std::uint64_t size = design[line].size();
    const auto right_but_on_it = std::ranges::count_if(
        design[line], [&](Point point) { return census_.degree(point) == size + 1; });
    const std::uint64_t wrong =
        (design.point_count() - size) - (with_degree[size + 1] - right_but_on_it);
    violation.count += wrong;
    if (wrong > 0 && violation.examples.size() < Violation::max_examples) {
      violation.examples.push_back(parallel_witness(design, census_, line));
    }
  }
  return violation;
}

// The axiom fails only if there are fewer than four points, or a line holds all but at most one.
// For suppose that a longest line L misses two points. Their line meets L at most once, so two
// other points of L complete the four; or L has only two points, and then any four will do.
Violation ExactEvidence::four_points() {
  const Design& design = sets();
  const std::uint64_t points = design.point_count();
  if (points < 4) return {Rule::four_points, 1, {{{}, {}, points, 4}}};
  for (std::uint64_t line = 0; line < design.block_count(); ++line) {
    const std::uint64_t size = design[line].size();
    if (size + 1 >= points) return {Rule::four_points, 1, {{{}, {line}, size, 4}}};
  }
  return {.rule = Rule::four_points};
}

}  // namespace fano::detail::axioms
