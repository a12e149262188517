#pragma once

#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::symmetry {

/// The joins and meets of a plane, with Conway's weights, which plane_tables.cpp explains. Together
/// they take 8 bytes for each pair of a point and a line.
class PlaneTables : public plane_geometry::PlaneLinks {
 public:
  PlaneTables(const Design& plane, const Execution& execution);

  /// The weight of the element with each element of its own sort.
  [[nodiscard]] std::span<const Element> weights(std::uint32_t element) const {
    return {&weights_[std::size_t{element} * side()], side()};
  }

  /// Hashes of the points' and of the lines' weights, which no renumbering changes.
  [[nodiscard]] std::array<std::uint64_t, 2> fingerprints() const;

 private:
  Buffer<Element> weights_;
};

/// Whether the elations with this line as their axis are transitive on the points off it; or the
/// dual of that, for a point. translations.cpp explains elations.
[[nodiscard]] bool is_translation_element(const PlaneTables& plane, std::uint32_t axis);

/// Whether any elation but the identity has this line as its axis. The order must be 8 or more.
[[nodiscard]] bool is_elation_axis(const PlaneTables& plane, std::uint32_t axis);

}  // namespace fano::detail::symmetry
