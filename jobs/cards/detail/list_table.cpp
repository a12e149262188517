// What all steps of reading a list share: simple tests of its rows, and the ways to warn, to refuse
// and to leave something out.
//
// The web page has no options for the layout. So each refusal first says how to change the text,
// and only then what an option would do.
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {

bool has_digit(std::string_view text) { return std::ranges::any_of(text, text::is_digit); }

bool is_markdown_heading(std::string_view line) {
  const std::size_t end = line.find_first_not_of('#');
  return end > 0 && end != text::npos && line[end] == ' ';
}

bool is_confirmed(const TypedRow& row) { return row.typed.find("{word}") != text::npos; }

std::string_view cell_at(const TypedRow& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

ListTable::ListTable(const TypedList& typed, std::vector<Message>& all_warnings)
    : list(&typed), options(typed.layout), warnings(&all_warnings) {
  if (typed.is_sheet) options.separator = ",";
  if (typed.is_exact) {
    options.separator = "tab";
    options.strict = true;
  }
  for (const Message& warning : typed.warnings) warn(0, warning);
}

void ListTable::cut_at(std::span<const std::string_view> separators) {
  static_cast<TypedRows&>(*this) = tables::typed_rows(list->text, options, separators);
}

std::size_t ListTable::column_count() const {
  std::size_t count = 0;
  for (const TypedRow& row : rows) count = std::max(count, row.cells.size());
  return count;
}

bool ListTable::may_guess_header() const {
  return !options.header_lines && !options.strict && !is_html && bookkeeping.empty();
}

// Only a spreadsheet pads its short rows with separators.
bool ListTable::is_saved() const {
  return list->is_sheet || most_rows([](const TypedRow& row) { return row.is_padded; });
}

void ListTable::warn(std::uint64_t line, Message message) {
  warnings->push_back(message_at(list->file, line, std::move(message)));
}

void ListTable::refuse(std::uint64_t line, const Message& message,
                       const std::vector<Message>& hints) const {
  constexpr std::size_t rows_shown = 3;
  constexpr std::size_t cells_shown = 8;
  std::vector<Message> first_rows;
  for (std::size_t i = 0; i < std::min(rows_shown, rows.size()); ++i) {
    std::vector<std::string> cells;
    std::ranges::transform(rows[i].cells, std::back_inserter(cells), in_quotes);
    first_rows.push_back(
        message_at("", rows[i].line, list_of(verbatim(cells, cells_shown), cells.size())));
  }
  refuse_input(list->file, line,
               {"{complaint}. The first rows were read as: {rows}",
                clauses({message, clauses(hints)}), clauses(std::move(first_rows))});
}

void ListTable::doubt(const TypedRow& row, std::string_view text, const Message& what,
                      const std::vector<Message>& hints) const {
  if (is_confirmed(row)) return;
  refuse(row.line,
         {"{text} may be {what}: delete it, or write {{word}} after it to print it",
          in_quotes(text::trimmed(text)), what},
         hints);
}

void ListTable::doubt_heading(const TypedRow& row) const {
  doubt(row, row.typed, "a heading",
        {if_offered(
             {"{option} leaves it out", option_name("header_lines", std::to_string(row.line))}),
         if_offered({"{option} prints it", option_name("header_lines", "0")})});
}

void ListTable::doubt_comment(const TypedRow& row) const {
  doubt(row, row.typed, "a comment",
        {if_offered({"{option} prints it too", option_name("header_lines", "0")})});
}

void ListTable::leave_out_row(std::size_t index, const Message& role, const Message& advice) {
  const TypedRow& row = rows[index];
  const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
  if (first != row.cells.end()) {
    const Message warning("{cell} is taken for {role}, and not printed", in_quotes(*first), role);
    warn(row.line, clauses({warning, advice}));
  }
  std::ranges::copy(row.cells, std::back_inserter(unused));
  rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(index));
}

void ListTable::leave_out_column(std::size_t column, const Message& role) {
  std::string example;
  for (TypedRow& row : rows) {
    if (column >= row.cells.size()) continue;
    if (example.empty()) example = row.cells[column];
    unused.push_back(std::exchange(row.cells[column], {}));
  }
  if (role.empty() || example.empty()) return;
  warn(0, clauses({{"column {column}, with {cell}, is taken for {role}, and not printed",
                    column + 1, in_quotes(example), role},
                   if_offered({"{option} picks others", option_name("columns")})}));
}

}  // namespace fano::detail::cards
