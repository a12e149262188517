#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <span>
#include <vector>

namespace fano::detail {

using Vector = Eigen::Vector2f;

/// Where a symbol has ink, row after row.
struct Mask {
  static constexpr int side = 224;

  std::vector<char> ink = std::vector<char>(std::size_t{side} * side, 0);
};

/// A symbol's outline, holes filled, around its centre of mass. Shapes of one scale look equally
/// large: mostly that means equal areas, but a long thin one gets less.
class Shape {
 public:
  struct Distance {
    float value;  ///< to the outline; negative inside
    Vector gradient;
  };

  /// The mask must have some ink.
  explicit Shape(const Mask& mask);

  /// The centres of all pixels on the outline. Each start of the list is spread evenly along it.
  [[nodiscard]] std::span<const Vector> outline() const { return outline_; }
  /// How far the true outline may lie beyond those points.
  [[nodiscard]] float skin() const { return 0.75F * pixel_; }
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] float area() const { return area_; }
  [[nodiscard]] float pixel() const { return pixel_; }
  [[nodiscard]] Vector origin_in_mask() const { return origin_; }

  /// Interpolated from a grid, and so only close.
  [[nodiscard]] Distance distance(const Vector& point) const {
    const float free_x = point.x() * cells_a_unit_ + grid_origin_.x();
    const float free_y = point.y() * cells_a_unit_ + grid_origin_.y();
    const float x = std::clamp(free_x, 0.0F, cells - 1.001F);
    const float y = std::clamp(free_y, 0.0F, cells - 1.001F);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const float across = x - static_cast<float>(column);
    const float down = y - static_cast<float>(row);
    const float* const at = &distances_[row * cells + column];
    const float top = at[0] + across * (at[1] - at[0]);
    const float bottom = at[cells] + across * (at[cells + 1] - at[cells]);
    const float slope = (at[1] - at[0]) + down * (at[cells + 1] - at[cells] - at[1] + at[0]);
    const float beyond = std::max(std::abs(free_x - x), std::abs(free_y - y)) / cells_a_unit_;
    return {top + down * (bottom - top) + beyond, Vector(slope, bottom - top) * cells_a_unit_};
  }

 private:
  static constexpr int margin = 48;
  static constexpr int padded = Mask::side + 2 * margin;
  static constexpr int pixels_a_cell = 4;
  static constexpr int cells = padded / pixels_a_cell;

  void trace(const std::vector<char>& solid);
  void measure_distances(const std::vector<char>& solid);

  std::vector<Vector> outline_;
  std::vector<float> distances_;
  Vector origin_;
  Vector grid_origin_;
  float pixel_ = 0;
  float cells_a_unit_ = 0;
  float radius_ = 0;
  float area_ = 0;
};

}  // namespace fano::detail
