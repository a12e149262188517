// Makes a picture to print from a cut-out.
//
// A symbol is recognised well enough by its darker parts, but it must be printed whole. So the
// picture takes all pale ink that hangs together with it, as far as that is nearer to it than to
// any other symbol.
#include "fano/print/photos/detail/cutting.hpp"

namespace fano::detail::photos {
namespace {

/// Less ink than this is the noise of the paper.
constexpr float faintest = 0.025F;

// All cut-outs grow through the pale ink at the same pace. Returns what that one has then.
Mask grown(const InkedCard& card, std::span<const CutOut> cut_outs, std::size_t place) {
  constexpr int most_steps = 30;
  // Each pixel of grey is likely to be a shadow, and so is followed only a little way.
  constexpr int most_steps_in_grey = 3;
  const Channel ink = blurred(card.ink, 1);
  const Channel colour =
      ink - blurred(1 - card.colours[0].max(card.colours[1]).max(card.colours[2]), 1);
  Mask own = Mask::Zero(card_side, card_side);
  Mask others = own;
  for (std::size_t i = 0; i < cut_outs.size(); ++i)
    paint(i == place ? own : others, cut_outs[i].pixels, true);
  const auto spread = [](Mask& mask, const Mask& is_open) {
    constexpr int inner = card_side - 2;
    const Mask near = mask.block(0, 1, inner, inner) || mask.block(2, 1, inner, inner) ||
                      mask.block(1, 0, inner, inner) || mask.block(1, 2, inner, inner);
    mask.block(1, 1, inner, inner) =
        mask.block(1, 1, inner, inner) || (near && is_open.block(1, 1, inner, inner));
  };
  Mask is_ink = ink > faintest;
  for (int step = 0; step < most_steps; ++step) {
    if (step == most_steps_in_grey) is_ink = is_ink && (colour > faintest || ink > 3 * faintest);
    spread(own, is_ink && !others);
    spread(others, is_ink && !own);
  }
  return filled(own) && !others;
}

// A camera washes out pale ink, and a printer loses more of it, so it is made stronger.
float strengthened(float value) {
  constexpr float boost = 1.2F;
  constexpr float pale = 0.12F;
  const float ink = std::max(1 - value - faintest / 2, 0.0F);
  return 1 - ink * (1 + boost * std::exp(-ink / pale));
}

}  // namespace

Bitmap picture_of(const FoundCard& card, std::span<const CutOut> cut_outs, std::size_t place) {
  constexpr int margin = 8;
  const Mask kept = grown(InkedCard(card), cut_outs, place);
  const Channel opacity = (2 * blurred(kept.cast<float>(), 1)).min(1);
  Region whole{cut_outs[place].pixels};
  for (const Region& region : regions_of(kept, 1)) whole.add(region.runs);
  const symbols::PixelBox box = whole.box();
  const int side = card.flat.width;
  const int scale = side / card_side;
  Bitmap picture{scale * (box.width + 2 * margin), scale * (box.height + 2 * margin)};
  for (int at = 0; at < picture.width * picture.height; ++at) {
    const int x = std::clamp(scale * (box.x - margin) + at % picture.width, 0, side - 1);
    const int y = std::clamp(scale * (box.y - margin) + at / picture.width, 0, side - 1);
    const Eigen::Array3f colour =
        colour_of(card.flat.pixels[y * side + x]).unaryExpr(&strengthened);
    const float share =
        value_at(opacity, (Vector(x, y).array() + 0.5F) / static_cast<float>(scale) - 0.5F);
    picture.pixels.push_back(pixel_of(1 - share * (1 - colour)));
  }
  return picture;
}

}  // namespace fano::detail::photos
