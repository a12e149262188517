// Makes a Symbol from a picture, a word, or a picture with a caption. Each is turned into a mask of
// one fixed size, through a square window onto the picture, and the mask into a Shape. A picture
// also gets a thumbnail, by which copies of one picture are recognised.
#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

Mask ink_in(const Image& pixels) {
  Mask mask;
  std::ranges::transform(pixels.all(), mask.ink.begin(),
                         [](std::uint32_t pixel) { return static_cast<char>(!is_clear(pixel)); });
  return mask;
}

// In sizes of the type. Two words are then more than twice as far apart as a space would put them.
constexpr double word_padding = 0.3;
constexpr double caption_padding = 0.15;

// A channel of a thumbnail that is at least this bright counts as bare paper.
constexpr int blank_level = 250;

// Inks every pixel that the area touches.
void fill(Mask& mask, const Window& window, const words::Rectangle& area) {
  const double pixel = window.side / Mask::side;
  const auto index = [&](double at, double corner) {
    return std::clamp(static_cast<int>((at - corner) / pixel), 0, Mask::side - 1);
  };
  for (int y = index(area.y, window.corner.y());
       y <= index(area.y + area.height, window.corner.y()); ++y) {
    for (int x = index(area.x, window.corner.x());
         x <= index(area.x + area.width, window.corner.x()); ++x)
      mask.ink[y * Mask::side + x] = 1;
  }
}

// `padding` is in the picture's units.
Symbol symbol_of(const Picture& picture, const Mask& mask, const Window& window, double padding) {
  const float pixel = window.side / Mask::side;
  Shape shape(mask, static_cast<float>(padding) / pixel);
  const Vector origin = window.corner + shape.origin_in_mask() * pixel;
  const double unit = pixel / shape.pixel();
  return {picture, std::move(shape), origin, unit};
}

std::vector<unsigned char> thumbnail_of(const Image& pixels) {
  constexpr int cell = 14;
  constexpr int cells = Mask::side / cell;
  std::vector<unsigned> sums(std::size_t{3} * cells * cells, 0);
  for (int at = 0; at < Mask::side * Mask::side; ++at) {
    const std::uint32_t pixel = pixels.all()[at];
    for (int channel = 0; channel < 3; ++channel) {
      // The colours are multiplied by alpha already, so adding 255 - alpha lays them over white.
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
  const Mask mask = ink_in(pixels);
  if (std::ranges::count(mask.ink, 1) == 0) return std::nullopt;
  Symbol symbol = symbol_of(picture, mask, window, 0);
  symbol.thumbnail = thumbnail_of(pixels);
  return symbol;
}

Symbol word_symbol(const words::Lettering& word) {
  const words::Rectangle& box = word.box;
  const Window window{Vector(box.x, box.y), static_cast<float>(std::max(box.width, box.height))};
  Mask mask;
  fill(mask, window, box);
  Symbol symbol = symbol_of({.width = box.width, .height = box.height, .is_word = true}, mask,
                            window, word_padding * word.style.size);
  symbol.has_picture = false;
  symbol.lettering = word;
  return symbol;
}

Symbol with_caption(Symbol symbol, const words::Lettering& caption, const PictureView& view) {
  constexpr double size_of_type = 0.27;  // in units of the shape
  constexpr double widest = 1.7;
  Vector least = symbol.origin;
  Vector most = symbol.origin;
  for (const Vector& point : symbol.shape.outline()) {
    least = least.cwiseMin(symbol.origin + point * symbol.unit);
    most = most.cwiseMax(symbol.origin + point * symbol.unit);
  }
  const double scale =
      symbol.unit * std::min(size_of_type / caption.style.size, widest / caption.box.width);
  const double below = 0.06 * symbol.unit;
  const words::Lettering placed =
      caption.placed({(least.x() + most.x()) / 2, most.y() + below}, scale);
  const words::Rectangle& box = placed.box;
  least = least.cwiseMin(Vector(box.x, box.y)) - Vector::Constant(static_cast<float>(below));
  most = most.cwiseMax(Vector(box.x + box.width, box.y + box.height));
  const Window window{least, (most - least).maxCoeff() + static_cast<float>(below)};
  std::vector<std::uint32_t> storage(std::size_t{Mask::side} * Mask::side, 0);
  const Image pixels(Mask::side, Mask::side, storage);
  view(window, pixels);
  Mask mask = ink_in(pixels);
  // It reaches up to the picture, so that nothing is packed between the two.
  fill(mask, window, {box.x, box.y - 3 * below, box.width, box.height + 3 * below});
  Symbol both = symbol_of(symbol.picture, mask, window, caption_padding * placed.style.size);
  both.thumbnail = std::move(symbol.thumbnail);
  both.lettering = placed;
  return both;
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
    inked += left.thumbnail[i] < blank_level ? 1 : 0;
  }
  return total <= most_on_average * inked;
}

bool is_all_white(const Symbol& symbol) {
  return std::ranges::min(symbol.thumbnail) >= blank_level;
}

}  // namespace fano::detail::symbols
