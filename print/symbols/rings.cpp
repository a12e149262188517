// Tells whether two pictures look alike at some angle, as the flags of Ireland and Ivory Coast do.
//
// Each picture is sampled on a polar grid. The grid is fitted to the ink by its second moments, so
// size makes no difference, and a flag of 3:2 meets one of 2:1. Two pictures are alike if, at some
// turn, their colours are close on average and neither has a detail that the other lacks. The
// second test keeps apart two clocks, or two children before the same wall, which the average would
// not.
#include <Eigen/Eigenvalues>

#include <numbers>

#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

// In standard deviations of the ink. The corners of a rectangle are at 2.45.
constexpr float outermost = 2.5;
// A sample is the mean of so many pixels each way, which lets it see a thin line.
constexpr int looks = 3;

// The limits for pictures that are alike. Colours are from 0 to 255.
constexpr double most_stretch = 1.4;
constexpr int most_mean_difference = 18;
constexpr int most_difference = 70;
constexpr int most_strays = 2;

}  // namespace

Rings::Rings(const Image& pixels) : samples_(std::size_t{rings} * angles) {
  Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      const Eigen::Vector3d place(x + 0.5, y + 0.5, 1);
      if (!is_clear(pixels.at(x, y))) moments += place * place.transpose();
    }
  }
  moments /= moments(2, 2);
  const Eigen::Vector2d centre = moments.col(2).head<2>();
  // A pixel is added each way, so that even a line has a width.
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> spread;
  spread.computeDirect(moments.topLeftCorner<2, 2>() - centre * centre.transpose() +
                       Eigen::Matrix2d::Identity());
  elongation_ = std::sqrt(spread.eigenvalues()[1] / spread.eigenvalues()[0]);
  const Eigen::Matrix2d axes = spread.operatorSqrt() * outermost / (rings * looks);

  std::vector<std::array<int, 3>> totals(samples_.size());
  for (int ray = 0; ray < angles * looks; ++ray) {
    const double angle = 2 * std::numbers::pi * ray / (angles * looks);
    const Eigen::Vector2d step = axes * Eigen::Vector2d(std::cos(angle), std::sin(angle));
    for (int out = 0; out < rings * looks; ++out) {
      const Eigen::Vector2i place = (centre + (out + 0.5) * step).array().floor().cast<int>();
      const std::uint32_t pixel =
          pixels.has(place.x(), place.y()) ? pixels.at(place.x(), place.y()) : 0;
      for (int channel = 0; channel < 3; ++channel)
        totals[out / looks * angles + ray / looks][channel] +=
            channel_of(pixel, channel) + 255 - channel_of(pixel, 3);
    }
  }
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    for (int channel = 0; channel < 3; ++channel) {
      samples_[i][channel] = static_cast<std::uint8_t>(totals[i][channel] / (looks * looks));
      sums_[i / angles][channel] += samples_[i][channel];
    }
  }
}

// Counts the samples whose colour the other picture has nowhere near that place. A colour between
// those of the neighbours will do, since an edge may fall anywhere within a sample.
int Rings::strays_in(const Rings& other, int turn) const {
  int strays = 0;
  for (int i = 0; i < rings * angles; ++i) {
    const int ring = i / angles;
    const int angle = i % angles;
    int excess = 0;
    for (int channel = 0; channel < 3; ++channel) {
      int least = 255;
      int most = 0;
      for (int near = std::max(ring - 1, 0); near <= std::min(ring + 1, rings - 1); ++near) {
        for (const int aside : {-1, 0, 1}) {
          least = std::min<int>(least, other.at(near, angle + turn + aside)[channel]);
          most = std::max<int>(most, other.at(near, angle + turn + aside)[channel]);
        }
      }
      excess =
          std::max({excess, least - at(ring, angle)[channel], at(ring, angle)[channel] - most});
    }
    strays += excess > most_difference ? 1 : 0;
  }
  return strays;
}

bool Rings::look_like(const Rings& other, bool may_turn) const {
  if (std::max(elongation_ / other.elongation_, other.elongation_ / elongation_) > most_stretch)
    return false;
  // No turn changes the sum of a ring, so these bound the difference and settle most pairs at once.
  constexpr int values = rings * angles * 3;
  int bound = 0;
  int ink = 2 * 255 * values;
  for (int ring = 0; ring < rings; ++ring) {
    for (int channel = 0; channel < 3; ++channel) {
      bound += std::abs(sums_[ring][channel] - other.sums_[ring][channel]);
      ink -= sums_[ring][channel] + other.sums_[ring][channel];
    }
  }
  // Two pale pictures are close in colour whatever they show, so they have to be closer.
  const int most_in_all = std::clamp(ink / 8, values, most_mean_difference * values);
  if (bound > most_in_all) return false;
  for (int turn = 0; turn < (may_turn ? angles : 1); ++turn) {
    int total = 0;
    for (int i = 0; i < rings * angles && total <= most_in_all; ++i) {
      const Sample& theirs = other.at(i / angles, i % angles + turn);
      for (int channel = 0; channel < 3; ++channel)
        total += std::abs(samples_[i][channel] - theirs[channel]);
    }
    if (total <= most_in_all &&
        strays_in(other, turn) + other.strays_in(*this, -turn) <= most_strays)
      return true;
  }
  return false;
}

}  // namespace fano::detail::symbols
