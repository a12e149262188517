// Gives any bytes to the readers of groups and of spreads. A refusal is an answer. These throw only
// if a reader accepts the bytes and returns something that its callers could not safely use.
#pragma once

#include <string>
#include <string_view>

namespace fano::test {

/// Returns the number of generators on 13 points in words, or else the refusal.
std::string exercise_group(std::string_view bytes);

/// Tries several orders, and names those for which the bytes are a list of matrices.
std::string exercise_spread(std::string_view bytes);

}  // namespace fano::test
