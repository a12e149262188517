#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fano::detail {

/// A value of a TOML file. Copying into this type keeps the TOML library, which is slow to compile,
/// in one source file.
struct TomlValue {
  enum class Type : std::uint8_t { scalar, list, table };

  Type type = Type::scalar;
  std::uint64_t line = 0;
  /// Its key, if it is a member of a table.
  std::string key{};
  /// For a scalar, its value as it would be typed on a command line.
  std::string text{};
  /// The members of a list or a table, in the order of the file.
  std::vector<TomlValue> items{};
};

/// Throws Error if `text` is malformed.
[[nodiscard]] TomlValue parse_toml(const std::string& name, std::string_view text);

}  // namespace fano::detail
