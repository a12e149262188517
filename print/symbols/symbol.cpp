// Makes a Symbol from a picture, a word, or a picture with a caption. Each is turned into a mask of
// one fixed size, through a square window onto the picture, and the mask into a Shape. A picture
// also gets its Rings, by which pictures that look alike are recognised.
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
  symbol.rings = std::make_shared<const Rings>(pixels);
  symbol.is_all_white = std::ranges::all_of(storage, [](std::uint32_t pixel) {
    // The colours are multiplied by alpha already, so adding 255 - alpha lays them over white.
    return is_white(pixel + (255 - (pixel >> 24)) * 0x010101);
  });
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

Symbol with_caption(const Symbol& symbol, const words::Lettering& caption,
                    const PictureView& view) {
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
  both.rings = symbol.rings;
  both.is_all_white = symbol.is_all_white;
  both.lettering = placed;
  return both;
}

}  // namespace fano::detail::symbols
