// Builds the structures that a layout describes. All guesses have been made by now. This cuts the
// grid's rows into designs, drops the columns that hold no symbols, and gives the symbols numbers.
//
// Each structure also gets an account of the lines and columns that were left out of it, and of how
// many cells the table had. The audit checks that those add up.
#include <numeric>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail::tables {
namespace {

// The rows of each structure.
std::vector<RowRange> ranges_of(const text::Input& input, const Layout& layout,
                                const ReadOptions& options) {
  const Grid& grid = *layout.grid;
  const std::size_t rows = grid.rows.size();
  std::vector<RowRange> ranges{{0, rows}};
  if (const std::size_t each = layout.stacked_rows; each > 0) {
    if (rows % each != 0)
      input.fail(
          grid.rows.back().line,
          Message("the file is cut off: each design has {count} rows, and the last has {last}",
                  each, rows % each));
    ranges.clear();
    for (std::size_t first = 0; first < rows; first += each)
      ranges.push_back({first, first + each});
  } else if (layout.blank_lines == BlankLines::separate_designs) {
    ranges = grid.groups();
    for (const RowRange range : ranges) {
      if (range.size() >= 3 || options.blank_lines || layout.is_transposed || grid.matrix) continue;
      input.fail(grid.rows[range.first].line,
                 clauses({{"a blank line sets {count|row} apart", range.size()},
                          if_offered({"say {option} if it is all one deck, or {other_option}",
                                      option_name("blank_lines", "nothing"),
                                      option_name("blank_lines", "designs")})},
                         ": "));
    }
  }
  return ranges;
}

class Builder {
 public:
  Builder(const text::Input& input, const Layout& layout)
      : input_(&input), layout_(&layout), grid_(layout.grid.get()) {}

  // The structure of some rows of a matrix. Throws Error if they differ in length.
  design_formats::Structure of_matrix(RowRange range) {
    const Grid& grid = *grid_;
    const MatrixStyle& style = *grid.matrix;
    const auto first = static_cast<std::ptrdiff_t>(std::min(style.first_mark, grid.header.size()));
    std::vector<std::string> columns(grid.header.begin() + first, grid.header.end());
    const std::uint64_t declared =
        style.declared_columns > 0 ? style.declared_columns : columns.size();
    FlatBlocks rows{.point_count = declared > 0 ? declared : grid.rows[range.first].width};
    for (std::size_t row = range.first; row < range.last; ++row) {
      const std::uint64_t width = grid.rows[row].width;
      if (style.is_sparse) rows.point_count = std::max(rows.point_count, width);
      if (!style.is_sparse && width != rows.point_count) {
        const bool is_cut_off =
            grid.is_unended && row + 1 == grid.rows.size() && width < rows.point_count;
        input_->fail(
            grid.rows[row].line,
            text::cut_off_if(is_cut_off,
                             declared > 0
                                 ? Message("this row of the matrix has {count|column}, and its "
                                           "header has {expected}",
                                           width, rows.point_count)
                                 : Message("this row of the matrix has {count|column}, and line "
                                           "{line} has {expected}",
                                           width, grid.rows[range.first].line, rows.point_count)));
      }
      rows.add_block(grid.cells_of(row));
    }
    design_formats::Structure structure{.design = Design(std::move(rows)),
                                        .rows = layout_->rows.value_or(Rows::points),
                                        .either_way = !layout_->rows};
    design_formats::set_distinct_names(structure.labels.points, structure.design.point_count(),
                                       std::move(columns));
    structure.labels.blocks.lines = lines_of(range);
    structure.leftovers = {.cell_count = grid.cells_of(range).size(),
                           .marks = grid.leftovers.marks};
    name_rows(range, structure);
    return structure;
  }

  // The structure of some rows of a list. With `may_take`, it may move the grid's cells into that.
  design_formats::Structure of_list(RowRange range, BlockList& list, bool may_take) {
    Grid& grid = *grid_;
    audit::Leftovers leftovers{.cell_count = grid.cell_count(range),
                               .is_transposed = layout_->is_transposed};
    std::vector<std::size_t> left_out = layout_->remark_columns;
    if (layout_->label_column) left_out.insert(left_out.begin(), *layout_->label_column);
    for (const std::size_t place : left_out) leftovers.columns.push_back(column_of(range, place));
    if (layout_->label_column) leftovers.columns[0].is_stated = grid.states_labels;

    design_formats::Structure structure;
    if (layout_->is_transposed) {
      structure = of_columns(range, left_out, list);
    } else {
      const bool is_all = left_out.empty() && leftovers.cell_count == grid.cells.points.size() &&
                          range.size() == grid.rows.size();
      FlatBlocks blocks;
      if (may_take && is_all) {
        blocks = std::move(grid.cells);
      } else {
        for (std::size_t row = range.first; row < range.last; ++row)
          grid.copy_row(row, left_out, blocks);
      }
      structure = list.finish(grid, std::move(blocks), lines_of(range));
      if (grid.is_unended && range.last == grid.rows.size()) structure.end = FileEnd::in_last_block;
    }
    structure.leftovers = std::move(leftovers);
    name_rows(range, structure);
    for (const auto& column :
         std::span(structure.leftovers->columns)
             .subspan(layout_->label_column ? 1 : 0, layout_->remark_columns.size())) {
      for (std::size_t i = 0; i < column.cells.size(); ++i) {
        if (!column.cells[i].empty())
          structure.set_aside.push_back(
              text::set_aside_as(SetAside::Reason::remark, column.lines[i], column.cells[i]));
      }
    }
    if (layout_->blank_lines == BlankLines::parallel_classes && !layout_->is_transposed) {
      for (const RowRange group : grid.groups()) {
        auto& members = structure.classes.emplace_back(group.size());
        std::iota(members.begin(), members.end(), group.first);
      }
    }
    return structure;
  }

 private:
  [[nodiscard]] std::vector<std::uint64_t> lines_of(RowRange range) const {
    std::vector<std::uint64_t> lines(range.size());
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = grid_->rows[range.first + i].line;
    return lines;
  }

  [[nodiscard]] audit::Leftovers::Column column_of(RowRange range, std::size_t place) const {
    const auto& header = grid_->header;
    const bool has_heading = place < header.size() && !grid_->lacks_corner();
    audit::Leftovers::Column column{has_heading ? header[place] : "", {}, lines_of(range)};
    for (std::size_t row = range.first; row < range.last; ++row)
      column.cells.push_back(grid_->spelling_of(grid_->at(row, place)));
    return column;
  }

  // The structure in which each column is a block.
  design_formats::Structure of_columns(RowRange range, const std::vector<std::size_t>& left_out,
                                       BlockList& list) const {
    const Grid& grid = *grid_;
    std::vector<std::vector<std::size_t>> rows_in;
    for (std::size_t row = range.first; row < range.last; ++row) {
      rows_in.resize(std::max(rows_in.size(), grid.cells_of(row).size()));
      for (std::size_t place = 0; place < grid.cells_of(row).size(); ++place) {
        if (grid.at(row, place) != empty_cell) rows_in[place].push_back(row);
      }
    }
    // A column that the header counts is a card, even if it is empty.
    const auto counted = longest_run(grid.header);
    rows_in.resize(std::max(rows_in.size(), grid.header.size()));
    FlatBlocks blocks;
    std::vector<std::string> names;
    std::vector<std::uint64_t> incidence_lines;
    for (std::size_t place = 0; place < rows_in.size(); ++place) {
      const std::string name = place < grid.header.size() ? grid.header[place] : "";
      const bool is_counted = place < grid.header.size() && &grid.header[place] >= counted.data() &&
                              &grid.header[place] < counted.data() + counted.size();
      if (std::ranges::count(left_out, place) > 0 || (rows_in[place].empty() && !is_counted))
        continue;
      for (const std::size_t row : rows_in[place]) {
        blocks.points.push_back(grid.at(row, place));
        incidence_lines.push_back(grid.rows[row].line);
      }
      blocks.end_block();
      names.push_back(name);
    }
    design_formats::Structure structure = list.finish(
        grid, std::move(blocks), std::vector(names.size(), grid.rows[range.first].line));
    structure.labels.blocks.incidence_lines = std::move(incidence_lines);
    if (std::ranges::count(names, "") == 0)
      design_formats::set_names(structure.labels.blocks, std::move(names));
    return structure;
  }

  // Names the rows by the labels that start their lines, or by the label column.
  void name_rows(RowRange range, design_formats::Structure& structure) const {
    auto& columns = structure.leftovers->columns;
    if (!grid_->labels.empty()) {
      columns.push_back({.lines = lines_of(range), .is_set_off = true});
      for (std::size_t row = range.first; row < range.last; ++row)
        columns.back().cells.push_back(grid_->label_of(row));
    }
    if (layout_->is_transposed || (!layout_->label_column && grid_->labels.empty())) return;
    std::vector<std::string> names =
        (layout_->label_column ? columns.front() : columns.back()).cells;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i].empty()) names[i] = std::to_string(i + 1);
    }
    design_formats::set_names(structure.labels.blocks, std::move(names));
  }

  const text::Input* input_;
  const Layout* layout_;
  Grid* grid_;
};

}  // namespace

void BlockList::add(const Grid& grid, FlatBlocks& cells, std::span<const std::uint64_t> lines) {
  // convert_all() marks the numbers that occur in a table, which pays only for many cells.
  constexpr std::size_t many_cells = 1 << 18;
  const std::span<Cell> all = cells.points;
  const bool are_converted = sink_ == nullptr && !ignores_case_ && all.size() > many_cells &&
                             namer_.convert_all(all, *execution_);
  for (auto next = all.begin(); next != all.end() && !are_converted; ++next) {
    // Numbers are converted a stretch at a time, which is much the faster way.
    const auto spelt =
        grid.spellings().size() == 1
            ? all.end()
            : std::find_if(next, all.end(), [](Cell cell) { return cell > empty_cell; });
    namer_.convert({next, spelt});
    if (spelt == all.end()) break;
    const auto [entry, is_new] = points_.try_emplace(*spelt);
    if (is_new) entry->second = namer_.of_name(grid.spelling_of(*spelt));
    *spelt = entry->second;
    next = spelt;
  }
  lines_.insert(lines_.end(), lines.begin(), lines.end());
  if (sink_ == nullptr) return;
  std::vector<std::uint32_t> sizes(lines.size());
  for (std::size_t i = 0; i < sizes.size(); ++i)
    sizes[i] = static_cast<std::uint32_t>(cells.offsets[i + 1] - cells.offsets[i]);
  sink_->accept({cells.points, sizes, lines});
}

design_formats::Structure BlockList::finish(const Grid& grid, FlatBlocks cells,
                                            std::span<const std::uint64_t> lines) {
  add(grid, cells, lines);
  design_formats::Structure structure{.spilled = sink_ != nullptr};
  if (Message warning = namer_.take_merge_warning(); !warning.empty())
    structure.warnings.push_back(std::move(warning));
  cells.point_count = namer_.size();
  if (structure.spilled) {
    namer_.finish(structure.labels.points);
  } else {
    namer_.finish(cells, structure.labels.points, *execution_);
  }
  structure.design = Design(std::move(cells));
  structure.labels.blocks.lines = std::exchange(lines_, {});
  points_.clear();
  return structure;
}

void build_structures(const text::Input& input, const Layout& layout,
                      const design_formats::ReadContext& context, BlockList& list, bool may_take,
                      const design_formats::StructureHandler& handler) {
  Grid& grid = *layout.grid;
  std::ranges::stable_sort(grid.set_aside, {}, &SetAside::line);
  std::ranges::stable_sort(grid.leftovers.lines, {}, &audit::Leftovers::Line::line);
  auto next_part = grid.set_aside.begin();
  auto next_line = grid.leftovers.lines.begin();
  Builder builder(input, layout);
  for (const RowRange range : ranges_of(input, layout, context.options)) {
    design_formats::Structure structure =
        grid.matrix ? builder.of_matrix(range) : builder.of_list(range, list, may_take);
    // A structure gets the lines above it, and the last one those below it too.
    const std::uint64_t end =
        range.last == grid.rows.size() ? text::npos : grid.rows[range.last - 1].line;
    for (; next_part != grid.set_aside.end() && next_part->line <= end; ++next_part) {
      // A blank line that separates designs, classes or squares was used, and is not reported.
      const bool separates = next_part->reason == SetAside::Reason::blank &&
                             (layout.blank_lines != BlankLines::nothing || layout.has_squares) &&
                             next_part->line >= grid.rows[0].line &&
                             next_part->line <= grid.rows.back().line;
      if (!separates) structure.set_aside.push_back(*next_part);
    }
    std::ranges::stable_sort(structure.set_aside, {}, &SetAside::line);
    for (; next_line != grid.leftovers.lines.end() && next_line->line <= end; ++next_line)
      structure.leftovers->lines.push_back(*next_line);
    structure.guesswork = grid.guesswork;
    structure.guesswork.of_layout |= layout.is_guessed;
    if (layout.has_squares) arrange_squares(input, structure);
    handler(std::move(structure));
  }
}

}  // namespace fano::detail::tables
