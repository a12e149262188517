// Hashes are XXH3 of 128 bits, as `xxh128sum` prints them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fano::detail::batch {

[[nodiscard]] std::string hash_of(std::string_view bytes);

struct Fingerprint {
  /// Empty for what is no regular file, or cannot be read.
  std::string hash{};
  std::uint64_t bytes = 0;
  /// Rows of numbers with no header and no blank line, which are surely one structure.
  bool is_one_table = false;
};

[[nodiscard]] Fingerprint fingerprint_of(const std::string& path);

}  // namespace fano::detail::batch
