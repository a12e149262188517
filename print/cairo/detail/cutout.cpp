#include "fano/print/cairo/detail/cutout.hpp"

#include <numbers>

namespace fano::detail {
Cutout::Cutout(const Pixels& pixels, Kind kind, PhotoFrame frame)
    : width_(pixels.width()),
      height_(pixels.height()),
      is_photo_(kind == Kind::photo || kind == Kind::photo_on_white),
      needs_border_(kind == Kind::photo_on_white || kind == Kind::white_shape),
      frame_(frame) {
  if (!is_photo_) loops_ = pixels.foreground(kind == Kind::white_shape ? is_faint : is_paper);
}

void Cutout::trace(cairo_t* canvas) const {
  for (const Image::Polygon& loop : loops_) {
    cairo_new_sub_path(canvas);
    for (const auto& [x, y] : loop) cairo_line_to(canvas, x, y);
    cairo_close_path(canvas);
  }
  if (!is_photo_) return;
  const double shorter = std::min(width_, height_);
  const bool is_circle = frame_ == PhotoFrame::circle;
  const double radius = shorter * (is_circle ? 0.5 : frame_ == PhotoFrame::rounded ? 0.14 : 0);
  const double reach_x = is_circle ? 0 : width_ / 2 - radius;
  const double reach_y = is_circle ? 0 : height_ / 2 - radius;
  for (const int quarter : {0, 1, 2, 3}) {
    cairo_arc(canvas, width_ / 2 + (quarter % 3 == 0 ? reach_x : -reach_x),
              height_ / 2 + (quarter < 2 ? reach_y : -reach_y), radius,
              quarter * std::numbers::pi / 2, (quarter + 1) * std::numbers::pi / 2);
  }
  cairo_close_path(canvas);
}

Surface Cutout::applied_to(const Surface& content, double width, double height) const {
  Surface recording = recording_of(width_, height_);
  const Canvas canvas(cairo_create(recording.get()));
  trace(canvas.get());
  cairo_clip(canvas.get());
  paint_stretched(canvas.get(), content, width_ / width, height_ / height);
  if (needs_border_) {  // or a white egg would have no edge at all
    trace(canvas.get());
    cairo_set_source_rgb(canvas.get(), 0.6, 0.6, 0.6);
    cairo_set_line_width(canvas.get(), std::max(width_, height_) / (is_photo_ ? 50 : 25));
    cairo_set_line_join(canvas.get(), CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(canvas.get());
  }
  return recording;
}

}  // namespace fano::detail
