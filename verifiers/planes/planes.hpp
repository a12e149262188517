// A design that is known to be a plane: its projective closure, and a witness that it is or is not
// the plane over a field.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"

namespace fano::detail {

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

}  // namespace fano::detail
