#pragma once

#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail {

/// The part of a picture that is printed. Clipping to it, and not making the rest
/// transparent, lets a photo stay a JPEG and a drawing stay vector.
class Cutout {
 public:
  enum class Kind : std::uint8_t { photo, photo_on_white, drawing_on_white, white_shape };

  /// `pixels` show the picture at one pixel a unit.
  Cutout(const Pixels& pixels, Kind kind, PhotoFrame frame);

  [[nodiscard]] bool is_photo() const { return is_photo_; }

  /// `content`, stretched to the picture's size from `width` by `height`, and cut out.
  [[nodiscard]] Surface applied_to(const Surface& content, double width, double height) const;

 private:
  void trace(cairo_t* canvas) const;

  double width_;
  double height_;
  bool is_photo_;
  bool needs_border_;
  PhotoFrame frame_;
  std::vector<Image::Polygon> loops_;
};

}  // namespace fano::detail
