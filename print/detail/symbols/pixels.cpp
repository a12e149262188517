#include "fano/print/detail/symbols/pixels.hpp"

#include <algorithm>
#include <new>

namespace fano::detail {

Pixels::Pixels(int width, int height, bool opaque)
    : width_(width),
      height_(height),
      surface_(owned(cairo_image_surface_create(opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                                width, height))) {
  auto* const first =
      reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface_.get()));
  if (first == nullptr) throw std::bad_alloc();
  all_ = {first, static_cast<std::size_t>(width) * height};
}

Pixels Pixels::of(const Surface& source, int width, int height, double scale, double x, double y) {
  Pixels pixels(width, height);
  const Canvas canvas(cairo_create(pixels.surface().get()));
  cairo_scale(canvas.get(), scale, scale);
  cairo_set_source_surface(canvas.get(), source.get(), -x, -y);
  cairo_paint(canvas.get());
  cairo_surface_flush(pixels.surface().get());
  return pixels;
}

Box Pixels::box_around(bool (*is_empty)(std::uint32_t)) const {
  int left = width_;
  int top = height_;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (is_empty(all_[y * width_ + x])) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right == 0 ? Box{} : Box{left, top, right - left, bottom - top};
}

bool Pixels::is_opaque() const {
  const int inset = std::min(width_, height_) > 8 ? 1 : 0;
  for (int y = inset; y < height_ - inset; ++y) {
    const auto row = all_.subspan(y * width_ + inset, width_ - 2 * inset);
    if (std::ranges::any_of(row, [](std::uint32_t pixel) { return pixel >> 24 < 250; }))
      return false;
  }
  return true;
}

bool Pixels::is_on_white() const {
  if (std::min(width_, height_) <= 8 || !is_opaque()) return false;
  const auto white = [&](int x, int y) { return is_white(all_[y * width_ + x]) ? 1 : 0; };
  const int right = width_ - 2;
  const int bottom = height_ - 2;
  int count = 0;
  for (int x = 1; x <= right; ++x) count += white(x, 1) + white(x, bottom);
  for (int y = 1; y <= bottom; ++y) count += white(1, y) + white(right, y);
  const int corners = white(1, 1) + white(right, 1) + white(1, bottom) + white(right, bottom);
  // A white sky has two corners and up to half of the border.
  return corners >= 3 && 10 * count >= 6 * 2 * (right + bottom);
}

}  // namespace fano::detail
