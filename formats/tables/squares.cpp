// Latin squares, which files give as rows: one square after another, or side by side.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {

void arrange_squares(const text::Input& input, design_formats::Structure& structure) {
  const Design& rows = structure.design;
  auto& lines = structure.labels.blocks.lines;
  if (rows.incidence_count() == 0)
    input.fail(lines.empty() ? 0 : lines[0], "the squares are empty");
  const std::uint64_t width = rows[0].size();
  for (std::uint64_t row = 1; row < rows.block_count(); ++row) {
    if (rows[row].size() == width) continue;
    const bool cut_off = row + 1 == rows.block_count() && rows[row].size() < width;
    input.fail(lines[row],
               text::cut_off_if(
                   cut_off, {"expected {count|symbol} in this row of a Latin square, found {found}",
                             width, rows[row].size()}));
  }
  // Squares stand side by side if the rows are longer than there are rows or symbols.
  const bool side_by_side =
      width > rows.block_count() && width % rows.block_count() == 0 && rows.point_count() < width;
  const std::uint64_t order = side_by_side ? rows.block_count() : width;
  if (rows.block_count() % order != 0) {
    input.fail(lines.back(),
               Message("the file is cut off, or holds no Latin squares: rows of {order} symbols "
                       "make squares of {order} rows, and the last has {last}",
                       order, rows.block_count() % order));
  }
  if (order == 1 && rows.block_count() > 1)
    input.fail(lines[0], "expected the rows of Latin squares, found one symbol a line");
  structure.squares = true;
  structure.labels.blocks.typed.clear();
  if (!side_by_side) return;
  FlatBlocks flat{.point_count = rows.point_count()};
  const std::vector<std::uint64_t> row_lines = std::exchange(lines, {});
  for (std::uint64_t first = 0; first < width; first += order) {
    for (std::uint64_t row = 0; row < order; ++row) {
      flat.add_block(rows[row].subspan(first, order));
      lines.push_back(row_lines[row]);
    }
  }
  structure.design = Design(std::move(flat));
}

}  // namespace fano::detail::tables
