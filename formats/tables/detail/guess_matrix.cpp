

#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

bool is_packed_marks(std::string_view word) {
  return word.size() >= 3 && word.find_first_not_of("01xX.") == std::string_view::npos &&
         !as_mark(word);
}

// One run of marks, perhaps after a label. Several short runs are rather binary names of points.
bool is_packed_row(const SampleRow& row) {
  std::string_view line = trimmed(row.text);
  line.remove_prefix(label_length(line));
  const std::string_view first = take_word(line);
  const std::string_view second = take_word(line);
  if (!trimmed(line).empty()) return false;
  return second.empty() ? is_packed_marks(first)
                        : is_packed_marks(second) && first.size() < second.size();
}

struct MarkCount {
  std::size_t ones = 0;
  std::size_t zeros = 0;
  std::size_t others = 0;

  MarkCount(const Cells& row, std::size_t first) {
    for (std::size_t i = first; i < row.cells.size(); ++i) {
      if (row.cells[i].empty()) continue;
      const auto mark = as_mark(row.cells[i]);
      ++(!mark ? others : *mark ? ones : zeros);
    }
  }

  [[nodiscard]] bool mostly_marks() const { return ones + zeros > 2 * others; }
};

// The place of the first cell that is not empty, in most rows. Tables start anywhere on a sheet.
std::size_t first_column(std::span<const SampleRow> rows) {
  std::size_t first = rows.front().cells.cells.size();
  for (const SampleRow& row : rows) {
    const auto& cells = row.cells.cells;
    first = std::min<std::size_t>(first, std::ranges::find_if(cells, [](const std::string& cell) {
                                           return !cell.empty();
                                         }) - cells.begin());
  }
  return first;
}

bool holds_marks(std::span<const SampleRow> rows, std::size_t first) {
  std::size_t marks = 0;
  std::size_t others = 0;
  std::size_t widest = 0;
  for (const SampleRow& row : rows) {
    const MarkCount count(row.cells, first + 1);
    marks += count.ones + count.zeros;
    others += count.others;
    widest = std::max(widest, row.cells.cells.size());
    if (others > 100 + marks) return false;
  }
  return widest >= first + 3 && marks > 8 * others;
}

// "v b", with the columns second or first.
void take_sizes(const SampleRow& row, Layout& layout, std::size_t columns) {
  const auto lines = leading_numbers(row.text, 1);
  if (lines.empty() || lines[0].size() < 2 || lines[0].size() > 5) return;
  const bool columns_first = lines[0][0] == columns && lines[0][1] != columns;
  layout.declared_rows = lines[0][columns_first ? 1 : 0];
  layout.declared_columns = lines[0][columns_first ? 0 : 1];
}

// Also a row with a slip in it, which must get its error and not pass for a title.
bool is_matrix_row(const SampleRow& row, const Layout& layout, std::size_t start) {
  const auto& cells = row.cells.cells;
  if (layout.packed) {
    const std::string_view word = cells.empty() ? "" : std::string_view(cells.back());
    const auto marks =
        std::ranges::count_if(word, [](char letter) { return as_mark({&letter, 1}).has_value(); });
    return is_packed_row(row) ||
           (cells.size() <= start + 1 && marks > 2 && 3 * marks >= 2 * std::ssize(word));
  }
  const MarkCount count(row.cells, start);
  // A header that counts 0, 1, 2 has marks too.
  if (count.others > 0 && counts_up(std::span(cells).subspan(start))) return false;
  return count.mostly_marks();
}

void drop_headers(Sample& sample, Layout& layout, std::size_t first) {
  const std::size_t start = layout.label_column ? first + 1 : 0;
  const auto content = std::ranges::find_if(
      sample.rows, [&](const SampleRow& row) { return is_matrix_row(row, layout, start); });
  if (content == sample.rows.end()) return;
  const std::size_t width = content->cells.cells.size();
  const std::size_t columns = layout.packed ? content->cells.cells.back().size() : width - start;
  for (auto above = content - sample.rows.begin(); above > 0; --above) {
    const SampleRow& row = sample.rows.front();
    const auto& cells = row.cells.cells;
    const bool may_be_sizes = cells.size() <= 5 && !leading_numbers(row.text, 1).empty() &&
                              !counts_up(std::span(cells).subspan(1));
    if (!layout.packed && row.cells.width() > 2 && row.cells.width() + 1 >= columns &&
        !may_be_sizes) {
      // R leaves out the corner above the labels.
      const bool no_corner = !layout.sparse && cells.size() + 1 == width;
      layout.column_names.assign(cells.begin() + static_cast<std::ptrdiff_t>(
                                                     no_corner ? 0 : std::min(start, cells.size())),
                                 cells.end());
      skip_first_row(sample, layout, "the names of the columns");
    } else {
      take_sizes(row, layout, columns);
      skip_first_row(sample, layout, layout.declared_rows > 0 ? "a line of sizes" : "a title");
    }
  }
}

}  // namespace

bool guess_matrix(Sample& sample, const ReadOptions& options, Layout& layout) {
  const auto body = sample.body();
  const std::size_t first = first_column(body);
  const bool packed = share_of(body, is_packed_row) >= 0.7;
  if (options.format != "matrix" && (!options.format.empty() && options.format != "csv"))
    return false;
  if (options.format != "matrix" && !packed && !holds_marks(body, first)) return false;

  layout.shape = Layout::Shape::matrix;
  layout.packed = packed;
  layout.numeric = true;
  if (packed) {
    layout.splitting = {.label_prefix = layout.splitting.label_prefix};
    layout.guesses.clear();
    for (SampleRow& row : sample.rows) row.cells = split(row.text, layout.splitting);
  }
  std::vector<std::size_t> lengths;
  for (const SampleRow& row : body) lengths.push_back(row.cells.cells.size());
  layout.width = usual_of(lengths).value;
  layout.sparse = !packed && std::ranges::all_of(body, [&](const SampleRow& row) {
    return MarkCount(row.cells, first + 1).zeros == 0;
  }) && layout.splitting.spaces == Spaces::are_text;
  const bool labelled = packed ? layout.width == 2 : share_of(body, [&](const SampleRow& row) {
                                                       return first < row.cells.cells.size() &&
                                                              !as_mark(row.cells.cells[first]);
                                                     }) > 0.5;
  if (options.label_column.value_or(labelled) && !layout.splitting.label_prefix) {
    layout.label_column = packed ? 0 : first;
    layout.guesses.emplace_back("the first column names the rows");
  }
  if (!options.header_lines) drop_headers(sample, layout, packed ? 0 : first);
  layout.guesses.emplace_back("it is an incidence matrix");
  return true;
}

}  // namespace fano::detail
