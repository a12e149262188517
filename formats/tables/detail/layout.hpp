// A layout says which cells of a grid make which blocks. With one, building the structures takes
// no further judgement.
#pragma once

#include <memory>

#include "fano/formats/tables/detail/grid.hpp"

namespace fano::detail::tables {

struct Layout {
  /// Layouts that differ in which lines are rows have grids of their own.
  std::shared_ptr<Grid> grid;
  std::optional<std::size_t> label_column{};
  /// The places of other columns that hold no symbols.
  std::vector<std::size_t> remark_columns{};
  bool is_transposed = false;
  bool has_squares = false;
  bool ignores_case = false;
  BlankLines blank_lines = BlankLines::nothing;
  /// Where structures follow one another with nothing between them: the rows of each.
  std::size_t stacked_rows = 0;
  /// What the labels of a matrix say that its rows are.
  std::optional<Rows> rows{};
  /// More than the grid's own guesses went into it.
  bool is_guessed = false;
  /// How it competes with the others. Its function is not set.
  design_formats::Reading reading{};
};

/// The layouts that a grid allows, likeliest first. Its margins are set aside on the way. Throws
/// Error if no row is left.
[[nodiscard]] std::vector<Layout> guess_layouts(const text::Input& input,
                                                const std::shared_ptr<Grid>& grid,
                                                const design_formats::ReadContext& context);

/// Adds the layouts of a grid that has only rows left. Each starts as a copy of `first`.
void add_layouts(Layout first, const design_formats::ReadContext& context,
                 std::vector<Layout>& layouts);

/// The rows, with the roles that the layout gives to them and to their columns.
[[nodiscard]] FirstRows marked_by(const Layout& layout, FirstRows first,
                                  const ReadOptions& options);

/// How much speaks for a guess.
enum class Evidence : std::uint8_t {
  none,
  faint,   ///< it makes a rival, which counts only if it is valid
  fair,    ///< it makes a rival, which may also explain a broken file better
  strong,  ///< it is taken as settled
};

/// The places of the columns of a list that hold no symbols.
struct ColumnRoles {
  std::size_t labels = 0;
  /// How much speaks for the column `labels` holding labels.
  Evidence evidence = Evidence::none;
  std::vector<std::size_t> remarks{};
};

[[nodiscard]] ColumnRoles guess_columns(const Grid& grid, bool are_columns_cards);

// What the counts of a grid allow.

[[nodiscard]] bool is_whole_design(const Grid& grid, RowRange range);
/// The rows of each design, if the grid is a stack of matrices or of designs in columns; else 0.
[[nodiscard]] std::size_t stacked_rows(const Grid& grid);
[[nodiscard]] bool has_squares(const Grid& grid, std::optional<std::size_t> label_column,
                               bool are_side_by_side);
[[nodiscard]] bool has_parallel_classes(const Grid& grid);
[[nodiscard]] bool could_be_one_deck(const Grid& grid, bool has_label_column);

/// Gathers the rows of a list into a structure, and gives their symbols numbers.
class BlockList {
 public:
  /// With a `sink`, the blocks go there, and only their lines and symbols are kept.
  BlockList(bool ignores_case, const Execution& execution, BlockSink* sink = nullptr)
      : namer_(ignores_case), ignores_case_(ignores_case), execution_(&execution), sink_(sink) {}

  /// Turns `cells`, which are blocks of the cells of `grid`, into points, and passes them to the
  /// sink.
  void add(const Grid& grid, FlatBlocks& cells, std::span<const std::uint64_t> lines);
  /// Whether it has as many blocks as symbols.
  [[nodiscard]] bool is_full() const { return lines_.size() >= namer_.size(); }
  /// Adds the last blocks of a structure, or all of them, and starts afresh. Its design has only
  /// these.
  [[nodiscard]] design_formats::Structure finish(const Grid& grid, FlatBlocks cells,
                                                 std::span<const std::uint64_t> lines);

 private:
  design_formats::PointNamer namer_;
  bool ignores_case_;
  const Execution* execution_;
  BlockSink* sink_;
  std::vector<std::uint64_t> lines_;
  // The points of the spellings that have been met, so that each is looked up once.
  std::unordered_map<Cell, Point> points_;
};

/// Hands over the structures of a layout, through `list`. If `may_take`, the grid's cells may be
/// moved into them.
void build_structures(const text::Input& input, const Layout& layout,
                      const design_formats::ReadContext& context, BlockList& list, bool may_take,
                      const design_formats::StructureHandler& handler);

}  // namespace fano::detail::tables
