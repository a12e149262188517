// The version of the library that a program is linked with, as the build system sets it.
#pragma once

#include <string_view>

namespace fano {

/// The library's version, as MAJOR.MINOR.PATCH. O(1).
[[nodiscard]] std::string_view version() noexcept;

}  // namespace fano
