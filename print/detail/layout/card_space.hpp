#pragma once

#include <vector>

#include "fano/core/card_style.hpp"
#include "fano/print/detail/layout/shape.hpp"

namespace fano::detail {

/// A card around its centre, in millimetres.
class CardSpace {
 public:
  /// Throws Error for lengths that make no sense.
  explicit CardSpace(const CardStyle& style = {});

  [[nodiscard]] CardShape shape() const { return shape_; }
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] float gap() const { return gap_; }
  [[nodiscard]] float rim() const { return rim_; }
  /// In radians.
  [[nodiscard]] float most_turn() const { return most_turn_; }

  /// Half the width and height of the part inside the rim, and its area.
  [[nodiscard]] Vector inner_reach() const { return half_ - Vector::Constant(rim_); }
  [[nodiscard]] float inner_area() const;

  /// To the edge; negative inside.
  [[nodiscard]] Shape::Distance distance(const Vector& point) const;

  /// The edge, as a polygon so fine that it prints as a curve.
  [[nodiscard]] std::vector<Vector> edge() const;

 private:
  CardShape shape_;
  double width_;
  double height_;
  Vector half_;
  float corner_radius_ = 0;
  float gap_;
  float rim_;
  float most_turn_;
};

/// Throws Error, naming `what`, unless the value is within the bounds.
void check_range(const char* what, double value, double least, double most,
                 const char* unit = "mm");

}  // namespace fano::detail
