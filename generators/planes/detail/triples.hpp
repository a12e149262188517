// Homogeneous coordinates in a projective plane. A point is a triple other than 0, up to a common
// factor. It is numbered in the form whose first entry other than 0 is 1.
#pragma once

#include <array>
#include <cstdint>

#include "fano/core/field.hpp"

namespace fano::detail::planes {

using Triple = std::array<Field::Element, 3>;

/// The point with that number: (1, y, z) is y q + z, (0, 1, z) is q^2 + z, and (0, 0, 1) is the
/// last.
[[nodiscard]] inline Triple triple_at(std::uint32_t index, std::uint32_t q) {
  if (index < q * q) return {1, index / q, index % q};
  return index < q * q + q ? Triple{0, 1, index - q * q} : Triple{0, 0, 1};
}

/// The number of a triple whose first entry other than 0 is 1.
[[nodiscard]] inline std::uint32_t index_of(const Triple& triple, std::uint32_t q) {
  return triple[0] == 1 ? triple[1] * q + triple[2] : q * q + (triple[1] == 1 ? triple[2] : q);
}

/// The first entry other than 0.
[[nodiscard]] inline Field::Element leading(const Triple& triple) {
  return triple[0] != 0 ? triple[0] : triple[1] != 0 ? triple[1] : triple[2];
}

/// A collineation that moves all points of a plane in one cycle. A triple (a, b, c) is read as a +
/// b x + c x^2 in a cubic extension of the field, and the map multiplies it by x.
class SingerCycle {
 public:
  /// The cycle of the plane over the subfield with `q` elements, which may be the whole field.
  SingerCycle(const Field& field, std::uint32_t q);

  [[nodiscard]] Triple next(const Triple& point) const {
    const auto& [a, b, c] = point;
    return {field_->multiply(c, cube_[0]), field_->add(a, field_->multiply(c, cube_[1])),
            field_->add(b, field_->multiply(c, cube_[2]))};
  }

 private:
  [[nodiscard]] Triple times(const Triple& left, Triple right) const;
  [[nodiscard]] bool is_scalar_at(std::uint32_t exponent) const;

  const Field* field_;
  Triple cube_{};  // x^3, constant first
};

}  // namespace fano::detail::planes
