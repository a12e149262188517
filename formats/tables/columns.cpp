// The columns that a user picks, as in "3-" or "2,5".
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {

std::vector<std::size_t> picked_columns(std::string_view list, std::size_t count) {
  std::vector<std::size_t> picked;
  std::vector<bool> is_picked(count);
  for (std::size_t start = 0; start <= list.size();) {
    const std::string_view range = list.substr(start, list.find(',', start) - start);
    start += range.size() + 1;
    const std::size_t dash = range.find('-');
    const std::string_view from = text::trimmed(range.substr(0, dash));
    const std::string_view to = dash == text::npos ? from : text::trimmed(range.substr(dash + 1));
    const std::uint64_t first = from.empty() && !to.empty() ? 1 : text::as_number(from).value_or(0);
    const std::uint64_t last = to.empty() ? text::npos : text::as_number(to).value_or(0);
    if (first == 0 || last < first) {
      refuse_usage(Message("expected columns from 1 on, such as 3- or 2,5 or 2-4, found {found}",
                           in_quotes(list)));
    }
    for (std::uint64_t column = first - 1; column < std::min<std::uint64_t>(last, count);
         ++column) {
      if (!is_picked[column]) picked.push_back(column);
      is_picked[column] = true;
    }
  }
  return picked;
}

Cells with_picked_columns(Cells row, const ReadOptions& options) {
  if (options.columns.empty()) return row;
  const std::vector<std::string> all = std::exchange(row.cells, {});
  for (const std::size_t place : picked_columns(options.columns, all.size()))
    row.cells.push_back(all[place]);
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  if (options.label_column == true && !all.empty()) row.label = all[0];
  return row;
}

}  // namespace fano::detail::tables
