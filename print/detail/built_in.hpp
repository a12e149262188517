// The contents of data/. The build generates the definitions.
#pragma once

#include <span>
#include <string_view>

namespace fano::detail {

struct Artwork {
  std::string_view name;
  std::string_view svg;
};

/// By name.
[[nodiscard]] std::span<const Artwork> built_in_artwork();
/// One a line, the easiest to name first.
[[nodiscard]] std::string_view built_in_emoji();
[[nodiscard]] std::string_view built_in_rules();

}  // namespace fano::detail
