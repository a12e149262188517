// A search for a canonical order and the automorphisms of any structure that can colour its
// elements. tree_search.cpp explains it.
#pragma once

#include "fano/core/groups/groups.hpp"

namespace fano::detail::symmetry {

/// What the search needs from a structure. Colours must not depend on how the elements are
/// numbered: an isomorphism must take each node to a node with the same colours and trace.
class TreeColouring {
 public:
  struct Node {
    std::vector<std::uint64_t> colours{};
    /// The class to choose the next element from; empty once all colours differ.
    Elements cell{};
    /// A hash of what is known at this node, whichever elements have which colours.
    std::uint64_t trace = 0;
    /// The elements that were singled out, for a colouring that needs them.
    Elements chosen{};
  };

  TreeColouring() = default;
  TreeColouring(const TreeColouring&) = delete;
  TreeColouring& operator=(const TreeColouring&) = delete;
  virtual ~TreeColouring() = default;

  /// The node that results from giving `chosen` a colour of its own, and refining the others.
  [[nodiscard]] virtual Node child(const Node& parent, Element chosen) = 0;
  [[nodiscard]] virtual bool is_automorphism(const Elements& map) const = 0;
};

/// Hashes two values, in order.
[[nodiscard]] constexpr std::uint64_t combine(std::uint64_t first, std::uint64_t second) {
  return Random::mix(first * 0x9e3779b97f4a7c15 + second + 1);
}

/// The elements, sorted by their colours.
[[nodiscard]] Elements in_order(const std::vector<std::uint64_t>& colours);

/// A number for each of the first `points` elements: its place among them in that order.
[[nodiscard]] Permutation numbered_by(const std::vector<std::uint64_t>& colours,
                                      std::size_t points);

struct SearchedTree {
  TreeColouring::Node canonical_leaf;
  std::vector<Elements> generators;
  /// The order of the group is their product.
  std::vector<std::uint64_t> factors;
};

[[nodiscard]] SearchedTree search_tree(TreeColouring& colouring, const TreeColouring::Node& root);

}  // namespace fano::detail::symmetry
