// Finds the designs that stand in a program as calls, such as rec( ... ) or Design< ... >.
//
// The program is never run, so we cannot know what its other statements do. They are set aside, and
// the audit refuses the file if any of them may change a design.
#pragma once

#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/designs/designs.hpp"

namespace fano::detail::research_formats {

/// How one language writes a design. A call is a word, and then a group whose bracket is `opener`.
struct CallReader {
  std::string_view opener;
  bool (*is_design)(const brackets::Brackets& text, brackets::Brackets::Run call);
  design_formats::Structure (*read)(const brackets::Brackets& text, brackets::Brackets::Run call);
};

/// Hands over the designs, and says whether there were any. Throws Error if another statement may
/// change one.
[[nodiscard]] bool read_calls(const brackets::Brackets& text, const CallReader& reader,
                              const design_formats::StructureHandler& handler);

}  // namespace fano::detail::research_formats
