#pragma once

#include <array>
#include <string_view>

#include "fano/verifiers/verify.hpp"

namespace fano::detail {

/// As JSON has it.
[[nodiscard]] constexpr std::string_view kind_key(Kind kind) {
  constexpr std::array keys{"projective-plane", "affine-plane", "design", "deck", "mols"};
  return keys.at(static_cast<std::size_t>(kind));
}

/// As a sentence has it.
[[nodiscard]] constexpr std::string_view kind_name(Kind kind) {
  constexpr std::array names{"projective plane", "affine plane", "design", "deck",
                             "set of orthogonal Latin squares"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace fano::detail
