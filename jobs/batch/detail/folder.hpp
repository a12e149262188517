// A run's folder. No file in it is ever changed but by the one process that made it, so any number
// of runs share it without a lock.
#pragma once

#include "fano/formats/files/files.hpp"

namespace fano::detail::batch {

/// Gets a value as text, with a path such as "results.verify.kind". It may take the text away.
using FieldVisit = std::function<void(std::string_view path, std::string& value)>;

/// Hands over each string, number and truth value of an object, outside its arrays. Returns false
/// if `text` turns out to be no JSON object. Throws Error, in the name of `file`, if its "format"
/// is later than format_version.
[[nodiscard]] bool visit_json(std::string_view text, const FieldVisit& visit,
                              const std::string& file = "");

}  // namespace fano::detail::batch
