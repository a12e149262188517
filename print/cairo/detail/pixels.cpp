// Pixels that both Cairo and print/symbols can use. An Image has the layout of Cairo's 32-bit
// formats, so it is a view of the surface's own memory.
#include "fano/print/cairo/detail/pixels.hpp"

#include <new>

namespace fano::detail::cairo {

namespace {

std::span<std::uint32_t> pixels_in(const Surface& surface, int width, int height) {
  auto* const first = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
  if (first == nullptr) throw std::bad_alloc();
  return {first, static_cast<std::size_t>(width) * height};
}

}  // namespace

Pixels::Pixels(int width, int height, bool opaque)
    : Pixels(width, height,
             owned(cairo_image_surface_create(opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                              width, height))) {}

Pixels::Pixels(int width, int height, Surface surface)
    : symbols::Image(width, height, pixels_in(surface, width, height)),
      surface_(std::move(surface)) {}

Pixels Pixels::of(const Surface& source, int width, int height, double scale, double x, double y) {
  Pixels pixels(width, height);
  const Canvas canvas(cairo_create(pixels.surface().get()));
  cairo_scale(canvas.get(), scale, scale);
  cairo_set_source_surface(canvas.get(), source.get(), -x, -y);
  cairo_paint(canvas.get());
  cairo_surface_flush(pixels.surface().get());
  return pixels;
}

void paint_view(const Drawing& drawing, const symbols::Window& window,
                const symbols::Image& image) {
  const Pixels seen = Pixels::of(drawing.surface, image.width(), image.height(),
                                 image.width() / static_cast<double>(window.side),
                                 window.corner.x(), window.corner.y());
  std::ranges::copy(seen.all(), image.all().begin());
}

}  // namespace fano::detail::cairo
