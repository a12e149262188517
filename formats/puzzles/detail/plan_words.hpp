// The words of a line of an hourglass plan.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/text/text.hpp"

namespace fano::detail::hourglass {

using Words = std::vector<std::string>;

inline constexpr std::string_view time_forms = "write a time as one number, such as 7, 9.5 or 19/2";

/// Names and numbers, ":", "." for the end of a clause, and "," for a comma between two digits.
/// Throws Error for a sign that could change what a number or a step means.
[[nodiscard]] Words words_of(std::string_view line, const text::Input& text,
                             std::uint64_t line_number);

}  // namespace fano::detail::hourglass
