// Writes the lines of the Desarguesian planes, and of all translation planes.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/field.hpp"

namespace fano::detail::planes {

/// Writes the points x q + (m x + b) of lines. Any line can be asked for; consecutive ones of a
/// slope share nearly all the work.
class ParallelLines {
 public:
  /// Fills in m x for every x.
  using Products = std::function<void(Field::Element slope, std::span<Point> row)>;

  /// With no `products`, they are the field's.
  explicit ParallelLines(const Field& field, Products products = nullptr);

  /// The lines from `first` up to `last`, numbered as in planes.hpp. Those of `size` q are affine,
  /// and those of size q + 1 end in their point at infinity.
  void write_all(std::uint64_t first, std::uint64_t last, std::size_t size, std::span<Point> out);

 private:
  static constexpr Point none = std::numeric_limits<Point>::max();

  // One base-p digit of y, for every x.
  struct Digit {
    Point place;                // the power of p that it counts
    std::span<Point> of_slope;  // its part of m x
    std::span<Point> above;     // x q and the higher digits of m x + b
    Point above_is_for = none;  // the higher digits of b that `above` was made with
  };

  void take_slope(Field::Element slope);
  void write(Field::Element slope, Field::Element intercept, std::span<Point> line);

  const Field* field_;
  Products products_;
  std::vector<Point> storage_;
  std::vector<Digit> digits_;
  Field::Element slope_ = none;
};

/// Numbered like ProjectivePlane, with the lines y = product(m, x) + b.
[[nodiscard]] std::unique_ptr<BlockSource> translation_plane(
    std::uint64_t order, std::function<Field::Element(const Field&, Point, Point)> product);

}  // namespace fano::detail::planes
