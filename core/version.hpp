#pragma once

#include <string_view>

namespace fano {

/// The library's version, as MAJOR.MINOR.PATCH. O(1).
[[nodiscard]] std::string_view version() noexcept;

}  // namespace fano
