// One attempt to find a design with one given group.
#pragma once

#include "fano/generators/enumeration/enumeration.hpp"
#include "fano/generators/families/families.hpp"

namespace fano::detail::families {

struct TrialResult {
  std::optional<Family> family{};
  /// More steps are unlikely to help.
  bool is_hopeless = false;
};

/// Samples base blocks under the group for about `steps`, and then looks for a design among them
/// for up to about twice as many.
[[nodiscard]] TrialResult try_group(const DesignParameters& design, const AffineGroup& group,
                                    std::uint64_t steps, std::uint64_t seed,
                                    const Execution& execution);

}  // namespace fano::detail::families
