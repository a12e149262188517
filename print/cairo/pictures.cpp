#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/cutout.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail {
namespace {

void crop_drawing(Drawing& drawing, const Crop& crop) {
  const Rectangle window = cropped(drawing.width, drawing.height, std::nullopt, crop);
  const Surface whole = std::exchange(drawing.surface, recording_of(drawing.width, drawing.height));
  const Canvas canvas(cairo_create(drawing.surface.get()));
  cairo_translate(canvas.get(), -window.x * crop.zoom, -window.y * crop.zoom);
  paint_stretched(canvas.get(), whole, crop.zoom, crop.zoom);
}

}  // namespace

void refuse_picture(const std::filesystem::path& file, std::string_view reason) {
  reason = reason.substr(0, reason.find('\n'));
  throw Error(Error::Cause::input, fmt::format("{}: cannot use this picture: {}",
                                               printable(file.string()), printable(reason)));
}

Drawing draw_picture(std::string_view bytes, const std::string& file,
                     const PictureOptions& options) {
  if (bytes.empty()) refuse_picture(file, "it is empty");
  if (extension_of(file) != ".svg") return draw_bitmap(bytes, file, options);
  Drawing drawing = draw_svg(bytes, file, options.may_read_folder);
  drawing.warnings = dropped_parts(bytes, file, options.may_read_folder);
  if (options.is_backdrop) return drawing;
  if (options.crop.is_given()) crop_drawing(drawing, options.crop);
  const Pixels pixels = Pixels::of(drawing.surface, static_cast<int>(drawing.width),
                                   static_cast<int>(drawing.height), 1.0);
  using enum Cutout::Kind;
  const bool is_on_white = pixels.is_on_white();
  if (!is_on_white && !pixels.has_white_edge()) return drawing;
  const auto kind = !is_on_white         ? white_shape
                    : options.keep_white ? photo_on_white
                                         : drawing_on_white;
  drawing.surface = Cutout(pixels, kind, options.frame)
                        .applied_to(drawing.surface, drawing.width, drawing.height);
  return drawing;
}

}  // namespace fano::detail
