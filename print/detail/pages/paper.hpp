#pragma once

#include <string>

namespace fano::detail {

struct Paper {
  std::string name;
  double width;  ///< in millimetres
  double height;
};

/// A name in any letter case, or a size; the empty name is the paper of the user's locale. Throws
/// Error if unknown.
[[nodiscard]] Paper paper_named(const std::string& name);

}  // namespace fano::detail
