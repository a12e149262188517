// Reads a list of words that has several words on a line.
//
// Such a list may be running text, as in "jug, oven, bowl", where each cell is a symbol. It may
// also be a table, of which only one column is wanted. Running text gives itself away: it has very
// few lines, or they end in a separator, or they were typed until they were full. Any other row of
// several cells is refused, since printing them all would be a guess.
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {
namespace {

// The smallest deck has so many symbols.
constexpr std::size_t fewest_symbols = 7;

// Running text may be written as a sentence: "Kitchen: jug, oven, and bowl."
void settle_sentence(ListTable& table) {
  for (const TypedRow& row : table.rows) {
    if (row.cells[0].find(": ") == text::npos) continue;
    table.refuse(
        row.line,
        Message("{text} may start with a title: delete that, or put each word on a line of its own",
                in_quotes(row.cells[0])),
        {if_offered({"{option} prints it too", option_name("columns", "1-")})});
  }
  std::string& last = table.rows.back().cells.back();
  if (last.size() > 1 && last.find('.') == last.size() - 1) last.pop_back();
  constexpr std::string_view conjunction = "and ";
  if (!last.starts_with(conjunction)) return;
  table.warn(table.rows.back().line, {"the \"and\" before its last word is not printed"});
  table.unused.emplace_back(conjunction);
  last.erase(0, conjunction.size());
}

// The first column in which `row` has a cell of its own, and not a bullet that others have too.
std::size_t telling_column(const ListTable& table, const TypedRow& row) {
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const auto is_alike = [&](const TypedRow& other) {
      return cell_at(other, column) == row.cells[column];
    };
    if (!row.cells[column].empty() && table.rows_where(is_alike) == 1) return column;
  }
  return 0;
}

// Emoji are typed with nothing between them, so a line of different ones becomes a cell for each.
void cut_emoji(TypedRow& row) {
  std::vector<std::string> characters = text::graphemes(text::with_replaced(row.cells[0], " ", ""));
  const bool are_distinct =
      std::set(characters.begin(), characters.end()).size() == characters.size();
  if (are_distinct && std::ranges::all_of(characters, text::is_pictograph))
    row.cells = std::move(characters);
}

}  // namespace

bool is_running_text(const ListTable& table) {
  const std::vector<TypedRow>& all = table.rows;
  if (all.empty() || !table.has_words) return false;
  const bool is_continued = !table.list->is_sheet && !all.back().is_padded &&
                            std::all_of(all.begin(), all.end() - 1, [](const TypedRow& row) {
                              return row.is_padded && row.width() == row.cells.size();
                            });
  if (is_continued && all[0].width() > all.back().width()) return true;
  // Lines that were typed until they were full differ in length, and are too few for a column.
  const auto is_full = [&](const TypedRow& row) {
    return row.width() > 2 && row.typed.find(table.separator + ' ') != text::npos;
  };
  const bool is_wrapped =
      all.size() < fewest_symbols && std::all_of(all.begin(), all.end() - 1, is_full) &&
      table.rows_where([&](const TypedRow& row) { return row.width() != all[0].width(); }) > 0;
  return all[0].width() > 2 && (is_continued || is_wrapped || all.size() <= most_running_lines);
}

void settle_words(ListTable& table) {
  constexpr auto many_spaces = static_cast<std::ptrdiff_t>(fewest_symbols - 1);
  if (is_running_text(table) && !table.list->is_sheet) settle_sentence(table);
  for (TypedRow& row : table.rows) {
    const bool is_short = table.rows.size() <= most_running_lines;
    if (is_markdown_heading(row.typed) && row.marker.empty() && table.may_guess_header())
      table.doubt_comment(row);
    if (row.width() > 1 && !is_running_text(table)) {
      table.refuse(
          row.line,
          Message("this row has {count|cell}: put each word on a line of its own, or put the line "
                  "in double quotes to print it whole",
                  row.width()),
          {if_offered({"{option} prints one column",
                       option_name("columns", std::to_string(telling_column(table, row) + 1))}),
           if_offered({"{option} prints each cell", option_name("columns", "1-")}),
           if_offered({"{option} prints whole lines", option_name("strict")}),
           if_offered({"{option} takes cells that match each other", option_name("pairs")})});
    }
    if (is_short && row.cells.size() == 1) cut_emoji(row);
    if (is_short && row.cells.size() == 1 && !is_confirmed(row) &&
        std::ranges::count(row.cells[0], ' ') >= many_spaces) {
      table.refuse(
          row.line,
          "this may be words with spaces between: put each on a line, or write {{word}} after "
          "it to print it whole",
          {if_offered({"{option} cuts it", option_name("separator", "space")}),
           if_offered({"{option} does not", option_name("strict")})});
    }
  }
}

}  // namespace fano::detail::cards
