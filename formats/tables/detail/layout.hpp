#pragma once

#include <map>

#include "fano/formats/tables/tables.hpp"

namespace fano::detail {

/// Everything that must be guessed about a table. With it, reading needs no further judgement.
struct Layout {
  enum class Shape : std::uint8_t { lists, matrix, squares };

  Shape shape = Shape::lists;
  Splitting splitting{};
  /// Where the text is not the file's own: the file's line for each of its lines.
  std::span<const std::uint64_t> source_lines{};
  /// Titles, headers and footers, by their places in the text.
  std::map<std::uint64_t, SetAside::Reason> skipped{};
  /// A later line like one of these, by title_pattern(), counts as a blank line.
  std::map<std::string, SetAside::Reason> titles{};
  /// The places of columns that hold no symbols.
  std::vector<std::size_t> remark_columns{};
  /// Where structures follow one another with nothing between them: the rows of each.
  std::size_t stacked_rows = 0;
  /// What the labels of a matrix say that its rows are.
  std::optional<Rows> rows{};
  /// The header's cells, without that of the label column.
  std::vector<std::string> column_names{};
  /// The place of the cell that names its row.
  std::optional<std::size_t> label_column{};
  /// The usual number of cells in a row, the label included.
  std::size_t width = 0;
  /// Nearly all cells are numbers.
  bool numeric = false;
  bool join_lines = false;
  bool transposed = false;
  bool ignore_case = false;
  BlankLines blank_lines = BlankLines::separate_designs;
  /// An option or the file says what they mean.
  bool blank_lines_told = false;
  /// No blank line was in sight when guessing: one separates only what has as many rows as points.
  bool blank_lines_unseen = false;

  /// Of a list: the numbers of its header, where the rows in sight did not bear them out.
  std::vector<std::uint64_t> declared_sizes{};

  /// Of a matrix: its marks have no separators; cells may be left empty; the rows that it declares.
  bool packed = false;
  bool sparse = false;
  std::uint64_t declared_rows = 0;
  std::uint64_t declared_columns = 0;

  // As in Reading.
  std::vector<std::string> guesses{};
  bool only_if_valid = false;
  std::string deciding_advice{};
  bool uses_same_cells = false;

  [[nodiscard]] std::uint64_t line_at(std::uint64_t place) const {
    return place <= source_lines.size() ? source_lines[place - 1] : place;
  }
};

/// The layouts that the start of a table allows, likeliest first. `whole` says that it is all there
/// is. Throws Error if it has no rows.
[[nodiscard]] std::vector<Layout> guess_layouts(const Input& input, std::string_view start,
                                                bool whole, const ReadContext& context,
                                                std::span<const std::uint64_t> source_lines = {});

/// What the titles of a file's designs have in common. Among numbers they may differ in a number.
[[nodiscard]] std::string title_pattern(std::string_view line, bool among_numbers);

/// Reads all of `text`, parsing in parallel.
void read_table(Input& text, const Layout& layout, const ReadContext& context,
                const StructureHandler& handler);

}  // namespace fano::detail
