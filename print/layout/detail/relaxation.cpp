// Packing as the minimising of an energy, by gradient descent. The energy has three terms:
//
// - the squared depth by which each point of an outline intrudes on the rim or on a neighbour's
//   gap;
// - minus a pressure times the logarithm of each piece's scale, which makes the pieces grow;
// - a spring that keeps the scales in their wanted ratios.
//
// The pieces grow until their contacts balance the pressure, so they overlap less as the pressure
// is lowered. The steps are those of Adam, without its correction of bias: a running mean of each
// derivative, divided by the root of a running mean of its square. That copes with contacts that
// come and go.
#include "fano/print/layout/detail/relaxation.hpp"

namespace fano::detail::layout {
namespace {

constexpr auto largest_over_smallest = static_cast<float>(CardStyle::usual_size_range);
constexpr float stiffness_of_sizes = 6;
// Contacts settle slightly inside the limit that they push against.
constexpr float allowance_mm = 0.06F;
// A viewer or printer may round a picture out by one of its dots.
constexpr float rim_allowance_mm = 0.2F;

// How a force at the end of an arm moves, turns and grows a piece.
Eigen::Array4f effect(const symbols::Vector& force, const symbols::Vector& arm) {
  return {force.x(), force.y(), symbols::cross(arm, force), force.dot(arm)};
}

float between(float first, float last, float share) {
  return first * std::pow(last / first, share);
}

}  // namespace

Relaxation::Relaxation(std::span<const Piece> pieces, const CardSpace& card)
    : pieces_(pieces), card_(card), slopes_(pieces.size()), turns_(pieces.size()) {
  for (const Piece& piece : pieces) wanted_.push_back(piece.rank * std::log(largest_over_smallest));
  // A piece that would be longer than the card gives up its size, or it would hold all others back.
  // That changes the mean scale, and so the limit, so the two are worked out in turn a few times.
  constexpr float most_of_reach = 0.85F;
  constexpr float typical_fill = 0.55F;
  const float longest_reach = most_of_reach * card.inner_reach().maxCoeff();
  constexpr int rounds = 8;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; round > 0 && i < pieces.size(); ++i) {
      wanted_[i] =
          std::min(wanted_[i], std::log(longest_reach / (pieces[i].shape->radius() * mean_scale_)));
    }
    const float mean =
        std::accumulate(wanted_.begin(), wanted_.end(), 0.0F) / static_cast<float>(pieces.size());
    float area = 0;
    for (float& wanted : wanted_) {
      wanted -= mean;
      area += std::exp(2 * wanted);
    }
    mean_scale_ = std::sqrt(typical_fill * card.inner_area() / area);
  }
}

float Relaxation::typical_scale(std::size_t piece) const {
  return mean_scale_ * std::exp(wanted_[piece]);
}

float Relaxation::against_rim(std::size_t piece, const Pose& pose) {
  const symbols::Shape& shape = *pieces_[piece].shape;
  const float clearance = card_.rim() + shape.skin() * pose.scale + rim_allowance_mm;
  if (card_.distance(pose.centre).value + shape.radius() * pose.scale + clearance < 0) return 0;
  float sum = 0;
  for (const symbols::Vector& arm : arms_) {
    const symbols::Shape::Distance found = card_.distance(pose.centre + arm);
    const float depth = found.value + clearance;
    if (depth <= 0) continue;
    // A contact between two pieces is felt from both sides, so this one counts twice.
    sum += 2 * depth * depth;
    slopes_[piece] += effect(4 * depth * found.gradient, arm);
  }
  return sum;
}

float Relaxation::against_piece(std::size_t piece, const Pose& pose, std::size_t other,
                                const Pose& other_pose) {
  const symbols::Shape& shape = *pieces_[piece].shape;
  const symbols::Shape& obstacle = *pieces_[other].shape;
  const float padding = shape.padding() * pose.scale;
  const float other_padding = obstacle.padding() * other_pose.scale;
  const float gap = card_.gap() + shape.skin() * pose.scale + obstacle.skin() * other_pose.scale +
                    allowance_mm + padding + other_padding;
  const float reach = obstacle.radius() * other_pose.scale + gap;
  const symbols::Vector offset = pose.centre - other_pose.centre;
  if (offset.norm() > reach + shape.radius() * pose.scale) return 0;
  const Eigen::Matrix2f back = turns_[other].transpose() / other_pose.scale;
  float sum = 0;
  for (const symbols::Vector& arm : arms_) {
    const symbols::Vector other_arm = offset + arm;
    if (other_arm.squaredNorm() > reach * reach) continue;
    const symbols::Shape::Distance found = obstacle.distance(back * other_arm);
    const float distance = found.value * other_pose.scale;
    const float depth = gap - distance;
    if (depth <= 0) continue;
    sum += depth * depth;
    const symbols::Vector push = 2 * depth * (turns_[other] * found.gradient);
    // Growing a piece also grows its padding, and growing the obstacle scales its field of
    // distances.
    slopes_[piece] -= effect(push, arm) - Slope(0, 0, 0, 2 * depth * padding);
    slopes_[other] +=
        effect(push, other_arm) - Slope(0, 0, 0, 2 * depth * (distance - other_padding));
  }
  return sum;
}

float Relaxation::of_sizes(const std::vector<Pose>& poses, float pressure) {
  float mean = 0;
  for (const Pose& pose : poses) mean += std::log(pose.scale) / static_cast<float>(poses.size());
  // The nearer the sizes are meant to be, the less they may stray.
  const float stiffness = stiffness_of_sizes / std::clamp(card_.mixing(), 0.04F, 1.0F);
  float sum = 0;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const float size = std::log(poses[i].scale);
    const float stretch = size - mean - wanted_[i];
    const float lift = pressure * std::exp(wanted_[i]);
    sum += stiffness * pressure * stretch * stretch - lift * size;
    slopes_[i][3] += 2 * stiffness * pressure * stretch - lift;
  }
  return sum;
}

float Relaxation::energy(const std::vector<Pose>& poses, std::size_t samples, float pressure) {
  for (std::size_t i = 0; i < poses.size(); ++i) {
    turns_[i] = poses[i].turn();
    slopes_[i].setZero();
  }
  float sum = of_sizes(poses, pressure);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const std::span<const symbols::Vector> outline = pieces_[i].shape->outline();
    const Eigen::Matrix2f forth = turns_[i] * poses[i].scale;
    arms_.resize(std::min(samples, outline.size()));
    for (std::size_t j = 0; j < arms_.size(); ++j) arms_[j] = forth * outline[j];
    sum += against_rim(i, poses[i]);
    for (std::size_t other = 0; other < poses.size(); ++other) {
      if (other != i) sum += against_piece(i, poses[i], other, poses[other]);
    }
  }
  return sum;
}

float Relaxation::run(std::vector<Pose>& poses, const Schedule& schedule) {
  constexpr float keep_mean = 0.8F;
  constexpr float keep_square = 0.9F;
  constexpr float least_divisor = 1e-3F;
  constexpr float turns_freely = 3.14F;  // half a turn either way, less rounding
  // What a stride of 1 means for each of x, y, the angle and the logarithm of the scale.
  const Slope unit_move(mean_scale_, mean_scale_, 2.0F, 0.4F);
  std::vector<Slope> means(poses.size(), Slope::Zero());
  std::vector<Slope> squares(poses.size(), Slope::Zero());
  const float unit_pressure = mean_scale_ * mean_scale_;
  for (int step = 0; step < schedule.steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(schedule.steps - 1);
    energy(poses, schedule.samples,
           unit_pressure * between(schedule.first_pressure, schedule.last_pressure, share));
    const float stride = between(schedule.first_stride, schedule.last_stride, share);
    for (std::size_t i = 0; i < poses.size(); ++i) {
      means[i] = keep_mean * means[i] + (1 - keep_mean) * slopes_[i];
      squares[i] = keep_square * squares[i] + (1 - keep_square) * slopes_[i].square();
      const Slope move = stride * unit_move * means[i] / (squares[i].sqrt() + least_divisor);
      poses[i].centre -= symbols::Vector(move[0], move[1]);
      poses[i].angle -= move[2];
      if (const float most = pieces_[i].most_turn(card_); most < turns_freely)
        poses[i].angle = std::clamp(poses[i].angle, -most, most);
      poses[i].scale *= std::exp(-move[3]);
    }
  }
  return energy(poses, schedule.samples, unit_pressure * schedule.last_pressure);
}

}  // namespace fano::detail::layout
