#pragma once

#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {

/// Plain text, never markup, shaped by Pango in the canvas's own units.
class Text {
 public:
  Text(std::string_view text, const words::TextStyle& style);

  [[nodiscard]] words::TextExtent extent() const;
  /// In the canvas's colour, with its top left at (x, y).
  void draw(cairo_t* canvas, double x, double y) const;

 private:
  [[nodiscard]] bool has_emoji() const;
  Object<PangoLayout> layout_;
  double scale_;
};

}  // namespace fano::detail::cairo
