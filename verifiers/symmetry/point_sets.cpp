// The symmetry of a plane together with a set of its points.
//
// It is the search of plane_symmetry.cpp, begun with the set in a colour of its own. The plane's
// tables and its first colours are found once, and serve for any number of sets. The form is the
// renumbered plane with the set as one more block.
#include "fano/verifiers/symmetry/detail/methods.hpp"
#include "fano/verifiers/symmetry/detail/plane_colouring.hpp"

namespace fano::detail::symmetry {

PointSetForms point_set_forms(const Design& plane, const Execution& execution) {
  const auto tables = std::make_shared<const PlaneTables>(plane, execution);
  Effort preparing(execution, "");
  const TreeColouring::Node root = PlaneColouring(*tables, preparing).root(false);
  const auto form_of = [&plane, tables, root](std::span<const Point> set, const Execution& alone) {
    Effort effort(alone, "");
    PlaneColouring colouring(*tables, effort);
    const SearchedTree found = search_tree(colouring, colouring.with_marked(root, set));
    const Permutation numbers = numbered_by(found.canonical_leaf.colours, plane.point_count());
    FlatBlocks blocks{.point_count = plane.point_count()};
    for (std::uint64_t line = 0; line < plane.block_count(); ++line) blocks.add_block(plane[line]);
    blocks.add_block(set);
    return form_with({"pointset1", numbers, found.factors}, Design(std::move(blocks)));
  };
  return {tables, form_of};
}

}  // namespace fano::detail::symmetry
