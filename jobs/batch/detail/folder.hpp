// A run's folder. No file in it is ever changed but by the one process that made it, so any number
// of runs share it without a lock. All of these throw Error.
#pragma once

#include "fano/formats/files/files.hpp"

namespace fano::detail::batch {

/// The lists and the results, which nothing may overwrite.
[[nodiscard]] std::vector<std::string> stored_files(const std::string& folder);

/// Hands over each string, number and truth value of an object, outside its arrays, as text and
/// with a path such as "results.verify.kind". False if `text` turns out to be no JSON object.
[[nodiscard]] bool visit_json(
    std::string_view text,
    const std::function<void(std::string_view path, std::string& value)>& visit);

/// Throws Error if `version`, which was read from `file`, is later than format_version.
void check_format(const std::string& version, const std::string& file);

}  // namespace fano::detail::batch
