// Designs as lists of lists: in JSON, in the source of a program, or in what a program prints.
// Nothing is run, so a list that is computed or changed is refused.
#pragma once

#include <vector>

#include "fano/formats/audit/audit.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::lists {

/// The version of the JSON object that we write.
inline constexpr int design_json_version = 1;

/// GAP, Magma, JSON or other lists if such a structure opens before the rows of a table do, and
/// else blocks. It only peeks at `input`.
[[nodiscard]] const design_formats::Format& format_by_first_structure(text::Input& input);

/// Whether a file that starts so has lists that dashes and indentation nest.
[[nodiscard]] bool looks_like_yaml(std::string_view start);

/// Lists of lists, and objects that hold them, in JSON, program source or console output.
[[nodiscard]] std::vector<design_formats::Reading> nested_list_readings(
    text::Input& input, const design_formats::ReadContext& context);

/// Throws Error if a statement of the program may change one of the lists that were read.
void refuse_changes(const text::Input& input, const audit::RestOfProgram& rest);

}  // namespace fano::detail::lists
