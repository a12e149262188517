// Names that a file lists apart from its numbered blocks.
#pragma once

#include "fano/formats/designs/designs.hpp"

namespace fano::detail::research_formats {

/// Sets the names aside unless each point has one of its own.
inline void name_points(design_formats::Structure& structure, std::vector<std::string> names,
                        std::uint64_t line) {
  if (names.empty()) return;
  Names& points = structure.labels.points;
  design_formats::set_distinct_names(points, structure.design.point_count(), std::move(names));
  if (!points.typed.empty() || points.numbers_are_typed) return;
  structure.set_aside.push_back(
      text::set_aside_as(SetAside::Reason::remark, line,
                         to_text(Message("names that repeat, or are too few or too many"))));
}

}  // namespace fano::detail::research_formats
