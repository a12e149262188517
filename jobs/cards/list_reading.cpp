// Reads a list of words, pairs, names or people. formats/tables cuts the cells, and the steps in
// detail/ decide what the rows and columns mean. This file has the order of those steps for each
// kind of list.
//
// A wrong guess here ends up on paper, so a part of a list is left out only where the list itself
// shows that it is no symbol, and then a warning says so. Where a part may be either, the list is
// refused with its first rows as they were read. Last, the audit compares the text with the cells
// and the parts that were left out, so that no step can lose a word unnoticed.
#include "fano/formats/audit/audit.hpp"
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {
namespace {

// Headings are looked for over all columns, and then over those that the user picked. `least` is
// the number of cells that a row needs.
void take_headings_and_columns(ListTable& table, std::size_t least) {
  take_headings(table);
  if (!table.options.columns.empty()) {
    pick_columns(table);
    if (table.headings.empty()) take_headings(table);
  }
  if (table.headings.empty()) settle_first_row(table, least);
  if (table.options.columns.empty()) take_columns(table, least);
}

// Returns the cells that remain. Refuses the list if a word of its text is neither in them nor in
// `unused`.
ListRows audited(ListTable& table) {
  std::vector<std::string_view> pieces(table.unused.begin(), table.unused.end());
  ListRows read;
  std::vector<bool> is_used(table.column_count());
  for (const TypedRow& row : table.rows) {
    ListRow kept{row.line, {}};
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      pieces.insert(pieces.end(), {row.cells[column], table.separator});
      if (row.cells[column].empty()) continue;
      check_cell(table, row, row.cells[column]);
      kept.cells.push_back(row.cells[column]);
      is_used[column] = true;
    }
    if (!kept.cells.empty()) read.rows.push_back(std::move(kept));
  }
  if (const auto lost = audit::lost_token(table.list->text, pieces))
    table.refuse(0,
                 {"{text} is in no cell: type its row again, with semicolons between the cells",
                  in_quotes(*lost)},
                 {if_offered({"{option} names another sign", option_name("separator")})});
  table.headings.resize(is_used.size(), Heading::none);
  for (std::size_t column = 0; column < is_used.size(); ++column) {
    if (is_used[column]) read.headings.push_back(table.headings[column]);
  }
  return read;
}

void cut_words(ListTable& table) {
  table.has_words = true;
  table.cut_at(between_words);
  if (has_whole_lines(table)) table.cut_at(whole_lines);
  settle_brackets(table);
  take_titles(table);
  clean_cells(table);
}

// Whether the options say what a row of several cells means.
bool is_stated(const ListTable& table) {
  return !table.list->layout.separator.empty() || !table.options.columns.empty() ||
         table.options.strict;
}

ListRows rows_of_words(ListTable& table) {
  cut_words(table);
  take_headings_and_columns(table, 1);
  if (!is_stated(table)) {
    settle_words(table);
    if (table.separator == "\t" || table.separator == whole_lines[0]) warn_of_pairs(table);
  }
  return audited(table);
}

// A class list is read as a list of words is. But "Name" is sure to be a heading, and a row of
// several cells is most likely one person, so the advice differs.
ListRows rows_of_people(ListTable& table) {
  cut_words(table);
  if (table.may_guess_header() && !table.rows.empty() && !is_confirmed(table.rows[0]) &&
      table.column_count() == 1 && heads_people(cell_at(table.rows[0], 0))) {
    table.leave_out_row(0, {"the row of headings"});
    table.headings = {Heading::words};
  }
  take_headings_and_columns(table, 1);
  if (is_stated(table)) return audited(table);
  const auto wide = std::ranges::find_if(table.rows, [](auto& row) { return row.width() > 1; });
  if (wide != table.rows.end() && !is_running_text(table))
    table.refuse(wide->line,
                 {"this row has {count|cell}: put each name in one cell, on a line of its own",
                  wide->width()},
                 {if_offered({"{option} picks the column of names", option_name("columns")})});
  settle_words(table);
  return audited(table);
}

ListRows rows_of_pairs(ListTable& table) {
  table.cut_at(between_forms);
  if (table.rows.size() == 1 && !table.list->is_sheet && !table.options.strict)
    cut_single_line(table);
  settle_brackets(table);
  settle_separator(table);
  take_titles(table);
  take_lone_cells(table);
  clean_cells(table);
  take_headings_and_columns(table, 2);
  if (table.options.columns.empty() && !table.options.strict) settle_remarks(table);
  return audited(table);
}

// A row that names no picture is reported later and is never printed, so a heading does no harm.
ListRows rows_of_names(ListTable& table) {
  table.cut_at(between_forms);
  settle_separator(table);
  take_titles(table);
  clean_cells(table);
  if (!table.rows.empty() && heading_of(cell_at(table.rows[0], 0)) == Heading::numbers)
    take_headings(table);
  if (table.options.columns.empty()) {
    take_columns(table, 0);
  } else {
    pick_columns(table);
  }
  return audited(table);
}

ListRows rows_of(ListTable& table, ListKind kind) {
  if (kind == ListKind::words) return rows_of_words(table);
  if (kind == ListKind::people) return rows_of_people(table);
  return kind == ListKind::pairs ? rows_of_pairs(table) : rows_of_names(table);
}

}  // namespace

ListRows read_list(const TypedList& list, ListKind kind, std::vector<Message>& warnings) {
  ListTable table(list, warnings);
  return rows_of(table, kind);
}

FirstRows first_rows_of(const TypedList& list, ListKind kind) {
  std::vector<Message> warnings;
  ListTable table(list, warnings);
  bool is_refused = false;
  try {
    static_cast<void>(rows_of(table, kind));
  } catch (const Error&) {
    is_refused = true;
  }
  if (table.separator.empty()) return {};
  // The steps have taken cells away, so the text is cut once more, at the sign that they chose.
  ReadOptions options = table.options;
  options.header_lines = 0;
  const std::array<std::string_view, 1> separator{table.separator};
  FirstRows first;
  for (TypedRow& row : tables::typed_rows(list.text, options, separator).rows) {
    if (first.rows.size() == FirstRows::most_rows) break;
    const bool is_used = std::ranges::count(table.rows, row.line, &TypedRow::line) > 0;
    tables::add_first_row(first, {row.line, std::move(row.marker), std::move(row.cells), is_used});
  }
  // A refusal may come before the columns are picked.
  const bool is_unsettled = is_refused && !options.columns.empty();
  tables::mark_columns(first, options, [&](std::size_t column) {
    const auto has_cell = [&](const TypedRow& row) { return !cell_at(row, column).empty(); };
    return is_unsettled || table.rows_where(has_cell) > 0 ? FirstRows::Column::symbols
                                                          : FirstRows::Column::unused;
  });
  return first;
}

void throw_with_warnings(const Error& error, const std::vector<Message>& warnings) {
  std::vector<Message> lines{error.message()};
  for (const Message& warning : warnings) lines.push_back({"warning: {message}", warning});
  throw Error(error.cause(), Message::joined(std::move(lines), "\n"), error.line());
}

}  // namespace fano::detail::cards
