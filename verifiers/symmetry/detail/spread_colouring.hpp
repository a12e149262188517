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

  /// A linear map from the plane onto the vectors, with that component as its kernel. So it is also
  /// the intercept of the point's line with that slope.
  [[nodiscard]] Element along(std::size_t component, Element x, Element y) const {
    return component == q_ ? x : minus(y, spread_->products[component * q_ + x]);
  }
  /// The same for every point of another component, one component after another.
  [[nodiscard]] Elements all_along(std::size_t component) const;

 private:
  const plane_geometry::Spread* spread_;
  std::size_t q_;
  std::size_t prime_ = 0;
  Elements differences_;
  std::vector<Elements> digits_;
};

/// A spread with two of its components as the axes, so that each other one is a linear map from X
/// to Y. The elements are the q + 1 components, and then the q vectors of X.
///
/// A third component becomes y = x, and a vector becomes 1, which gives a quasifield. More
/// components are chosen until they generate it, and that orders a basis.
class SpreadColouring final : public TreeColouring {
 public:
  SpreadColouring(const SpreadSpace& space, Effort& effort);

  void take_vertical(Element component);
  void take_horizontal(Element component);

  /// The same for axes that an isomorphism maps to these. It takes time q^2, where root() takes
  /// q^3.
  [[nodiscard]] std::uint64_t invariant();

  [[nodiscard]] Node root();
  [[nodiscard]] Node child(const Node& parent, Element chosen) override;
  [[nodiscard]] bool is_automorphism(const Elements& map) const override;

  /// For each point, its number in the coordinates of a leaf; both as in ProjectivePlane. The leaf
  /// is given by its colours, which are the slopes and the vectors of those coordinates.
  [[nodiscard]] Permutation numbering(const std::vector<std::uint64_t>& colours) const;
  /// In those coordinates.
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
  Elements xs_, maps_, inverses_;
  // For two components, of their ratio: the trace, and a hash of that and of its cycles.
  std::vector<std::uint32_t> traces_;
  std::vector<std::uint64_t> ratios_;
  std::vector<char> is_seen_;
};

}  // namespace fano::detail::symmetry
