#pragma once

#include <cstdint>

#include "fano/core/message.hpp"

namespace fano::detail::existence {

/// Why the theorem rules out a symmetric 2-(v,k,lambda) design; empty if it does not.
[[nodiscard]] Message bruck_ryser_chowla(std::uint64_t v, std::uint32_t k, std::uint32_t lambda);

}  // namespace fano::detail::existence
