#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/detail/random.hpp"
#include "fano/print/detail/layout/card_space.hpp"

namespace fano::detail {

/// Where a shape goes, from the centre of its card.
struct Pose {
  Vector centre = Vector::Zero();
  float angle = 0;
  float scale = 1;  ///< millimetres for one unit of the shape

  [[nodiscard]] Eigen::Matrix2f turn() const {
    return Eigen::Matrix2f{{std::cos(angle), -std::sin(angle)}, {std::sin(angle), std::cos(angle)}};
  }
};

struct Piece {
  const Shape* shape;
  /// Its place among the card's sizes, from about 0 for the smallest to 1 for the largest.
  float rank;
};

/// For each incidence of a deck, a Piece::rank: they differ on a card, and from one card of a
/// symbol to the next, so that in a whole plane each symbol has every size once.
[[nodiscard]] std::vector<float> size_ranks(const Design& deck, Random& random);

/// Poses that make the pieces as large as we can, and have passed crowded(). The effort is a count
/// of steps, so the result depends only on the arguments.
[[nodiscard]] std::vector<Pose> pack(std::span<const Piece> pieces, const CardSpace& card,
                                     Random& random);

/// The pieces that are too near the rim or another piece, going by every pixel of their outlines.
[[nodiscard]] std::vector<std::size_t> crowded(std::span<const Piece> pieces,
                                               std::span<const Pose> poses, const CardSpace& card);

}  // namespace fano::detail
