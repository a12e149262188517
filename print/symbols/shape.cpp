// From a mask to a Shape: its outline, its unit of length, and its field of signed distances.
//
// Holes are filled first, so that nothing is packed inside a ring. The outline is then the solid
// pixels that have a neighbour outside. The field holds the exact distance to those at each point
// of a coarse grid, so that packing can look a distance up in constant time.
#include <bit>
#include <numbers>

#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

// Farthest-point sampling: starting with the outermost, each next point is the one farthest from
// those before it. Only the first few are put in order, as packing samples no more.
void spread_evenly(std::vector<Vector>& points) {
  constexpr std::size_t enough = 256;
  std::vector<float> nearest(points.size());
  std::ranges::transform(points, nearest.begin(),
                         [](const Vector& point) { return point.squaredNorm(); });
  for (std::size_t i = 0; i < std::min(points.size(), enough); ++i) {
    const auto farthest =
        std::max_element(nearest.begin() + static_cast<std::ptrdiff_t>(i), nearest.end()) -
        nearest.begin();
    std::swap(points[i], points[farthest]);
    std::swap(nearest[i], nearest[farthest]);
    for (std::size_t j = i + 1; j < points.size(); ++j) {
      const float distance = (points[j] - points[i]).squaredNorm();
      nearest[j] = i == 0 ? distance : std::min(nearest[j], distance);
    }
  }
}

}  // namespace

Shape::Shape(const Mask& mask, float padding) : padding_(padding) {
  std::vector<std::uint32_t> ink(std::size_t{padded} * padded);
  for (std::size_t y = 0; y < Mask::side; ++y)
    std::copy_n(&mask.ink[y * Mask::side], Mask::side, &ink[(y + margin) * padded + margin]);
  const std::vector<char> solid = Image(padded, padded, ink).solid(std::logical_not());
  trace(solid);
  measure_distances(solid);
}

void Shape::trace(const std::vector<char>& solid) {
  Eigen::Vector2d sum = Eigen::Vector2d::Zero();
  double pixels = 0;
  for (int at = 0; at < padded * padded; ++at) {
    if (solid[at] == 0) continue;
    const Vector centre =
        Vector(at % padded - margin, at / padded - margin) + Vector::Constant(0.5F);
    sum += centre.cast<double>();
    ++pixels;
    if (solid[at - 1] + solid[at + 1] + solid[at - padded] + solid[at + padded] < 4)
      outline_.push_back(centre);
  }
  origin_ = (sum / pixels).cast<float>();
  double reach = 1;
  for (const Vector& point : outline_)
    reach = std::max<double>(reach, (point - origin_).norm() + 1);
  // A long thin shape looks larger than its ink. So its apparent area is a weighted geometric mean
  // of its own area and that of its bounding circle.
  constexpr double weight_of_ink = 0.7;
  constexpr double weight_of_circle = 0.3;
  const double apparent_area = std::pow(pixels, weight_of_ink) *
                               std::pow(std::numbers::pi * reach * reach, weight_of_circle);
  pixel_ = static_cast<float>(1 / std::sqrt(apparent_area));
  radius_ = static_cast<float>(reach) * pixel_;
  area_ = static_cast<float>(pixels) * pixel_ * pixel_;
  for (Vector& point : outline_) point = (point - origin_) * pixel_;
  spread_evenly(outline_);
}

void Shape::measure_distances(const std::vector<char>& solid) {
  cells_a_unit_ = 1 / (pixel_ * pixels_a_cell);
  grid_origin_ = (origin_ + Vector::Constant(margin - 0.5F)) / pixels_a_cell;
  Eigen::ArrayXf xs(outline_.size());
  Eigen::ArrayXf ys(outline_.size());
  for (Eigen::Index i = 0; i < xs.size(); ++i) {
    xs[i] = outline_[i].x();
    ys[i] = outline_[i].y();
  }
  distances_.resize(static_cast<std::size_t>(cells) * cells);
  Eigen::ArrayXf squares_down(ys.size());
  for (int at = 0; at < cells * cells; ++at) {
    const Vector point = (Vector(at % cells, at / cells) - grid_origin_) / cells_a_unit_;
    if (at % cells == 0) squares_down.head(ys.size()) = (ys - point.y()).square();
    // Floats that are not negative are in the same order as their bits are as integers, and
    // compilers vectorise a minimum of integers.
    std::int32_t least = std::numeric_limits<std::int32_t>::max();
    for (Eigen::Index i = 0; i < xs.size(); ++i) {
      const float across = xs[i] - point.x();
      least = std::min(least, std::bit_cast<std::int32_t>(across * across + squares_down[i]));
    }
    const float distance = std::sqrt(std::bit_cast<float>(least));
    const bool inside = solid[(at / cells * padded + at % cells) * pixels_a_cell] != 0;
    distances_[at] = inside ? -distance : distance;
  }
}

}  // namespace fano::detail::symbols
