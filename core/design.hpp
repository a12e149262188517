// Design, the in-memory form of a plane, a block design or a deck, and its dual.
//
// The blocks lie end to end in one array, and a second array says where each starts. This is the
// compressed sparse row (CSR) form of the incidence matrix, so a pass over the design reads memory
// in order. A Design promises only that its points are below point_count(). Whether it satisfies
// any axiom is for the verifiers to say.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/memory/memory.hpp"

namespace fano {

/// An incidence structure in memory: 4 bytes an incidence and 8 a block. It need satisfy no axiom.
/// Blocks keep the order, and any repeats, that they were given with.
class Design final : public BlockSource {
 public:
  Design() = default;

  /// Linear time. Throws Error if a point is not below `point_count`.
  Design(std::uint64_t point_count, const std::vector<std::vector<Point>>& blocks);

  /// From flat arrays, as a CSR matrix has them: block b is `points` from `offsets[b]` up to
  /// `offsets[b + 1]`. They are copied, in linear time. Throws Error unless the offsets rise from 0
  /// to the size of `points`, and every point is below `point_count`.
  Design(std::uint64_t point_count, std::span<const std::uint64_t> offsets,
         std::span<const Point> points);

  /// Copies all of `source`, in linear time and in parallel. Throws Error if this machine's memory
  /// cannot hold it.
  explicit Design(const BlockSource& source, const Execution& execution = {});

  /// For the library's own code: takes over arrays that are already filled, and checks nothing.
  /// O(1).
  explicit Design(detail::FlatBlocks flat) noexcept : flat_(std::move(flat)) {}

  [[nodiscard]] std::uint64_t point_count() const override { return flat_.point_count; }
  [[nodiscard]] std::uint64_t block_count() const override { return flat_.offsets.size() - 1; }
  [[nodiscard]] std::uint64_t offset(std::uint64_t index) const override {
    return flat_.offsets[index];
  }
  void copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const override;

  /// A view of a block; `index` must be below block_count().
  [[nodiscard]] std::span<const Point> operator[](std::uint64_t index) const noexcept {
    return {flat_.points.data() + flat_.offsets[index],
            flat_.points.data() + flat_.offsets[index + 1]};
  }

  /// Views of the flat arrays, which last as long as the design: where each block starts, with the
  /// end of the last, and all blocks end to end. O(1).
  [[nodiscard]] std::span<const std::uint64_t> offsets() const noexcept { return flat_.offsets; }
  [[nodiscard]] std::span<const Point> incidences() const noexcept { return flat_.points; }

  /// Equal numbers of points, and the same blocks listed in the same way. Linear time.
  friend bool operator==(const Design& left, const Design& right);

 private:
  detail::FlatBlocks flat_;
};

/// Points and blocks exchanged: block p of the result lists, in increasing order, the blocks that
/// hold point p. Linear time. Throws Error for 2^32 blocks or more.
[[nodiscard]] Design dual(const Design& design);
/// The same, in parallel.
[[nodiscard]] Design dual(const Design& design, const Execution& execution);

}  // namespace fano
