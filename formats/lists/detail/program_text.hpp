#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/read_options.hpp"

namespace fano::detail {

/// Source or console output in any of the common languages, respelt so that Brackets reads it.
/// Every line keeps its number.
struct ProgramText {
  /// None if the source will do as it is.
  std::optional<std::string> respelt{};
  /// The comments and header lines that were taken out.
  std::vector<SetAside> set_aside{};
  /// Those behind % or --, where nothing shows that the language has such comments.
  std::vector<SetAside> doubtful{};

  [[nodiscard]] std::string_view text_of(std::string_view source) const {
    return respelt ? *respelt : source;
  }
};

/// Takes out comments and the prompts of continued lines, and puts commas and brackets into lists
/// that spaces and semicolons divide.
[[nodiscard]] ProgramText program_text(std::string_view source, std::uint64_t header_lines);

/// Where the string that opens at `quote` ends, or npos if that is an apostrophe or is left open.
[[nodiscard]] std::size_t end_of_string(std::string_view source, std::size_t quote);

}  // namespace fano::detail
