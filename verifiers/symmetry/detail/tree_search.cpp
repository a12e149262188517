// McKay's search by individualisation and refinement ("Practical graph isomorphism", 1981).
//
// Each node of the tree is a colouring. Its children single out each element of one class in turn,
// and refine. At a leaf all colours differ, which puts the elements in an order. Nothing in this
// depends on the given numbers, so the leaf whose path has the least sequence of traces is
// canonical.
//
// Two leaves with the same trace give an automorphism, which is checked. Automorphisms prune the
// tree, since children in one orbit have equivalent subtrees. By the orbit-stabiliser theorem, the
// sizes of the orbits of the choices along the first path multiply to the order of the group.
#include "fano/verifiers/symmetry/detail/tree_search.hpp"

#include <unordered_map>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::symmetry {
namespace {

class TreeSearch {
 public:
  using Node = TreeColouring::Node;

  explicit TreeSearch(TreeColouring& colouring) : colouring_(&colouring) {}

  SearchedTree run(const Node& root) {
    explore(root, true);
    return {std::move(best_leaf_), group_.generators(), std::move(factors_)};
  }

 private:
  static constexpr std::size_t go_on = ~std::size_t{0};

  // Makes the node at the end of `path` again, from its ancestor at `depth`.
  Node along(const Elements& path, const Node& ancestor, std::size_t depth) {
    Node node = ancestor;
    for (const Element chosen : std::span(path).subspan(depth))
      node = colouring_->child(node, chosen);
    return node;
  }

  void add_generator(const Node& from, const Node& to) {
    const Elements sources = in_order(from.colours);
    const Elements targets = in_order(to.colours);
    Elements generator(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) generator[sources[i]] = targets[i];
    if (!colouring_->is_automorphism(generator))
      fail_own_check("two different colourings of the plane have the same hash");
    group_.add(std::move(generator));
  }

  // at_leaf(), explore() and branch() return the depth to go back to, or go_on. After an
  // automorphism the search goes back to where the two leaves' paths part, since the rest of this
  // branch is an image of one that has been searched.
  std::size_t at_leaf(const Node& leaf) {
    if (first_traces_.empty()) first_traces_ = traces_;
    if (best_traces_.empty() || traces_ < best_traces_) {
      best_traces_ = traces_;
      best_leaf_ = leaf;
    }
    const auto [earlier, is_new] = leaves_.try_emplace(leaf.trace, path_);
    if (is_new) return go_on;
    // Of the earlier leaf only the path was kept, which takes far less memory than its colours.
    const Elements& path = earlier->second;
    const auto depth =
        static_cast<std::size_t>(std::ranges::mismatch(path, path_).in1 - path.begin());
    add_generator(along(path, *ancestors_[depth], depth), leaf);
    return depth;
  }

  // Whether the current node could lead to a leaf like the first, which the order of the group
  // needs, or to one at least as good as the best. A proper prefix of the best traces compares as
  // less.
  [[nodiscard]] bool may_matter() const {
    const auto is_start_of = [&](const std::vector<std::uint64_t>& traces) {
      return std::ranges::mismatch(traces_, traces).in1 == traces_.end();
    };
    return first_traces_.empty() || is_start_of(first_traces_) || traces_ < best_traces_;
  }

  std::size_t explore(const Node& node, bool is_on_first_path) {
    traces_.push_back(node.trace);
    ancestors_.push_back(&node);
    const std::size_t back_to = node.cell.empty() ? at_leaf(node)
                                : may_matter()    ? branch(node, is_on_first_path)
                                                  : go_on;
    ancestors_.pop_back();
    traces_.pop_back();
    return back_to;
  }

  std::size_t branch(const Node& node, bool is_on_first_path) {
    Orbits orbits(node.colours.size());
    std::size_t merged = 0;
    // An element's orbit under the known automorphisms that fix the path. The orbits are brought up
    // to date whenever there are new generators.
    const auto orbit_of = [&](Element element) {
      if (std::exchange(merged, group_.generators().size()) != group_.generators().size())
        orbits.join_along(group_.fixing(path_));
      return orbits.find(element);
    };
    for (const Element chosen : node.cell) {
      if (orbit_of(chosen) != chosen) continue;
      path_.push_back(chosen);
      const std::size_t back_to =
          explore(colouring_->child(node, chosen), is_on_first_path && chosen == node.cell[0]);
      path_.pop_back();
      if (back_to < path_.size()) return back_to;
    }
    if (is_on_first_path) {
      factors_.push_back(std::ranges::count_if(
          node.cell, [&](Element element) { return orbit_of(element) == node.cell[0]; }));
    }
    return go_on;
  }

  TreeColouring* colouring_;
  Elements path_;
  std::vector<const Node*> ancestors_;
  std::vector<std::uint64_t> traces_, first_traces_, best_traces_;
  Node best_leaf_;
  std::unordered_map<std::uint64_t, Elements> leaves_;
  PathStabilisers group_;
  std::vector<std::uint64_t> factors_;
};

}  // namespace

Elements in_order(const std::vector<std::uint64_t>& colours) {
  Elements order(colours.size());
  std::iota(order.begin(), order.end(), Element{0});
  std::ranges::sort(order, {}, [&](Element element) { return colours[element]; });
  return order;
}

Permutation numbered_by(const std::vector<std::uint64_t>& colours, std::size_t points) {
  const Elements order = in_order({colours.data(), colours.data() + points});
  return inverse_of({order.begin(), order.end()});
}

SearchedTree search_tree(TreeColouring& colouring, const TreeColouring::Node& root) {
  return TreeSearch(colouring).run(root);
}

}  // namespace fano::detail::symmetry
