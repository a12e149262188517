// A point off a line pairs the lines on it with the points on the line: a permutation, with a sign.
// Listing either in another order changes a whole row or column of signs, and so no product of two
// rows by more than its sign (G. E. Moorhouse, "On projective planes of order less than 32").
#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

#include <fmt/core.h>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/error.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail {
namespace {

using Element = PlaneTables::Element;
constexpr std::size_t lanes = 64;

// For `lanes` points at once, the parity of the inversions among the places of a line's points.
FANO_VECTORISED std::uint64_t odd_lanes(const std::int8_t* places, std::size_t stride,
                                        std::span<const Element> line) {
  using Lanes = std::int8_t __attribute__((vector_size(32), aligned(1), may_alias));
  std::array<std::int8_t, lanes> parity{};
  Lanes low{};
  Lanes high{};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const auto* const later = reinterpret_cast<const Lanes*>(places + line[i] * stride);
    for (std::size_t j = 0; j < i; ++j) {
      const auto* const earlier = reinterpret_cast<const Lanes*>(places + line[j] * stride);
      low ^= earlier[0] > later[0];
      high ^= earlier[1] > later[1];
    }
  }
  std::memcpy(parity.data(), &low, sizeof low);
  std::memcpy(parity.data() + sizeof low, &high, sizeof high);
  std::uint64_t bits = 0;
  for (std::size_t lane = 0; lane < lanes; ++lane)
    bits |= static_cast<std::uint64_t>(parity[lane] & 1) << lane;
  return bits;
}

// With the rows after it, of which `terms` signs count.
FANO_VECTORISED void weigh_row(const BitRows& odd, const BitRows& flags, std::size_t row,
                               std::int32_t terms, std::span<Element> weights) {
  const std::uint64_t* const own_odd = odd[row].data();
  const std::uint64_t* const own_flags = flags[row].data();
  for (std::size_t other = row + 1; other < weights.size(); ++other) {
    const std::uint64_t* const other_odd = odd[other].data();
    const std::uint64_t* const other_flags = flags[other].data();
    std::int32_t unlike = 0;
    for (std::size_t word = 0; word < odd.words(); ++word) {
      unlike +=
          std::popcount((own_odd[word] ^ other_odd[word]) & ~(own_flags[word] | other_flags[word]));
    }
    weights[other] = static_cast<Element>(std::abs(terms - 2 * unlike));
  }
  weights[row] = 0;
}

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
    : side_(static_cast<std::uint32_t>(plane.point_count())),
      degree_(static_cast<std::uint32_t>(plane[0].size())) {
  if (degree_ > max_order + 1) {
    throw Error(
        Error::Cause::limit,
        fmt::format("the tables for a plane that is not Desarguesian stop at order {}", max_order));
  }
  require_memory(std::uint64_t{9} * side_ * side_, "the tables of this plane");
  const Design lines_on = dual(plane);
  for (const Point line : lines_on.incidences())
    incident_.push_back(static_cast<Element>(side_ + line));
  for (const Point point : plane.incidences()) incident_.push_back(static_cast<Element>(point));
  links_.resize(std::size_t{size()} * side_);
  for (std::uint32_t element = 0; element < size(); ++element) {
    Element* const row = &links_[std::size_t{element} * side_];
    for (const Element between : incident(element)) {
      for (const Element other : incident(between)) row[other - start_of(element)] = between;
    }
  }
  weigh(execution);
}

void PlaneTables::weigh(const Execution& execution) {
  std::array odd{BitRows(side_, side_), BitRows(side_, side_)};
  std::array flags = odd;
  // In a point's row: for each other point, the place among that one's lines of the line to this.
  const std::size_t stride = lanes * odd[0].words();
  std::vector<std::int8_t> places(side_ * stride, 0);
  for (std::uint32_t point = 0; point < side_; ++point) {
    std::int8_t place = -64;
    for (const Element line : incident(point)) {
      flags[0].set(point, line - side_);
      flags[1].set(line - side_, point);
      for (const Element other : incident(line)) places[other * stride + point] = place;
      ++place;
    }
    for (std::uint32_t other = 0; point + 1 == side_ && other < side_; ++other)
      places[other * stride + other] = 0;
  }
  const std::uint64_t grain = 1 + (std::uint64_t{1} << 22) / side_ / odd[0].words();
  Loop(execution, side_, 1 + grain / 8, "taking signs").run([&](auto first, auto last, unsigned) {
    for (auto line = static_cast<std::uint32_t>(first); line < last; ++line) {
      const std::span<std::uint64_t> row = odd[1][line];
      for (std::size_t word = 0; word < row.size(); ++word)
        row[word] = odd_lanes(&places[word * lanes], stride, incident(side_ + line));
    }
  });
  for (std::uint32_t line = 0; line < side_; ++line)
    for_each_bit(odd[1][line], [&](Point point) { odd[0].set(point, line); });
  weights_.resize(std::size_t{size()} * side_);
  const auto terms = static_cast<std::int32_t>(side_ - (2 * degree_ - 1));
  Loop(execution, size(), grain, "weighing pairs").run([&](auto first, auto last, unsigned) {
    for (auto element = first; element < last; ++element) {
      weigh_row(odd.at(element / side_), flags.at(element / side_), element % side_, terms,
                {&weights_[element * side_], side_});
    }
  });
  mirror(weights_.data(), side_);
  mirror(weights_.data() + std::size_t{side_} * side_, side_);
}

std::array<std::uint64_t, 2> PlaneTables::fingerprints() const {
  std::vector<std::uint64_t> mixed(side_);
  for (std::uint32_t weight = 0; weight < side_; ++weight) mixed[weight] = Random::mix(weight + 1);
  std::array<std::uint64_t, 2> sums{};
  for (std::uint32_t element = 0; element < size(); ++element) {
    std::uint64_t row = 0;
    for (const Element weight : weights(element)) row += mixed[weight];
    sums.at(element / side_) += Random::mix(row);
  }
  return sums;
}

}  // namespace fano::detail
