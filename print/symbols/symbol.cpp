
#include "fano/print/symbols/symbols.hpp"

namespace fano::detail {
namespace {

Mask ink_in(const Image& pixels) {
  Mask mask;
  std::ranges::transform(pixels.all(), mask.ink.begin(),
                         [](std::uint32_t pixel) { return static_cast<char>(!is_clear(pixel)); });
  return mask;
}

// Inks what lies between ink, across and down, so that nothing is packed among a word's letters.
void close_gaps(Mask& mask) {
  for (const auto& [between, along] : {std::pair(Mask::side, 1), std::pair(1, Mask::side)}) {
    for (int line = 0; line < Mask::side; ++line) {
      int first = 0;
      int last = Mask::side - 1;
      while (first <= last && mask.ink[line * between + first * along] == 0) ++first;
      while (first <= last && mask.ink[line * between + last * along] == 0) --last;
      for (; first < last; ++first) mask.ink[line * between + first * along] = 1;
    }
  }
}

std::vector<unsigned char> thumbnail_of(const Image& pixels) {
  constexpr int cell = 14;
  constexpr int cells = Mask::side / cell;
  std::vector<unsigned> sums(std::size_t{3} * cells * cells, 0);
  for (int at = 0; at < Mask::side * Mask::side; ++at) {
    const std::uint32_t pixel = pixels.all()[at];
    for (int channel = 0; channel < 3; ++channel) {
      sums[3 * (at / Mask::side / cell * cells + at % Mask::side / cell) + channel] +=
          (pixel >> 8 * channel & 255) + 255 - (pixel >> 24);
    }
  }
  std::vector<unsigned char> thumbnail(sums.size());
  std::ranges::transform(sums, thumbnail.begin(), [](unsigned sum) {
    return static_cast<unsigned char>(sum / (cell * cell));
  });
  return thumbnail;
}

}  // namespace

std::optional<Symbol> trace_symbol(const Picture& picture, const PictureView& view) {
  std::vector<std::uint32_t> storage(std::size_t{Mask::side} * Mask::side, 0);
  const Image pixels(Mask::side, Mask::side, storage);
  // The first look finds the ink, and the second sees it at full size however wide its margins are.
  const auto pixel_of_whole =
      static_cast<float>(std::max(picture.width, picture.height) / Mask::side);
  view({Vector::Zero(), pixel_of_whole * Mask::side}, pixels);
  const PixelBox ink = pixels.box_around(is_clear);
  if (ink.width == 0) return std::nullopt;
  const Window window{Vector(ink.x - 1, ink.y - 1) * pixel_of_whole,
                      static_cast<float>(std::max(ink.width, ink.height) + 2) * pixel_of_whole};
  std::ranges::fill(storage, 0);
  view(window, pixels);
  Mask mask = ink_in(pixels);
  if (std::ranges::count(mask.ink, 1) == 0) return std::nullopt;
  if (picture.is_word) close_gaps(mask);

  Shape shape(mask);
  const float pixel = window.side / Mask::side;
  const Vector origin = window.corner + shape.origin_in_mask() * pixel;
  const double unit = pixel / shape.pixel();
  return Symbol{picture, std::move(shape), origin, unit, thumbnail_of(pixels)};
}

bool look_the_same(const Symbol& left, const Symbol& right) {
  // A cell on an edge may differ more, where a copy is cut a pixel apart.
  constexpr int most_in_a_cell = 40;
  constexpr int most_on_average = 3;
  int total = 0;
  int inked = 0;
  for (std::size_t i = 0; i < left.thumbnail.size(); ++i) {
    const int difference = std::abs(left.thumbnail[i] - right.thumbnail[i]);
    if (difference > most_in_a_cell) return false;
    total += difference;
    inked += left.thumbnail[i] < 250 ? 1 : 0;
  }
  return total <= most_on_average * inked;
}

bool is_all_white(const Symbol& symbol) { return std::ranges::min(symbol.thumbnail) >= 250; }

}  // namespace fano::detail
