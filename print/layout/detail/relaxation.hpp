#pragma once

#include "fano/print/layout/layout.hpp"

namespace fano::detail::layout {

/// Inflates the pieces of a card against each other, like balloons in a box.
class Relaxation {
 public:
  /// How one run goes. The stride is how far a step moves, and the pressure how hard the pieces try
  /// to grow. Each runs geometrically from its first value to its last.
  struct Schedule {
    int steps;
    std::size_t samples;  ///< points of each outline
    float first_stride, last_stride;
    float first_pressure, last_pressure;
  };

  Relaxation(std::span<const Piece> pieces, const CardSpace& card);

  /// The scale that a piece would have on a card that is about half full.
  [[nodiscard]] float typical_scale(std::size_t piece) const;

  [[nodiscard]] float most_turn(std::size_t piece) const { return pieces_[piece].most_turn(card_); }

  /// Improves the poses in place. Returns the energy at the last pressure; lower is a fuller card.
  float run(std::vector<Pose>& poses, const Schedule& schedule);

 private:
  // The energy's derivatives by a piece's x, y, angle and the logarithm of its scale.
  using Slope = Eigen::Array4f;

  // Each returns its part of the energy, and adds its derivatives to slopes_. energy() starts those
  // from 0, and sums the other three.
  float energy(const std::vector<Pose>& poses, std::size_t samples, float pressure);
  float against_rim(std::size_t piece, const Pose& pose);
  float against_piece(std::size_t piece, const Pose& pose, std::size_t other,
                      const Pose& other_pose);
  float of_sizes(const std::vector<Pose>& poses, float pressure);

  std::span<const Piece> pieces_;
  CardSpace card_;
  float mean_scale_ = 0;
  std::vector<float> wanted_;  // the logarithm of each scale, less their mean
  std::vector<Slope> slopes_;
  std::vector<Eigen::Matrix2f> turns_;
  std::vector<symbols::Vector> arms_;  // from one piece's centre to its samples
};

}  // namespace fano::detail::layout
