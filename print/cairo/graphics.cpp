// The table of this subject's functions, for a program that links the graphics libraries, and for
// the module that the command loads.
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail::cairo {

const Graphics& graphics() {
  static constexpr Graphics table{
      draw_picture,  [](std::string_view svg) { return draw_svg(svg, {}, false); },
      draw_as_image, stored_picture,
      decode_photo,  png_of,
      has_font,      paint_view,
      measure_text,  as_pdf,
      as_svg,        as_png};
  return table;
}

}  // namespace fano::detail::cairo
