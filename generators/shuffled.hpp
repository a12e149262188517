// Hides the pattern of a construction, by renumbering a design at random. The result is isomorphic
// to the original, so it is a design of the same kind. Only the two permutations are stored, and
// each block is fetched from the original when it is asked for.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/blocks.hpp"

namespace fano {

/// A source with its points renumbered and its blocks reordered at random. Each block is sorted, so
/// that the order within it gives nothing away. Holds 4 bytes a point and 12 a block, and refers to
/// the original, which must outlive it. A seed gives the same result on every machine.
class Shuffled final : public BlockSource {
 public:
  /// Linear in the points and blocks. Throws Error if this machine's memory cannot hold the
  /// permutations.
  Shuffled(const BlockSource& original, std::uint64_t seed);
  Shuffled(const BlockSource&& temporary, std::uint64_t seed) = delete;

  [[nodiscard]] std::uint64_t point_count() const override { return new_point_.size(); }
  [[nodiscard]] std::uint64_t block_count() const override { return old_block_.size(); }
  [[nodiscard]] std::uint64_t offset(std::uint64_t index) const override { return offsets_[index]; }
  void copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const override;

 private:
  const BlockSource* original_;
  std::vector<Point> new_point_;
  std::vector<std::uint32_t> old_block_;
  std::vector<std::uint64_t> offsets_;
};

}  // namespace fano
