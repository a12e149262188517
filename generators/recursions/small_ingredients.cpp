// Finds the few small group divisible designs that the recursions need and no formula here gives,
// by the method of Kramer and Mesner.
//
// To keep the search small, we assume a symmetry that shifts the points of each group round, all
// but the last `fixed`. There is a row for each orbit of pairs, and a column for each orbit of
// blocks that have their points in k different groups.
#include "fano/generators/enumeration/enumeration.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {

Design small_group_divisible(Point groups, Point size, Point fixed, Point k, std::uint32_t lambda,
                             const Execution& execution) {
  // With no fixed point, nothing is shifted.
  const Point moved = fixed == 0 ? 0 : size - fixed;
  Permutation shift = identity_on(std::size_t{groups} * size);
  for (Point& point : shift)
    point = point % size < moved ? point - point % size + (point % size + 1) % moved : point;
  const Group group(shift.size(), {shift}, execution);
  const enumeration::SetOrbits pairs(group, 2, execution);
  // The pairs come in the order in which their orbits are numbered, so each new orbit is the next
  // row.
  std::vector<std::uint32_t> wanted;
  for (Point second = 0; second < shift.size(); ++second) {
    for (Point first = 0; first < second; ++first) {
      std::vector<std::uint32_t> row;
      pairs.append({&first, 1}, second, row);
      const bool is_joined =
          first / size != second / size && std::min(first % size, second % size) < size - fixed;
      if (row[0] == wanted.size()) wanted.push_back(is_joined ? lambda : 0);
    }
  }
  covers::Equations equations(std::move(wanted), false);
  Cards bases;
  for (const Card& chosen : cards_of(all_sets(groups, k, execution))) {
    // The digits of `places` in base `size` choose a point in each of the chosen groups.
    for (std::uint64_t places = 0; places < power(size, k); ++places) {
      Card block;
      std::vector<std::uint32_t> rows;
      for (std::uint64_t rest = places; block.size() < k; rest /= size) {
        const auto point =
            static_cast<Point>(std::uint64_t{chosen[block.size()]} * size + rest % size);
        pairs.append(block, point, rows);
        block.push_back(point);
      }
      // One block stands for all its shifts: the one whose first moved point is at the start of its
      // group.
      const auto first =
          std::ranges::find_if(block, [&](Point point) { return point % size < moved; });
      if ((first == block.end() || *first % size == 0) && equations.add_ones(rows))
        bases.push_back(block);
    }
  }
  return enumeration::developed_by(group, Design(shift.size(), bases),
                                   covers::any_solution(equations, 0, execution).value(),
                                   execution);
}

}  // namespace fano::detail::recursions
