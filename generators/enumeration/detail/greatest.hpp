// The test of canonicity for orderly generation.
#pragma once

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::enumeration {

inline constexpr std::size_t most_greatest_columns = 1024;

/// Whether the first `rows` rows, 64 at most, are in canonical form: no order of them and of the
/// columns gives a matrix that is greater when read row by row. The columns must be in decreasing
/// order already. At worst it takes time exponential in the rows.
[[nodiscard]] bool is_greatest(const BitRows& matrix, std::size_t rows, Effort& effort);

}  // namespace fano::detail::enumeration
