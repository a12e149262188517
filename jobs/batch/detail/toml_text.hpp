#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fano::detail {

/// It keeps the TOML library, which is slow to compile, in one source file.
struct TomlValue {
  enum class Type : std::uint8_t { scalar, list, table };

  Type type = Type::scalar;
  std::uint64_t line = 0;
  /// Of a member of a table.
  std::string key{};
  /// Of a scalar, as a command line would have it.
  std::string text{};
  /// In the order of the file.
  std::vector<TomlValue> items{};
};

/// Throws Error if `text` is malformed.
[[nodiscard]] TomlValue parse_toml(const std::string& name, std::string_view text);

}  // namespace fano::detail
