// Designs as text, in any format that docs/formats.md lists. Both functions take time linear in
// what they write, after sorting the blocks for gap and xml. Both throw Error for an unknown
// format, and for what would read back as another structure.
#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "fano/jobs/read.hpp"

namespace fano {

/// Returns a warning for each thing that the format could not hold. Also throws Error if `out`
/// fails.
std::vector<std::string> write_designs(std::ostream& out, std::span<const LabelledDesign> designs,
                                       std::string_view format = "blocks",
                                       const Execution& execution = {});

[[nodiscard]] std::string design_text(const LabelledDesign& design,
                                      std::string_view format = "blocks",
                                      const Execution& execution = {});

}  // namespace fano
