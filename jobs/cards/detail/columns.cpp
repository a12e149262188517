// Decides which columns of a list hold symbols.
//
// If the user picks columns, that is final. Otherwise a column is left out where its heading, or
// Anki's own header, says that it holds remarks, row numbers or bookkeeping. A column without a
// heading is harder, since 1, 2, 3 may be the answers to sums and a remark looks like one more
// form. Those cases get a warning or a refusal.
#include "fano/formats/audit/audit.hpp"
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {
namespace {

// Whether the first cells are 1, 2, 3 and so on, perhaps with a full stop, and each row has `least`
// cells besides.
bool counts_rows(const ListTable& table, std::size_t least) {
  constexpr std::uint64_t fewest_counted_rows = 3;  // a mere 1 and 2 may be chance
  std::uint64_t count = 0;
  for (const TypedRow& row : table.rows) {
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    if (row.width() <= least ||
        text::as_number(first->substr(0, first->find_last_not_of(".)") + 1)) != ++count)
      return false;
  }
  return count >= fewest_counted_rows;
}

// A row whose number was a marker, as in "1. cat", has lost it already.
void leave_out_first_cells(ListTable& table) {
  for (TypedRow& row : table.rows) {
    if (!row.marker.empty() || row.width() < 2) continue;
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    table.unused.push_back(std::exchange(*first, {}));
  }
}

}  // namespace

void take_columns(ListTable& table, std::size_t least) {
  for (const auto& [column, name] : table.bookkeeping)
    table.leave_out_column(column, {"Anki's {name}", name});
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const bool is_spare = table.most_rows([&](const TypedRow& row) {
      return row.width() - (cell_at(row, column).empty() ? 0 : 1) >= least;
    });
    if (is_spare && table.headings[column] == Heading::remarks)
      table.leave_out_column(column, {"remarks"});
    if (is_spare && table.headings[column] == Heading::numbers &&
        table.options.label_column != false && column == 0)
      table.leave_out_column(
          column, table.options.label_column ? Message() : Message("the numbers of the rows"));
  }
  const bool is_numbered = !table.options.label_column && !table.options.strict && least > 0 &&
                           counts_rows(table, least);
  if (is_numbered && least > 1) {
    table.refuse(
        0, "its first column may count the rows: delete it, or move it to the end to print it",
        {if_offered({"{option} leaves it out", option_name("label_column", "yes")}),
         if_offered({"{option} prints it", option_name("label_column", "no")})});
  }
  if (is_numbered) table.warn(0, {"its rows are numbered, and the numbers are not printed"});
  const bool is_done = !table.headings.empty() && table.headings[0] == Heading::numbers;
  if (is_numbered || (table.options.label_column == true && !is_done)) leave_out_first_cells(table);
  settle_commas(table);
}

void pick_columns(ListTable& table) {
  const std::size_t count = table.column_count();
  const std::vector<std::size_t> picked = tables::picked_columns(table.options.columns, count);
  if (picked.empty() && count > 0)
    table.refuse(0, if_offered({"{option} picks none of its {count|column}",
                                option_name("columns", table.options.columns), count},
                               {"none of its {count|column} is picked", count}));
  const auto pick = [&](auto& cells) {
    auto all = std::exchange(cells, {});
    for (const std::size_t column : picked) {
      cells.emplace_back();
      if (column < all.size()) std::swap(cells.back(), all[column]);
    }
    return all;
  };
  if (!table.headings.empty()) pick(table.headings);
  for (TypedRow& row : table.rows)
    std::ranges::move(pick(row.cells), std::back_inserter(table.unused));
  std::erase_if(table.rows, [](const TypedRow& row) { return row.width() == 0; });
}

// Rows may differ in their number of forms. But words that only a few rows have, after two forms,
// look just like remarks.
void settle_remarks(ListTable& table) {
  if (table.most_rows([](const TypedRow& row) { return row.width() != 2; })) return;
  for (const TypedRow& row : table.rows) {
    if (row.width() < 3 || is_confirmed(row)) continue;
    const std::string& last = row.cells.back();
    const std::vector<audit::Token> tokens = audit::tokens_of(last);
    if (has_digit(last) && tokens[0].kind != audit::Token::Kind::word) continue;
    if (table.is_saved() || tokens.size() > 1)
      table.doubt(row, last, "a remark",
                  {if_offered({"{option} leaves it out", option_name("columns", "1,2")}),
                   if_offered({"{option} prints it", option_name("columns", "1-")})});
    table.warn(row.line,
               clauses({{"{cell} may be a remark, but is printed as a form", in_quotes(last)},
                        if_offered({"{option} leaves it out", option_name("columns", "1,2")}),
                        if_offered({"{option} prints it", option_name("columns", "1-")})}));
  }
}

}  // namespace fano::detail::cards
