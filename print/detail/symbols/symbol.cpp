#include "fano/print/detail/symbols/symbol.hpp"

#include <algorithm>

#include "fano/print/detail/graphics.hpp"

namespace fano::detail {
namespace {

// A square of the drawing.
struct Window {
  Vector corner;
  float side;
};

Mask ink_in(const Drawing& drawing, const Window& window) {
  const Surface image =
      owned(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Mask::side, Mask::side));
  const Canvas canvas(cairo_create(image.get()));
  const double scale = Mask::side / static_cast<double>(window.side);
  cairo_scale(canvas.get(), scale, scale);
  cairo_set_source_surface(canvas.get(), drawing.surface.get(), -window.corner.x(),
                           -window.corner.y());
  cairo_paint(canvas.get());
  cairo_surface_flush(image.get());
  const unsigned char* const pixels = cairo_image_surface_get_data(image.get());
  if (pixels == nullptr) throw std::bad_alloc();
  constexpr std::uint32_t faintest_ink = 4;  // of 255
  Mask mask;
  for (std::size_t i = 0; i < mask.ink.size(); ++i) {
    std::uint32_t pixel = 0;
    std::copy_n(pixels + 4 * i, 4, reinterpret_cast<unsigned char*>(&pixel));
    mask.ink[i] = static_cast<char>(pixel >> 24 >= faintest_ink);
  }
  return mask;
}

}  // namespace

Symbol make_symbol(std::string name, Drawing drawing, const std::string& source) {
  // The first look finds the ink, and the second sees it at full size however wide its margins are.
  Window window{Vector::Zero(), static_cast<float>(std::max(drawing.width, drawing.height))};
  const Mask whole = ink_in(drawing, window);
  Vector low = Vector::Constant(Mask::side);
  Vector high = Vector::Zero();
  for (int i = 0; i < Mask::side * Mask::side; ++i) {
    if (whole.ink[i] == 0) continue;
    low = low.cwiseMin(Vector(i % Mask::side - 1, i / Mask::side - 1));
    high = high.cwiseMax(Vector(i % Mask::side + 2, i / Mask::side + 2));
  }
  window = {low * window.side / Mask::side, (high - low).maxCoeff() * window.side / Mask::side};
  const Mask mask = window.side > 0 ? ink_in(drawing, window) : whole;
  if (std::ranges::count(mask.ink, 1) == 0) refuse_picture(source, "it is blank");
  Shape shape(mask);
  const float pixel = window.side / Mask::side;
  const Vector origin = window.corner + shape.origin_in_mask() * pixel;
  const double unit = pixel / shape.pixel();
  return {std::move(name), std::move(drawing), std::move(shape), origin, unit};
}

}  // namespace fano::detail
