#include "fano/core/blocks.hpp"

#include "fano/core/messages/messages.hpp"

namespace fano {

std::vector<Point> BlockSource::block(std::uint64_t index) const {
  if (index >= block_count()) {
    detail::refuse_usage(
        Message("expected a block index below {limit}, found {found}", block_count(), index));
  }
  std::vector<Point> points(block_size(index));
  copy_blocks(index, index + 1, points);
  return points;
}

}  // namespace fano
