#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/detail/flat_blocks.hpp"
#include "fano/core/execution.hpp"

namespace fano {

/// An incidence structure in memory: 4 bytes an incidence and 8 a block. It need satisfy no axiom.
/// Blocks keep the order, and any repeats, that they were given with.
class Design final : public BlockSource {
 public:
  Design() = default;

  /// Throws Error if a point is not below `point_count`.
  Design(std::uint64_t point_count, const std::vector<std::vector<Point>>& blocks);

  /// Copies all of `source`, in parallel. Throws Error if this machine's memory cannot hold it.
  explicit Design(const BlockSource& source, const Execution& execution = {});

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

  /// All blocks end to end.
  [[nodiscard]] std::span<const Point> incidences() const noexcept { return flat_.points; }

  /// Equal numbers of points, and the same blocks listed in the same way.
  friend bool operator==(const Design& left, const Design& right);

 private:
  detail::FlatBlocks flat_;
};

/// Points and blocks exchanged: block p of the result lists, in increasing order, the blocks that
/// hold point p. Linear time.
[[nodiscard]] Design dual(const Design& design);

}  // namespace fano
