// Finds the paper that a drawing is on, and the drawing without a scan's edges and dust. All of
// these are rules of thumb, from counts of pixels along rows and columns.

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

// How much more red, or blue, a pixel has than green.
int tint_of(std::uint32_t pixel, int channel) {
  return channel_of(pixel, channel) - channel_of(pixel, 1);
}

// The noise of a scan or a JPEG, in one channel.
constexpr int noise = 12;

}  // namespace

bool Paper::operator()(std::uint32_t pixel) const {
  if (is_white(pixel) || pixel >> 24 < opaque_alpha) return true;
  return channel_of(pixel, 1) >= darkest &&
         std::abs(tint_of(pixel, 0) - tint_of(colour, 0)) <= noise &&
         std::abs(tint_of(pixel, 2) - tint_of(colour, 2)) <= noise;
}

// Paper that is not white has to go all the way round. Otherwise it may be a wall behind somebody
// whose skin is as light.
std::optional<Paper> Image::paper() const {
  if (is_on_white()) return Paper{};
  if (std::min(width_, height_) <= 8 || !is_opaque()) return std::nullopt;
  const std::vector<std::uint32_t> around = border();
  std::vector<std::uint32_t> sorted = around;
  const auto green_of = [](std::uint32_t pixel) { return channel_of(pixel, 1); };
  std::ranges::sort(sorted, {}, green_of);
  // A thirtieth of the border may be specks, or strokes that run off the page.
  const std::size_t stray = sorted.size() / 30;
  const int dark = green_of(sorted[stray]);
  const int light = green_of(sorted[sorted.size() - 1 - stray]);
  const Paper found{sorted[sorted.size() / 2] | 0xff000000, dark - noise};
  const auto is_dark = [&](std::uint32_t pixel) { return 2 * green_of(pixel) < dark + light; };
  int changes = 0;
  for (std::size_t i = 1; i < around.size(); ++i)
    changes += is_dark(around[i]) != is_dark(around[i - 1]) ? 1 : 0;

  const int red = tint_of(found.colour, 2);
  const int blue = tint_of(found.colour, 0);
  const bool is_grey = std::abs(red) <= noise && std::abs(blue) <= noise;
  const bool is_cream = red >= -noise && red <= 2 * noise && blue <= noise && blue >= -4 * noise;
  // Paper is evenly lit and nearly white. Chequers are darker, but take turns with white.
  const bool is_even = is_cream && dark >= 195 && light - dark <= 3 * noise;
  const bool is_chequered = is_grey && dark >= 150 && light >= 235 && changes >= 16;
  const auto strays = around.size() - std::ranges::count_if(around, found);
  return (is_even || is_chequered) && strays <= 2 * stray ? std::optional(found) : std::nullopt;
}

PixelBox Image::within_scanner_edges() const {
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

PixelBox Image::content_box(const IsEmpty& is_empty) const {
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
  // The white stripe of a tricolour has a fifth of the edge, and a highlight much less.
  return 6 * white > edge;
}

}  // namespace fano::detail::symbols
