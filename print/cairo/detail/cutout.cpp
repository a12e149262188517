// Applies a Cutout as a clipping path. The border is stroked inside the clip, so only its inner
// half shows.
#include <numbers>

#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail::cairo {
namespace {

void trace_cutout(const symbols::Cutout& cutout, cairo_t* canvas) {
  for (const symbols::Image::Polygon& loop : cutout.loops) {
    cairo_new_sub_path(canvas);
    for (const auto& [x, y] : loop) cairo_line_to(canvas, x, y);
    cairo_close_path(canvas);
  }
  if (!cutout.is_photo) return;
  const auto [x, y, width, height] = cutout.frame;
  const double radius = cutout.corner_radius;
  // The frame's four corners, clockwise from the bottom right.
  for (const int quarter : {0, 1, 2, 3}) {
    cairo_arc(canvas, x + (quarter % 3 == 0 ? width - radius : radius),
              y + (quarter < 2 ? height - radius : radius), radius, quarter * std::numbers::pi / 2,
              (quarter + 1) * std::numbers::pi / 2);
  }
  cairo_close_path(canvas);
}

}  // namespace

Surface cut_out(const symbols::Cutout& cutout, const Surface& content, words::Spot size,
                words::Spot stretch) {
  Surface recording = recording_of(size.x, size.y);
  const Canvas canvas(cairo_create(recording.get()));
  trace_cutout(cutout, canvas.get());
  cairo_clip(canvas.get());
  paint_stretched(canvas.get(), content, stretch.x, stretch.y);
  if (cutout.border > 0) {
    trace_cutout(cutout, canvas.get());
    use_colour(canvas.get(), symbols::Cutout::border_colour);
    cairo_set_line_width(canvas.get(), cutout.border);
    cairo_set_line_join(canvas.get(), CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(canvas.get());
  }
  return recording;
}

}  // namespace fano::detail::cairo
