// Exhaustive searches for designs: with a given group, by the equations of Kramer and Mesner
// (1976); with none, by orderly generation; and for the resolutions of a design.
#pragma once

#include <map>

#include "fano/core/groups/groups.hpp"
#include "fano/core/recipe.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/covers/covers.hpp"

namespace fano::detail::enumeration {

/// The orbits of a group on the sets of t points.
class SetOrbits {
 public:
  /// Throws Error::Cause::limit if there are too many sets.
  SetOrbits(const Group& group, std::size_t t, const Execution& execution);

  [[nodiscard]] const std::vector<std::uint32_t>& sizes() const { return sizes_; }

  /// Appends the orbit of each set that has `point`, and otherwise points of `others`, which is
  /// sorted.
  void append(std::span<const Point> others, Point point, std::vector<std::uint32_t>& orbits) const;

 private:
  void append_from(std::span<const Point> others, std::optional<Point> point, std::size_t wanted,
                   std::uint32_t rank, std::vector<std::uint32_t>& orbits) const;
  [[nodiscard]] std::uint32_t term(Point point, std::size_t place) const {
    return terms_[place * points_ + point];
  }

  std::size_t t_, points_;
  // A set's rank is the sum of its points' terms.
  std::vector<std::uint32_t> terms_;
  std::vector<std::uint32_t> orbits_, sizes_;
};

/// A column for each orbit of blocks that a design may have, and a row for each orbit of t points.
struct OrbitEquations {
  covers::Equations equations;
  /// The least block of each column, in increasing order.
  Cards bases{};
};

[[nodiscard]] OrbitEquations orbit_equations(const DesignParameters& design, const Group& group,
                                             const Execution& execution);

/// The orbits of those base blocks, one after another.
[[nodiscard]] Design developed_by(const Group& group, const Cards& bases,
                                  const covers::Solution& chosen, const Execution& execution);

/// One design of each isomorphism class. A solution is its blocks, end to end. The parameters must
/// be admissible; throws Error::Cause::limit past 64 points or 1024 blocks.
[[nodiscard]] covers::TreeMaker orderly_tree(const DesignParameters& design);

/// A column for each parallel class, and a row for each block but the repeats.
struct ResolutionEquations {
  Cards blocks;
  /// As rows, in increasing order.
  std::vector<covers::Solution> classes;
  covers::Equations equations;
};

/// No block may be empty, or list a point twice.
[[nodiscard]] ResolutionEquations resolution_equations(const Design& design,
                                                       const Execution& execution);

}  // namespace fano::detail::enumeration
