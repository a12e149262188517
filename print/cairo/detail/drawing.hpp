// The functions behind the Graphics table, which says what they do.
#pragma once

#include <filesystem>

#include "fano/print/cairo/cairo.hpp"

namespace fano::detail {

[[nodiscard]] Drawing draw_file(const std::string& file, const PictureOptions& options);
[[nodiscard]] Drawing draw_svg(std::string_view svg, const std::filesystem::path& file);
[[nodiscard]] Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                                  const PictureOptions& options);
[[nodiscard]] Drawing draw_word(const std::string& word, const WordStyle& style,
                                const std::string& place);
void paint_view(const Drawing& drawing, const Window& window, const Image& image);
[[nodiscard]] TextExtent measure_text(std::string_view text, const TextStyle& style);

[[nodiscard]] std::string as_pdf(std::span<const Page> pages, std::span<const Drawing> drawings,
                                 const Execution& execution);
[[nodiscard]] std::string as_svg(const Page& page, std::span<const Drawing> drawings,
                                 const Execution& execution);
[[nodiscard]] std::string as_png(const Page& page, std::span<const Drawing> drawings, double dpi,
                                 const Execution& execution);

[[noreturn]] void refuse_picture(const std::filesystem::path& file, std::string_view reason);

}  // namespace fano::detail
