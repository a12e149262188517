// Homogeneous coordinates in a plane.
#pragma once

#include <array>
#include <cstdint>

#include "fano/core/field.hpp"

namespace fano::detail::planes {

using Triple = std::array<Field::Element, 3>;

/// (1, y, z) is y q + z, (0, 1, z) is q^2 + z, and (0, 0, 1) is the last.
[[nodiscard]] inline Triple triple_at(std::uint32_t index, std::uint32_t q) {
  if (index < q * q) return {1, index / q, index % q};
  return index < q * q + q ? Triple{0, 1, index - q * q} : Triple{0, 0, 1};
}

/// Of a triple whose first entry other than 0 is 1.
[[nodiscard]] inline std::uint32_t index_of(const Triple& triple, std::uint32_t q) {
  return triple[0] == 1 ? triple[1] * q + triple[2] : q * q + (triple[1] == 1 ? triple[2] : q);
}

[[nodiscard]] inline Field::Element leading(const Triple& triple) {
  return triple[0] != 0 ? triple[0] : triple[1] != 0 ? triple[1] : triple[2];
}

/// Multiplication by x in a cubic extension, which moves all points of the plane in one cycle.
class SingerCycle {
 public:
  /// Of the plane over the subfield with `q` elements.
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
