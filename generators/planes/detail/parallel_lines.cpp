// Writes the lines y = m x + b quickly, by sharing work among the lines of one slope.
//
// The products m x are worked out once for each slope. A line is then that row with b added in
// every place, which vector instructions can do. In characteristic 2, the field's sum is an
// exclusive or.
//
// In characteristic p it is a sum modulo p for each digit in base p, which takes one pass over the
// row for each digit. But consecutive values of b mostly differ only in their lowest digit. So the
// sums of the higher digits are kept until those of b change, and a line takes fewer than 1.5
// passes on average.
#include "fano/generators/planes/detail/parallel_lines.hpp"

#include <algorithm>
#include <numeric>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::planes {
namespace {

FANO_VECTORISED void add_bits(std::span<const Point> above, std::span<const Point> row, Point term,
                              std::span<Point> out) {
  for (std::size_t x = 0; x < out.size(); ++x) out[x] = above[x] + (row[x] ^ term);
}

FANO_VECTORISED void add_modulo(std::span<const Point> above, std::span<const Point> row,
                                Point term, Point modulus, std::span<Point> out) {
  for (std::size_t x = 0; x < out.size(); ++x) {
    const Point sum = row[x] + term;
    // This is sum % modulus without a branch, in a form that has a vector instruction. If the sum
    // is below the modulus, the unsigned difference wraps round to a huge number, and min() takes
    // the sum. Otherwise the difference is the smaller.
    out[x] = above[x] + std::min(sum, sum - modulus);
  }
}

// Moves the digit that counts `place` out of `rest`, whose higher digits are gone already.
FANO_VECTORISED void split_off(std::span<Point> rest, Point place, std::span<Point> digit) {
  // Exact for values below 2^16, and unlike a division it vectorises.
  const std::uint64_t reciprocal = (std::uint64_t{1} << 32) / place + 1;
  for (std::size_t x = 0; x < rest.size(); ++x) {
    digit[x] = static_cast<Point>((rest[x] * reciprocal) >> 32) * place;
    rest[x] -= digit[x];
  }
}

}  // namespace

ParallelLines::ParallelLines(const Field& field, Products products)
    : field_(&field), products_(std::move(products)) {
  const std::size_t q = field.order();
  const std::size_t count = field.characteristic() == 2 ? 1 : field.degree();
  storage_.resize(2 * count * q);
  const std::span<Point> rows = storage_;
  for (Point i = 0, place = 1; i < count; ++i, place *= field.characteristic()) {
    digits_.push_back({place, rows.subspan(i * q, q), rows.subspan((count + i) * q, q)});
  }
  for (Point x = 0; x < q; ++x) digits_.back().above[x] = x * field.order();
}

// Works out the row m x, and splits it into its digits. The sums kept for the last slope are void.
void ParallelLines::take_slope(Field::Element slope) {
  slope_ = slope;
  const std::span<Point> row = digits_.front().of_slope;
  if (products_) {
    products_(slope, row);
  } else {
    for (Point x = 0; x < row.size(); ++x) row[x] = field_->multiply(slope, x);
  }
  for (std::size_t i = digits_.size() - 1; i > 0; --i) {
    split_off(row, digits_[i].place, digits_[i].of_slope);
    digits_[i - 1].above_is_for = none;
  }
}

void ParallelLines::write(Field::Element slope, Field::Element intercept, std::span<Point> line) {
  if (slope != slope_) take_slope(slope);
  const Point p = field_->characteristic();
  if (p == 2) {
    add_bits(digits_[0].above, digits_[0].of_slope, intercept, line);
    return;
  }
  for (std::size_t i = digits_.size() - 1; i > 0; --i) {
    const Digit& digit = digits_[i];
    Digit& lower = digits_[i - 1];
    const Point leading = intercept / digit.place;
    if (lower.above_is_for == leading) continue;
    add_modulo(digit.above, digit.of_slope, leading % p * digit.place, p * digit.place,
               lower.above);
    lower.above_is_for = leading;
  }
  add_modulo(digits_[0].above, digits_[0].of_slope, intercept % p, p, line);
}

void ParallelLines::write_all(std::uint64_t first, std::uint64_t last, std::size_t size,
                              std::span<Point> out) {
  const Point q = field_->order();
  const Point at_infinity = q * q;
  for (std::uint64_t index = first; index < last; ++index, out = out.subspan(size)) {
    const auto slope = static_cast<Point>(index) / q;
    const auto intercept = static_cast<Point>(index) % q;
    const std::span<Point> line = out.first(q);
    if (slope < q) {
      write(slope, intercept, line);
    } else {
      // The "slope" q stands for the vertical lines, and q + 1 for the line at infinity.
      std::iota(line.begin(), line.end(), slope == q ? intercept * q : at_infinity);
    }
    if (size > q) out[q] = at_infinity + std::min(slope, q);
  }
}

std::unique_ptr<BlockSource> translation_plane(
    std::uint64_t order, std::function<Field::Element(const Field&, Point, Point)> product) {
  return designs::streamed(plane_size(order), plane_size(order), order + 1,
                           [field = Field(order), product = std::move(product)](
                               auto first, auto last, std::span<Point> out) {
                             ParallelLines lines(field, [&](Point slope, std::span<Point> row) {
                               for (Point x = 0; x < row.size(); ++x)
                                 row[x] = product(field, slope, x);
                             });
                             lines.write_all(first, last, field.order() + 1, out);
                           });
}

}  // namespace fano::detail::planes
