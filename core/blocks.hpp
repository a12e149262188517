// The two interfaces through which blocks flow when a design is too large to hold in memory.
//
// A BlockSource gives any range of blocks on request. A construction can be one without storing
// anything, by computing the blocks that it is asked for, and several threads can ask for different
// ranges at once. A BlockSink is handed blocks in order, a chunk at a time, as when a file is read.
// Design, in design.hpp, is the source that keeps its blocks in memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fano {

/// Points are numbered from 0. On cards, a point is a symbol and a block is a card.
using Point = std::uint32_t;

/// Gives the blocks of a design on request. Every member may be called from many threads at once.
class BlockSource {
 public:
  virtual ~BlockSource() = default;

  [[nodiscard]] virtual std::uint64_t point_count() const = 0;
  [[nodiscard]] virtual std::uint64_t block_count() const = 0;

  /// The total size of the blocks before `index`, which may equal block_count(). O(1).
  [[nodiscard]] virtual std::uint64_t offset(std::uint64_t index) const = 0;

  /// Writes the blocks from `first` up to, but not including, `last` into `out`, end to end. `out`
  /// must have exactly room for them. Linear time.
  virtual void copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const = 0;

  /// The total size of all blocks. O(1).
  [[nodiscard]] std::uint64_t incidence_count() const { return offset(block_count()); }

  /// The size of a block; `index` must be below block_count(). O(1).
  [[nodiscard]] std::uint64_t block_size(std::uint64_t index) const {
    return offset(index + 1) - offset(index);
  }

  /// A copy of one block, in time linear in its size. Throws Error if there is no such block.
  [[nodiscard]] std::vector<Point> block(std::uint64_t index) const;

 protected:
  BlockSource() = default;
  BlockSource(const BlockSource&) = default;
  BlockSource(BlockSource&&) = default;
  BlockSource& operator=(const BlockSource&) = default;
  BlockSource& operator=(BlockSource&&) = default;
};

/// Consecutive blocks, lent to a sink for the length of one call.
struct BlockChunk {
  std::span<const Point> points;         ///< the blocks end to end
  std::span<const std::uint32_t> sizes;  ///< one for each block
  std::span<const std::uint64_t> lines;  ///< each block's line in its file; empty if there is none
};

/// Takes a design a chunk at a time, in order.
class BlockSink {
 public:
  virtual ~BlockSink() = default;

  /// Takes the next blocks. A sink that needs them after the call must copy them.
  virtual void accept(const BlockChunk& chunk) = 0;

 protected:
  BlockSink() = default;
  BlockSink(const BlockSink&) = default;
  BlockSink(BlockSink&&) = default;
  BlockSink& operator=(const BlockSink&) = default;
  BlockSink& operator=(BlockSink&&) = default;
};

}  // namespace fano
