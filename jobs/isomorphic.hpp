#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct IsomorphicRequest {
  /// Each holds one design; "-" is standard input.
  std::array<std::string, 2> files{};
  std::array<ReadOptions, 2> readings{};
};

struct IsomorphicResult {
  /// Yes, no or undecided.
  Status status = Status::undecided;
  /// "time" or "memory", with that status.
  std::string undecided{};
  /// What the rows of each file were taken for.
  std::array<Rows, 2> rows{};
  /// Each point of the first design, and its image in the second. It has been checked to map the
  /// blocks onto the blocks.
  std::vector<std::pair<std::string, std::string>> mapping{};
  /// For no: the name of `difference`, as docs/research.md lists them.
  std::string invariant{};
  std::string reason{};
  /// On how the files were read.
  std::vector<std::string> notes{};
  Obstacle obstacle = Obstacle::none;
  Difference difference = Difference::none;
  /// Those of the notes that are warnings.
  std::vector<std::string> warnings{};
};

/// Linear time where counts tell them apart, and otherwise the cost of both groups in
/// analyze_design(). Throws Error for what is no incidence structure.
[[nodiscard]] IsomorphicResult compare_designs(const LabelledDesign& first,
                                               const LabelledDesign& second,
                                               const Execution& execution = {});

/// The same for two files, at the same cost.
[[nodiscard]] IsomorphicResult isomorphic(const IsomorphicRequest& request,
                                          const Execution& execution = {});

/// Without the notes.
[[nodiscard]] std::string to_text(const IsomorphicResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const IsomorphicResult& result);

}  // namespace fano
