// Decoding pictures, shaping text and writing PDF, SVG and PNG, through Cairo, Pango, librsvg and
// gdk-pixbuf. No other code knows a graphics library.
//
// The rest of print/ decides what goes where, and describes each page as a list of marks. This
// subject supplies the pixels and measurements for those decisions, and then draws the marks. In
// the web page, the browser does the same job.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/card_style.hpp"
#include "fano/core/message.hpp"
#include "fano/print/photos/photos.hpp"
#include "fano/print/sheets/sheets.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): Cairo's own name, which spares callers its headers
using cairo_surface_t = struct _cairo_surface;

namespace fano::detail::cairo {

/// Something to draw, from (0, 0) to (width, height) in its own units.
struct Drawing {
  std::shared_ptr<cairo_surface_t> surface;
  double width = 0;
  double height = 0;
  /// Only for a picture that is to be embedded as a bitmap. Makes the same drawing with that many
  /// pixels to the unit, so that a file has no more than it needs. A bitmap's units are its pixels.
  std::function<std::shared_ptr<cairo_surface_t>(double share)> reduced{};
  bool is_photo = false;
  /// What its user should know, such as a part that could not be drawn.
  std::vector<Message> warnings{};
  /// It is an SVG that can be drawn with any number of pixels.
  bool is_sharp = false;
};

struct PictureOptions {
  /// The most pixels that a bitmap's content needs along its longer side.
  int pixels_across = 720;
  symbols::CutOptions cutting{};
  /// An SVG may read files in its own folder or below it, and librsvg lets it read no others.
  bool may_read_folder = true;
};

/// A bitmap for a project, newly encoded and so with no tags.
struct StoredBitmap {
  std::string bytes;
  bool is_jpeg = false;
  /// Empty for a whole picture.
  std::optional<symbols::Content> content{};
};

/// All that this subject does, in one table, so that the command can load it as a module: opening
/// these libraries takes several times as long as checking a small file.
struct Graphics {
  /// Throws Error, naming the file, if it is broken. A plain SVG stays vector.
  Drawing (*draw_picture)(std::string_view bytes, const std::string& file,
                          const PictureOptions& options);
  Drawing (*draw_svg)(std::string_view svg);
  /// Draws a lettering as pixels. This is for one with emoji, which Cairo would put into a PDF at
  /// 72 dpi.
  Drawing (*draw_as_image)(const words::Lettering& lettering, words::Colour colour);
  /// The part of the picture that prints, or with `is_whole` all of it. Nothing for an SVG that
  /// stays vector. Throws Error as draw_picture does.
  std::optional<StoredBitmap> (*stored_picture)(std::string_view bytes, const std::string& file,
                                                const PictureOptions& options, bool is_whole);
  /// Upright, and with at most `across` pixels each way. Throws Error as draw_picture does.
  photos::Bitmap (*decode_photo)(std::string_view bytes, const std::string& file, int across);
  std::string (*png_of)(const photos::Bitmap& bitmap);
  bool (*has_font)(const std::string& family);
  /// A PictureView of the drawing.
  void (*view)(const Drawing& drawing, const symbols::Window& window, const symbols::Image& image);
  words::TextExtent (*measure)(std::string_view text, const words::TextStyle& style);

  /// Each returns the bytes of a file, and the same pages give the same bytes. A stamp's picture is
  /// an index into `drawings`.
  std::string (*as_pdf)(std::span<const sheets::Page> pages, std::span<const Drawing> drawings,
                        const Execution& execution);
  std::string (*as_svg)(const sheets::Page& page, std::span<const Drawing> drawings,
                        const Execution& execution);
  std::string (*as_png)(const sheets::Page& page, std::span<const Drawing> drawings, double dpi,
                        const Execution& execution);
};

/// Throws Error if this build has no graphics, or their module is missing. linking/ has
/// the definitions for those two cases.
[[nodiscard]] const Graphics& graphics();

}  // namespace fano::detail::cairo
