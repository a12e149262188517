// Makes a card in a photo look as if it had been scanned: seen from above, and on white paper.
//
// Light falls unevenly and has a colour, so each pixel is divided by the colour that bare paper has
// there. That is first a polynomial, fitted again and again to the cells which are nearly as light
// as the last fit. A polynomial cannot follow a symbol, so it never bleaches a large pale one. Then
// a local mean of the bare cells follows the shadows that it missed.
#include "fano/print/photos/detail/outlines.hpp"

namespace fano::detail::photos {
namespace {

/// The light is worked out for a square of so many cells each way.
constexpr int cells = 64;
/// The very edge of a card has shadow, wear and the error of the fit.
constexpr float trusted_share = 0.965F;
constexpr std::uint32_t white = 0xffffffff;
constexpr std::uint32_t opaque = 0xff000000;

// Takes `share` 256ths of the second. Alternate channels have room to be multiplied together.
std::uint32_t blend(std::uint32_t first, std::uint32_t second, std::uint32_t share) {
  constexpr std::uint32_t alternate = 0x00ff00ff;
  const auto mixed = [&](int shift) {
    return ((first >> shift & alternate) * (256 - share) + (second >> shift & alternate) * share +
            0x00800080) >>
               8 &
           alternate;
  };
  return mixed(0) | mixed(8) << 8;
}

std::uint32_t pixel_between(const symbols::Image& photo, const Vector& spot) {
  const auto x = static_cast<int>(spot.x() * 256);
  const auto y = static_cast<int>(spot.y() * 256);
  const auto in_row = [&](int row) {
    return blend(photo.at(x / 256, row), photo.at(x / 256 + 1, row), x % 256);
  };
  return blend(in_row(y / 256), in_row(y / 256 + 1), y % 256);
}

// What is beyond the card or the photo is left 0.
std::vector<std::uint32_t> from_above(const symbols::Image& photo, const Outline& outline, int side,
                                      double pixels_across) {
  const int samples = std::clamp(static_cast<int>(0.6 + pixels_across / side), 1, 4);
  const Vector end(photo.width() - 1, photo.height() - 1);
  std::vector<std::uint32_t> pixels(std::size_t{1} * side * side);
  for (const auto& [y, first, last] : outline.runs(trusted_share, side)) {
    for (int x = first; x < last; ++x) {
      std::uint32_t mean = 0;
      std::uint32_t count = 0;
      for (int down = y * samples; down < (y + 1) * samples; ++down) {
        for (int across = x * samples; across < (x + 1) * samples; ++across) {
          const Vector spot = outline.in_photo(in_square(across, down, side * samples));
          if (spot.minCoeff() >= 0 && (end - spot).minCoeff() > 0)
            mean = blend(mean, pixel_between(photo, spot) | opaque, 256 / ++count);
        }
      }
      pixels[std::size_t{1} * y * side + x] = mean;
    }
  }
  return pixels;
}

// The cells of a card, and the light on them as far as it is known.
class Lighting {
 public:
  Lighting(std::span<const std::uint32_t> pixels, int side)
      : seen_(reduced(pixels, side, side / cells)),
        is_on_card_(Mask::Constant(cells, cells, true)) {
    const int step = side / cells;
    for (int at = 0; at < side * side; ++at) {
      if (pixels[at] == 0) is_on_card_(at / side / step, at % side / step) = false;
    }
    const Channel darkest = darkest_of(seen_);
    std::vector<float> levels{0};
    for (int at = 0; at < cells * cells; ++at) {
      if (is_on_card_(at)) levels.push_back(darkest(at));
    }
    // Even a full card is a third paper.
    const Channel is_light =
        (is_on_card_ && darkest >= quantile(levels, 0.7) && darkest <= quantile(levels, 0.95))
            .cast<float>();
    for (int i = 0; i < 3; ++i) {
      usual_[i] =
          std::max((seen_[i] * is_light).sum() / std::max(is_light.sum(), 1.0F), darkest_paper);
      paper_[i] = Channel::Constant(cells, cells, usual_[i]);
    }
    for (const auto& [degree, tolerance] :
         {std::pair(1, 0.3F), {2, 0.2F}, {2, 0.12F}, {4, 0.1F}, {4, 0.06F}, {4, 0.04F}})
      fit_polynomial(degree, bare_cells(tolerance));
    for (const float tolerance : {0.06F, 0.05F, 0.04F, 0.03F}) fit_locally(bare_cells(tolerance));
  }

  // Of the rim or of the whole, whichever has more colour.
  [[nodiscard]] float greyness(const Outline& outline) const {
    const Channel shares =
        darkest_of(seen_) / seen_[0].max(seen_[1]).max(seen_[2]).max(darkest_paper);
    const auto usual_in = [&](const Mask& part, double share) {
      std::vector<float> values{1};
      for (int at = 0; at < cells * cells; ++at) {
        if (part(at)) values.push_back(shares(at));
      }
      return quantile(values, share);
    };
    return std::min(usual_in(rim_of(outline), 0.5), usual_in(is_on_card_, 0.6));
  }

  [[nodiscard]] const Colours& paper() const { return paper_; }

  [[nodiscard]] Flaw flaw(const Outline& outline) const {
    const Mask rim = rim_of(outline);
    const auto share_of = [](const Mask& some, const Mask& all) {
      return static_cast<float>((some && all).count()) / static_cast<float>(all.count() + 1);
    };
    const Channel darkest = darkest_of(seen_);
    const float level = std::ranges::min(usual_);
    if (level < 0.9F && share_of(darkest > 0.985F, is_on_card_) > 0.01F) return Flaw::glare;
    const bool is_uneven = share_of(darkest_of(paper_) < 0.6F * level, is_on_card_) > 0.05F;
    return is_uneven || share_of(bare_cells(0.1F), rim) < 0.7F ? Flaw::shadow : Flaw::none;
  }

 private:
  static constexpr float darkest_paper = 0.05F;

  [[nodiscard]] Mask rim_of(const Outline& outline) const {
    Mask rim = is_on_card_;
    paint(rim, outline.runs(0.9F, cells), false);
    return rim;
  }

  // Those that are at most so much darker than paper, and have half as much colour.
  [[nodiscard]] Mask bare_cells(float tolerance) const {
    const Colours shares{seen_[0] / paper_[0], seen_[1] / paper_[1], seen_[2] / paper_[2]};
    const Channel least = darkest_of(shares);
    const Channel most = shares[0].max(shares[1]).max(shares[2]);
    return is_on_card_ && least > 1 - tolerance && most - least < 0.015F + tolerance / 2;
  }

  void fit_polynomial(int degree, const Mask& is_bare) {
    const int term_count = (degree + 1) * (degree + 2) / 2;
    if (is_bare.count() < Eigen::Index{20} * term_count) return;
    Eigen::MatrixXd terms(cells * cells, term_count);
    Eigen::MatrixXd bare_terms(is_bare.count(), term_count);
    Eigen::MatrixXd targets(is_bare.count(), 3);
    for (int at = 0, row = 0; at < cells * cells; ++at) {
      const Vector spot = in_square(at % cells, at / cells, cells);
      int term = 0;
      double across = 1;
      for (int i = 0; i <= degree; ++i, across *= spot.x()) {
        double product = across;
        for (int j = i; j <= degree; ++j, product *= spot.y()) terms(at, term++) = product;
      }
      if (!is_bare(at)) continue;
      bare_terms.row(row) = terms.row(at);
      for (int i = 0; i < 3; ++i) targets(row, i) = seen_[i](at);
      ++row;
    }
    const Eigen::MatrixXd fitted = terms.lazyProduct(least_squares(bare_terms, targets));
    for (int i = 0; i < 3; ++i) {
      for (int at = 0; at < cells * cells; ++at)
        paper_[i](at) = std::clamp(static_cast<float>(fitted(at, i)), usual_[i] / 4, 1.0F);
    }
  }

  void fit_locally(const Mask& is_bare) {
    // Where few cells are bare, the fit so far has this much weight.
    constexpr float inertia = 0.05F;
    const auto smoothed = [](const Channel& channel) { return blurred(blurred(channel, 2), 1); };
    const Channel weights = is_bare.cast<float>();
    const Channel total = smoothed(weights) + inertia;
    for (int i = 0; i < 3; ++i)
      paper_[i] *= (smoothed(weights * seen_[i] / paper_[i]) + inertia) / total;
  }

  Colours seen_;
  Mask is_on_card_;
  std::array<float, 3> usual_{};
  Colours paper_;
};

// Divides each pixel by the paper's colour there, which is read between the cells.
void whiten(Bitmap& flat, const Colours& paper) {
  const int side = flat.width;
  // For each row or column of pixels: the cell before it, and how far it is towards the next.
  std::vector<std::pair<int, float>> places;
  for (int i = 0; i < side; ++i) {
    const float place =
        std::clamp(in_pixels(in_square(i, 0, side), cells).x(), 0.0F, cells - 1.001F);
    places.emplace_back(static_cast<int>(place), place - std::floor(place));
  }
  Eigen::Array<float, 3, cells> gains;
  for (int y = 0; y < side; ++y) {
    const auto [row, down] = places[y];
    for (int i = 0; i < 3; ++i)
      gains.row(i) = 1 / (paper[i].row(row) * (1 - down) + paper[i].row(row + 1) * down);
    for (int x = 0; x < side; ++x) {
      const auto [column, across] = places[x];
      std::uint32_t& pixel = flat.pixels[y * side + x];
      std::uint32_t whitened = opaque;
      for (int i = 0; i < 3; ++i) {
        const float gain = gains(i, column) + across * (gains(i, column + 1) - gains(i, column));
        const float value = gain * static_cast<float>(symbols::channel_of(pixel, 2 - i)) + 0.5F;
        whitened |= std::min(static_cast<std::uint32_t>(value), 255U) << 8 * (2 - i);
      }
      pixel = pixel == 0 ? white : whitened;
    }
  }
}

// Ink that comes in from the edge and stays near it is the table, a finger or the next card.
void clean_rim(Bitmap& flat, const Outline& outline) {
  constexpr float least_ink = 0.06F;
  const int step = flat.width / card_side;
  Mask is_inner = Mask::Zero(card_side, card_side);
  Mask is_edge = !is_inner;
  Mask is_dirt = is_inner;
  paint(is_inner, outline.runs(0.86F, card_side), true);
  paint(is_edge, outline.runs(trusted_share - 0.015F, card_side), false);
  const Mask is_ink = darkest_of(reduced(flat.pixels, flat.width, step)) < 1 - least_ink;
  for (const Region& patch : regions_of(is_ink, 1)) {
    if (touches(is_edge, patch.runs) && !touches(is_inner, patch.runs))
      paint(is_dirt, patch.runs, true, 1);
  }
  for (int y = 0; y < flat.height; ++y) {
    for (int x = 0; x < flat.width; ++x) {
      if (is_dirt(y / step, x / step)) flat.pixels[y * flat.width + x] = white;
    }
  }
}

}  // namespace

FoundCard flattened(const symbols::Image& photo, const Outline& outline) {
  FoundCard card{.shape = outline.shape};
  card.pixels_across = 2 * std::sqrt(outline.area() / area_of(outline.edge));
  // Twice the side that is analysed is about 200 dots an inch in print.
  const int side = card.pixels_across > 1.2 * card_side ? 2 * card_side : card_side;
  card.flat = {side, side, from_above(photo, outline, side, card.pixels_across)};
  const Lighting lighting(card.flat.pixels, side);
  card.greyness = lighting.greyness(outline);
  card.flaw = lighting.flaw(outline);
  whiten(card.flat, lighting.paper());
  clean_rim(card.flat, outline);
  if (outline.shape == CardShape::rectangle) card.aspect = outline.edge[2].minCoeff();
  for (const Vector& corner : outline.corners())
    card.outline.push_back(
        {(corner.x() + 0.5) / photo.width(), (corner.y() + 0.5) / photo.height()});
  return card;
}

}  // namespace fano::detail::photos
