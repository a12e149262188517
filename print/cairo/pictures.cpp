// Makes a Drawing from a picture's file, by its kind. An SVG is painted to pixels only to decide
// how it is cut out. The cut is then a clip on the drawing itself, which stays vector.
#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/cutout.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail::cairo {
namespace {

void crop_drawing(Drawing& drawing, const symbols::Crop& crop) {
  const words::Rectangle window = cropped(drawing.width, drawing.height, std::nullopt, crop);
  const Surface whole = std::exchange(drawing.surface, recording_of(drawing.width, drawing.height));
  const Canvas canvas(cairo_create(drawing.surface.get()));
  cairo_translate(canvas.get(), -window.x * crop.zoom, -window.y * crop.zoom);
  paint_stretched(canvas.get(), whole, crop.zoom, crop.zoom);
}

}  // namespace

Drawing draw_picture(std::string_view bytes, const std::string& file,
                     const PictureOptions& options) {
  if (bytes.empty()) symbols::refuse_picture(file, "it is empty");
  if (extension_of(file) != ".svg") return draw_bitmap(bytes, file, options);
  Drawing drawing = draw_svg(bytes, file, options.may_read_folder);
  drawing.warnings = dropped_parts(bytes, file, options.may_read_folder);
  if (options.is_backdrop) return drawing;
  if (options.cutting.crop.is_given()) crop_drawing(drawing, options.cutting.crop);
  const Pixels pixels = Pixels::of(drawing.surface, static_cast<int>(drawing.width),
                                   static_cast<int>(drawing.height), 1.0);
  if (const auto cutout = symbols::vector_cutout(pixels, options.cutting))
    drawing.surface = cut_out(*cutout, drawing.surface, {drawing.width, drawing.height});
  return drawing;
}

}  // namespace fano::detail::cairo
