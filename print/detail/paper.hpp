#pragma once

#include <string_view>

namespace fano::detail {

struct Paper {
  std::string_view name;
  double width;  ///< in millimetres
  double height;
};

/// In any letter case; the empty name is the paper of the user's locale. Throws Error if unknown.
[[nodiscard]] Paper paper_named(std::string_view name);

}  // namespace fano::detail
