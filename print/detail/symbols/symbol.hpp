#pragma once

#include <string>
#include <vector>

#include "fano/print/detail/layout/shape.hpp"
#include "fano/print/detail/symbols/drawing.hpp"

namespace fano::detail {

struct Symbol {
  Drawing drawing;
  Shape shape;
  /// The point of the drawing that is the shape's origin, and the drawing's units in one of the
  /// shape's.
  Vector origin;
  double unit = 1;
  /// The colours of a coarse grid over its ink, as it prints on white.
  std::vector<unsigned char> thumbnail;
};

/// Traces the drawing's outline. Throws Error, naming `source`, if it is blank.
[[nodiscard]] Symbol make_symbol(Drawing drawing, const std::string& source);

/// Also true of a copy in another size or format.
[[nodiscard]] bool look_the_same(const Symbol& left, const Symbol& right);
[[nodiscard]] bool is_all_white(const Symbol& symbol);

}  // namespace fano::detail
