// Checks a design against its parameters by counting, which is quick enough for hundreds of
// designs.
#pragma once

#include "fano/core/recipe.hpp"

#include "support/brute_force.hpp"

namespace fano::test {

/// Whether it is a t-(v, k, lambda) design. If `wanted` says so, it must also have no repeated
/// block, and be listed one parallel class after another.
bool has_parameters(const Design& design, const DesignParameters& wanted);

}  // namespace fano::test
