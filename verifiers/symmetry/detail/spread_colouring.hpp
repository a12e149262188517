#pragma once

#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/planes/planes.hpp"
#include "fano/verifiers/symmetry/detail/tree_search.hpp"

namespace fano::detail::symmetry {

/// A spread with tables for its vectors. Its components are numbered by their slopes, and x = 0 is
/// the last.
class SpreadSpace {
 public:
  explicit SpreadSpace(const plane_geometry::Spread& spread);

  [[nodiscard]] std::size_t order() const { return q_; }
  [[nodiscard]] std::size_t prime() const { return prime_; }
  [[nodiscard]] Element minus(Element left, Element right) const {
    return differences_[left * q_ + right];
  }
  [[nodiscard]] Element plus(Element left, Element right) const {
    return minus(left, minus(0, right));
  }
  /// For each place, that digit of each vector.
  [[nodiscard]] const std::vector<Elements>& digits() const { return digits_; }

  /// A linear map from the points (x, y) onto the vectors, with the component as its kernel. Its
  /// value is the intercept of the line through the point that is parallel to the component.
  [[nodiscard]] Element along(std::size_t component, Element x, Element y) const {
    return component == q_ ? x : minus(y, spread_->products[component * q_ + x]);
  }
  /// along(component, ...) for each of the q points of every component, one component after
  /// another.
  [[nodiscard]] Elements all_along(std::size_t component) const;

 private:
  const plane_geometry::Spread* spread_;
  std::size_t q_;
  std::size_t prime_ = 0;
  Elements differences_;
  std::vector<Elements> digits_;
};

/// Colours a spread for the tree search. Two of its components are taken as the axes X and Y, so
/// that each other one is the graph of a linear map from X to Y. The elements of the search are the
/// q + 1 components, and then the q vectors of X.
///
/// The first choice is a third component, the unit, which becomes y = x. The second is a vector,
/// which becomes 1. That makes X a quasifield, with a multiplication. Further choices are
/// components, until the choices generate the whole quasifield. The order in which its vectors were
/// generated then gives a basis, and so a number for every element.
class SpreadColouring final : public TreeColouring {
 public:
  SpreadColouring(const SpreadSpace& space, Effort& effort);

  /// Choose the axes. take_horizontal() must be called after each take_vertical().
  void take_vertical(Element component);
  void take_horizontal(Element component);

  /// A hash that is the same for any two pairs of axes that an isomorphism matches. It takes about
  /// q^2 steps, where root() takes q^3.
  [[nodiscard]] std::uint64_t invariant();

  [[nodiscard]] Node root();
  [[nodiscard]] Node child(const Node& parent, Element chosen) override;
  [[nodiscard]] bool is_automorphism(const Elements& map) const override;

  /// For each point, its number in the coordinates of a leaf; both as in ProjectivePlane. The leaf
  /// is given by its colours, which are the slopes and the vectors of those coordinates.
  [[nodiscard]] Permutation numbering(const std::vector<std::uint64_t>& colours) const;
  /// The spread in the coordinates of that leaf.
  [[nodiscard]] plane_geometry::Spread form(const std::vector<std::uint64_t>& colours) const;

 private:
  [[nodiscard]] bool is_axis(std::size_t component) const {
    return component == vertical_ || component == horizontal_;
  }
  /// The map of a component, followed by the inverse of that of `unit`.
  [[nodiscard]] Element ratio(std::size_t component, std::size_t unit, Element x) const {
    return inverses_[unit * q_ + maps_[component * q_ + x]];
  }
  [[nodiscard]] std::size_t unit_of(const std::vector<std::uint64_t>& colours) const;
  void take_traces();
  [[nodiscard]] std::uint64_t cycle_type(std::size_t component, std::size_t unit);
  [[nodiscard]] Elements generated(const Elements& chosen, Elements& component_at) const;
  void settle(Node& node) const;

  const SpreadSpace* space_;
  Effort* effort_;
  std::size_t q_;
  Element vertical_ = 0, horizontal_ = 0;
  // For each component, q entries: the x of each of its points, its map from X to Y, and the
  // inverse of that map.
  Elements xs_, maps_, inverses_;
  // For the ratio of each two components: its trace, and a hash of its trace and its cycles.
  std::vector<std::uint32_t> traces_;
  std::vector<std::uint64_t> ratios_;
  std::vector<char> is_seen_;
};

}  // namespace fano::detail::symmetry
