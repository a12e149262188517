#include "fano/print/detail/symbols/symbol.hpp"

#include <algorithm>

#include "fano/print/detail/symbols/pixels.hpp"

namespace fano::detail {
namespace {

// A square of the drawing.
struct Window {
  Vector corner;
  float side;
};

Pixels seen_through(const Drawing& drawing, const Window& window) {
  return Pixels::of(drawing.surface, Mask::side, Mask::side,
                    Mask::side / static_cast<double>(window.side), window.corner.x(),
                    window.corner.y());
}

Mask ink_in(const Pixels& pixels) {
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

std::vector<unsigned char> thumbnail_of(const Pixels& pixels) {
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

Symbol make_symbol(Drawing drawing, const std::string& source) {
  // The first look finds the ink, and the second sees it at full size however wide its margins are.
  const auto pixel_of_whole =
      static_cast<float>(std::max(drawing.width, drawing.height) / Mask::side);
  const Box ink =
      seen_through(drawing, {Vector::Zero(), pixel_of_whole * Mask::side}).box_around(is_clear);
  if (ink.width == 0) refuse_picture(source, "it is blank");
  const Window window{Vector(ink.x - 1, ink.y - 1) * pixel_of_whole,
                      static_cast<float>(std::max(ink.width, ink.height) + 2) * pixel_of_whole};
  const Pixels pixels = seen_through(drawing, window);
  Mask mask = ink_in(pixels);
  if (std::ranges::count(mask.ink, 1) == 0) refuse_picture(source, "it is blank");
  if (drawing.is_word) close_gaps(mask);
  Shape shape(mask);
  const float pixel = window.side / Mask::side;
  const Vector origin = window.corner + shape.origin_in_mask() * pixel;
  const double unit = pixel / shape.pixel();
  return {std::move(drawing), std::move(shape), origin, unit, thumbnail_of(pixels)};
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
