// Names that a file lists apart from its numbered blocks.
#pragma once

#include "fano/formats/designs/designs.hpp"

namespace fano::detail {

/// Sets the names aside unless each point has one of its own.
inline void name_points(Structure& structure, std::vector<std::string> names, std::uint64_t line) {
  if (names.empty()) return;
  Names& points = structure.labels.points;
  set_distinct_names(points, structure.design.point_count(), std::move(names));
  if (!points.typed.empty() || points.numbers_are_typed) return;
  structure.set_aside.push_back(set_aside_as(SetAside::Reason::remark, line,
                                             "names that repeat, or are too few or too many"));
}

}  // namespace fano::detail
