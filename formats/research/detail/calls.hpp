// Designs that stand in a program as calls, such as rec( ... ) or Design< ... >. The program is
// never run, so whatever else it does is set aside.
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

/// Hands over the designs, and says whether there were any. `source` is what `text` was made from.
[[nodiscard]] bool read_calls(const Brackets& text, std::string_view source,
                              const CallReader& reader, const StructureHandler& handler);

}  // namespace fano::detail
