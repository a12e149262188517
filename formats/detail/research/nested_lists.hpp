#pragma once

#include <vector>

#include "fano/formats/detail/io/input.hpp"
#include "fano/formats/detail/structure.hpp"

namespace fano::detail {

/// The version of the JSON object that we write.
inline constexpr int design_json_version = 1;

/// Lists of lists, and objects that hold them, as JSON, Python and GAP write them.
[[nodiscard]] std::vector<Reading> nested_list_readings(Input& input, const ReadContext& context);

}  // namespace fano::detail
