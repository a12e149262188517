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
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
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
/// One file, with a line for each built-in drawing and emoji: its name, a tab, and the words and
/// emoji that it could be taken for, with | between.
[[nodiscard]] std::span<const words::DataFile> built_in_meanings();

using Vector = Eigen::Vector2f;

[[nodiscard]] inline float cross(const Vector& a, const Vector& b) {
  return a.x() * b.y() - a.y() * b.x();
}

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

/// The channel of a pixel: 0 is blue, 1 green and 2 red.
[[nodiscard]] constexpr int channel_of(std::uint32_t pixel, int channel) {
  return static_cast<int>(pixel >> 8 * channel & 255);
}

/// The background of a drawing. It is white, and may also be of one tint in a range of lightness,
/// as cream paper is, and the grey chequers that stand for transparency in clip art.
struct Paper {
  /// Its usual colour, which gives the tint.
  std::uint32_t colour = 0xffffffff;
  /// The least green that it has. Above 255, there is no tint.
  int darkest = 256;

  /// Whether the pixel belongs to it.
  [[nodiscard]] bool operator()(std::uint32_t pixel) const;
};

using IsEmpty = std::function<bool(std::uint32_t pixel)>;

/// A view of pixels, row after row, with alpha in the top byte and the colours multiplied by it.
class Image {
 public:
  using Polygon = std::vector<std::pair<int, int>>;

  Image(int width, int height, std::span<std::uint32_t> pixels)
      : width_(width), height_(height), all_(pixels) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::span<std::uint32_t> all() const { return all_; }
  [[nodiscard]] bool has(int x, int y) const {
    return x >= 0 && y >= 0 && x < width_ && y < height_;
  }
  [[nodiscard]] std::uint32_t at(int x, int y) const {
    return all_[std::size_t{1} * y * width_ + x];
  }
  /// The pixels just inside its four sides, in order around it.
  [[nodiscard]] std::vector<std::uint32_t> border() const;

  /// The smallest box that holds every pixel which is not empty. Its width is 0 if all are empty.
  [[nodiscard]] PixelBox box_around(const IsEmpty& is_empty) const;
  /// Whether every pixel is opaque. The outermost are ignored, since a vector drawing only partly
  /// covers them. So are the seams where two of its shapes meet, as the stripes of a flag do.
  [[nodiscard]] bool is_opaque() const;
  /// Whether it is opaque, and white along most of its border and in its corners.
  [[nodiscard]] bool is_on_white() const;
  /// For each pixel, 1 unless it is background. That is what is empty and can be reached from the
  /// border, so white inside a drawing stays.
  [[nodiscard]] std::vector<char> solid(const IsEmpty& is_empty) const;
  /// The outline of each solid part, clockwise. Specks are left out.
  [[nodiscard]] std::vector<Polygon> foreground(const IsEmpty& is_empty) const;
  /// Like box_around(), but leaves out specks that are far from the rest.
  [[nodiscard]] PixelBox content_box(const IsEmpty& is_empty) const;
  /// The whole image, less any thin dark band that a scanner left between a side and white paper.
  [[nodiscard]] PixelBox within_scanner_edges() const;
  /// What it is drawn on, if it is an opaque drawing with paper around it.
  [[nodiscard]] std::optional<Paper> paper() const;
  /// Whether much of what borders on the transparent is white, and so would not show.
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
  friend bool operator==(const Crop&, const Crop&) = default;
};

/// The part of a picture that `crop` asks for. It has `aspect` as its width over its height, or
/// else the picture's own shape.
[[nodiscard]] words::Rectangle cropped(double width, double height, std::optional<double> aspect,
                                       const Crop& crop);

/// A convex shape around the origin that a photo is cut to, such as a circle or a card.
class Frame {
 public:
  /// Its corners, in order.
  explicit Frame(std::span<const Vector> edge);
  [[nodiscard]] static Frame circle();
  [[nodiscard]] static Frame rectangle(double width, double height);

  /// Its width over its height.
  [[nodiscard]] double aspect() const { return aspect_; }
  /// How wide it must be to hold a spot that is so far from its centre.
  [[nodiscard]] double width_to_hold(words::Spot spot) const;

 private:
  // For each side, the vector whose product with a spot on that side is the frame's width.
  std::vector<words::Spot> sides_;
  double aspect_;
};

/// A crop that fills the frame and loses nobody, or nothing if that is in any doubt. `faces` are
/// what a detector has found, in shares of the photo's size. The crop closes in on them, up to
/// `most_zoom`.
[[nodiscard]] std::optional<Crop> safe_crop(const Image& photo, const Frame& frame,
                                            std::span<const words::Rectangle> faces,
                                            double most_zoom);
/// The smallest window of the frame's shape in which the frame holds all of `area`, but for the
/// very tips of its corners.
[[nodiscard]] PixelBox window_around(const PixelBox& area, const Frame& frame);

struct CutOptions {
  PhotoFrame frame = PhotoFrame::rounded;
  bool keep_white = false;
  /// For a message: what the caller calls keep_white.
  std::string keep_white_name{};
  Crop crop{};
  /// Set for the picture on the backs, which fills a card of this shape and is not cut out.
  std::optional<Frame> card{};
  /// For safe_crop().
  std::vector<words::Rectangle> faces{};

  /// Whether a vector drawing may stay one. Its parts that are out of sight would stay in the file,
  /// so one that is cropped or framed becomes pixels. So does one with bitmaps, which have tags.
  [[nodiscard]] bool keeps_vector(bool has_bitmaps) const {
    return !has_bitmaps && !crop.is_given() && !card &&
           !(keep_white && frame == PhotoFrame::circle);
  }
};

/// What is kept of a bitmap. It is the `window`, in which the pixels of `source` lie on a mat.
struct Content {
  /// Both are in the bitmap's pixels. Only the window may reach beyond them.
  PixelBox source;
  PixelBox window;
  /// A pixel; clear for a picture with transparency.
  std::uint32_t mat = 0;
  /// The mat also covers the corners of the window, outside a circle.
  bool is_round = false;
  /// Set for an opaque drawing, which is cut along its outline.
  std::optional<Paper> paper{};
  /// It has paper or transparency around it. Anything else is a photo, and gets a frame.
  bool is_drawing = false;
  /// The crop that was applied, be it the user's or one that was found safe.
  Crop crop{};

  /// Whether the mat covers this pixel of a round window that is `side` pixels across. It stays a
  /// little outside the circle, so as not to tint the rim when the picture is scaled.
  [[nodiscard]] static bool is_in_corner(int x, int y, int side) {
    return std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0) > circle_room * side / 2 + 1;
  }
  static constexpr double circle_room = 1.015;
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

[[noreturn]] void refuse_picture(std::string_view file, const Message& reason);
/// The same with a graphics library's own words, of which it keeps the first line.
[[noreturn]] void refuse_picture(std::string_view file, const English auto& reason) {
  refuse_picture(file, Message::verbatim(printable(reason.substr(0, reason.find('\n')))));
}

/// Decides what kind of picture a bitmap is, and which part of it to keep. Throws Error, naming the
/// file, if nothing would show.
[[nodiscard]] Content content_of(const Image& whole, std::string_view file,
                                 const CutOptions& options);

/// What a project stores of that content: no pixel that is cropped away, and such that content_of()
/// finds the same in it again.
[[nodiscard]] Content stored_content(Content content);

// These return nothing for a picture whose own shape will do.

[[nodiscard]] std::optional<Cutout> bitmap_cutout(const Image& pixels, const Content& content,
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

/// The colours of a picture as it prints on white, in rings around the centre of its ink. A turn of
/// the picture only shifts each ring, and so pictures can be compared at every angle.
class Rings {
 public:
  /// The image must have some ink.
  explicit Rings(const Image& pixels);

  /// Whether a player could take one for the other. Unless they `may_turn`, both stay upright.
  [[nodiscard]] bool look_like(const Rings& other, bool may_turn) const;

 private:
  static constexpr int rings = 16;
  static constexpr int angles = 64;
  using Sample = std::array<std::uint8_t, 3>;

  [[nodiscard]] const Sample& at(int ring, int angle) const {
    return samples_[ring * angles + (angle + 2 * angles) % angles];
  }
  [[nodiscard]] int strays_in(const Rings& other, int turn) const;

  std::vector<Sample> samples_;
  std::array<std::array<int, 3>, rings> sums_{};
  double elongation_ = 1;
};

struct Symbol {
  Picture picture;
  Shape shape;
  /// The point of the picture that is the shape's origin, and how many of the picture's units make
  /// one of the shape's.
  Vector origin;
  double unit = 1;
  /// Only for a picture or an emoji.
  std::shared_ptr<const Rings> rings{};
  bool is_all_white = false;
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
[[nodiscard]] Symbol with_caption(const Symbol& symbol, const words::Lettering& caption,
                                  const PictureView& view);

/// Traces the picture's outline. Nothing if it is blank.
[[nodiscard]] std::optional<Symbol> trace_symbol(const Picture& picture, const PictureView& view);

}  // namespace fano::detail::symbols
