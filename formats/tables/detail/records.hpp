// A table's text as a stream of records. A record is a line, or several where a quoted cell holds
// line breaks.
#pragma once

#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {

struct Record {
  /// Where it starts in the text, from 1.
  std::uint64_t line = 0;
  /// With break_in_cell for the line breaks inside it.
  std::string_view text{};
  /// Its cells, if they are all plain numbers, which are read in parallel and without a copy.
  std::span<const Point> numbers{};
  /// It runs into the end of the file, with no line break.
  bool is_unended = false;
};

/// Calls `visit` with each record of `text`, in order. Lines of numbers below 10^7 are parsed on
/// the way if nothing but `separators` stands between them. Memory does not grow with the text.
void for_each_record(text::Input& text, std::string_view separators, const Execution& execution,
                     const std::function<void(const Record&)>& visit);

}  // namespace fano::detail::tables
