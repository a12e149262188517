// The verb explore: closing a set of planes under duality, derivation and lifting. All that is
// known is kept in a folder, which any number of processes may share.
#pragma once

#include <array>

#include "fano/jobs/explore.hpp"
#include "fano/jobs/fields/fields.hpp"

namespace fano::detail::exploring {

inline constexpr std::array<std::string_view, 3> step_keys{"dual", "derive", "lift"};

[[nodiscard]] constexpr std::string_view step_key(PlaneStep step) {
  return step_keys.at(static_cast<std::size_t>(step));
}

inline constexpr std::array<std::string_view, 10> exploration_columns{
    "label", "name", "group",   "point orbits", "line orbits",
    "rank",  "dual", "derived", "lifted",       "reached"};

/// One for each of those columns.
[[nodiscard]] std::vector<std::string> cells_of(const ExploredPlane& plane,
                                                const Exploration& exploration);

/// The line of its text that sums it up.
[[nodiscard]] std::string headline_of(const Exploration& result);

/// Each tree of steps from left to right, with the other connections as arcs.
[[nodiscard]] std::string connections_svg(const Exploration& exploration);

[[nodiscard]] Option steps_field(std::vector<PlaneStep>& by);

class ExplorationFolder;

/// For one of many processes that share an exploration's folder.
class PlaneExplorer {
 public:
  explicit PlaneExplorer(const std::string& folder);

  /// Takes the steps from that plane, and returns the certificates of those that they reach. A
  /// plane that the folder lacks becomes a starting plane.
  std::vector<std::string> explore(const LabelledDesign& plane, std::span<const PlaneStep> by,
                                   const Execution& execution);

 private:
  std::shared_ptr<ExplorationFolder> folder_;
};

}  // namespace fano::detail::exploring
