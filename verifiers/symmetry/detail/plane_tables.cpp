// Conway's invariant of a projective plane (G. E. Moorhouse, "On projective planes of order less
// than 32").
//
// Take a point and a line that misses it. Each line through the point meets that line once, which
// pairs the q + 1 lines through the point with the q + 1 points on the line. With both in the order
// of their lists, this is a permutation, and it has a sign. The signs make a matrix, with a row for
// each point, a column for each line, and 0 where they are incident.
//
// Listing a point's lines or a line's points in another order can only negate a whole row or
// column. So the absolute value of the inner product of two rows does not depend on the numbering.
// That is the weight of the two points, and columns give the weights of lines.
#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::symmetry {
namespace {

constexpr std::size_t lanes = 64;

// The signs of one line with `lanes` points at once, as a bit for each that is set if the
// permutation is odd. It counts inversions among the places of the line's points, modulo 2.
FANO_VECTORISED std::uint64_t odd_lanes(const std::int8_t* places, std::size_t stride,
                                        std::span<const Element> line) {
  using Lanes = std::int8_t __attribute__((vector_size(32)));
  // The rows of the line's points lie far apart, and each is read many times, so they are copied
  // together first. The rest of the array is never read.
  alignas(lanes)
      Lanes gathered[plane_geometry::PlaneLinks::max_order + 1][2];  // NOLINT(*-avoid-c-arrays)
  for (std::size_t i = 0; i < line.size(); ++i)
    std::memcpy(&gathered[i], places + line[i] * stride, lanes);
  std::array<std::int8_t, lanes> parity{};
  Lanes low{};
  Lanes high{};
  for (std::size_t i = 1; i < line.size(); ++i) {
#pragma GCC unroll 4
    for (std::size_t j = 0; j < i; ++j) {
      low ^= gathered[j][0] > gathered[i][0];
      high ^= gathered[j][1] > gathered[i][1];
    }
  }
  std::memcpy(parity.data(), &low, sizeof low);
  std::memcpy(parity.data() + sizeof low, &high, sizeof high);
  std::uint64_t bits = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane)
    bits |= static_cast<std::uint64_t>(parity[lane] & 1) << lane;
  return bits;
}

// Writes into `square` the weight of each row from `first` up to `last` with every later row. `odd`
// has a bit for each sign of -1, and `flags` one for each incidence. Two rows have `terms` columns
// where neither has a 0, and their inner product is that less twice the number of unlike signs. The
// rows of this range stay in the cache while the others pass.
FANO_VECTORISED void weigh_rows(const BitRows& odd, const BitRows& flags, std::size_t first,
                                std::size_t last, std::int32_t terms, std::size_t size,
                                Element* square) {
  const std::size_t words = odd.words();
  for (std::size_t other = first; other < size; ++other) {
    const std::uint64_t* const other_odd = odd[other].data();
    const std::uint64_t* const other_flags = flags[other].data();
    for (std::size_t row = first; row < std::min(last, other); ++row) {
      const std::uint64_t* const own_odd = odd[row].data();
      const std::uint64_t* const own_flags = flags[row].data();
      std::int32_t unlike = 0;
#pragma GCC unroll 4
      for (std::size_t word = 0; word < words; ++word) {
        unlike += std::popcount((own_odd[word] ^ other_odd[word]) &
                                ~(own_flags[word] | other_flags[word]));
      }
      square[row * size + other] = static_cast<Element>(std::abs(terms - 2 * unlike));
    }
  }
  for (std::size_t row = first; row < last; ++row) square[row * size + row] = 0;
}

// Copies the upper triangle into the lower one, in bands of rows that stay in the cache.
void mirror(Element* square, std::size_t size) {
  constexpr std::size_t tile = 32;
  for (std::size_t top = 0; top < size; top += tile) {
    for (std::size_t column = 0; column < std::min(size, top + tile); ++column) {
      for (std::size_t row = std::max(top, column); row < std::min(size, top + tile); ++row)
        square[row * size + column] = square[column * size + row];
    }
  }
}

}  // namespace

PlaneTables::PlaneTables(const Design& plane, const Execution& execution)
    : plane_geometry::PlaneLinks(plane) {
  // Four bytes a pair for the weights, and one for the places.
  require_memory(std::uint64_t{5} * side() * side(), "the tables of this plane");

  // In both, matrix 0 has a row for each point, and matrix 1 is its transpose.
  std::array odd{BitRows(side(), side()), BitRows(side(), side())};
  std::array flags = odd;
  // places[other * stride + point] is the place, among the lines through `point`, of the line to
  // `other`. Places start at -64, so that all of up to 129 fit a signed byte.
  const std::size_t stride = lanes * odd[0].words();
  std::vector<std::int8_t> places(side() * stride, 0);
  for (std::uint32_t point = 0; point < side(); ++point) {
    std::int8_t place = -64;
    for (const Element line : incident(point)) {
      flags[0].set(point, line - side());
      flags[1].set(line - side(), point);
      for (const Element other : incident(line)) places[other * stride + point] = place;
      ++place;
    }
    places[point * stride + point] = 0;
  }
  const std::uint64_t grain = 1 + (std::uint64_t{1} << 22) / side() / odd[0].words();
  Loop(execution, side(), 1 + grain / 8, "taking signs").each([&](std::uint64_t line) {
    const std::span<std::uint64_t> row = odd[1][line];
    const auto points = incident(static_cast<std::uint32_t>(side() + line));
    for (std::size_t word = 0; word < row.size(); ++word)
      row[word] = odd_lanes(&places[word * lanes], stride, points);
  });
  for (std::uint32_t line = 0; line < side(); ++line)
    for_each_bit(odd[1][line], [&](Point point) { odd[0].set(point, line); });
  weights_.resize(std::size_t{size()} * side());
  // The lines through neither of two points.
  const auto terms = static_cast<std::int32_t>(side() - (2 * order() + 1));
  for (const std::size_t sort : {0U, 1U}) {
    Element* const square = &weights_[sort * side() * side()];
    Loop(execution, side(), std::max<std::uint64_t>(grain, 16), "weighing pairs")
        .run([&](auto first, auto last, unsigned) {
          weigh_rows(odd.at(sort), flags.at(sort), first, last, terms, side(), square);
        });
    mirror(square, side());
  }
}

std::array<std::uint64_t, 2> PlaneTables::fingerprints() const {
  std::vector<std::uint64_t> mixed(side());
  for (std::uint32_t weight = 0; weight < side(); ++weight) mixed[weight] = Random::mix(weight + 1);
  std::array<std::uint64_t, 2> sums{};
  for (std::uint32_t element = 0; element < size(); ++element) {
    std::uint64_t row = 0;
    for (const Element weight : weights(element)) row += mixed[weight];
    sums.at(element / side()) += Random::mix(row);
  }
  return sums;
}

}  // namespace fano::detail::symmetry
