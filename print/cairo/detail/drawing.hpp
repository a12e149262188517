// The functions behind the Graphics table, which says what they do, and the few that they share.
#pragma once

#include <filesystem>

#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {

[[nodiscard]] Drawing draw_picture(std::string_view bytes, const std::string& file,
                                   const PictureOptions& options);
[[nodiscard]] Drawing draw_svg(std::string_view svg, const std::filesystem::path& file,
                               bool may_read_folder);
[[nodiscard]] std::optional<StoredBitmap> stored_picture(std::string_view bytes,
                                                         const std::string& file,
                                                         const PictureOptions& options,
                                                         bool is_whole);

/// Whether an SVG may hold more than it shows: text, a part that is switched off or transparent, or
/// ink well outside its canvas. A wrong "yes" costs only the sharpness of a vector drawing.
[[nodiscard]] bool may_hide_parts(std::string_view svg, const std::filesystem::path& file);

struct SvgParts {
  /// It has bitmaps, or parts in other files.
  bool has_bitmaps = false;
  /// One for each part that librsvg leaves out, since it says nothing itself.
  std::vector<Message> warnings{};
};

[[nodiscard]] SvgParts parts_of_svg(std::string_view svg, const std::filesystem::path& file,
                                    bool may_read_folder);
[[nodiscard]] StoredBitmap stored_bitmap(std::string_view bytes, const std::filesystem::path& file,
                                         const PictureOptions& options, bool is_whole);
[[nodiscard]] Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                                  const PictureOptions& options);
[[nodiscard]] photos::Bitmap decode_photo(std::string_view bytes, const std::string& file,
                                          int across);
[[nodiscard]] std::string png_of(const photos::Bitmap& bitmap);
[[nodiscard]] Drawing draw_as_image(const words::Lettering& lettering, words::Colour colour);
[[nodiscard]] bool has_font(const std::string& family);
void paint_view(const Drawing& drawing, const symbols::Window& window, const symbols::Image& image);
[[nodiscard]] words::TextExtent measure_text(std::string_view text, const words::TextStyle& style);

/// Draws plain text, never markup, in the canvas's colour and units.
void draw_text(cairo_t* canvas, std::string_view text, const words::TextStyle& style,
               words::Spot top_left);
/// A drawing of this `size` that shows `content`, magnified by `stretch` and clipped to the cutout.
[[nodiscard]] Surface cut_out(const symbols::Cutout& cutout, const Surface& content,
                              words::Spot size, words::Spot stretch = {1, 1});

[[nodiscard]] std::string as_pdf(std::span<const sheets::Page> pages,
                                 std::span<const Drawing> drawings, const Execution& execution);
[[nodiscard]] std::string as_svg(const sheets::Page& page, std::span<const Drawing> drawings,
                                 const Execution& execution);
[[nodiscard]] std::string as_png(const sheets::Page& page, std::span<const Drawing> drawings,
                                 double dpi, const Execution& execution);

/// With a TrimBox and a BleedBox on each page that is one card.
[[nodiscard]] std::string with_page_boxes(std::string pdf, std::span<const sheets::Page> pages);

inline constexpr double points_a_mm = 72 / 25.4;

}  // namespace fano::detail::cairo
