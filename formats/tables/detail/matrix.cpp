// Incidence matrices: telling one from a list, and reading its lines. Only the places of the ones
// are kept, so a large matrix takes no more memory than its list of blocks would.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/grid.hpp"

namespace fano::detail::tables {
namespace {

bool is_mark(std::string_view cell) { return as_mark(cell).has_value(); }

// One run of marks, perhaps after a label. Several short runs are rather binary names of points.
bool is_packed_row(std::string_view line) {
  line = text::trimmed(line);
  line.remove_prefix(label_length(line));
  const std::string_view first = text::take_word(line);
  const std::string_view second = text::take_word(line);
  const std::string_view marks = second.empty() ? first : second;
  return text::trimmed(line).empty() && (second.empty() || first.size() < second.size()) &&
         marks.size() >= 3 && marks.find_first_not_of("01xX.") == text::npos && !is_mark(marks);
}

struct MarkCount {
  std::size_t ones = 0;
  std::size_t zeros = 0;
  std::size_t others = 0;

  void add(std::span<const std::string> cells) {
    for (const std::string& cell : cells) {
      const std::optional<bool> mark = as_mark(cell);
      if (!cell.empty()) ++(!mark ? others : *mark ? ones : zeros);
    }
  }

  // A matrix may have a slip, and a list may have the symbols 0 and 1. So the marks must far
  // outnumber the other cells. The second test only ends the count early in a plain list.
  [[nodiscard]] bool suggests_matrix() const { return ones + zeros > 8 * others; }
  [[nodiscard]] bool rules_out_matrix() const { return others > ones + zeros + 100; }
};

// The cells of a row that should be marks.
std::vector<std::string> marks_of(const Cells& row, const MatrixStyle& style) {
  std::vector<std::string> marks;
  for (std::size_t i = style.first_mark; i < row.cells.size(); ++i) {
    if (!style.is_packed) marks.push_back(row.cells[i]);
    for (std::size_t at = 0; style.is_packed && at < row.cells[i].size(); ++at)
      marks.push_back(row.cells[i].substr(at, 1));
  }
  return marks;
}

// Sets aside a line that is no row: the sizes "v b", the names of the columns, a title or a footer.
void set_line_aside(Grid& grid, std::uint64_t line, std::string_view text, const Cells& row,
                    bool is_sizes) {
  MatrixStyle& style = *grid.matrix;
  const bool is_first = grid.rows.empty();
  audit::Leftovers::Line leftover{line, style.is_packed ? text::graphemes(text) : row.cells};
  leftover.cells.insert(leftover.cells.begin(), row.label);
  if (is_sizes) {
    const std::vector<std::uint64_t> sizes = text::leading_numbers(text, 1)[0];
    const bool are_columns_first = sizes[0] == style.usual_columns && sizes[1] != sizes[0];
    style.declared_rows = sizes[are_columns_first ? 1 : 0];
    style.declared_columns = sizes[are_columns_first ? 0 : 1];
    grid.note(SetAside::Reason::header, "a line of sizes", text, {line});
  } else if (!style.is_packed && row.width() > 2 && row.width() + 1 >= style.usual_columns) {
    grid.header = row.cells;
    // R leaves out the corner above the labels.
    if (style.has_labels && !style.is_sparse &&
        row.cells.size() + 1 == style.first_mark + style.usual_columns)
      grid.header.insert(grid.header.begin(), "");
    grid.note(SetAside::Reason::header, "the names of the columns", text, leftover);
  } else {
    grid.note(is_first ? SetAside::Reason::title : SetAside::Reason::footer,
              is_first ? Message("a title") : Message("no row"), text, leftover);
  }
}

}  // namespace

std::optional<MatrixStyle> guess_matrix(std::span<const std::string> lines,
                                        const ReadOptions& options, Splitting& splitting) {
  const bool is_told = options.format == "matrix";
  if (!is_told && (options.strict || (!options.format.empty() && options.format != "csv")))
    return std::nullopt;
  MatrixStyle style{.is_packed = share_of(lines, is_packed_row) > 0.5, .first_mark = text::npos};
  const Splitting cut =
      style.is_packed ? Splitting{.label_prefix = splitting.label_prefix} : splitting;
  std::vector<Cells> rows;
  MarkCount count;
  for (const std::string& line : lines) {
    const auto& cells = rows.emplace_back(with_picked_columns(split(line, cut), options)).cells;
    const auto first = std::ranges::find_if_not(cells, &std::string::empty);
    style.first_mark = std::min<std::size_t>(style.first_mark, first - cells.begin());
    // The first cell may be a label.
    if (first != cells.end()) count.add({first + 1, cells.end()});
    if (!is_told && !style.is_packed && count.rules_out_matrix()) return std::nullopt;
  }
  const bool is_wide = std::ranges::any_of(
      rows, [&](const Cells& row) { return row.cells.size() >= style.first_mark + 3; });
  if (!is_told && !style.is_packed && !(is_wide && count.suggests_matrix())) return std::nullopt;

  splitting = cut;
  style.is_sparse = !style.is_packed && count.zeros == 0 && cut.spaces == Spaces::are_text;
  // We write the names of points in quotes, even those that look like marks.
  const bool are_quoted = lines[0].starts_with('"') && !text::trimmed(lines[0]).ends_with('"');
  const auto has_label = [&](const Cells& row) {
    return style.is_packed
               ? row.cells.size() == 2
               : style.first_mark < row.cells.size() && !is_mark(row.cells[style.first_mark]);
  };
  style.has_labels =
      !cut.label_prefix &&
      (options.columns.empty() ? options.label_column : std::nullopt)
          .value_or(!options.strict && (are_quoted || share_of(rows, has_label) > 0.5));
  if (style.has_labels) ++style.first_mark;
  if (style.is_sparse && !style.has_labels) style.first_mark = 0;
  std::vector<std::size_t> columns;
  for (const Cells& row : rows) columns.push_back(marks_of(row, style).size());
  style.usual_columns = mode_of(columns).value;
  return style;
}

std::uint32_t add_plain_marks(Grid& grid, std::string_view text) {
  const MatrixStyle& style = *grid.matrix;
  text = text::trimmed(text);
  const std::size_t step = style.is_packed ? 1 : 2;
  const char separator = text.size() > 1 ? text[1] : ' ';
  // A line such as "1" or "10" may be the number of the matrix below it.
  if (style.first_mark > 0 || style.is_sparse || (text.size() < 3 && style.usual_columns > 2) ||
      (step == 2 && (text.size() % 2 == 0 || !text::is_one_of(separator, " ,\t"))))
    return 0;
  Point column = 0;
  for (std::size_t at = 0; at < text.size(); at += step, ++column) {
    if ((text[at] != '0' && text[at] != '1') ||
        (step == 2 && at > 0 && text[at - 1] != separator)) {
      grid.cells.points.resize(grid.cells.offsets.back());
      return 0;
    }
    if (text[at] == '1') grid.cells.points.push_back(column);
  }
  return column;
}

std::optional<std::uint32_t> add_marks(const text::Input& input, Grid& grid, std::uint64_t line,
                                       std::string_view text, const Cells& cells,
                                       bool may_be_margin) {
  const MatrixStyle& style = *grid.matrix;
  const std::vector<std::string> marks = marks_of(cells, style);
  const std::size_t filled = marks.size() - std::ranges::count(marks, "");
  const std::size_t others = marks.size() - std::ranges::count_if(marks, is_mark);
  constexpr std::size_t most_sizes = 5;
  const auto numbers = text::leading_numbers(text, 1);
  const bool counts =
      others > 0 && longest_run(marks).size() == marks.size() && marks[0] != marks[1];
  const bool is_sizes = !numbers.empty() && numbers[0].size() > 1 &&
                        numbers[0].size() <= most_sizes && numbers[0][0] > 1 && numbers[0][1] > 1 &&
                        !counts && !(others == 0 && marks.size() == style.usual_columns);
  // A row with a slip in it must get its error. Among crosses, a row may have no mark at all.
  const bool has_begun = !grid.rows.empty() || !grid.header.empty();
  const bool is_row =
      (filled > 2 * others && (filled > 2 || style.is_sparse || filled == style.usual_columns)) ||
      (has_begun && (style.is_sparse || (filled == style.usual_columns && !style.is_packed)));
  if (may_be_margin && (is_sizes || counts || !is_row || cells.cells == grid.header)) {
    set_line_aside(grid, line, text, cells, is_sizes);
    return std::nullopt;
  }
  for (Point column = 0; column < marks.size(); ++column) {
    const std::optional<bool> mark = as_mark(marks[column]);
    if (!mark)
      input.fail(line,
                 Message("expected 0, 1 or a cross in column {column} of the matrix, found {found}",
                         column + 1, in_quotes(marks[column])));
    if (*mark) grid.cells.points.push_back(column);
    if (!marks[column].empty()) add_once(grid.leftovers.marks, marks[column]);
  }
  if (style.has_labels && style.first_mark <= cells.cells.size())
    grid.labels[line] = cells.cells[style.first_mark - 1];
  return static_cast<std::uint32_t>(marks.size());
}

std::optional<Rows> rows_by_labels(const Grid& grid) {
  const std::size_t first = std::min(grid.matrix->first_mark, grid.header.size());
  const auto columns = std::span(grid.header).subspan(first);
  const std::string corner = first > 0 ? grid.header[first - 1] : "";
  std::vector<std::string> labels;
  for (const std::size_t row : typical_places(grid.rows.size()))
    labels.push_back(grid.label_of(row));
  // We write the names of points in quotes, whatever they are.
  if (columns.empty() && !grid.guesswork.of_names && !labels[0].empty()) return Rows::points;
  const auto most = [](std::span<const std::string> names, bool (*test)(std::string_view)) {
    return share_of(names, test) > 0.5;
  };
  if (most(columns, names_a_block) || most(labels, names_a_point)) return Rows::points;
  if (most(labels, names_a_block) || most(columns, names_a_point)) return Rows::blocks;
  if (corner.find_first_of("/\\") == text::npos && (names_a_block(corner) || names_a_point(corner)))
    return names_a_block(corner) ? Rows::blocks : Rows::points;
  // Symbols have names, where cards have numbers.
  const auto is_name = [](std::string_view name) {
    return name.size() > 1 && !text::is_digit(name.back());
  };
  if (most(labels, is_name) == most(columns, is_name)) return std::nullopt;
  return most(labels, is_name) ? Rows::points : Rows::blocks;
}

}  // namespace fano::detail::tables
