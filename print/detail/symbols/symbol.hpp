#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fano/print/detail/layout/shape.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): Cairo's own name, which spares callers its headers
using cairo_surface_t = struct _cairo_surface;

namespace fano::detail {

/// Something to draw, from (0, 0) to (width, height) in its own units.
struct Drawing {
  std::shared_ptr<cairo_surface_t> surface;
  double width = 0;
  double height = 0;
};

struct Symbol {
  std::string name;
  Drawing drawing;
  Shape shape;
  /// The point of the drawing that is the shape's origin, and the drawing's units in one of the
  /// shape's.
  Vector origin;
  double unit = 1;
};

/// Traces the drawing's outline. Throws Error, naming `source`, if it is blank.
[[nodiscard]] Symbol make_symbol(std::string name, Drawing drawing, const std::string& source);

/// Each throws Error, naming the file, if it is broken. An SVG stays vector, and librsvg lets it
/// read nothing outside its own folder.
[[nodiscard]] Drawing draw_svg(std::string_view svg, const std::filesystem::path& file);
[[nodiscard]] Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file);

/// The PNG, JPEG and SVG files of a folder, by name. Hidden files are left out.
[[nodiscard]] std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder);

/// Named by the file's stem.
[[nodiscard]] Symbol load_picture(const std::filesystem::path& file);

[[noreturn]] void refuse_picture(const std::filesystem::path& file, std::string_view reason);

}  // namespace fano::detail
