// Decides which part of a picture is kept: a scan without its edges and dust, and a photo within
// its frame. All of these are rules of thumb, from counts of pixels along rows and columns.
#include <array>

#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

PixelBox joined(const PixelBox& left, const PixelBox& right) {
  if (left.width == 0) return right;
  const int x = std::min(left.x, right.x);
  const int y = std::min(left.y, right.y);
  return {x, y, std::max(left.x + left.width, right.x + right.width) - x,
          std::max(left.y + left.height, right.y + right.height) - y};
}

PixelBox box_of(const Image::Polygon& loop) {
  const auto [left, right] = std::ranges::minmax(loop, {}, &std::pair<int, int>::first);
  const auto [top, bottom] = std::ranges::minmax(loop, {}, &std::pair<int, int>::second);
  return {left.first, top.second, right.first - left.first, bottom.second - top.second};
}

// How many lines from one side are a scanner's edge: a thin dark band with paper behind it.
// `pixel` takes the line, from that side, and the place along it.
template <typename Pixel>
int edge_depth(int lines, int length, Pixel pixel) {
  const auto dark_share = [&](int line) {
    int dark = 0;
    for (int at = 0; at < length; ++at) dark += is_white(pixel(line, at)) ? 0 : 1;
    return static_cast<double>(dark) / length;
  };
  // Even a line of paper is partly dark, since the bands along the two other sides cross it.
  constexpr double paper = 0.11;
  constexpr double least_dark_at_edge = 0.4;
  const int deepest = lines / 20;
  int depth = 0;
  while (depth < deepest && dark_share(depth) > paper) ++depth;
  if (depth == 0 || dark_share(0) < least_dark_at_edge || dark_share(depth) > paper) return 0;
  return depth;
}

// The range of Chai and Ngan (1999), which goes by hue and so holds for light and dark skin.
bool is_skin(std::uint32_t pixel) {
  const double red = pixel >> 16 & 255;
  const double green = pixel >> 8 & 255;
  const double blue = pixel & 255;
  const double cb = 128 - 0.169 * red - 0.331 * green + 0.5 * blue;
  const double cr = 128 + 0.5 * red - 0.419 * green - 0.081 * blue;
  return cb >= 77 && cb <= 127 && cr >= 133 && cr <= 173;
}

}  // namespace

std::optional<words::Spot> Image::low_face() const {
  const auto skin_share = [&](int y) {
    return static_cast<double>(
               std::ranges::count_if(all_.subspan(std::size_t{1} * y * width_, width_), is_skin)) /
           width_;
  };
  // A face is taken to be the first run of rows that have some skin, but are not nearly all of that
  // colour.
  constexpr double least = 0.08;
  constexpr double wall_or_floor = 0.85;
  int top = 0;
  while (top < height_ && skin_share(top) < least) ++top;
  int bottom = top;
  while (bottom < height_ && skin_share(bottom) >= least && skin_share(bottom) < wall_or_floor)
    ++bottom;
  // What follows a face of the usual length is a neck and arms.
  bottom = std::min(bottom, top + 3 * width_ / 4);
  const bool is_tall_enough = 6 * (bottom - top) > width_;
  const bool starts_high_enough = 5 * top < 3 * height_;
  const bool fits_top_square = 10 * bottom < 9 * width_;
  if (height_ <= width_ || !is_tall_enough || !starts_high_enough || fits_top_square)
    return std::nullopt;
  return words::Spot{0.5, (0.55 * top + 0.45 * bottom) / height_};
}

PixelBox Image::within_scanner_edges() const {
  const auto at = [&](int x, int y) { return all_[y * width_ + x]; };
  const int left = edge_depth(width_, height_, [&](int x, int y) { return at(x, y); });
  const int right =
      edge_depth(width_, height_, [&](int x, int y) { return at(width_ - 1 - x, y); });
  const int top = edge_depth(height_, width_, [&](int y, int x) { return at(x, y); });
  const int bottom =
      edge_depth(height_, width_, [&](int y, int x) { return at(x, height_ - 1 - y); });
  // A band that is equally wide all round is a frame that somebody drew.
  const auto [least, most] = std::minmax({left, right, top, bottom});
  if (least > 0 && most - least <= 1) return {0, 0, width_, height_};
  const auto with_blur = [](int depth, int lines) {
    return depth == 0 ? 0 : depth + 1 + lines / 100;
  };
  const int x = with_blur(left, width_);
  const int y = with_blur(top, height_);
  return {x, y, width_ - x - with_blur(right, width_), height_ - y - with_blur(bottom, height_)};
}

PixelBox Image::content_box(bool (*is_empty)(std::uint32_t)) const {
  std::vector<PixelBox> parts;
  for (const Polygon& loop : foreground(is_empty)) parts.push_back(box_of(loop));
  if (parts.empty()) return box_around(is_empty);
  const auto size_of = [](const PixelBox& part) { return std::max(part.width, part.height); };
  const int largest = size_of(std::ranges::max(parts, {}, size_of));
  // The body is all parts that are at least a twentieth of the size of the largest.
  PixelBox body;
  for (const PixelBox& part : parts) {
    if (20 * size_of(part) >= largest) body = joined(body, part);
  }
  // A smaller part belongs if it is close, as the dot of an i is: within an eighth of the body's
  // size.
  PixelBox all = body;
  for (const PixelBox& part : parts) {
    const PixelBox both = joined(body, part);
    if (8 * std::max(both.width - body.width, both.height - body.height) <= size_of(body))
      all = joined(all, part);
  }
  return all;
}

bool Image::has_white_edge() const {
  // An edge is a faint pixel with an opaque one this far away, past the blend between them.
  constexpr int inward = 2;
  int edge = 0;
  int white = 0;
  const auto look = [&](int outer, int inner) {
    if (!is_faint(all_[outer]) || all_[inner] >> 24 < opaque_alpha) return;
    ++edge;
    white += is_white(all_[inner]) ? 1 : 0;
  };
  for (int y = 0; y + inward < height_; ++y) {
    for (int x = 0; x + inward < width_; ++x) {
      const int at = y * width_ + x;
      for (const int other : std::array{at + inward, at + inward * width_}) {
        look(at, other);
        look(other, at);
      }
    }
  }
  return 2 * white > edge;
}

words::Rectangle cropped(double width, double height, std::optional<double> aspect,
                         const Crop& crop) {
  // Heads are near the top of an upright picture.
  constexpr double usual_share_above = 0.08;
  const double whole_width = aspect ? std::min(width, height * *aspect) : width;
  const double whole_height = aspect ? whole_width / *aspect : height;
  words::Rectangle window{0, 0, whole_width / crop.zoom, whole_height / crop.zoom};
  const double spare_x = std::max(width - window.width, 0.0);
  const double spare_y = std::max(height - window.height, 0.0);
  if (crop.centre) {
    window.x = std::clamp(crop.centre->x * width - window.width / 2, 0.0, spare_x);
    window.y = std::clamp(crop.centre->y * height - window.height / 2, 0.0, spare_y);
  } else {
    window.x = spare_x / 2;
    window.y = (height > width ? usual_share_above : 0.5) * (height - whole_height) +
               (whole_height - window.height) / 3;
  }
  return window;
}

}  // namespace fano::detail::symbols
