// A cut-out is sampled on rings around the centre of its ink, out to twice the ink's radius. That
// takes away its place and its size. Turning it only shifts the samples along their rings, so the
// correlation at every angle at once comes from the rings' Fourier series.
#include "fano/print/photos/detail/likeness.hpp"

#include <numbers>

namespace fano::detail::photos {
namespace {

struct Sampling {
  int rings;
  int angles;
  /// The cosine and sine of each harmonic (a column) at each angle (a row).
  Eigen::MatrixXf cosines;
  Eigen::MatrixXf sines;

  Sampling(int ring_count, int angle_count, int harmonics)
      : rings(ring_count),
        angles(angle_count),
        cosines(angles, harmonics),
        sines(angles, harmonics) {
    for (int angle = 0; angle < angles; ++angle) {
      for (int harmonic = 0; harmonic < harmonics; ++harmonic) {
        const double phase = 2 * std::numbers::pi * angle * harmonic / angles;
        cosines(angle, harmonic) = static_cast<float>(std::cos(phase));
        sines(angle, harmonic) = static_cast<float>(std::sin(phase));
      }
    }
  }
};

const Sampling& sampling_for(Subject subject) {
  static const Sampling of_pictures(12, 96, 20);
  static const Sampling of_words(20, 192, 44);
  return subject == Subject::words ? of_words : of_pictures;
}

// A pale part of a symbol counts as much as a dark one, but the faintest ink counts little. So the
// centre hardly depends on the exposure, or on the level at which the symbol was cut.
float presence_of(float ink) { return std::clamp((ink - 0.04F) / 0.3F, 0.0F, 1.0F); }

// The light that the region absorbs, in squares of `step` pixels from the top left of the box.
Colours absorbed_in(const InkedCard& card, const Mask& is_own, const symbols::PixelBox& box,
                    int step) {
  Colours absorbed;
  absorbed.fill(Channel::Zero(box.height / step + 3, box.width / step + 3));
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) {
      for (int i = 0; i < 3 && is_own(y, x); ++i)
        absorbed[i]((y - box.y) / step + 1, (x - box.x) / step + 1) += 1 - card.colours[i](y, x);
    }
  }
  for (Channel& channel : absorbed) channel /= static_cast<float>(step * step);
  return absorbed;
}

}  // namespace

Likeness::Likeness(const InkedCard& card, const Region& region, Subject subject)
    : subject_(subject) {
  constexpr int reach = 2;
  Mask is_own = Mask::Zero(card_side, card_side);
  paint(is_own, region.runs, true, reach);
  symbols::PixelBox box = region.box();
  box = {std::max(box.x - reach, 0), std::max(box.y - reach, 0), box.width + 2 * reach,
         box.height + 2 * reach};
  box.width = std::min(box.width, card_side - box.x);
  box.height = std::min(box.height, card_side - box.y);
  Eigen::Array4d moments(1e-6, 0, 0, 0);
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      if (is_own(box.y + y, box.x + x))
        moments +=
            presence_of(card.ink(box.y + y, box.x + x)) * Eigen::Array4d(1, x, y, x * x + y * y);
    }
  }
  moments /= moments[0];
  const Vector centre(moments[1], moments[2]);
  radius_ = std::sqrt(std::max(static_cast<float>(moments[3]) - centre.squaredNorm(), 1.0F));

  // The pixels are first merged to half the spacing of the rings, so that none is skipped.
  const Sampling& sampling = sampling_for(subject);
  const float spacing = 2 * radius_ / static_cast<float>(sampling.rings);
  const int step = std::max(1, static_cast<int>(spacing / 2 + 0.5F));
  Colours absorbed = absorbed_in(card, is_own, box, step);
  for (Channel& channel : absorbed) {
    if (spacing > 1.5F * static_cast<float>(step))
      channel = (channel + 2 * blurred(channel, 1)) / 3;
  }
  Colours rings;
  rings.fill(Channel(sampling.rings, sampling.angles));
  for (int ring = 0; ring < sampling.rings; ++ring) {
    for (int angle = 0; angle < sampling.angles; ++angle) {
      const Vector way(sampling.cosines(angle, 1), sampling.sines(angle, 1));
      const Vector spot = centre + (static_cast<float>(ring) + 0.5F) * spacing * way;
      for (int i = 0; i < 3; ++i)
        rings[i](ring, angle) =
            value_at(absorbed[i], (spot.array() + 0.5F) / static_cast<float>(step) + 0.5F);
    }
  }

  // Each aspect is scaled to its weight, and the weights add up to 1.
  const auto add = [&](std::initializer_list<Channel> channels, float weight,
                       float weight_of_means) {
    const Eigen::Index first = cosines_.rows();
    for (Channel channel : channels) {
      // An outer ring stands for more of the picture.
      for (int ring = 0; ring < sampling.rings; ++ring)
        channel.row(ring) *= std::sqrt(static_cast<float>(ring) + 1);
      for (const auto& [series, waves] :
           {std::pair(&cosines_, &sampling.cosines), {&sines_, &sampling.sines}}) {
        series->conservativeResize(series->rows() + sampling.rings, waves->cols());
        series->bottomRows(sampling.rings) = channel.matrix().lazyProduct(*waves);
      }
    }
    auto cosines = cosines_.bottomRows(cosines_.rows() - first);
    auto sines = sines_.bottomRows(sines_.rows() - first);
    cosines.col(0) *= weight_of_means * std::numbers::sqrt2_v<float> / 2;
    const float scale = std::sqrt(weight / (cosines.squaredNorm() + sines.squaredNorm() + 1e-6F));
    cosines *= scale;
    sines *= scale;
  };
  const Channel ink = rings[0].max(rings[1]).max(rings[2]);
  if (subject == Subject::words) {
    add({ink}, 1, 0.5F);
    return;
  }
  const Channel darkness = (rings[0] + rings[1] + rings[2]) / 3;
  add({darkness, rings[0] - rings[1], (rings[0] + rings[1]) / 2 - rings[2]}, 0.6F, 1);
  add({darkness}, 0.25F, 0);
  add({ink.unaryExpr(&presence_of)}, 0.15F, 0.5F);
}

float Likeness::distance_to(const Likeness& other) const {
  const Sampling& sampling = sampling_for(subject_);
  // The correlations at an angle and at its opposite share their two sums.
  const Eigen::Index half = sampling.angles / 2 + 1;
  Eigen::Array<float, Eigen::Dynamic, 1, 0, 128> even = Eigen::ArrayXf::Zero(half);
  auto odd = even;
  for (Eigen::Index i = 0; i < cosines_.cols(); ++i) {
    const float in_phase = (cosines_.col(i).cwiseProduct(other.cosines_.col(i)) +
                            sines_.col(i).cwiseProduct(other.sines_.col(i)))
                               .sum();
    const float across = (cosines_.col(i).cwiseProduct(other.sines_.col(i)) -
                          sines_.col(i).cwiseProduct(other.cosines_.col(i)))
                             .sum();
    even += in_phase * sampling.cosines.col(i).head(half).array();
    odd += across * sampling.sines.col(i).head(half).array();
  }
  return std::max(1 - (even + odd.abs()).maxCoeff(), 0.0F);
}

}  // namespace fano::detail::photos
