

#include "fano/core/messages/messages.hpp"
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
    const bool is_two_numbers = cells.size() > start + 1 && std::ranges::all_of(cells, is_digits) &&
                                cells[0].find_first_not_of("01") != npos;
    const bool starts_with_marks =
        !cells.empty() && cells[0].size() > 5 && is_packed_marks(cells[0]);
    return (is_packed_row(row) && !is_two_numbers) || starts_with_marks ||
           (cells.size() <= start + 1 && marks > 2 && 3 * marks >= 2 * std::ssize(word));
  }
  const MarkCount count(row.cells, start);
  // A header that counts 0, 1, 2 has marks too.
  if (count.others > 0 && counts_up(std::span(cells).subspan(start))) return false;
  return count.mostly_marks() ||
         (count.ones + count.zeros > 2 && 2 * (count.ones + count.zeros) > layout.width);
}

void skip_first_row(Sample& sample, Layout& layout, SetAside::Reason reason,
                    std::string_view as_what) {
  skip_row(sample.rows.front(), layout, reason, as_what);
  layout.titles.emplace(title_pattern(sample.rows.front().text, true), reason);
  sample.rows.erase(sample.rows.begin());
}

// Among crosses, a line with no mark is a row with no cross.
void drop_footers(Sample& sample, Layout& layout) {
  while (sample.whole && !layout.sparse && sample.rows.size() > 2) {
    const SampleRow& row = sample.rows.back();
    const MarkCount count(row.cells, 0);
    const bool is_words = is_letter(trimmed(row.text)[0]) && count.ones + count.zeros < 2 &&
                          !is_matrix_row(row, layout, layout.label_column ? 1 : 0);
    if (!is_words ||
        (layout.label_column && row.cells.width() == 1 && lower_case(row.cells.cells[0]) != "end"))
      return;
    skip_row(row, layout, SetAside::Reason::footer, "a footer");
    sample.rows.pop_back();
  }
}

// "Card" or "Symbol" in the labels or the corner; or names on one side, and numbers on the other.
std::optional<Rows> rows_by_labels(const Sample& sample, const Layout& layout,
                                   const std::string& corner) {
  std::vector<std::string> labels;
  for (const SampleRow& row : sample.rows) {
    const auto& cells = row.cells.cells;
    labels.push_back(layout.label_column.value_or(npos) < cells.size() ? cells[*layout.label_column]
                                                                       : row.cells.label);
  }
  const auto& columns = layout.column_names;
  // We write the names of points in quotes, whatever they are.
  if (columns.empty() && sample.rows[0].text.starts_with('"') &&
      layout.splitting.spaces == Spaces::separate)
    return Rows::points;
  const auto most = [](const std::vector<std::string>& names, bool (*test)(std::string_view)) {
    return share_of(names, test) > 0.5;
  };
  if (most(columns, names_a_block) || most(labels, names_a_point)) return Rows::points;
  if (most(labels, names_a_block) || most(columns, names_a_point)) return Rows::blocks;
  if (corner.find_first_of("/\\") == npos && (names_a_block(corner) || names_a_point(corner)))
    return names_a_block(corner) ? Rows::blocks : Rows::points;
  const auto is_name = [](std::string_view name) {
    return name.size() > 1 && !is_digit(name.back());
  };
  if (most(labels, is_name) == most(columns, is_name)) return std::nullopt;
  return most(labels, is_name) ? Rows::points : Rows::blocks;
}

// Returns the corner above the labels.
std::string drop_headers(Sample& sample, Layout& layout, std::size_t first) {
  std::string corner;
  const std::size_t start = layout.label_column ? first + 1 : 0;
  const auto content = std::ranges::find_if(
      sample.rows, [&](const SampleRow& row) { return is_matrix_row(row, layout, start); });
  if (content == sample.rows.end()) return corner;
  const std::size_t width = content->cells.cells.size();
  const std::size_t columns = layout.packed ? content->cells.cells.back().size() : width - start;
  for (auto above = content - sample.rows.begin(); above > 0; --above) {
    const SampleRow& row = sample.rows.front();
    const auto& cells = row.cells.cells;
    if (layout.sparse && !layout.column_names.empty()) break;  // a row with no cross
    const bool may_be_sizes = cells.size() <= 5 && !leading_numbers(row.text, 1).empty() &&
                              !counts_up(std::span(cells).subspan(1));
    if (!layout.packed && row.cells.width() > 2 && row.cells.width() + 1 >= columns &&
        !may_be_sizes) {
      // R leaves out the corner above the labels.
      const bool no_corner = !layout.sparse && cells.size() + 1 == width;
      layout.column_names.assign(cells.begin() + static_cast<std::ptrdiff_t>(
                                                     no_corner ? 0 : std::min(start, cells.size())),
                                 cells.end());
      if (!no_corner && start > 0 && start <= cells.size()) corner = cells[start - 1];
      skip_first_row(sample, layout, SetAside::Reason::header, "the names of the columns");
    } else {
      take_sizes(row, layout, columns);
      const bool is_sizes = layout.declared_rows > 0;
      skip_first_row(sample, layout, is_sizes ? SetAside::Reason::header : SetAside::Reason::title,
                     is_sizes ? "a line of sizes" : "a title");
    }
  }
  return corner;
}

}  // namespace

bool guess_matrix(Sample& sample, const ReadOptions& options, Layout& layout) {
  const auto body = sample.body();
  const std::size_t first = first_column(body);
  const bool packed = share_of(body, is_packed_row) >= 0.7;
  if (options.format != "matrix" &&
      (options.strict || (!options.format.empty() && options.format != "csv")))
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
  const bool labelled =
      packed ? layout.width == 2
             : share_of(body, [&](const SampleRow& row) {
                 return first < row.cells.cells.size() &&
                        (!as_mark(row.cells.cells[first]) ||
                         (row.text.starts_with('"') && !trimmed(row.text).ends_with('"')));
               }) > 0.5;
  if (options.label_column.value_or(labelled && !options.strict) &&
      !layout.splitting.label_prefix) {
    layout.label_column = packed ? 0 : first;
    layout.guesses.emplace_back("the first column names the rows");
  }
  if (options.strict) return true;
  const std::string corner =
      options.header_lines ? "" : drop_headers(sample, layout, packed ? 0 : first);
  drop_footers(sample, layout);
  layout.rows = rows_by_labels(sample, layout, corner);
  if (layout.rows == Rows::blocks && !options.rows)
    layout.guesses.emplace_back("its rows are blocks, not points");
  layout.guesses.emplace_back("it is an incidence matrix");
  return true;
}

}  // namespace fano::detail
