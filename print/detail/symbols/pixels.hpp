#pragma once

#include <cstdint>
#include <span>

#include "fano/print/detail/graphics.hpp"

namespace fano::detail {

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

[[nodiscard]] constexpr bool is_clear(std::uint32_t pixel) { return pixel >> 24 < 4; }

/// With room for a scanner's grey and a JPEG's noise.
[[nodiscard]] constexpr bool is_white(std::uint32_t pixel) {
  constexpr std::uint32_t darkest = 238;
  return (pixel & 255) >= darkest && (pixel >> 8 & 255) >= darkest &&
         (pixel >> 16 & 255) >= darkest;
}

/// An image in Cairo's form: alpha in the top byte, and colours multiplied by it.
class Pixels {
 public:
  /// Clear, or with `opaque`, to be filled with pixels that all are.
  Pixels(int width, int height, bool opaque = false);

  /// What `source` shows from the point (x, y) on, magnified by `scale`.
  [[nodiscard]] static Pixels of(const Surface& source, int width, int height, double scale,
                                 double x = 0, double y = 0);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] const Surface& surface() const { return surface_; }
  [[nodiscard]] std::span<std::uint32_t> all() const { return all_; }

  /// The smallest that holds every pixel which is not empty.
  [[nodiscard]] Box box_around(bool (*is_empty)(std::uint32_t)) const;
  /// Its outermost pixels aside, which a vector drawing only partly covers.
  [[nodiscard]] bool is_opaque() const;
  /// Whether it is opaque, and white along most of its border and in its corners.
  [[nodiscard]] bool is_on_white() const;

 private:
  int width_;
  int height_;
  Surface surface_;
  std::span<std::uint32_t> all_;
};

}  // namespace fano::detail
