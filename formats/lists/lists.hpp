// Designs as lists of lists: in JSON, in the source of a program, or in what a program prints.
// Nothing is run, so a list that is computed or changed is refused.
//
// No language's grammar is used. formats/brackets matches the brackets, and detail/values makes a
// tree of lists and records from them. detail/list_finder picks the lists of cards by their shape,
// and has the audit check the rest of the text. nested_lists.cpp then offers each meaning that
// those lists could have. Before all that, opening.cpp tells such a file from a table.
#pragma once

#include <vector>

#include "fano/formats/audit/audit.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::lists {

/// The version of the JSON object that we write.
inline constexpr int design_json_version = 1;

/// The format of a file with no signature. It is GAP, Magma, JSON or other lists if such a
/// structure opens before the rows of a table do, and else blocks. It only peeks at `input`, at no
/// more than 2 MiB.
[[nodiscard]] const design_formats::Format& format_by_first_structure(text::Input& input);

/// Whether a file that starts so has lists that dashes and indentation nest.
[[nodiscard]] bool looks_like_yaml(std::string_view start);

/// Format::read for the lists in JSON, program source or console output. It reads the file whole,
/// as one part. Throws Error if there is no list of cards, or if the audit refuses the rest.
void read_nested_lists(text::Input& input, const design_formats::ReadContext& context,
                       const design_formats::PartHandler& on_part);

/// Throws Error if a statement of the program may change one of the lists that were read.
void refuse_changes(const text::Input& input, const audit::RestOfProgram& rest);

}  // namespace fano::detail::lists
