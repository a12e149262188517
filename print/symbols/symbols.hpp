// From the pixels of a picture or word to a symbol that can be packed.
//
// There are two stages. First a picture is looked at to decide which part of it is printed: a photo
// gets a frame, and a drawing loses the paper around it (Image, Content, Cutout). Then what is
// printed is traced: its ink makes a Mask, and the mask a Shape, with an outline and a field of
// distances. A Symbol ties the shape to its picture.
//
// Nothing here decodes or draws. The caller supplies the pixels, so the same code serves Cairo and
// the browser. The built-in artwork is here too.
#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/card_style.hpp"
#include "fano/print/words/words.hpp"

namespace fano::detail::symbols {

/// The built-in symbols, as SVG files with their names.
[[nodiscard]] std::span<const words::DataFile> built_in_artwork();
/// The built-in emoji, one on a line, with the easiest to name first.
[[nodiscard]] std::string_view built_in_emoji();

using Vector = Eigen::Vector2f;

struct PixelBox {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// The alpha, out of 255, from which a pixel counts as opaque.
inline constexpr std::uint32_t opaque_alpha = 250;

/// Whether a pixel is all but transparent. Its alpha is its top byte.
[[nodiscard]] constexpr bool is_clear(std::uint32_t pixel) { return pixel >> 24 < 4; }

/// Whether a pixel is less than half opaque.
[[nodiscard]] constexpr bool is_faint(std::uint32_t pixel) { return pixel >> 24 < 128; }

/// Whether a pixel is white, with room for a scanner's grey and a JPEG's noise.
[[nodiscard]] constexpr bool is_white(std::uint32_t pixel) {
  constexpr std::uint32_t darkest = 238;
  return (pixel & 255) >= darkest && (pixel >> 8 & 255) >= darkest &&
         (pixel >> 16 & 255) >= darkest;
}

/// Whether a pixel belongs to the background of a picture that is on white.
[[nodiscard]] constexpr bool is_paper(std::uint32_t pixel) {
  return is_white(pixel) || pixel >> 24 < opaque_alpha;
}

/// A view of pixels, row after row, with alpha in the top byte and the colours multiplied by it.
class Image {
 public:
  using Polygon = std::vector<std::pair<int, int>>;

  Image(int width, int height, std::span<std::uint32_t> pixels)
      : width_(width), height_(height), all_(pixels) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::span<std::uint32_t> all() const { return all_; }

  /// The smallest box that holds every pixel which is not empty. Its width is 0 if all are empty.
  [[nodiscard]] PixelBox box_around(bool (*is_empty)(std::uint32_t)) const;
  /// Whether every pixel is opaque. The outermost are ignored, since a vector drawing only partly
  /// covers them.
  [[nodiscard]] bool is_opaque() const;
  /// Whether it is opaque, and white along most of its border and in its corners.
  [[nodiscard]] bool is_on_white() const;
  /// The outline of each part of the picture, clockwise. The background is what is empty and can be
  /// reached from the border, so white inside a drawing stays. Specks are left out.
  [[nodiscard]] std::vector<Polygon> foreground(bool (*is_empty)(std::uint32_t)) const;
  /// Like box_around(), but leaves out specks that are far from the rest.
  [[nodiscard]] PixelBox content_box(bool (*is_empty)(std::uint32_t)) const;
  /// The whole image, less any thin dark band that a scanner left between a side and white paper.
  [[nodiscard]] PixelBox within_scanner_edges() const;
  /// Where a face seems to be in an upright photo, in shares of the width and height, going by the
  /// colour of skin. Returns nothing unless it is so low that a square from the top would cut it
  /// off.
  [[nodiscard]] std::optional<words::Spot> low_face() const;
  /// Whether most of what borders on the transparent is white, and so would not show.
  [[nodiscard]] bool has_white_edge() const;

 private:
  int width_;
  int height_;
  std::span<std::uint32_t> all_;
};

/// Which part of a photo is wanted.
struct Crop {
  static constexpr double most_zoom = 20;

  /// In shares of the width and height, from the top left. Empty: where a head is likely.
  std::optional<words::Spot> centre{};
  double zoom = 1;

  [[nodiscard]] bool is_given() const { return centre || zoom != 1; }
};

/// The part of a picture that `crop` asks for. It has `aspect` as its width over its height, or
/// else the picture's own shape.
[[nodiscard]] words::Rectangle cropped(double width, double height, std::optional<double> aspect,
                                       const Crop& crop);

struct CutOptions {
  PhotoFrame frame = PhotoFrame::rounded;
  bool keep_white = false;
  /// For a message: what the caller calls keep_white.
  std::string keep_white_name{};
  Crop crop{};
};

/// The part of a bitmap that is kept.
struct Content {
  enum class Kind : std::uint8_t { photo, photo_on_white, drawing_on_white, white_shape };

  PixelBox box;
  /// How it is cut out, if it is opaque.
  Kind kind;
};

/// The part of a picture that is printed. Clipping to it, and not making the rest transparent, lets
/// a photo stay a JPEG and a drawing stay vector.
struct Cutout {
  static constexpr words::Colour border_colour{0.6, 0.6, 0.6};

  /// A photo has a frame, and anything else has loops.
  bool is_photo = false;
  words::Rectangle frame{};
  double corner_radius = 0;
  std::vector<Image::Polygon> loops{};
  /// The thickness of a line along it, without which a white egg would have no edge at all.
  double border = 0;
};

[[noreturn]] void refuse_picture(std::string_view file, std::string_view reason);

/// Decides what kind of picture a bitmap is, and which part of it to keep. Throws Error, naming the
/// file, if nothing would show.
[[nodiscard]] Content content_of(const Image& whole, std::string_view file,
                                 const CutOptions& options);

// These return nothing for a picture whose own transparency will do.

[[nodiscard]] std::optional<Cutout> bitmap_cutout(const Image& content, Content::Kind kind,
                                                  PhotoFrame frame);
[[nodiscard]] std::optional<Cutout> vector_cutout(const Image& pixels, const CutOptions& options);

/// Whether the image has as many colours as a photo does, so that JPEG suits it.
[[nodiscard]] bool has_many_colours(const Image& pixels);

/// Where a symbol has ink, row after row.
struct Mask {
  static constexpr int side = 224;

  std::vector<char> ink = std::vector<char>(std::size_t{side} * side, 0);
};

/// A symbol's outline, with holes filled, around its centre of mass. Its unit of length is chosen
/// so that shapes of one scale look equally large. Mostly that means equal areas, but a long thin
/// shape gets less.
class Shape {
 public:
  struct Distance {
    float value;  ///< to the outline; negative inside
    Vector gradient;
  };

  /// The mask must have some ink. `padding` is in its pixels.
  explicit Shape(const Mask& mask, float padding = 0);

  /// The centres of all pixels on the outline. They are ordered so that the first n, for any n up
  /// to 256, are spread evenly along it, and can stand in for the whole.
  [[nodiscard]] std::span<const Vector> outline() const { return outline_; }
  /// How far the true outline may lie beyond those points: a little over half a pixel's diagonal.
  [[nodiscard]] float skin() const { return 0.75F * pixel_; }
  /// What it keeps free of other shapes, beyond the card's gap.
  [[nodiscard]] float padding() const { return padding_ * pixel_; }
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] float area() const { return area_; }
  [[nodiscard]] float pixel() const { return pixel_; }
  [[nodiscard]] Vector origin_in_mask() const { return origin_; }

  /// The signed distance and its gradient, by bilinear interpolation in a grid, and so only
  /// approximate. A point outside the grid gets the value at the grid's edge, plus its distance
  /// from there.
  [[nodiscard]] Distance distance(const Vector& point) const {
    const float free_x = point.x() * cells_a_unit_ + grid_origin_.x();
    const float free_y = point.y() * cells_a_unit_ + grid_origin_.y();
    const float x = std::clamp(free_x, 0.0F, cells - 1.001F);
    const float y = std::clamp(free_y, 0.0F, cells - 1.001F);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const float across = x - static_cast<float>(column);
    const float down = y - static_cast<float>(row);
    const float* const at = &distances_[row * cells + column];
    const float top = at[0] + across * (at[1] - at[0]);
    const float bottom = at[cells] + across * (at[cells + 1] - at[cells]);
    const float slope = (at[1] - at[0]) + down * (at[cells + 1] - at[cells] - at[1] + at[0]);
    const float beyond = std::max(std::abs(free_x - x), std::abs(free_y - y)) / cells_a_unit_;
    return {top + down * (bottom - top) + beyond, Vector(slope, bottom - top) * cells_a_unit_};
  }

 private:
  // The grid covers the mask and this many pixels around it, where neighbours make contact.
  static constexpr int margin = 48;
  static constexpr int padded = Mask::side + 2 * margin;
  static constexpr int pixels_a_cell = 4;
  static constexpr int cells = padded / pixels_a_cell;

  void trace(const std::vector<char>& solid);
  void measure_distances(const std::vector<char>& solid);

  std::vector<Vector> outline_;
  std::vector<float> distances_;
  Vector origin_;
  Vector grid_origin_;
  float padding_;
  float pixel_ = 0;
  float cells_a_unit_ = 0;
  float radius_ = 0;
  float area_ = 0;
};

/// What layout needs to know of a picture, which runs from (0, 0) to (width, height) in its own
/// units.
struct Picture {
  /// Its place in the list that pages refer to.
  std::size_t index = 0;
  double width = 0;
  double height = 0;
  bool is_photo = false;
  bool is_word = false;
};

/// A square of a picture.
struct Window {
  Vector corner;
  float side;
};

/// Paints what a picture shows in the window onto a clear image.
using PictureView = std::function<void(const Window& window, const Image& image)>;

struct Symbol {
  Picture picture;
  Shape shape;
  /// The point of the picture that is the shape's origin, and how many of the picture's units make
  /// one of the shape's.
  Vector origin;
  double unit = 1;
  /// The colours of a coarse grid over its ink, as it prints on white.
  std::vector<unsigned char> thumbnail{};
  /// A word has only its lettering, and a picture with a caption has both.
  bool has_picture = true;
  std::optional<words::Lettering> lettering{};
  /// A word's own colour, if it is not left to chance.
  std::optional<words::Colour> colour{};
  bool is_upright = false;
};

/// A word as a symbol. Its shape is the lettering's box, with a padding that grows with the type.
[[nodiscard]] Symbol word_symbol(const words::Lettering& word);

/// The picture with that lettering under it, as one shape.
[[nodiscard]] Symbol with_caption(Symbol symbol, const words::Lettering& caption,
                                  const PictureView& view);

/// Traces the picture's outline. Nothing if it is blank.
[[nodiscard]] std::optional<Symbol> trace_symbol(const Picture& picture, const PictureView& view);

/// Whether two traced pictures have nearly equal thumbnails, as do copies in another size or
/// format.
[[nodiscard]] bool look_the_same(const Symbol& left, const Symbol& right);
[[nodiscard]] bool is_all_white(const Symbol& symbol);

}  // namespace fano::detail::symbols
