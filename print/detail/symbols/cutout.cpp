#include "fano/print/detail/symbols/cutout.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace fano::detail {
namespace {

// Right, down, left and up.
constexpr std::array<std::pair<int, int>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// All but the white that can be reached from the border. White inside an outline stays.
class Foreground {
 public:
  explicit Foreground(const Pixels& pixels)
      : width_(pixels.width()), height_(pixels.height()), kept_(pixels.all().size(), 1) {
    std::vector<std::pair<int, int>> reached;
    const auto reach = [&](int x, int y) {
      if (!holds(x, y)) return;
      const std::uint32_t pixel = pixels.all()[y * width_ + x];
      if (!is_white(pixel) && pixel >> 24 >= 250) return;
      kept_[y * width_ + x] = 0;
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
  }

  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && y >= 0 && x < width_ && y < height_ && kept_[y * width_ + x] != 0;
  }

  // The corners of each part, clockwise. Specks of dust and noise are left out.
  [[nodiscard]] std::vector<std::vector<std::pair<int, int>>> loops() const {
    std::vector<std::vector<std::pair<int, int>>> found;
    std::vector<char> top_is_traced(kept_.size(), 0);
    const std::int64_t speck = std::ranges::count(kept_, 1) / 2000;
    for (int at = 0; at < std::ssize(kept_); ++at) {
      const std::pair start(at % width_, at / width_);
      if (kept_[at] == 0 || holds(start.first, start.second - 1) || top_is_traced[at] != 0)
        continue;
      std::vector<std::pair<int, int>> corners;
      std::int64_t area = 0;
      auto [x, y] = start;
      std::size_t heading = 0;
      do {
        if (heading == 0) top_is_traced[y * width_ + x] = 1;
        area += std::int64_t{x} * steps[heading].second;
        x += steps[heading].first;
        y += steps[heading].second;
        const std::size_t next = !is_right_of(x, y, heading)            ? (heading + 1) % 4
                                 : is_right_of(x, y, (heading + 3) % 4) ? (heading + 3) % 4
                                                                        : heading;
        if (std::exchange(heading, next) != next) corners.emplace_back(x, y);
      } while (std::pair(x, y) != start || heading != 0);
      if (area > speck) found.push_back(std::move(corners));
    }
    return found;
  }

 private:
  // Whether the pixel to the right of a step from the corner (x, y) is kept.
  [[nodiscard]] bool is_right_of(int x, int y, std::size_t heading) const {
    return holds(x - (heading == 1 || heading == 2 ? 1 : 0), y - (heading >= 2 ? 1 : 0));
  }

  int width_;
  int height_;
  std::vector<char> kept_;
};

}  // namespace

Cutout::Cutout(const Pixels& pixels, bool is_on_white, const PictureOptions& options)
    : width_(pixels.width()),
      height_(pixels.height()),
      is_photo_(!is_on_white || options.keep_white),
      needs_border_(is_on_white && options.keep_white),
      frame_(options.frame) {
  if (!is_photo_) loops_ = Foreground(pixels).loops();
}

void Cutout::trace(cairo_t* canvas) const {
  for (const Loop& loop : loops_) {
    cairo_new_sub_path(canvas);
    for (const auto& [x, y] : loop) cairo_line_to(canvas, x, y);
    cairo_close_path(canvas);
  }
  if (!is_photo_) return;
  const double shorter = std::min(width_, height_);
  const bool is_circle = frame_ == PhotoFrame::circle;
  const double radius = shorter * (is_circle ? 0.5 : frame_ == PhotoFrame::rounded ? 0.14 : 0);
  const double reach_x = is_circle ? 0 : width_ / 2 - radius;
  const double reach_y = is_circle ? 0 : height_ / 2 - radius;
  for (const int quarter : {0, 1, 2, 3}) {
    cairo_arc(canvas, width_ / 2 + (quarter % 3 == 0 ? reach_x : -reach_x),
              height_ / 2 + (quarter < 2 ? reach_y : -reach_y), radius,
              quarter * std::numbers::pi / 2, (quarter + 1) * std::numbers::pi / 2);
  }
  cairo_close_path(canvas);
}

Surface Cutout::applied_to(const Surface& content, double width, double height) const {
  Surface recording = recording_of(width_, height_);
  const Canvas canvas(cairo_create(recording.get()));
  trace(canvas.get());
  cairo_clip(canvas.get());
  paint_stretched(canvas.get(), content, width_ / width, height_ / height);
  if (needs_border_) {  // or a white egg would have no edge at all
    trace(canvas.get());
    cairo_set_source_rgb(canvas.get(), 0.6, 0.6, 0.6);
    cairo_set_line_width(canvas.get(), std::max(width_, height_) / 50);
    cairo_stroke(canvas.get());
  }
  return recording;
}

}  // namespace fano::detail
