#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/fault.hpp"

namespace fano::detail {

/// The rules that the given parallel classes break. Throws Error if they name no block of `design`.
[[nodiscard]] std::vector<Violation> resolution_faults(
    const Design& design, const std::vector<std::vector<std::uint64_t>>& classes);

/// Whether a design with equal blocks is resolvable, where that needs no search: its blocks are
/// listed class by class, or each class is forced, or some block can be in none.
[[nodiscard]] std::optional<bool> is_resolvable(const Design& design);

}  // namespace fano::detail
