// Automorphism groups, canonical forms and isomorphism.
//
// A canonical numbering renumbers a design's points in a way that depends only on its structure.
// Two designs are then isomorphic exactly if they come out equal, and a hash of the result is a
// certificate that can be stored and compared. The search that finds the numbering finds the
// automorphisms too.
//
// There are four methods, listed in detail/methods.hpp. Desarguesian planes need no search.
// Translation planes and other planes each have a search of their own, because a general graph
// search learns too little from a plane's regular structure. Everything else goes to Traces, so
// this subject needs nauty.
//
// Resolutions, Latin squares and Hadamard matrices have equivalences of their own. Each is encoded
// as a design whose isomorphisms are just those equivalences, and gets that design's canonical
// form.
//
// Users store certificates. Any change to a hash, a limit or an order of choices that alters a
// canonical numbering needs a new version in the name of its method.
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
  /// The name and version of the method. Only numberings by the same method can be compared.
  std::string method{};
  /// The new number of each point. Two designs that are so renumbered are equal exactly if they are
  /// isomorphic.
  Permutation canonical{};
  /// The order of the group is the product of these.
  std::vector<std::uint64_t> factors{};
  /// These, and all permutations within each set of `twins`, generate the group.
  std::vector<Permutation> generators{};
  /// The sets of two or more points that lie in exactly the same blocks.
  std::vector<std::vector<Point>> twins{};
  /// The sizes of the orbits, in increasing order.
  std::vector<std::uint64_t> point_orbits{}, block_orbits{};
  /// Hashes of Conway's weights, for the points and for the lines. Only plane_symmetry() sets them.
  std::optional<std::array<std::uint64_t, 2>> fingerprints{};
};

/// No block may list a point twice. Throws Error when stopped, and past a limit on memory.
[[nodiscard]] Symmetry symmetry_of(const Design& design, const Execution& execution);
[[nodiscard]] Symmetry symmetry_of(const plane_geometry::PlaneView& plane,
                                   const Execution& execution);

/// The renumbered design, with each block sorted and the blocks in dictionary order.
[[nodiscard]] Design renumbered(const Design& design, const Permutation& numbers);

/// The name of the method, and a hash of 128 bits of `form`, which renumbered() made.
[[nodiscard]] std::string certificate_of(const std::string& method, const Design& form);

/// The order of the group, in decimal digits.
[[nodiscard]] std::string group_order(const Symmetry& symmetry);

/// A design in canonical form. Two are equal exactly if the given designs are isomorphic.
struct CanonicalForm {
  Design design{};
  std::string certificate{};
  /// The order of the given design's group.
  std::string automorphisms{};
  bool is_of_dual = false;
  /// Only of an object that was encoded as a design: the numbering that gave this form, and the
  /// object's group.
  Symmetry symmetry{};
};

/// With `up_to_duality`, a design and its dual get the same form.
[[nodiscard]] CanonicalForm canonical_form(const Design& design, bool up_to_duality,
                                           const Execution& execution);

/// A plane that is prepared for the forms of many sets of its points.
struct PointSetForms {
  /// Its joins and meets, which a search for the sets can use too.
  std::shared_ptr<const plane_geometry::PlaneLinks> links{};
  /// Gives the canonical form of the plane with a set of its points, which must not be a line, and
  /// the order of the set's stabiliser. Any thread may call it.
  std::function<CanonicalForm(std::span<const Point>, const Execution&)> of{};
};

/// `plane` must be a projective plane, and outlive the result.
[[nodiscard]] PointSetForms point_set_forms(const Design& plane, const Execution& execution);

/// Parallel classes, each as the indices of its blocks.
using Resolution = std::vector<std::vector<std::uint64_t>>;

/// The form of a design together with its resolution, which must be valid. In the numbering the
/// design's own points come first, and the group is on those alone.
[[nodiscard]] CanonicalForm resolution_form(const Design& design, const Resolution& classes,
                                            const Execution& execution);

/// The form of the main class of a Latin square, or of a set of orthogonal ones, which must be
/// valid. They are given as their rows. The points are the rows, the columns, and then the symbols
/// of each square in the order of its first row.
[[nodiscard]] CanonicalForm main_class_form(const Design& rows, const Execution& execution);
/// The same where rows must stay rows, and columns columns.
[[nodiscard]] CanonicalForm isotopy_form(const Design& rows, const Execution& execution);

/// The form of a valid Hadamard matrix, given as rows of + and -, under permutations and negations
/// of rows and of columns. The point 2i is row i, and 2i + 1 is its negative. With
/// `up_to_transposition`, a matrix and its transpose get the same form.
[[nodiscard]] CanonicalForm hadamard_form(const std::vector<std::string>& signs,
                                          bool up_to_transposition, const Execution& execution);

/// How many blocks there are of each size.
[[nodiscard]] std::map<std::size_t, std::uint64_t> block_sizes(const Design& design);

struct Comparison {
  enum class Plane : std::uint8_t { none, desarguesian, other };

  /// None if they are isomorphic.
  Difference difference = Difference::none;
  /// If they are isomorphic, an isomorphism from the points of the first to those of the second. It
  /// has been checked.
  Permutation mapping{};
  /// What was found out about each design, as far as the comparison had to go.
  std::array<Plane, 2> planes{};
  std::array<Symmetry, 2> symmetries{};
  std::array<std::string, 2> certificates{};
};

/// Decides whether two designs are isomorphic. It tries the cheap invariants first, in the order of
/// Difference, and reports the first that differs.
[[nodiscard]] Comparison compare(const Design& first, const Design& second,
                                 const Execution& execution);
/// The same for two objects of one kind and size, from the forms of their encodings.
[[nodiscard]] Comparison compare(const CanonicalForm& first, const CanonicalForm& second);

}  // namespace fano::detail::symmetry
