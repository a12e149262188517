// Fits a photo into a frame of another shape, such as a circle or the back of a card, without
// losing anybody.
//
// No detector finds every person: it misses those in profile or in shadow. So nothing is cut away
// on its word alone, and the usual answer is the whole photo, inside a frame that is drawn around
// it. A photo is cropped in only two cases, and in both what goes must have no patch of the colour
// of skin:
//
// - faces were found, and they all fit;
// - all that goes is also in each quarter of the rest, as with a pattern or a plain background.
//
// Wood and sand have the colour of skin too. That only costs a crop, and never a person.
#include <Eigen/Geometry>

#include <numbers>

#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

// The range of Chai and Ngan (1999) goes by hue, and so holds for light and dark skin. It is
// widened towards grey, for faces in shadow.
bool is_skin(std::uint32_t pixel) {
  const double red = channel_of(pixel, 2);
  const double green = channel_of(pixel, 1);
  const double blue = channel_of(pixel, 0);
  const double cb = 128 - 0.169 * red - 0.331 * green + 0.5 * blue;
  const double cr = 128 + 0.5 * red - 0.419 * green - 0.081 * blue;
  return cb >= 77 && cb <= 130 && cr >= 131 && cr <= 173;
}

struct Sample {
  words::Spot spot;
  std::uint32_t pixel;
};

constexpr int sample_count = 12'000;

// The steps are the powers of the plastic number, which spreads the samples evenly, and keeps them
// from falling into step with a pattern.
std::vector<Sample> samples_of(const Image& photo) {
  std::vector<Sample> samples;
  for (int i = 0; i < sample_count; ++i) {
    const words::Spot spot{std::fmod(i * 0.7548776662, 1) * photo.width(),
                           std::fmod(i * 0.5698402910, 1) * photo.height()};
    samples.push_back({spot, photo.at(static_cast<int>(spot.x), static_cast<int>(spot.y))});
  }
  return samples;
}

// A frame at its place on a photo.
struct PlacedFrame {
  const Frame* frame;
  words::Rectangle window;

  // How far out a spot is: 1 on the frame's edge.
  [[nodiscard]] double outness(words::Spot spot) const {
    return frame->width_to_hold(
               {spot.x - window.x - window.width / 2, spot.y - window.y - window.height / 2}) /
           window.width;
  }
};

// Points around a head, which reaches `room` times as far as the face's height.
std::vector<words::Spot> around_head(const words::Rectangle& face, double room) {
  constexpr int points = 12;
  // Hair takes more room than a chin, so the head's centre is above the face's.
  const words::Spot centre{face.x + face.width / 2, face.y + 0.42 * face.height};
  std::vector<words::Spot> spots;
  for (int i = 0; i < points; ++i) {
    const double angle = 2 * std::numbers::pi * i / points;
    spots.push_back({centre.x + room * face.height / 2 * std::cos(angle),
                     centre.y + room * face.height / 2 * std::sin(angle)});
  }
  return spots;
}

std::optional<Crop> crop_to_faces(const Image& photo, const Frame& frame,
                                  std::span<const words::Rectangle> faces, double most_zoom) {
  constexpr double wanted_room = 2;
  constexpr double least_room = 1.2;
  const double width = photo.width();
  const double height = photo.height();
  Eigen::AlignedBox2d heads;
  double smallest = width * height;
  for (const words::Rectangle& face : faces) {
    for (const auto& [x, y] : around_head(face, wanted_room)) heads.extend(Eigen::Vector2d(x, y));
    smallest = std::min(smallest, face.width * face.height);
  }
  double needed = 1;
  for (const words::Rectangle& face : faces) {
    for (const auto& [x, y] : around_head(face, wanted_room))
      needed =
          std::max(needed, frame.width_to_hold({x - heads.center().x(), y - heads.center().y()}));
  }
  const Crop crop{words::Spot{std::clamp(heads.center().x() / width, 0.0, 1.0),
                              std::clamp(heads.center().y() / height, 0.0, 1.0)},
                  std::clamp(std::min(width, height * frame.aspect()) / needed, 1.0, most_zoom)};
  const PlacedFrame placed{&frame, cropped(width, height, frame.aspect(), crop)};
  for (const words::Rectangle& face : faces) {
    for (const auto& [x, y] : around_head(face, least_room)) {
      if (placed.outness({std::clamp(x, 0.0, width), std::clamp(y, 0.0, height)}) > 1)
        return std::nullopt;
    }
  }

  double kept = 0;
  double below = 0;
  double beside = 0;
  for (const auto& [spot, pixel] : samples_of(photo)) {
    if (!is_skin(pixel)) continue;
    const bool is_below = spot.y > heads.center().y() + heads.sizes().y() / 4 &&
                          spot.x > heads.min().x() && spot.x < heads.max().x();
    (placed.outness(spot) <= 1 ? kept : is_below ? below : beside) += width * height / sample_count;
  }
  // In areas of a face. Hands may lie below it. And unless the faces themselves have the colour of
  // skin, as in a grey photo they do not, its absence elsewhere shows nothing.
  const bool is_alone = beside < 0.05 * smallest && below < 0.4 * smallest && kept > 0.3 * smallest;
  return is_alone ? std::optional(crop) : std::nullopt;
}

std::optional<Crop> crop_of_pattern(const Image& photo, const Frame& frame) {
  // The top three bits of each channel make the bin of a colour.
  using Histogram = Eigen::Array<double, 512, 1>;
  // The share of what goes that may be unexplained, as are the pixels where two colours blend.
  constexpr double blends = 0.02;
  constexpr double most_skin = 0.002;
  const Crop middle{words::Spot{0.5, 0.5}};
  const PlacedFrame placed{&frame, cropped(photo.width(), photo.height(), frame.aspect(), middle)};
  Histogram lost = Histogram::Zero();
  std::vector<Histogram> quarters(4, Histogram::Zero());
  double skin = 0;
  int most_colour = 0;
  for (const auto& [spot, pixel] : samples_of(photo)) {
    const auto [least, most] =
        std::minmax({channel_of(pixel, 0), channel_of(pixel, 1), channel_of(pixel, 2)});
    most_colour = std::max(most_colour, most - least);
    const int bin =
        channel_of(pixel, 0) >> 5 | channel_of(pixel, 1) >> 5 << 3 | channel_of(pixel, 2) >> 5 << 6;
    // The rim counts as lost, since hair or a chin may reach beyond the skin that shows there.
    if (placed.outness(spot) > 0.9) {
      ++lost[bin];
      skin += is_skin(pixel) ? 1 : 0;
    } else {
      ++quarters[(2 * spot.x < photo.width() ? 0 : 1) + (2 * spot.y < photo.height() ? 0 : 2)][bin];
    }
  }
  skin /= std::max(lost.sum(), 1.0);
  lost /= std::max(lost.sum(), 1.0);
  // A colour is explained if every quarter has at least a third of its share.
  Histogram explained = lost;
  for (const Histogram& quarter : quarters)
    explained = explained.min(3 * quarter / std::max(quarter.sum(), 1.0));
  // A person in a grey photo has no colour to be known by, so there only a plain background may go.
  const bool is_grey = most_colour < 16;
  const double doubtful = 1 - (is_grey ? explained.maxCoeff() : explained.sum());
  return doubtful < blends && skin < most_skin ? std::optional(middle) : std::nullopt;
}

}  // namespace

Frame::Frame(std::span<const Vector> edge) {
  Vector reach = Vector::Zero();
  for (const Vector& corner : edge) reach = reach.cwiseMax(corner.cwiseAbs());
  aspect_ = reach.x() / reach.y();
  for (std::size_t i = 0; i < edge.size(); ++i) {
    const Eigen::Vector2d from = edge[i].cast<double>() / (2 * reach.x());
    const Eigen::Vector2d along =
        edge[(i + 1) % edge.size()].cast<double>() / (2 * reach.x()) - from;
    // Two corners may all but coincide, and make no side.
    if (along.norm() < 1e-4) continue;
    const Eigen::Vector2d normal(along.y(), -along.x());
    sides_.push_back({normal.x() / normal.dot(from), normal.y() / normal.dot(from)});
  }
}

Frame Frame::circle() {
  std::array<Vector, 64> edge;
  for (std::size_t i = 0; i < edge.size(); ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / edge.size();
    edge[i] = Vector(std::cos(angle), std::sin(angle));
  }
  return Frame(edge);
}

Frame Frame::rectangle(double width, double height) {
  return Frame(std::array{Vector(width, height), Vector(-width, height), Vector(-width, -height),
                          Vector(width, -height)});
}

double Frame::width_to_hold(words::Spot spot) const {
  double width = 0;
  for (const words::Spot& side : sides_) width = std::max(width, side.x * spot.x + side.y * spot.y);
  return width;
}

std::optional<Crop> safe_crop(const Image& photo, const Frame& frame,
                              std::span<const words::Rectangle> faces, double most_zoom) {
  if (faces.empty()) return crop_of_pattern(photo, frame);
  std::vector<words::Rectangle> in_pixels;
  for (const auto& [x, y, across, down] : faces)
    in_pixels.push_back(
        {x * photo.width(), y * photo.height(), across * photo.width(), down * photo.height()});
  return crop_to_faces(photo, frame, in_pixels, most_zoom);
}

PixelBox window_around(const PixelBox& area, const Frame& frame) {
  // The tips that may go are those that a rounded frame takes off.
  const double tip = 0.04 * std::min(area.width, area.height);
  const words::Spot half{area.width / 2.0, area.height / 2.0};
  const double needed =
      std::max({frame.width_to_hold({half.x - tip, half.y - tip}), frame.width_to_hold({half.x, 0}),
                frame.width_to_hold({0, half.y})});
  // A picture that was made for this frame, perhaps with a bleed, is to fill it.
  constexpr double most_bleed = 1.06;
  const double filled = std::min<double>(area.width, area.height * frame.aspect());
  const double across = needed <= most_bleed * filled ? filled : needed;
  const int width = std::max(static_cast<int>(std::lround(across)), 1);
  const int height = std::max(static_cast<int>(std::lround(across / frame.aspect())), 1);
  return {area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height};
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
