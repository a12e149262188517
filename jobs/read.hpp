#pragma once

#include <string>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/labels.hpp"
#include "fano/formats/read_options.hpp"

namespace fano {

struct LabelledDesign {
  Design design{};
  Labels labels{};
  /// What the file's rows were taken for.
  Rows rows = Rows::blocks;
};

/// Every design in a file of any format that `verify` reads, understood as it would. "-" is
/// standard input. Throws Error, also for a file of Latin squares.
[[nodiscard]] std::vector<LabelledDesign> read_designs(const std::string& file,
                                                       const ReadOptions& options = {},
                                                       const Execution& execution = {});

}  // namespace fano
