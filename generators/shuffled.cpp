#include "fano/generators/shuffled.hpp"

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/core/reshape/reshape.hpp"

namespace fano {

Shuffled::Shuffled(const BlockSource& original, std::uint64_t seed) : original_(&original) {
  detail::require_memory(4 * original.point_count() + 12 * original.block_count(), "shuffling");
  detail::Random random(seed);
  new_point_ = random.permutation(original.point_count());
  old_block_ = random.permutation(original.block_count());
  offsets_.reserve(old_block_.size() + 1);
  offsets_.push_back(0);
  for (const auto old : old_block_) offsets_.push_back(offsets_.back() + original.block_size(old));
}

void Shuffled::copy_blocks(std::uint64_t first, std::uint64_t last, std::span<Point> out) const {
  detail::PointSorter sorter;
  for (std::uint64_t index = first; index < last; ++index) {
    const std::span<Point> block = out.subspan(offset(index) - offset(first), block_size(index));
    const std::uint64_t old = old_block_[index];
    original_->copy_blocks(old, old + 1, block);
    for (Point& point : block) point = new_point_[point];
    sorter.sort(block, point_count());
  }
}

}  // namespace fano
