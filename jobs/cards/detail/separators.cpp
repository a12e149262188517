// Decides whether a list was cut at the right signs.
//
// formats/tables picks the sign that cuts most rows. But people also type commas inside phrases and
// numbers, so a cut may be a mistake. The evidence is in the list as a whole: a true separator is
// in most rows, and a spreadsheet puts no space after it. Where the evidence allows both readings,
// the user is warned or asked.
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {
namespace {

// No phrase that fits a card has more parts than "ready, steady, go".
constexpr std::size_t most_parts_of_a_phrase = 3;

bool is_between_digits(std::string_view text, std::size_t at) {
  return at > 0 && at + 1 < text.size() && text::is_digit(text[at - 1]) &&
         text::is_digit(text[at + 1]);
}

// Whether each comma is inside a number, as in "0,5 kg" and "1,000".
bool has_only_decimal_commas(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(',', at)) != text::npos; ++at) {
    if (!is_between_digits(text, at)) return false;
  }
  return true;
}

}  // namespace

// Lines stay whole if at most half of them are cut, and none of those looks like a spreadsheet's
// row or is too long for a phrase.
bool has_whole_lines(const ListTable& table) {
  if (table.is_declared || !table.options.columns.empty()) return false;
  if (table.options.strict) return true;
  if (table.separator == "\t") return false;
  if (is_running_text(table)) return false;
  const auto is_cut = [&](const TypedRow& row) {
    return row.width() > 0 && (row.is_padded || row.cells.size() > 1) &&
           (table.separator != "," || table.rows.size() <= most_running_lines ||
            !has_only_decimal_commas(row.typed));
  };
  const auto is_from_a_spreadsheet = [&](const TypedRow& row) {
    return is_cut(row) && row.width() > 1 && table.separator.size() == 1 &&
           row.typed.find(table.separator + ' ') == text::npos;
  };
  const auto is_running = [](const TypedRow& row) { return row.width() > most_parts_of_a_phrase; };
  return !table.most_rows(is_cut) && table.rows_where(is_from_a_spreadsheet) == 0 &&
         table.rows_where([&](const TypedRow& row) { return is_cut(row) && is_running(row); }) == 0;
}

void warn_of_pairs(ListTable& table) {
  const tables::TypedRows pairs =
      tables::typed_rows(table.list->text, table.options, between_forms);
  const std::size_t cut =
      std::ranges::count_if(pairs.rows, [](const TypedRow& row) { return row.width() > 1; });
  if (pairs.separator == "," || pairs.separator == "\t" || 2 * cut <= pairs.rows.size()) return;
  table.warn(0, clauses({"it seems to have two columns, and each line is printed whole",
                         if_offered({"if one column is to match the other, give it to {option}",
                                     option_name("pairs")})}));
}

// Quizlet can export its rows in this way.
void cut_single_line(ListTable& table) {
  const std::uint64_t line = table.rows[0].line;
  ReadOptions options = table.options;
  options.header_lines = 0;
  tables::TypedRows cut = tables::typed_rows(text::with_replaced(table.rows[0].typed, ";", "\n"),
                                             options, between_forms);
  if (cut.rows.size() <= most_running_lines ||
      std::ranges::any_of(cut.rows, [](const TypedRow& row) { return row.width() < 2; }))
    return;
  for (TypedRow& row : cut.rows) row.line = line;
  std::ranges::move(table.unused, std::back_inserter(cut.unused));
  static_cast<tables::TypedRows&>(table) = std::move(cut);
}

// Where two signs cut as many rows, the preferred one is likely to be right, unless it is a typed
// comma.
void settle_separator(ListTable& table) {
  if (table.rival.empty()) return;
  const std::string separator = in_quotes(table.separator);
  const Message advice =
      clauses({{"put a semicolon between them"},
               if_offered({"{option} names the sign", option_name("separator")})});
  if (table.separator == "," && !table.is_saved()) {
    table.refuse(0, Message("its forms may be separated by {separator} or by {rival}: {advice}",
                            separator, in_quotes(table.rival), advice));
  }
  table.warn(
      0, Message("its forms are taken to be separated by {separator}; if they are not, {advice}",
                 separator, advice));
}

// Such a list starts with a bracket that its first cell does not close, and its last row does.
void settle_brackets(ListTable& table) {
  if (table.options.strict || table.rows.empty() || is_confirmed(table.rows[0])) return;
  const std::string_view first = cell_at(table.rows[0], 0);
  const char close = first.starts_with('[') ? ']' : '}';
  if (first.find_first_of("[{") != 0 || first.find(close) != text::npos ||
      table.rows.back().typed.find(close) == text::npos)
    return;
  table.refuse(
      table.rows[0].line,
      "the list is in brackets, as in JSON: delete them, the quotes and any comma that ends a "
      "line, or write {{word}} after the first cell to print them",
      {if_offered({"{option} prints them too", option_name("strict")})});
}

// A comma between two digits may be part of a number, as in "half,0,5". It is in doubt after a
// whole number, in a row that is wider than another, and where other commas have a space.
void settle_commas(ListTable& table) {
  if (table.separator != "," || table.is_declared || table.options.strict || table.is_saved())
    return;
  std::size_t least_width = table.column_count();
  for (const TypedRow& row : table.rows) least_width = std::min(least_width, row.width());
  for (const TypedRow& row : table.rows) {
    if (row.width() < 3 || row.cells.size() <= table.headings.size()) continue;
    const bool has_spaces = row.typed.find(", ") != text::npos;
    for (std::size_t i = table.options.label_column ? 2 : 1; i < row.cells.size(); ++i) {
      const std::string& left = row.cells[i - 1];
      const std::string joined = left + ',' + row.cells[i];
      const bool is_odd = !table.has_words && (text::is_digits(left) || row.width() > least_width);
      if (!(is_odd || has_spaces) || !is_between_digits(joined, left.size()) ||
          row.typed.find(joined) == text::npos)
        continue;
      table.refuse(
          row.line,
          "a comma here may be part of a number: put such a number in double quotes, or if "
          "there is none, put a space after each comma",
          {if_offered({"{option} cuts at every comma", option_name("separator", ",")})});
    }
  }
}

}  // namespace fano::detail::cards
