// Cheap random elements of a stabiliser, for pruning a search.
//
// The idea is that of Schreier's lemma. Take any element of the group, and follow it with one that
// takes the image of a point back to that point: the product fixes the point. A few random products
// of this kind nearly always have the same orbits as the whole stabiliser. If they do not, their
// orbits are smaller, so the search prunes less but is still right.
#include <utility>

#include "fano/core/groups/groups.hpp"

namespace fano::detail::inline groups {

void PathStabilisers::add(Elements generator) {
  levels_.resize(1);
  path_.clear();
  levels_[0].push_back(std::move(generator));
}

std::vector<Elements> PathStabilisers::stabiliser(const std::vector<Elements>& group,
                                                  Element fixed) {
  // How many random products to add. Each costs time at every deeper level.
  constexpr int products = 4;
  std::vector<Elements> found;
  std::ranges::copy_if(group, std::back_inserter(found),
                       [&](const Elements& map) { return map[fixed] == fixed; });
  if (found.size() == group.size()) return found;
  // A Schreier tree, grown backwards from `fixed` one distance at a time: step_home[e] is a
  // generator that takes e one step nearer to `fixed`.
  std::vector<const Elements*> step_home(group[0].size(), nullptr);
  for (Elements reached{fixed}; !reached.empty();) {
    std::vector<bool> is_reached(step_home.size(), false);
    for (const auto element : std::exchange(reached, {})) is_reached[element] = true;
    for (const Elements& map : group) {
      for (std::size_t element = 0; element < map.size(); ++element) {
        if (!is_reached[map[element]] || element == fixed || step_home[element] != nullptr)
          continue;
        step_home[element] = &map;
        reached.push_back(static_cast<Element>(element));
      }
    }
  }
  Elements product = group[0];
  const auto follow_with = [&](const Elements& map) {
    for (auto& image : product) image = map[image];
  };
  for (int i = 0; i < products; ++i) {
    for (std::size_t j = 0; j <= group.size(); ++j) follow_with(group[random_.below(group.size())]);
    while (product[fixed] != fixed) follow_with(*step_home[product[fixed]]);
    // Only the identity is sorted, and it is of no use.
    if (!std::ranges::is_sorted(product)) found.push_back(product);
  }
  return found;
}

const std::vector<Elements>& PathStabilisers::fixing(const Elements& path) {
  path_.erase(std::ranges::mismatch(path_, path).in1, path_.end());
  levels_.resize(path_.size() + 1);
  for (const auto fixed : std::span(path).subspan(path_.size())) {
    levels_.push_back(stabiliser(levels_.back(), fixed));
    path_.push_back(fixed);
  }
  return levels_.back();
}

}  // namespace fano::detail::inline groups
