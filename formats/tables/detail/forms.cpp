// Chooses among the forms, and has two of them: a Hadamard matrix, and a matrix drawn in stars and
// spaces.
//
// Each form is tried on a sample first, so that a long plain table is never read whole for this.
// Once the start of a file shows a form, all of it must be in that form. The audit then checks that
// the rewriting lost no word or number.
#include "fano/formats/tables/detail/forms.hpp"

#include <set>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::tables {
namespace {

// A row such as "11-1", in which each character is a sign.
bool is_packed_with_dashes(std::string_view row) {
  row = text::trimmed(row);
  return row.size() > 1 && row.find_first_not_of("1-") == text::npos;
}

// Whether rows that could be signs are rather something else. A lone number is a design with one
// point. Beside 1, a bare dash is the 0 of an incidence matrix, unless the first row is all 1, or
// the rows are packed and the first two are orthogonal.
bool are_no_signs(std::span<const FilledLine> rows, std::span<const std::string> signs,
                  bool has_titles) {
  const auto have = [&](std::string_view part) {
    return std::ranges::any_of(
        rows, [&](const FilledLine& row) { return row.text.find(part) != text::npos; });
  };
  if (rows.size() < (has_titles ? 4 : 1)) return true;
  if (rows.size() == 1) return have("1");
  if (have("1") && std::ranges::all_of(rows, is_packed_with_dashes, &FilledLine::text)) {
    std::size_t agreements = 0;
    for (std::size_t i = 0; i < std::min(signs[0].size(), signs[1].size()); ++i)
      agreements += signs[0][i] == signs[1][i] ? 1 : 0;
    return !have("-") || (2 * agreements != signs[0].size() && signs[0].find('-') != text::npos);
  }
  if (have("+") || have("-1")) return false;
  return has_titles || !have("-") || rows[0].text.find('-') != text::npos;
}

bool rewrite_signs(std::string_view text, PlainTable& table) {
  if (text.find_first_of("+-") == text::npos) return false;
  std::vector<FilledLine> rows;
  std::vector<std::string> signs;
  std::vector<std::uint64_t> lines;
  std::size_t titles = 0;
  for (const FilledLine& line : filled_lines(text, table)) {
    if (std::string row = is_packed_with_dashes(line.text)
                              ? signs_of(text::with_replaced(line.text, "1", "+"))
                              : signs_of(line.text);
        !row.empty()) {
      rows.push_back(line);
      signs.push_back(std::move(row));
      lines.push_back(line.number);
      table.dropped += line.text;
      continue;
    }
    // Catalogues have a line or two of words about each matrix.
    constexpr std::size_t titles_at_top = 4;
    if (++titles > titles_at_top + rows.size() / 2 ||
        std::ranges::none_of(line.text, text::is_letter))
      return false;
    table.pass_over(SetAside::Reason::title, line.number, line.text);
  }
  if (are_no_signs(rows, signs, titles > 0)) return false;
  // Matrices need no gap between them, since each is square.
  for (std::size_t first = 0, last = 0; first < rows.size(); first = last) {
    const std::size_t order = signs[first].size();
    for (last = first + 1; last < rows.size() && !rows[last].is_after_gap && last - first < order;)
      ++last;
    const std::span own = std::span(signs).subspan(first, last - first);
    // So few signs are taken for a matrix only if they make a square.
    const auto is_odd = [&](const std::string& row) { return row.size() != own.size(); };
    if ((order < 4 || rows.size() < 4) && std::ranges::any_of(own, is_odd)) return false;
    table.matrices.push_back(hadamard_structure(*table.input, {own.begin(), own.end()},
                                                std::span(lines).subspan(first, own.size())));
  }
  return true;
}

// A matrix that is drawn with one mark for 1, and spaces for 0. A column with no mark at all only
// separates.
bool rewrite_picture(std::string_view text, PlainTable& table) {
  const std::string_view start = text::trimmed(text);
  if (start.empty() || std::string_view("*xX").find(start[0]) == text::npos) return false;
  const std::vector<FilledLine> rows = filled_lines(text, table);
  std::set<std::size_t> columns;
  for (const FilledLine& row : rows) {
    if (row.text.find_first_not_of(std::string{start[0], ' ', '\r'}) != text::npos) return false;
    for (std::size_t at = 0; (at = row.text.find(start[0], at)) != text::npos;)
      columns.insert(at++);
  }
  // Short rows are filled up, which must not make the text many times as long.
  constexpr std::size_t most_growth = 16;
  if (rows.size() < 3 || rows.size() * columns.size() > most_growth * text.size()) return false;
  for (const FilledLine& row : rows) {
    if (row.is_after_gap) table.add_line(row.number, "");
    std::string marks;
    for (const std::size_t at : columns)
      marks += at < row.text.size() && row.text[at] == start[0] ? "x " : ". ";
    table.add_line(row.number, marks);
  }
  table.dropped += text;
  table.guess = "spaces stand for 0";
  table.context.options.format = "matrix";
  return true;
}

}  // namespace

std::string signs_of(std::string_view text) {
  const auto take = [&](std::string_view start) {
    const bool is_there = text.starts_with(start);
    if (is_there) text.remove_prefix(start.size());
    return is_there;
  };
  std::string signs;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t,;[]\r")) != text::npos;) {
    text.remove_prefix(at);
    const char sign = text[0] == '-' ? '-' : '+';
    const bool is_signed = take({&sign, 1});
    const bool has_digit = take("1");
    // NumPy writes 1 as "1." or as "1.000e+00".
    if (has_digit && take(".")) {
      text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
      take("e+00");
    }
    if (has_digit ? text.starts_with('1') : !is_signed) return {};
    signs += sign;
  }
  return signs;
}

// Rows and columns are negated until the first of each is all +. The + signs of the rest are then
// the incidence matrix of a 2-(n-1, n/2-1, n/4-1) design.
design_formats::Structure hadamard_structure(const text::Input& input,
                                             std::vector<std::string> signs,
                                             std::span<const std::uint64_t> lines) {
  const std::size_t order = signs.size();
  FlatBlocks flat{.point_count = order - 1};
  std::vector<std::size_t> in_row(order - 1);
  std::vector<std::size_t> in_column(order - 1);
  for (std::size_t i = 0; i < order; ++i) {
    if (signs[i].size() != order)
      input.fail(
          lines[i],
          Message("a Hadamard matrix is square, but this has {rows|row}, and this row {signs|sign}",
                  order, signs[i].size()));
    if (i == 0) continue;
    for (Point j = 1; j < order; ++j) {
      if ((signs[i][j] == signs[0][j]) != (signs[i][0] == signs[0][0])) continue;
      flat.points.push_back(j - 1);
      ++in_row[i - 1];
      ++in_column[j - 1];
    }
    flat.end_block();
  }
  // If all rows or columns have the same wrong count, the result could pass as a valid design of
  // other sizes. Uneven counts are left for the verifier to explain. But up to order 4 they
  // could pass as a deck.
  const auto is_wrong = [&](std::size_t count) { return 2 * (count + 1) != order; };
  for (const auto& counts : {in_row, in_column}) {
    if (std::ranges::any_of(counts, is_wrong) && (order <= 4 || mode_of(counts).share == 1))
      input.fail(lines[0], "this is no Hadamard matrix: two rows must agree in half their signs");
  }
  return {.design = Design(std::move(flat)),
          .labels = {.blocks = {.lines = {lines.begin() + 1, lines.end()}}},
          .rows = Rows::points,
          .signs = std::move(signs)};
}

void PlainTable::add_line(std::uint64_t line, std::string_view content) {
  lines.push_back(line);
  text.append(content) += '\n';
}

void PlainTable::add_row(std::uint64_t line, std::span<const std::string> cells) {
  std::string content;
  for (const std::string& cell : cells)
    content +=
        (text::is_digits(cell) ? cell : quoted_cell(cell)) + (&cell == &cells.back() ? "" : ",");
  add_line(line, content);
}

void PlainTable::pass_over(SetAside::Reason reason, std::uint64_t line, std::string_view content) {
  set_aside.push_back(text::set_aside_as(reason, line, content));
  dropped += content;
}

void PlainTable::has_only_rows() {
  context.options.format = "blocks";
  context.options.separator = "comma";
  context.options.header_lines = 0;
  context.options.label_column = false;
  context.options.transpose = false;
  // Otherwise the last rows could be taken for footers, and the rest pass as valid.
  context.options.strict = true;
}

std::vector<FilledLine> filled_lines(std::string_view text, PlainTable& table) {
  std::vector<FilledLine> lines;
  bool is_after_gap = false;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text::take_line(text);
    if (line.starts_with("# ")) {
      table.pass_over(SetAside::Reason::comment, number, line);
    } else if (text::trimmed(line).empty()) {
      table.pass_over(SetAside::Reason::blank, number, line);
      is_after_gap = !lines.empty();
    } else {
      lines.push_back({number, line, std::exchange(is_after_gap, false)});
    }
  }
  return lines;
}

std::optional<PlainTable> as_plain_table(text::Input& text, std::string_view sample,
                                         const design_formats::ReadContext& context) {
  const ReadOptions& options = context.options;
  if (options.strict || !options.separator.empty() || options.header_lines ||
      !options.columns.empty())
    return std::nullopt;
  const std::string start(sample);
  const bool is_whole = text.peek(start.size() + 1).size() == start.size();
  for (const auto rewrite :
       {rewrite_rounds, rewrite_latex_sets, rewrite_latex, rewrite_r_output, rewrite_signs,
        rewrite_picture, rewrite_superimposed_squares, rewrite_groups, rewrite_matches,
        rewrite_incidences, rewrite_headed_cards}) {
    PlainTable table{.input = &text, .context = context};
    table.context.is_sheet = true;
    try {
      if (PlainTable trial = table; !is_whole && !rewrite(start, trial)) continue;
    } catch (const Error&) {
      // The sample is in this form, and it is cut off because it is a sample.
    }
    const std::string_view all = text.whole();
    if (!rewrite(all, table)) continue;
    require_all_kept(text, 1, all, std::vector<std::string_view>{table.text, table.dropped});
    return table;
  }
  return std::nullopt;
}

}  // namespace fano::detail::tables
