// The grid keeps every cell as a number of 32 bits, in one flat array. So comparing cells needs no
// strings, and a plain list of numbers can become a design without a copy. Questions about the
// table's shape are answered from a few typical rows, and take no longer for a long table.
#include "fano/formats/tables/detail/grid.hpp"

#include <fmt/ranges.h>

#include <unordered_set>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::tables {

Cell Grid::find(const std::string& spelling) const {
  const std::uint64_t number = text::as_plain_number(spelling).value_or(empty_cell);
  if (number < empty_cell) return static_cast<Cell>(number);
  const auto found = codes_.find(spelling);
  return found == codes_.end() ? empty_cell : found->second;
}

Cell Grid::cell_for(const std::string& spelling) {
  if (const Cell known = find(spelling); known != empty_cell || spelling.empty()) return known;
  spellings_.push_back(spelling);
  return codes_[spelling] = static_cast<Cell>(empty_cell + spellings_.size() - 1);
}

std::string Grid::spelling_of(Cell cell) const {
  return cell < empty_cell ? std::to_string(cell) : spellings_[cell - empty_cell];
}

bool Grid::is_numeral(Cell cell) const {
  return cell < empty_cell || text::is_digit(spellings_[cell - empty_cell][0]);
}

std::span<const Cell> Grid::cells_of(RowRange range) const {
  return {cells.points.data() + cells.offsets[range.first],
          cells.points.data() + cells.offsets[range.last]};
}

Cell Grid::at(std::size_t row, std::size_t column) const {
  return column < cells_of(row).size() ? cells_of(row)[column] : empty_cell;
}

std::vector<std::string> Grid::spelt(std::size_t row) const {
  std::vector<std::string> words;
  for (const Cell cell : cells_of(row)) words.push_back(spelling_of(cell));
  return words;
}

std::string Grid::label_of(std::size_t row) const {
  const auto found = labels.find(rows[row].line);
  return found == labels.end() ? "" : found->second;
}

std::string Grid::text_of(std::size_t row) const {
  const auto found = texts.find(rows[row].line);
  return found == texts.end() ? fmt::format("{}", fmt::join(spelt(row), " ")) : found->second;
}

void Grid::copy_row(std::size_t row, std::span<const std::size_t> left_out,
                    FlatBlocks& blocks) const {
  if (left_out.empty() && cells_of(row).size() == rows[row].width)
    return blocks.add_block(cells_of(row));
  for (std::size_t place = 0; const Cell cell : cells_of(row)) {
    if (std::ranges::count(left_out, place++) == 0 && cell != empty_cell)
      blocks.points.push_back(cell);
  }
  blocks.end_block();
}

std::vector<std::size_t> Grid::typical_rows() const {
  std::vector<std::size_t> places = typical_places(rows.size());
  if (std::ranges::none_of(places, [&](std::size_t row) { return rows[row].is_marked; }))
    return places;
  // Comments may outnumber the rows.
  std::vector<std::size_t> unmarked;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].is_marked) unmarked.push_back(row);
  }
  places = typical_places(unmarked.size());
  for (std::size_t& place : places) place = unmarked[place];
  return places;
}

std::size_t Grid::usual_width() const {
  std::vector<std::size_t> widths;
  for (const std::size_t row : typical_rows()) widths.push_back(rows[row].width);
  return mode_of(widths).value;
}

// Most typical rows must have numerals in more than three fifths of their cells, which leaves room
// for a label.
bool Grid::is_numeric() const {
  return share_of(typical_rows(), [&](std::size_t row) {
           return 5 * std::ranges::count_if(cells_of(row),
                                            [&](Cell cell) { return is_numeral(cell); }) >
                  3 * std::int64_t{rows[row].width};
         }) > 0.5;
}

std::size_t Grid::first_column() const {
  std::size_t first = text::npos;
  for (const std::size_t row : typical_rows()) {
    std::size_t column = 0;
    while (column < cells_of(row).size() && at(row, column) == empty_cell) ++column;
    first = std::min(first, column);
  }
  return first;
}

std::vector<RowRange> Grid::groups() const {
  std::vector<RowRange> found;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (row == 0 || rows[row].is_after_gap) found.push_back({row});
    found.back().last = row + 1;
  }
  return found;
}

std::size_t Grid::symbol_count(RowRange range, std::size_t most,
                               std::optional<std::size_t> column_left_out) const {
  std::unordered_set<Cell> seen{empty_cell};
  for (std::size_t row = range.first; row < range.last && seen.size() - 1 <= most; ++row) {
    for (std::size_t column = 0; const Cell cell : cells_of(row)) {
      if (column++ != column_left_out) seen.insert(cell);
    }
  }
  return seen.size() - 1;
}

std::size_t Grid::cell_count(RowRange range) const {
  std::size_t count = 0;
  for (std::size_t row = range.first; row < range.last; ++row) count += rows[row].width;
  return count;
}

bool Grid::lacks_corner() const {
  return longest_run(header).size() == header.size() && !header.empty() &&
         header.size() + 1 == usual_width();
}

void Grid::note(SetAside::Reason reason, const Message& as_what, std::string_view text,
                audit::Leftovers::Line line) {
  constexpr std::size_t most_named = 5;
  if (leftovers.lines.size() < most_named)
    guesses.emplace_back("line {line} is {what}", line.line, as_what);
  set_aside.push_back(text::set_aside_as(reason, line.line, text));
  std::erase(line.cells, "");
  leftovers.lines.push_back(std::move(line));
  guesswork.of_layout = true;
}

void Grid::rearrange(const std::function<Fate(std::size_t)>& fate_of) {
  std::vector<Fate> fates(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) fates[row] = fate_of(row);
  // The rows that stay are moved up in place. A row that goes passes its gap on to the next.
  if (fates.back() == Fate::goes) is_unended = false;
  const std::vector<std::uint64_t> offsets = std::exchange(cells.offsets, {0});
  std::size_t kept = 0;
  bool is_after_gap = false;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    is_after_gap |= rows[row].is_after_gap;
    if (fates[row] == Fate::goes) continue;
    const std::uint64_t size = offsets[row + 1] - offsets[row];
    const std::uint64_t place = cells.offsets.back();
    if (place != offsets[row])
      std::copy_n(cells.points.data() + offsets[row], size, cells.points.data() + place);
    if (fates[row] == Fate::joins) {
      cells.offsets.back() += size;
      rows[kept - 1].width += rows[row].width;
    } else {
      cells.offsets.push_back(place + size);
      rows[kept] = rows[row];
      rows[kept++].is_after_gap = std::exchange(is_after_gap, false);
    }
  }
  rows.resize(kept);
  cells.points.resize(cells.offsets.back());
}

}  // namespace fano::detail::tables
