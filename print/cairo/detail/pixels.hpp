#pragma once

#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {

/// An image that Cairo can draw on, and draw with.
class Pixels : public symbols::Image {
 public:
  /// A transparent image. With `opaque`, it has no alpha, and the caller must fill it.
  Pixels(int width, int height, bool opaque = false);

  /// What `source` shows from the point (x, y) on, magnified by `scale`.
  [[nodiscard]] static Pixels of(const Surface& source, int width, int height, double scale,
                                 double x = 0, double y = 0);

  [[nodiscard]] const Surface& surface() const { return surface_; }

 private:
  Pixels(int width, int height, Surface surface);

  Surface surface_;
};

}  // namespace fano::detail::cairo
