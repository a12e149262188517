#pragma once

#include <vector>

#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail {

/// The version of the JSON object that we write.
inline constexpr int design_json_version = 1;

[[nodiscard]] std::string_view after_comments(std::string_view text);

/// If a file that starts so holds nested lists: the lines of titles and prompts before them.
[[nodiscard]] std::optional<std::uint64_t> lines_before_lists(std::string_view start);

/// Lists of lists, and objects that hold them, as JSON, Python and GAP write them.
[[nodiscard]] std::vector<Reading> nested_list_readings(Input& input, const ReadContext& context);

}  // namespace fano::detail
