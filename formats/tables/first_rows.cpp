// The top of a table, marked with what the reader made of it, for a front end to show.
#include <algorithm>
#include <numeric>

#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail::tables {

void add_first_row(FirstRows& first, FirstRows::Row row) {
  if (first.rows.size() == FirstRows::most_rows) return;
  row.cells.resize(std::min(row.cells.size(), FirstRows::most_columns));
  first.columns.resize(std::max(first.columns.size(), row.cells.size()));
  first.rows.push_back(std::move(row));
}

void mark_columns(FirstRows& first, const ReadOptions& options,
                  const std::function<FirstRows::Column(std::size_t)>& role_of) {
  std::vector<std::size_t> picked(first.columns.size());
  std::iota(picked.begin(), picked.end(), 0);
  if (!options.columns.empty()) picked = picked_columns(options.columns, picked.size());
  std::ranges::fill(first.columns, FirstRows::Column::unused);
  if (options.label_column == true && !first.columns.empty())
    first.columns[0] = FirstRows::Column::labels;
  for (std::size_t place = 0; place < picked.size(); ++place)
    first.columns[picked[place]] = role_of(place);
}

FirstRows marked_by(const Layout& layout, FirstRows first, const ReadOptions& options) {
  const Grid& grid = *layout.grid;
  // A line may be a row and have a comment too. One that is neither continues the row above.
  for (FirstRows::Row& row : first.rows) {
    row.is_used = row.line > options.header_lines.value_or(0) &&
                  (std::ranges::count(grid.rows, row.line, &GridRow::line) > 0 ||
                   std::ranges::count(grid.set_aside, row.line, &SetAside::line) == 0);
  }
  mark_columns(first, options, [&](std::size_t place) {
    const bool is_before_marks = grid.matrix && place < grid.matrix->first_mark;
    if (layout.label_column == place || (is_before_marks && grid.matrix->has_labels))
      return FirstRows::Column::labels;
    const bool is_remark = std::ranges::count(layout.remark_columns, place) > 0;
    return is_remark || is_before_marks ? FirstRows::Column::unused : FirstRows::Column::symbols;
  });
  return first;
}

}  // namespace fano::detail::tables
