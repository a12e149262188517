// The outline of a card in a photo, and the card as it would look from straight above.
#pragma once

#include "fano/print/photos/detail/regions.hpp"

namespace fano::detail::photos {

// From a card's square to the pixels of a picture of that side, and back.

[[nodiscard]] inline Vector in_pixels(const Vector& spot, int side) {
  return (spot.array() + 1) * static_cast<float>(side) / 2 - 0.5F;
}

[[nodiscard]] inline Vector in_square(int x, int y, int side) {
  return (Vector(x, y).array() + 0.5F) * 2 / static_cast<float>(side) - 1;
}

struct Outline {
  std::optional<CardShape> shape{};
  /// The card's own edge, clockwise, in a square from -1 to 1 each way.
  std::vector<Vector> edge{};
  /// The perspective map from that square into the photo.
  Eigen::Matrix3f to_photo = Eigen::Matrix3f::Identity();
  /// The share of the edge that was seen.
  float support = 0;

  [[nodiscard]] Vector in_photo(const Vector& spot) const {
    const Eigen::Vector3f mapped = to_photo * Eigen::Vector3f(spot.x(), spot.y(), 1);
    return mapped.head<2>() / mapped.z();
  }
  /// The edge in the photo, drawn in towards the centre by `scale`.
  [[nodiscard]] std::vector<Vector> corners(float scale = 1) const;
  /// The pixels within that edge, in a picture of its square.
  [[nodiscard]] std::vector<Run> runs(float scale, int side) const;
  [[nodiscard]] float area() const { return area_of(corners()); }
};

/// The cards whose edges make up the contour of a light region: one of any shape, or several round
/// ones that touch. `size` is the photo's.
[[nodiscard]] std::vector<Outline> outlines_along(std::span<const Vector> contour,
                                                  const Vector& size);

/// The outline is in the photo's own pixels. The result has only the flaws of the light.
[[nodiscard]] FoundCard flattened(const symbols::Image& photo, const Outline& outline);

}  // namespace fano::detail::photos
