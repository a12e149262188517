// The columns of a list that hold no symbols: one of labels, and any of remarks. A header that
// counts the symbols' columns shows which they are. Without one, only the first column can be
// labels, and it must look the part.
#include <unordered_set>

#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail::tables {
namespace {

std::vector<Cell> cells_down(const Grid& grid, std::size_t place) {
  std::vector<Cell> cells(grid.rows.size());
  for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = grid.at(row, place);
  return cells;
}

// Whether four in five rows of the first design have a cell of their own in a column. The others
// may be cards that were entered twice.
bool names_each_row(const Grid& grid, std::size_t place) {
  const std::vector<RowRange> groups = grid.groups();
  const std::size_t rows =
      2 * groups.size() > grid.rows.size() ? grid.rows.size() : groups[0].size();
  std::unordered_set<Cell> names{empty_cell};
  std::size_t unnamed = 0;
  for (std::size_t row = 0; row < rows && 5 * unnamed <= rows; ++row)
    unnamed += names.insert(grid.at(row, place)).second ? 0 : 1;
  return 5 * unnamed <= rows;
}

// Whether a cell of the column also stands further right.
bool recurs(const Grid& grid, std::size_t place) {
  const std::vector<Cell> cells = cells_down(grid, place);
  const std::unordered_set<Cell> labels(cells.begin(), cells.end());
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    for (std::size_t other = place + 1; other < grid.cells_of(row).size(); ++other) {
      if (grid.at(row, other) != empty_cell && labels.contains(grid.at(row, other))) return true;
    }
  }
  return false;
}

// Whether the labels count the rows, as 1, 2, 3 or "B1", "B2", "B3" do, afresh after each gap. A
// long count may miss a step or two.
bool counts_rows(const Grid& grid, const std::vector<Cell>& labels) {
  std::size_t missed = 0;
  for (std::size_t row = 1; row < labels.size(); ++row) {
    if (!grid.rows[row].is_after_gap &&
        !is_next(grid.spelling_of(labels[row - 1]), grid.spelling_of(labels[row])))
      ++missed;
  }
  return labels.size() > 2 && missed <= (labels.size() > 6 ? 2 : 0);
}

// How likely the first column is to hold labels. It is sure if its heading says so, or if it looks
// like labels and none of them is a symbol elsewhere. Numbers that merely rise are a faint sign,
// since a sorted design has those too.
Evidence first_column_as_labels(const Grid& grid, bool are_columns_cards) {
  const std::size_t place = grid.first_column();
  if (grid.usual_width() < 2 || grid.are_cells_characters || !names_each_row(grid, place))
    return Evidence::none;
  const std::vector<Cell> labels = cells_down(grid, place);
  // Numbers in front of words, and "Card 7" in front of anything.
  const bool are_words = !grid.is_numeric();
  const bool stand_out = std::ranges::all_of(labels, [&](Cell label) {
    const std::string name = grid.spelling_of(label);
    return text::is_digits(name) ? are_words && labels.size() > 1 : names_a_block(name);
  });
  const bool look_the_part = stand_out || counts_rows(grid, labels);
  const bool is_headed = place < grid.header.size() &&
                         (grid.header[place].empty() || names_a_block(grid.header[place]));
  if ((is_headed && !are_columns_cards) || (look_the_part && !recurs(grid, place)))
    return Evidence::strong;
  if (look_the_part) return Evidence::fair;
  const bool rise = std::ranges::is_sorted(labels) && labels.back() < empty_cell;
  return rise && labels.size() > grid.usual_width() ? Evidence::faint : Evidence::none;
}

}  // namespace

ColumnRoles guess_columns(const Grid& grid, bool are_columns_cards) {
  const std::size_t first = grid.first_column();
  const auto counted = longest_run(grid.header);
  if (counted.empty()) return {first, first_column_as_labels(grid, are_columns_cards)};
  if (grid.lacks_corner() && !are_columns_cards && names_each_row(grid, first))
    return {first, Evidence::strong};

  // The columns under the header's count hold the symbols. Each other one may be labels or remarks.
  const auto begin = static_cast<std::size_t>(counted.data() - grid.header.data());
  const std::size_t end = begin + counted.size();
  std::unordered_set<Cell> symbols;
  for (std::size_t place = begin; place < end; ++place)
    std::ranges::copy(cells_down(grid, place), std::inserter(symbols, symbols.end()));
  symbols.erase(empty_cell);
  ColumnRoles roles{first};
  // Labels that the header counts too are proposed all the same, so that the audit asks about them.
  if (begin == first && !are_columns_cards &&
      first_column_as_labels(grid, false) == Evidence::strong)
    roles.evidence = Evidence::strong;
  for (std::size_t place = first; place < grid.header.size(); ++place) {
    if (place >= begin && place < end) continue;
    const std::vector<Cell> cells = cells_down(grid, place);
    const bool may_label =
        place == first || names_a_block(grid.header[place]) || std::ranges::is_sorted(cells);
    // A column of remarks nearly always says the same, or mostly has cells that are no symbols.
    constexpr double nearly_always = 0.8;
    const bool is_constant = mode_of({cells.begin(), cells.end()}).share > nearly_always;
    const bool has_few_symbols =
        share_of(cells, [&](Cell cell) { return symbols.contains(cell); }) < 0.5;
    if (roles.evidence == Evidence::none && may_label && names_each_row(grid, place)) {
      roles.labels = place;
      roles.evidence = Evidence::strong;
    } else if (!grid.header[place].empty() && (has_few_symbols || is_constant)) {
      roles.remarks.push_back(place);
    }
  }
  return roles;
}

}  // namespace fano::detail::tables
