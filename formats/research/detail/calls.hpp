// Designs that stand in a program as calls, such as rec( ... ) or Design< ... >. The program is
// never run, so whatever else it does is set aside, unless it may change a design.
#pragma once

#include <functional>

#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/designs/designs.hpp"

namespace fano::detail {

/// A call is a word and a group that `opener` opens.
struct CallReader {
  std::string_view opener;
  bool (*is_design)(const Brackets& text, Brackets::Run call);
  Structure (*read)(const Brackets& text, Brackets::Run call);
};

/// Hands over the designs, and says whether there were any. Throws Error if another statement may
/// change one.
[[nodiscard]] bool read_calls(const Brackets& text, const CallReader& reader,
                              const StructureHandler& handler);

}  // namespace fano::detail
