// Collects the planes beside the Desarguesian one in which completion tries to embed a deck. They
// are taken from the table of constructions, so a new construction joins them by itself.
#include <array>

#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/planes.hpp"

namespace fano::detail::planes {

std::vector<Design> other_planes(std::uint32_t order) {
  constexpr std::uint32_t largest = 64;
  constexpr std::array<std::string_view, 3> classical{"desarguesian", "singer", "search"};
  const Recipe recipe{"projective", order};
  std::vector<Design> planes;
  for (const designs::Construction* row : designs::all_constructions()) {
    if (order > largest || row->kind != recipe.kind || !row->fits(recipe) ||
        std::ranges::count(classical, row->name) > 0)
      continue;
    planes.emplace_back(*row->build(recipe, {}).blocks);
    planes.push_back(dual(planes.back()));
  }
  return planes;
}

}  // namespace fano::detail::planes
