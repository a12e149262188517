// Pictures as arrays of numbers, and the connected regions in them.
#pragma once

#include <Eigen/Core>

#include "fano/print/photos/photos.hpp"

namespace fano::detail::photos {

using symbols::cross;
using symbols::Vector;

/// One number for each pixel, by its row and then its column.
using Channel = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
/// Red, green and blue, from 0 to 1.
using Colours = std::array<Channel, 3>;

/// The side of the square in which a card is analysed, in pixels.
inline constexpr int card_side = 320;

[[nodiscard]] inline Eigen::Array3f colour_of(std::uint32_t pixel) {
  return Eigen::Array3i(symbols::channel_of(pixel, 2), symbols::channel_of(pixel, 1),
                        symbols::channel_of(pixel, 0))
             .cast<float>() /
         255;
}

[[nodiscard]] inline Eigen::Array3f colour_at(const Colours& colours, int x, int y) {
  return {colours[0](y, x), colours[1](y, x), colours[2](y, x)};
}

[[nodiscard]] std::uint32_t pixel_of(const Eigen::Array3f& colour);

/// The means of squares of `step` by `step` pixels.
[[nodiscard]] Colours reduced(std::span<const std::uint32_t> pixels, int width, int step);

/// Paper is light in all three channels, and any ink is dark in at least one.
[[nodiscard]] Channel darkest_of(const Colours& colours);

/// The mean of the square that reaches `radius` pixels each way.
[[nodiscard]] Channel blurred(const Channel& channel, int radius);

/// Between the four nearest pixels, whose centres are at whole numbers. The edges go on outwards.
[[nodiscard]] float value_at(const Channel& channel, Vector spot);

/// The value that this share of the values is below. There must be one.
[[nodiscard]] float quantile(std::vector<float> values, double share);

struct Region {
  std::vector<Run> runs{};
  int area = 0;

  void add(std::span<const Run> more);
  [[nodiscard]] symbols::PixelBox box() const;
};

/// The regions of pixels that touch at a side or a corner, with their runs from the top down.
[[nodiscard]] std::vector<Region> regions_of(const Mask& mask, int least_area);

/// Sets the pixels of the runs, and those within `reach` of them, to `value`.
void paint(Mask& mask, std::span<const Run> runs, bool value, int reach = 0);

[[nodiscard]] bool touches(const Mask& mask, std::span<const Run> runs);

/// The mask, with all that it encloses.
[[nodiscard]] Mask filled(Mask mask);

/// The pixels along the outside of a region of the mask, clockwise as it is seen.
[[nodiscard]] std::vector<Vector> contour_of(const Mask& mask, const Region& region);

/// Clockwise as it is seen.
[[nodiscard]] std::vector<Vector> convex_hull(std::vector<Vector> spots);

/// For a convex polygon whose corners go clockwise.
[[nodiscard]] bool is_inside(const Vector& spot, std::span<const Vector> polygon);
[[nodiscard]] float area_of(std::span<const Vector> polygon);
/// The pixels inside such a polygon, of a picture of that size.
[[nodiscard]] std::vector<Run> runs_inside(std::span<const Vector> polygon, int width, int height);

/// The x for which `terms` times x is nearest to `targets`.
[[nodiscard]] Eigen::MatrixXd least_squares(const Eigen::MatrixXd& terms,
                                            const Eigen::MatrixXd& targets);

}  // namespace fano::detail::photos
