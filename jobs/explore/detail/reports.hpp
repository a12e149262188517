#pragma once

#include "fano/jobs/explore.hpp"

namespace fano::detail::exploring {

/// Each tree of steps from left to right, with the other connections as arcs.
[[nodiscard]] std::string connections_svg(const Exploration& exploration);

/// The table as text, CSV and HTML, and a plan for `batch` unless there is one.
void write_reports(const std::string& folder, const Exploration& exploration);

}  // namespace fano::detail::exploring
