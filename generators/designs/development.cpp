// Develops base blocks: lists all their shifts modulo v, or all their images under a given group.
// The point v, if a base block has it, is a point at infinity that the shifts leave fixed.
//
// Each different image of a base block is listed once, so one that comes back to itself early has a
// short orbit. Nothing here checks that the result is a design.

#include "fano/core/groups/groups.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

Built orbits_under_group(const Recipe& recipe, const Execution& execution) {
  FlatBlocks flat{.point_count = recipe.size};
  for (Card base : recipe.base_blocks) {
    std::ranges::sort(base);
    std::uint64_t count = 0;
    // The length of the orbit is not known beforehand, so the memory is checked as it grows.
    const auto count_one = [&] {
      if (++count % 4096 != 0) return;
      check_stop(execution);
      require_memory(count * (8 * base.size() + 120) * recipe.group.size(),
                     "the orbit of that block");
    };
    for (const Card& block : orbit_of(base, recipe.group, count_one)) flat.add_block(block);
  }
  return in_memory(std::move(flat));
}

Built build_development(const Recipe& recipe, const Execution& execution) {
  if (!recipe.group.empty()) return orbits_under_group(recipe, execution);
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
    "cyclic", "development",
    [] {
      return Message("a modulus, and {base_blocks} for each base block",
                     option_name("base_blocks", "BLOCK"));
    },
    [](const Recipe& recipe) { return !recipe.base_blocks.empty(); }, build_development};

}  // namespace fano::detail::designs
