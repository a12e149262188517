#pragma once

#include <string_view>

#include "fano/print/detail/graphics.hpp"

namespace fano::detail {

/// Plain text, never markup, shaped by Pango in the canvas's own units.
class Text {
 public:
  struct Style {
    double size;
    bool bold = false;
    /// Lines wrap to this width; 0 for never.
    double width = 0;
    bool centred = false;
    /// From one line to the next, in sizes.
    double leading = 1.4;
  };

  Text(std::string_view text, const Style& style);

  /// Of the ink, from the origin.
  [[nodiscard]] cairo_rectangle_t ink() const;
  /// Of the lines, with their spacing.
  [[nodiscard]] double height() const;
  [[nodiscard]] bool lacks_glyphs() const;
  [[nodiscard]] bool has_emoji() const;

  /// In the canvas's colour, with its top left at (x, y).
  void draw(cairo_t* canvas, double x, double y) const;

 private:
  Object<PangoLayout> layout_;
  double scale_;
};

}  // namespace fano::detail
