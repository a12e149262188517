// What the counts of a grid say about its shape: whole designs, a stack of them, Latin squares,
// parallel classes, or one deck in paragraphs. Counts cannot prove any of these, but they are
// cheap, and unlike a verdict they are not upset by a slip.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail::tables {
namespace {

// The number of different cells in some rows, if each occurs equally often and more than once.
std::optional<std::size_t> evenly_used_symbols(const Grid& grid, RowRange range) {
  std::unordered_map<Cell, std::size_t> counts;
  for (const Cell cell : grid.cells_of(range)) ++counts[cell];
  counts.erase(empty_cell);
  for (const auto& [cell, count] : counts) {
    if (count < 2 || count != counts.begin()->second) return std::nullopt;
  }
  return counts.size() > 1 ? std::optional(counts.size()) : std::nullopt;
}

// Whether some rows could be a design with a block in each column. In a design every point is in as
// many blocks, and the pairs in the blocks are a multiple of the pairs of points.
bool is_design_in_columns(const Grid& grid, RowRange range) {
  const std::size_t blocks = grid.rows[range.first].width;
  const std::size_t incidences = grid.cells_of(range).size();
  if (blocks == 0 || incidences % blocks != 0 || incidences < 2 * blocks) return false;
  const std::uint64_t pairs = blocks * pairs_among(incidences / blocks);
  // The rows of a matrix are its points, so its counts can be checked before its cells.
  if (grid.matrix && (range.size() > blocks || pairs % pairs_among(range.size()) != 0))
    return false;
  const std::optional<std::size_t> symbols = evenly_used_symbols(grid, range);
  return symbols && (grid.matrix || pairs % pairs_among(*symbols) == 0);
}

}  // namespace

// The counts of a 2-design: every point is in as many blocks, there are no fewer blocks than points
// (Fisher's inequality), and the blocks' pairs are a multiple of the pairs of points.
bool is_whole_design(const Grid& grid, RowRange range) {
  if (range.size() < 3) return false;
  if (grid.matrix) return is_design_in_columns(grid, range);
  const std::size_t size = grid.rows[range.first].width;
  const std::optional<std::size_t> points = evenly_used_symbols(grid, range);
  return points && size > 1 && *points > size && range.size() >= *points &&
         range.size() * pairs_among(size) % pairs_among(*points) == 0;
}

std::size_t stacked_rows(const Grid& grid) {
  // A matrix with a row for each block is taller than it is wide. Its λ is taken to be small, which
  // leaves few heights to try.
  constexpr std::size_t largest_lambda = 8;
  const std::size_t width = grid.usual_width();
  const std::size_t pairs_a_row =
      grid.matrix && width > 1 ? pairs_among(grid.cells_of(grid.rows.size() / 2).size()) : 0;
  const std::size_t tallest =
      pairs_a_row == 0
          ? width
          : std::max<std::size_t>(width, largest_lambda * pairs_among(width) / pairs_a_row);
  for (std::size_t rows = 3; rows <= std::min(tallest, grid.rows.size() / 2); ++rows) {
    if (rows > width && rows * pairs_a_row % pairs_among(width) != 0) continue;
    const auto is_design = [&](std::size_t index) {
      const RowRange range{index * rows, (index + 1) * rows};
      return range.last <= grid.rows.size() &&
             (rows > width ? evenly_used_symbols(grid, range) == width
                           : is_design_in_columns(grid, range));
    };
    // One of the first three may be broken.
    const int designs = int{is_design(0)} + int{is_design(1)};
    if (designs == 2 || (designs == 1 && (grid.rows.size() == 2 * rows || is_design(2))))
      return rows;
  }
  return 0;
}

// The rows of a Latin square each order the same symbols, where a design has many more symbols
// than a block holds.
bool has_squares(const Grid& grid, std::optional<std::size_t> label_column, bool are_side_by_side) {
  const RowRange group = grid.groups()[0];
  const std::size_t width = grid.usual_width() - (label_column ? 1 : 0);
  const std::size_t order = are_side_by_side ? group.size() : width;
  if (order < 3 || group.size() < 3 || width % order != 0 || (are_side_by_side && width == order))
    return false;
  const bool is_whole = group.size() % order == 0;
  const bool is_cut_off = group.size() < order && 2 * group.size() > order;
  if ((!is_whole && !is_cut_off) || std::ranges::equal(grid.cells_of(0), grid.cells_of(1)))
    return false;
  // A slip may bring in a symbol of its own. With more rows than one square has, they could also be
  // the large blocks of a design.
  const std::size_t most = order + (group.size() == order ? order / 3 : 0);
  const std::size_t symbols = grid.symbol_count(group, most, label_column);
  return symbols + 1 >= order && symbols <= most;
}

// In most groups the blocks must be disjoint but for a slip, and the groups must have about the
// same points.
bool has_parallel_classes(const Grid& grid) {
  const std::vector<RowRange> groups = grid.groups();
  if (groups.size() < 2 || groups[0].size() < 2) return false;
  const std::size_t points = grid.cell_count(groups[0]);
  const double partitions = share_of(typical_places(groups.size()), [&](std::size_t index) {
    const RowRange group = groups[index];
    return group.size() > 1 && grid.cell_count(group) == points &&
           9 * grid.symbol_count(group) >= 8 * points;
  });
  return partitions >= 0.5 && 2 * grid.symbol_count({0, grid.rows.size()}, 2 * points) < 3 * points;
}

// The groups have cards of one size, and together at most half as many again as a full deck.
bool could_be_one_deck(const Grid& grid, bool has_label_column) {
  const std::size_t width = grid.usual_width();
  const std::size_t size = width - (has_label_column ? 1 : 0);
  if (size < 2 || 2 * grid.rows.size() > 3 * plane_size(size - 1)) return false;
  return std::ranges::all_of(grid.groups(), [&](RowRange group) {
    std::vector<std::size_t> widths;
    for (std::size_t row = group.first; row < group.last; ++row)
      widths.push_back(grid.rows[row].width);
    return group.size() < 3 || mode_of(widths).value == width;
  });
}

}  // namespace fano::detail::tables
