// Makes a Drawing from a picture's file, by its kind, or the bitmap that a project stores of it.
//
// An SVG is usually painted to pixels only to decide how it is cut out. The cut is then a clip on
// the drawing itself, which stays vector. Where that would give away more than prints, the SVG is
// turned into a bitmap: first if it is cropped or has bitmaps, and after the cut if it may hide
// something, such as a name under a black bar.
#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail::cairo {
namespace {

// With enough pixels for the part that the options crop.
std::string as_png_file(const Drawing& drawing, const PictureOptions& options) {
  constexpr double most_across = 5000;
  const double scale = std::min(options.pixels_across * options.cutting.crop.zoom, most_across) /
                       std::max(drawing.width, drawing.height);
  const Pixels pixels =
      Pixels::of(drawing.surface, std::max(static_cast<int>(drawing.width * scale), 1),
                 std::max(static_cast<int>(drawing.height * scale), 1), scale);
  using Bytes = std::unique_ptr<GByteArray, Release<g_byte_array_unref>>;
  const Bytes png(g_byte_array_new());
  const auto append = [](void* bytes, const unsigned char* more, unsigned size) {
    g_byte_array_append(static_cast<GByteArray*>(bytes), more, size);
    return CAIRO_STATUS_SUCCESS;
  };
  cairo_surface_write_to_png_stream(pixels.surface().get(), append, png.get());
  return {png->data, png->data + png->len};
}

// Clips the paper away from a drawing, or gives it the border that it needs.
Surface cut_vectors(const Drawing& drawing, const symbols::CutOptions& options) {
  const Pixels pixels = Pixels::of(drawing.surface, static_cast<int>(drawing.width),
                                   static_cast<int>(drawing.height), 1.0);
  const std::optional<symbols::Cutout> cutout = symbols::vector_cutout(pixels, options);
  return cutout ? cut_out(*cutout, drawing.surface, {drawing.width, drawing.height})
                : drawing.surface;
}

// The inked part, in a narrow clear margin. As a bitmap, a small drawing on a large page then has
// all the pixels, and a flag is not taken for a photo.
Drawing inked_part(const Surface& vectors) {
  words::Rectangle ink;
  cairo_recording_surface_ink_extents(vectors.get(), &ink.x, &ink.y, &ink.width, &ink.height);
  const double margin = 1 + std::max(ink.width, ink.height) / 50;
  Drawing part{nullptr, ink.width + 2 * margin, ink.height + 2 * margin};
  part.surface = recording_of(part.width, part.height);
  const Canvas canvas(cairo_create(part.surface.get()));
  cairo_translate(canvas.get(), margin - ink.x, margin - ink.y);
  paint_stretched(canvas.get(), vectors, 1, 1);
  return part;
}

// The same picture as a bitmap of its inked part, with `scale` pixels to the unit.
Surface flattened(const Surface& vectors, words::Spot size, double scale) {
  constexpr double most_across = 5000;
  words::Rectangle ink;
  cairo_recording_surface_ink_extents(vectors.get(), &ink.x, &ink.y, &ink.width, &ink.height);
  scale = std::min(scale, most_across / std::max(ink.width, ink.height));
  const auto pixels_in = [&](double side) { return static_cast<int>(side * scale) + 1; };
  const Pixels pixels =
      Pixels::of(vectors, pixels_in(ink.width), pixels_in(ink.height), scale, ink.x, ink.y);
  Surface recording = recording_of(size.x, size.y);
  const Canvas canvas(cairo_create(recording.get()));
  cairo_translate(canvas.get(), ink.x, ink.y);
  paint_stretched(canvas.get(), pixels.surface(), 1 / scale, 1 / scale);
  return recording;
}

bool is_svg(std::string_view bytes, const std::string& file) {
  if (bytes.empty()) symbols::refuse_picture(file, "it is empty");
  return extension_of(file) == ".svg";
}

}  // namespace

Drawing draw_picture(std::string_view bytes, const std::string& file,
                     const PictureOptions& options) {
  if (!is_svg(bytes, file)) return draw_bitmap(bytes, file, options);
  Drawing drawing = draw_svg(bytes, file, options.may_read_folder);
  SvgParts parts = parts_of_svg(bytes, file, options.may_read_folder);
  if (options.cutting.keeps_vector(parts.has_bitmaps)) {
    drawing.surface = cut_vectors(drawing, options.cutting);
    if (may_hide_parts(bytes, file))
      drawing.reduced =
          std::bind_front(flattened, drawing.surface, words::Spot{drawing.width, drawing.height});
    drawing.is_sharp = true;
  } else {
    drawing = draw_bitmap(as_png_file(drawing, options), file, options);
  }
  drawing.warnings = std::move(parts.warnings);
  return drawing;
}

std::optional<StoredBitmap> stored_picture(std::string_view bytes, const std::string& file,
                                           const PictureOptions& options, bool is_whole) {
  if (!is_svg(bytes, file)) return stored_bitmap(bytes, file, options, is_whole);
  Drawing drawing = draw_svg(bytes, file, options.may_read_folder);
  const bool has_bitmaps = parts_of_svg(bytes, file, options.may_read_folder).has_bitmaps;
  if (!has_bitmaps &&
      (is_whole || !(options.cutting.crop.is_given() || may_hide_parts(bytes, file))))
    return std::nullopt;
  if (options.cutting.keeps_vector(has_bitmaps))
    drawing = inked_part(cut_vectors(drawing, options.cutting));
  return stored_bitmap(as_png_file(drawing, options), file, options, is_whole);
}

}  // namespace fano::detail::cairo
