#pragma once

#include "fano/core/groups/groups.hpp"

namespace fano::detail::symmetry {

/// Colours elements in ways that do not depend on their numbers.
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

  /// With one element singled out.
  [[nodiscard]] virtual Node child(const Node& parent, Element chosen) = 0;
  [[nodiscard]] virtual bool is_automorphism(const Elements& map) const = 0;
};

[[nodiscard]] constexpr std::uint64_t combine(std::uint64_t first, std::uint64_t second) {
  return Random::mix(first * 0x9e3779b97f4a7c15 + second + 1);
}

/// The elements, by their colours.
[[nodiscard]] Elements in_order(const std::vector<std::uint64_t>& colours);

struct SearchedTree {
  TreeColouring::Node canonical_leaf;
  std::vector<Elements> generators;
  /// The order of the group is their product.
  std::vector<std::uint64_t> factors;
};

[[nodiscard]] SearchedTree search_tree(TreeColouring& colouring, const TreeColouring::Node& root);

}  // namespace fano::detail::symmetry
