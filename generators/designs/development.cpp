// The shifts of base blocks modulo v. One that comes back early has a short orbit.

#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail {
namespace {

Built build_development(const Recipe& recipe, const Execution& execution) {
  Effort effort(execution, "");
  const auto v = static_cast<double>(recipe.size);
  const auto longest = std::ranges::max_element(recipe.base_blocks, {}, &Card::size)->size();
  FlatBlocks flat =
      room_for(v, v * static_cast<double>(recipe.base_blocks.size()), static_cast<double>(longest));
  const auto modulus = static_cast<Point>(recipe.size);
  for (Card base : recipe.base_blocks) {
    std::ranges::sort(base);
    if (base.back() == modulus) flat.point_count = modulus + 1;
    Card block = base;
    do {
      effort.spend(block.size());
      flat.add_block(block);
      for (Point& point : block) point = point == modulus ? point : (point + 1) % modulus;
      std::ranges::sort(block);
    } while (block != base);
  }
  return in_memory(std::move(flat));
}

}  // namespace

extern constinit const Construction cyclic_development{
    "cyclic", "development", "a modulus, and {base_blocks} for each base block",
    [](const Recipe& recipe) { return !recipe.base_blocks.empty(); }, build_development};

}  // namespace fano::detail
