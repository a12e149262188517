// The Desarguesian planes PG(2, q) and AG(2, q), over the finite field with q elements.
//
// The affine plane has the points (x, y), and the lines y = m x + b and x = c. Two points lie on
// exactly one line, since a field can divide. The projective plane adds a point at infinity to each
// class of parallel lines, and one line through all of those.
//
// Both are sources of blocks: they hold O(q) memory and work out each line on demand. Making one
// costs what its Field does, and each line O(q).
//
// Both number the point (x, y) as x q + y, the line y = m x + b as m q + b, and the line x = c as
// q^2 + c, with field elements numbered as in Field. Every line is in increasing order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/field.hpp"

namespace fano {

/// The largest prime power whose projective plane has fewer than 2^32 points.
inline constexpr std::uint32_t max_plane_order = 65521;

/// What the two planes have in common.
class FieldPlane : public BlockSource {
 public:
  [[nodiscard]] std::uint32_t order() const noexcept { return field_.order(); }
  [[nodiscard]] const Field& field() const noexcept { return field_; }

  [[nodiscard]] std::uint64_t point_count() const override;
  [[nodiscard]] std::uint64_t block_count() const override;
  [[nodiscard]] std::uint64_t offset(std::uint64_t index) const override;
  void copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const override;

 protected:
  FieldPlane(std::uint64_t order, bool is_projective);

 private:
  Field field_;
  std::uint64_t lines_at_infinity_;
};

/// PG(2, q). The lines of slope m meet in the point q^2 + m and the vertical ones in q^2 + q; the
/// last line joins these points.
class ProjectivePlane final : public FieldPlane {
 public:
  /// Throws Error unless `order` is a prime power of at most max_plane_order.
  explicit ProjectivePlane(std::uint64_t order) : FieldPlane(order, true) {}
};

/// AG(2, q).
class AffinePlane final : public FieldPlane {
 public:
  /// Throws Error unless `order` is a prime power of at most max_plane_order.
  explicit AffinePlane(std::uint64_t order) : FieldPlane(order, false) {}
};

/// The q + 1 parallel classes, each as the indices of its q lines: one class for each slope, and
/// then the vertical one. Takes O(q^2) time and memory, and throws Error if the memory cannot hold
/// them.
[[nodiscard]] std::vector<std::vector<std::uint64_t>> parallel_classes(const AffinePlane& plane);

}  // namespace fano
