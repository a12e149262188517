// The geometry of a card: its size, its edge, and the signed distance to that edge.
//
// A disc, a square and a rectangle are all boxes with rounded corners; a disc's corners have half
// its width as their radius. A hexagon has corners to the left and right. Every shape is symmetric
// about both axes, so a point is first folded into one quadrant.

#include <array>
#include <numbers>

#include "fano/core/messages/messages.hpp"
#include "fano/print/layout/layout.hpp"

namespace fano::detail::layout {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr double hexagon_height = std::numbers::sqrt3 / 2;

// By CardShape: each fits six or more to a sheet, and the rectangle is a poker card.
constexpr std::array usual_widths{85.0, 95.0, 80.0, 63.5};
constexpr double poker_ratio = 3.5 / 2.5;
constexpr double rim_with_numbers = 3;
constexpr float box_corner_radius = 3.5F;

}  // namespace

void check_range(const Message& what, double value, double least, double most,
                 const Message& unit) {
  if (value >= least && value <= most) return;
  refuse_usage(Message("expected {what} from {least} to {most} {unit}, found {found}", what,
                       fmt::format("{:g}", least), fmt::format("{:g}", most), unit,
                       fmt::format("{:g}", value)));
}

CardSpace::CardSpace(const CardStyle& style)
    : shape_(style.shape),
      width_(style.width != 0 ? style.width : usual_widths.at(static_cast<std::size_t>(shape_))),
      height_(shape_ == CardShape::rectangle
                  ? (style.height != 0 ? style.height : width_ * poker_ratio)
              : shape_ == CardShape::hexagon ? width_ * hexagon_height
                                             : width_),
      half_(width_ / 2, height_ / 2),
      gap_(static_cast<float>(style.gap)),
      rim_(static_cast<float>(style.numbered ? std::max(style.rim, rim_with_numbers) : style.rim)),
      most_turn_(static_cast<float>(style.rotation) * half_turn / 180),
      mixing_(
          static_cast<float>(std::log(style.size_range) / std::log(CardStyle::usual_size_range))) {
  check_range("a range of sizes", style.size_range, 1, 4, "times");
  check_range("a card's width", width_, 20, 1000);
  check_range("a card's height", height_, 17, 1000);
  if (style.height != 0 && style.height != width_ && shape_ != CardShape::rectangle) {
    refuse_usage("only a rectangle has both a width and a height");
  }
  const double shorter = std::min(width_, height_);
  check_range("a gap", style.gap, 0, shorter / 5);
  check_range("a rim", style.rim, 0, shorter / 4);
  check_range("a rotation", style.rotation, 0, 360, "degrees");
  corner_radius_ = shape_ == CardShape::round ? half_.x() : box_corner_radius;
}

float CardSpace::inner_area() const {
  // The share of its bounding box that the shape fills.
  const float of_box = shape_ == CardShape::round     ? half_turn / 4
                       : shape_ == CardShape::hexagon ? 0.75F
                                                      : 1;
  return of_box * 4 * inner_reach().prod();
}

symbols::Shape::Distance CardSpace::distance(const symbols::Vector& point) const {
  const symbols::Vector sign(point.x() < 0 ? -1 : 1, point.y() < 0 ? -1 : 1);
  const symbols::Vector folded = point.cwiseAbs();
  if (shape_ == CardShape::hexagon) {
    const symbols::Vector slant(hexagon_height, 0.5);
    const symbols::Vector normal =
        folded.dot(slant) > folded.y() ? slant : symbols::Vector::UnitY();
    return {folded.dot(normal) - half_.y(), normal.cwiseProduct(sign)};
  }
  // The point, from the centre of the corner's arc. If it is past that both ways, the arc is
  // nearest.
  const symbols::Vector beyond = folded - half_ + symbols::Vector::Constant(corner_radius_);
  if (beyond.minCoeff() > 0) {
    const float length = beyond.norm();
    return {length - corner_radius_, beyond.cwiseProduct(sign) / length};
  }
  return {beyond.maxCoeff() - corner_radius_,
          beyond.x() > beyond.y() ? symbols::Vector(sign.x(), 0) : symbols::Vector(0, sign.y())};
}

std::vector<symbols::Vector> CardSpace::edge() const {
  const auto towards = [](float turns) {
    return symbols::Vector(std::cos(2 * half_turn * turns), std::sin(2 * half_turn * turns));
  };
  std::vector<symbols::Vector> corners;
  if (shape_ == CardShape::hexagon) {
    for (int i = 0; i < 6; ++i)
      corners.emplace_back(half_.x() * towards(static_cast<float>(i) / 6));
    return corners;
  }
  // The segments in each quarter circle.
  const int steps = shape_ == CardShape::round ? 90 : 12;
  for (const float quarter : {0.0F, 0.25F, 0.5F, 0.75F}) {
    const symbols::Vector centre = (half_ - symbols::Vector::Constant(corner_radius_))
                                       .cwiseProduct(towards(quarter + 0.125F).cwiseSign());
    for (int i = 0; i <= steps; ++i) {
      corners.emplace_back(
          centre + corner_radius_ *
                       towards(quarter + static_cast<float>(i) / static_cast<float>(4 * steps)));
    }
  }
  return corners;
}

}  // namespace fano::detail::layout
