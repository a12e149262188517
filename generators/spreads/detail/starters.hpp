// The partial spreads from which the search for all spreads starts.
#pragma once

#include "fano/core/execution.hpp"
#include "fano/generators/spreads/detail/linear_group.hpp"

namespace fano::detail::spreads {

/// A partial spread: x = 0, y = 0, and y = M x for each of its maps.
struct Starter {
  std::vector<LinearGroup::Map> maps;
  /// The maps that may still be added.
  std::vector<LinearGroup::Map> candidates;
};

/// Every spread is isomorphic to one of these with some of its candidates.
[[nodiscard]] std::vector<Starter> starters_in(const LinearGroup& group,
                                               const Execution& execution);

}  // namespace fano::detail::spreads
