// Designs as lists of lists: in JSON, in the source of a program, or in what a program prints.
// Nothing is run, so a list that is computed or changed is refused.
#pragma once

#include <vector>

#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail {

/// The version of the JSON object that we write.
inline constexpr int design_json_version = 1;

[[nodiscard]] std::string_view after_comments(std::string_view text);

/// Whether a file that starts so has lists of lists anywhere, or a list in each of its statements.
[[nodiscard]] bool holds_lists(std::string_view start);

/// Whether it has lists that dashes and indentation nest.
[[nodiscard]] bool looks_like_yaml(std::string_view start);

/// Lists of lists, and objects that hold them, in JSON, program source or console output.
[[nodiscard]] std::vector<Reading> nested_list_readings(Input& input, const ReadContext& context);

}  // namespace fano::detail
