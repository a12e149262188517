#pragma once

#include <span>
#include <string_view>

namespace fano::detail {

struct Artwork {
  std::string_view name;
  std::string_view svg;
};

/// The files of data/symbols, by name. The build generates the definition.
[[nodiscard]] std::span<const Artwork> built_in_artwork();

}  // namespace fano::detail
