#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/card_style.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): Cairo's own name, which spares callers its headers
using cairo_surface_t = struct _cairo_surface;

namespace fano::detail {

/// Something to draw, from (0, 0) to (width, height) in its own units.
struct Drawing {
  std::shared_ptr<cairo_surface_t> surface;
  double width = 0;
  double height = 0;
  /// Of a bitmap, whose units are pixels: the same with that share of them each way, to embed.
  std::function<std::shared_ptr<cairo_surface_t>(double share)> reduced{};
  bool is_photo = false;
  bool is_word = false;
  /// What its user should know, such as a part that could not be drawn.
  std::vector<std::string> warnings{};
};

struct PictureOptions {
  /// The most pixels that a bitmap's content needs along its longer side.
  int pixels_across = 720;
  PhotoFrame frame = PhotoFrame::rounded;
  bool keep_white = false;
  /// The whole frame is wanted as it is.
  bool is_backdrop = false;
};

/// The pictures of a folder, by name. Hidden files are left out.
[[nodiscard]] std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder);

/// Each of these throws Error, naming the file, if it is broken. An SVG stays vector, and librsvg
/// lets it read nothing outside its own folder.
[[nodiscard]] Drawing draw_picture(const std::filesystem::path& file,
                                   const PictureOptions& options);
[[nodiscard]] Drawing draw_svg(std::string_view svg, const std::filesystem::path& file);
[[nodiscard]] Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                                  const PictureOptions& options);

/// In the colour of that number; colours with close numbers differ most. `place` starts the message
/// of the Error for a character that no font has.
[[nodiscard]] Drawing draw_word(const std::string& word, std::size_t colour,
                                const std::string& place);

[[noreturn]] void refuse_picture(const std::filesystem::path& file, std::string_view reason);

}  // namespace fano::detail
