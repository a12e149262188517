// Automorphism groups, canonical forms and isomorphism. Desarguesian planes need no search,
// translation planes and other planes each have one of their own, and everything else goes to
// Traces, so this subject needs nauty.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/fault.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::symmetry {

/// A design's canonical numbering and its automorphisms, as permutations of the points.
struct Symmetry {
  /// Numberings by one method, and only those, can be compared. It has a version.
  std::string method{};
  /// Renumbered so, two designs are equal exactly if they are isomorphic.
  Permutation canonical{};
  /// The order of the group is their product.
  std::vector<std::uint64_t> factors{};
  /// These, and all permutations within each set of `twins`, generate the group.
  std::vector<Permutation> generators{};
  std::vector<std::vector<Point>> twins{};
  /// Sizes, in increasing order.
  std::vector<std::uint64_t> point_orbits{}, block_orbits{};
  /// Of a plane that had the general search.
  std::optional<std::array<std::uint64_t, 2>> fingerprints{};
};

/// No block may list a point twice. Throws Error when stopped, and past a limit on memory.
[[nodiscard]] Symmetry symmetry_of(const Design& design, const Execution& execution);
[[nodiscard]] Symmetry symmetry_of(const plane_geometry::PlaneView& plane,
                                   const Execution& execution);

/// Equal exactly for the spreads of isomorphic planes.
[[nodiscard]] plane_geometry::Spread canonical_spread(const plane_geometry::Spread& spread,
                                                      const Execution& execution);

/// The renumbered design, with each block sorted and the blocks in dictionary order.
[[nodiscard]] Design renumbered(const Design& design, const Permutation& numbers);

/// The method and 128 bits of hash of a renumbered design.
[[nodiscard]] std::string certificate_of(const std::string& method, const Design& form);

/// In decimal.
[[nodiscard]] std::string group_order(const Symmetry& symmetry);

/// Equal exactly for isomorphic designs.
struct CanonicalForm {
  Design design{};
  std::string certificate{};
  /// The order of the given design's group.
  std::string automorphisms{};
  bool is_of_dual = false;
};

[[nodiscard]] CanonicalForm canonical_form(const Design& design, bool up_to_duality,
                                           const Execution& execution);

/// How many blocks there are of each size.
[[nodiscard]] std::map<std::size_t, std::uint64_t> block_sizes(const Design& design);

struct Comparison {
  enum class Plane : std::uint8_t { none, desarguesian, other };

  /// None if they are isomorphic.
  Difference difference = Difference::none;
  /// Then: from the points of the first to those of the second. It has been checked.
  Permutation mapping{};
  /// Of each design, as far as the comparison had to go.
  std::array<Plane, 2> planes{};
  std::array<Symmetry, 2> symmetries{};
  std::array<std::string, 2> certificates{};
};

/// Tries the cheap invariants first.
[[nodiscard]] Comparison compare(const Design& first, const Design& second,
                                 const Execution& execution);

}  // namespace fano::detail::symmetry
