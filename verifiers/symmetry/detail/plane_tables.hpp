#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/design.hpp"

namespace fano::detail {

/// A projective plane with its points and lines treated alike, as elements: first the points, then
/// the lines. It holds 8 bytes for each pair of a point and a line.
class PlaneTables {
 public:
  using Element = std::uint16_t;
  static constexpr std::uint32_t max_order = 128;

  /// Throws Error::Cause::limit past max_order.
  PlaneTables(const Design& plane, const Execution& execution);

  /// The number of points.
  [[nodiscard]] std::uint32_t side() const { return side_; }
  [[nodiscard]] std::uint32_t size() const { return 2 * side_; }
  /// The first element of the same sort.
  [[nodiscard]] std::uint32_t start_of(std::uint32_t element) const {
    return element < side_ ? 0 : side_;
  }

  [[nodiscard]] std::span<const Element> incident(std::uint32_t element) const {
    return {&incident_[std::size_t{element} * degree_], degree_};
  }
  /// The join or the meet of two different elements of one sort.
  [[nodiscard]] Element link(std::uint32_t first, std::uint32_t second) const {
    return links_[std::size_t{first} * side_ + second - start_of(first)];
  }
  [[nodiscard]] bool are_incident(std::uint32_t element, std::uint32_t other) const {
    const Element known = incident(other)[0];
    return known == element || link(element, known) == other;
  }

  /// Conway's invariant of an element with each of its sort: the absolute value of the product of
  /// their rows of signs.
  [[nodiscard]] std::span<const Element> weights(std::uint32_t element) const {
    return {&weights_[std::size_t{element} * side_], side_};
  }

  /// Hashes of the points' and of the lines' weights, which no renumbering changes.
  [[nodiscard]] std::array<std::uint64_t, 2> fingerprints() const;

 private:
  void weigh(const Execution& execution);

  std::uint32_t side_;
  std::uint32_t degree_;
  std::vector<Element> incident_;
  Buffer<Element> links_;
  Buffer<Element> weights_;
};

}  // namespace fano::detail
