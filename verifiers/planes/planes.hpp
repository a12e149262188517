// A design that is known to be a plane: its projective closure, a witness that it is or is not
// the plane over a field, its spread if it has one, its joins and meets, and its subplanes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::plane_geometry {

/// A design that is proved to be a plane, seen as a projective one.
class PlaneView {
 public:
  /// Nothing unless it is a plane. `design` must outlive the view.
  [[nodiscard]] static std::optional<PlaneView> of(const Design& design,
                                                   const Execution& execution);

  [[nodiscard]] std::uint32_t order() const { return order_; }
  [[nodiscard]] bool is_affine() const { return closure_.has_value(); }
  /// An affine plane gains its last line, and the last points.
  [[nodiscard]] const Design& projective() const { return closure_ ? *closure_ : *design_; }
  [[nodiscard]] const Design& original() const { return *design_; }

  /// Exactly if the plane is Desarguesian: for each of the design's points, its number in an
  /// isomorphism to ProjectivePlane or AffinePlane, which has been checked.
  [[nodiscard]] const std::optional<std::vector<Point>>& coordinates() const {
    return coordinates_;
  }

 private:
  const Design* design_ = nullptr;
  std::uint32_t order_ = 0;
  std::optional<Design> closure_;
  std::optional<std::vector<Point>> coordinates_;
};

// Witnesses that a projective plane is the one over a field, or is not. Each function expects a
// valid plane.

/// For each point, its number under an isomorphism to ProjectivePlane that keeps the last line
/// last; nothing if there is none. Linear time.
[[nodiscard]] std::optional<std::vector<Point>> field_coordinates(const Design& plane,
                                                                  const Execution& execution);

/// Two triangles whose matching corners are in line with the centre. Their matching sides cross in
/// `crossings`, each opposite its corner, and those three are not in line.
struct DesarguesFailure {
  Point centre = 0;
  std::array<Point, 3> first{}, second{}, crossings{};
};

/// With all ten points below `points`. The plane must not be Desarguesian.
[[nodiscard]] DesarguesFailure desargues_failure(const Design& plane, std::uint64_t points,
                                                 const Execution& execution);

/// A translation plane. Its vectors are numbered by their digits, as the elements of a Field are.
struct Spread {
  std::uint32_t order = 0;
  /// The lines through the origin are x = 0, and y = products[m q + x] for each m.
  Elements products{};
};

struct TranslationPlane {
  Spread spread;
  /// For each point of the design, its number as in ProjectivePlane.
  std::vector<Point> numbers;
  /// The line at infinity.
  std::uint64_t axis;
};

/// Nothing unless the plane has a translation line. `pencils` is its dual.
[[nodiscard]] std::optional<TranslationPlane> as_translation_plane(const Design& plane,
                                                                   const Design& pencils,
                                                                   const Execution& execution);

/// A projective plane with its points and lines treated alike, as elements: first the points, then
/// the lines. It holds 4 bytes for each pair of a point and a line.
class PlaneLinks {
 public:
  static constexpr std::uint32_t max_order = 128;

  /// Throws Error::Cause::limit past max_order.
  explicit PlaneLinks(const Design& plane);

  [[nodiscard]] std::uint32_t order() const { return degree_ - 1; }
  /// The number of points.
  [[nodiscard]] std::uint32_t side() const { return side_; }
  [[nodiscard]] std::uint32_t size() const { return 2 * side_; }
  /// The first element of the same sort.
  [[nodiscard]] std::uint32_t start_of(std::uint32_t element) const {
    return element < side_ ? 0 : side_;
  }

  [[nodiscard]] std::span<const Element> incident(std::uint32_t element) const {
    return {&incident_[std::size_t{element} * degree_], degree_};
  }
  /// The join or the meet of two different elements of one sort.
  [[nodiscard]] Element link(std::uint32_t first, std::uint32_t second) const {
    return links_[std::size_t{first} * side_ + second - start_of(first)];
  }
  [[nodiscard]] bool are_incident(std::uint32_t element, std::uint32_t other) const {
    const Element known = incident(other)[0];
    return known == element || link(element, known) == other;
  }

  /// The images of all elements, from those of the points.
  [[nodiscard]] Elements with_lines(const Permutation& collineation) const;

 private:
  std::uint32_t side_;
  std::uint32_t degree_;
  Elements incident_;
  Buffer<Element> links_;
};

/// Joins and meets until nothing new comes, for one set of points after another.
class Closure {
 public:
  explicit Closure(const PlaneLinks& plane);

  /// False as soon as there are more than `most` points or lines.
  bool of(std::span<const Element> points, std::size_t most);

  [[nodiscard]] const Elements& points() const { return found_[0]; }
  [[nodiscard]] const Elements& lines() const { return found_[1]; }
  [[nodiscard]] bool has(Element element) const { return is_in_[element] != 0; }

 private:
  const PlaneLinks* plane_;
  std::array<Elements, 2> found_;
  std::vector<char> is_in_;
};

struct Subplanes {
  std::uint32_t order = 0;
  std::uint64_t count = 0;
  /// The lines of one of them.
  std::vector<std::vector<Point>> example{};
};

/// For each order of proper subplane that occurs. The collineations only save time.
[[nodiscard]] std::vector<Subplanes> count_subplanes(const Design& plane,
                                                     const std::vector<Permutation>& collineations,
                                                     const Execution& execution);

}  // namespace fano::detail::plane_geometry
