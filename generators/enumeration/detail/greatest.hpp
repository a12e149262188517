#pragma once

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::enumeration {

inline constexpr std::size_t most_greatest_columns = 1024;

/// Whether no order of the first rows, 64 at most, and of the columns, gives a matrix that is
/// greater when read row by row. The columns must decrease.
[[nodiscard]] bool is_greatest(const BitRows& matrix, std::size_t rows, Effort& effort);

}  // namespace fano::detail::enumeration
