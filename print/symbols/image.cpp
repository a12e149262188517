// Tells what in an image is the picture, and what is its background.
//
// The background is found by a flood fill from the border, so white that an outline encloses is
// part of the picture. The rest is turned into polygons by following the edges between pixels,
// always with the picture on the right.
#include <utility>

#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

// Right, down, left and up.
constexpr std::array<std::pair<int, int>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

}  // namespace

PixelBox Image::box_around(const IsEmpty& is_empty) const {
  int left = width_;
  int top = height_;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (is_empty(all_[y * width_ + x])) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right == 0 ? PixelBox{} : PixelBox{left, top, right - left, bottom - top};
}

bool Image::is_opaque() const {
  const int inset = std::min(width_, height_) > 8 ? 1 : 0;
  std::int64_t seams = 0;
  for (int y = inset; y < height_ - inset; ++y) {
    const auto row = all_.subspan(y * width_ + inset, width_ - 2 * inset);
    const auto thin =
        std::ranges::count_if(row, [](std::uint32_t pixel) { return pixel >> 24 < opaque_alpha; });
    if (thin > 0 && std::ranges::any_of(row, is_faint)) return false;
    seams += thin;
  }
  return 50 * seams <= std::ssize(all_);
}

bool Image::is_on_white() const {
  if (std::min(width_, height_) <= 8 || !is_opaque()) return false;
  const auto white = [&](int x, int y) { return is_white(all_[y * width_ + x]) ? 1 : 0; };
  const int right = width_ - 2;
  const int bottom = height_ - 2;
  const std::vector<std::uint32_t> around = border();
  const int corners = white(1, 1) + white(right, 1) + white(1, bottom) + white(right, bottom);
  // A white sky has two corners and up to half of the border, so ask for three corners and six
  // tenths.
  return corners >= 3 && 10 * std::ranges::count_if(around, is_white) >= 6 * std::ssize(around);
}

std::vector<std::uint32_t> Image::border() const {
  // The outermost pixels are passed over, as in is_opaque().
  const int first = std::min(width_, height_) > 8 ? 1 : 0;
  const int right = width_ - 1 - first;
  const int bottom = height_ - 1 - first;
  std::vector<std::uint32_t> pixels;
  for (int x = first; x <= right; ++x) pixels.push_back(at(x, first));
  for (int y = first; y <= bottom; ++y) pixels.push_back(at(right, y));
  for (int x = right; x >= first; --x) pixels.push_back(at(x, bottom));
  for (int y = bottom; y >= first; --y) pixels.push_back(at(first, y));
  return pixels;
}

std::vector<char> Image::solid(const IsEmpty& is_empty) const {
  std::vector<char> kept(all_.size(), 1);
  std::vector<std::pair<int, int>> reached;
  const auto reach = [&](int x, int y) {
    if (!has(x, y) || kept[y * width_ + x] == 0 || !is_empty(at(x, y))) return;
    kept[y * width_ + x] = 0;
    reached.emplace_back(x, y);
  };
  for (int i = 0; i < std::max(width_, height_); ++i) {
    for (const auto& [x, y] : {std::pair(i, 0), {i, height_ - 1}, {0, i}, {width_ - 1, i}})
      reach(x, y);
  }
  while (!reached.empty()) {
    const auto [x, y] = reached.back();
    reached.pop_back();
    for (const auto& [dx, dy] : steps) reach(x + dx, y + dy);
  }
  return kept;
}

std::vector<Image::Polygon> Image::foreground(const IsEmpty& is_empty) const {
  const std::vector<char> kept = solid(is_empty);
  const auto holds = [&](int x, int y) { return has(x, y) && kept[y * width_ + x] != 0; };
  // Whether the pixel to the right of a step from the corner (x, y) is kept.
  const auto is_right_of = [&](int x, int y, std::size_t heading) {
    return holds(x - (heading == 1 || heading == 2 ? 1 : 0), y - (heading >= 2 ? 1 : 0));
  };
  std::vector<Polygon> found;
  std::vector<char> top_is_traced(kept.size(), 0);
  // A part is a speck if this many of it would fit in the area that is kept.
  constexpr std::int64_t specks_in_picture = 2000;
  const std::int64_t speck = std::ranges::count(kept, 1) / specks_in_picture;
  for (int at = 0; at < std::ssize(kept); ++at) {
    // A loop starts along the top of a kept pixel that has none above it. The sum of x dy around
    // the loop is the area inside.
    const std::pair start(at % width_, at / width_);
    if (kept[at] == 0 || holds(start.first, start.second - 1) || top_is_traced[at] != 0) continue;
    Polygon corners;
    std::int64_t area = 0;
    auto [x, y] = start;
    std::size_t heading = 0;
    do {
      if (heading == 0) top_is_traced[y * width_ + x] = 1;
      area += std::int64_t{x} * steps[heading].second;
      x += steps[heading].first;
      y += steps[heading].second;
      const std::size_t right_turn = (heading + 1) % 4;
      const std::size_t left_turn = (heading + 3) % 4;
      const std::size_t next = !is_right_of(x, y, heading)    ? right_turn
                               : is_right_of(x, y, left_turn) ? left_turn
                                                              : heading;
      if (std::exchange(heading, next) != next) corners.emplace_back(x, y);
    } while (std::pair(x, y) != start || heading != 0);
    if (area > speck) found.push_back(std::move(corners));
  }
  return found;
}

}  // namespace fano::detail::symbols
