// Cleans the cells of a list, and refuses those that cannot be symbols.
//
// Lists are pasted from Anki, from Markdown and from word processors, which each wrap a word in
// marks of their own. The same marks may be what a teacher wants to print, so they are taken off
// only where the list shows that they are markup. For example, quotes go only if most rows have
// them.
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {
namespace {

// Such as #N/A, #REF! and #NAME?, whose names are capitals in every language.
bool is_spreadsheet_error(std::string_view cell) {
  if (cell.size() < 3 || cell[0] != '#') return false;
  if (cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") != text::npos) return false;
  return cell.ends_with('!') || cell.ends_with('?') || cell.starts_with("#N/") || cell == "#NV" ||
         cell.find_first_not_of('#') == text::npos;
}

// Takes the markup off one cell, and adds the sounds and pictures that it names to `media`.
void clean_cell(ListTable& table, std::string& cell, std::uint64_t line,
                std::vector<std::string>& media) {
  // Anki's older exports, which have tabs, do not say that they are HTML. In any other list a tag
  // is what the user typed. Even in such an export, a cell that is only a tag may be a word to be
  // learnt, and is kept.
  const bool may_be_export = table.separator == "\t" && table.rows[0].cells.size() > 1;
  const bool looks_like_html = cell.find("</") != text::npos || cell.find("<br") != text::npos ||
                               cell.find("&nbsp;") != text::npos ||
                               cell.find("<img src=") != text::npos;
  const bool has_tags = table.is_html.value_or(may_be_export && looks_like_html);
  HtmlField field = html_field(cell, has_tags);
  if (!field.markup.empty() && (table.is_html || !field.text.empty() || !field.media.empty())) {
    if (!field.lost.empty()) {
      table.refuse(line, Message("{text} cannot be printed, and the text may be wrong without it: "
                                 "type the cell as plain text",
                                 in_quotes(field.lost)));
    }
    cell = field.text;
    table.unused.push_back(field.markup);
    std::ranges::transform(field.media, std::back_inserter(media), in_quotes);
  }
  // Outside Markdown, "_a_" is a word with gaps.
  if (table.is_markdown || cell.find('_') == text::npos) cell = tables::without_emphasis(cell);
}

}  // namespace

void clean_cells(ListTable& table) {
  std::erase_if(table.rows, [](const TypedRow& row) { return row.width() == 0; });
  if (table.options.strict) return;
  std::vector<std::string> media;
  for (TypedRow& row : table.rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (!table.bookkeeping.contains(column))
        clean_cell(table, row.cells[column], row.line, media);
    }
  }
  if (!media.empty())
    table.warn(
        0, {"not printed: {media}", list_of(verbatim(media, most_phrases_shown), media.size())});
  using Quotes = std::pair<std::string_view, std::string_view>;
  for (const Quotes& quotes :
       std::to_array<Quotes>({{"“", "”"}, {"„", "“"}, {"«", "»"}, {"‘", "’"}, {"'", "'"}})) {
    const std::size_t marks = quotes.first.size() + quotes.second.size();
    const auto is_quoted = [&](const std::string& cell) {
      return cell.size() > marks && cell.starts_with(quotes.first) && cell.ends_with(quotes.second);
    };
    if (!table.most_rows(
            [&](const TypedRow& row) { return std::ranges::any_of(row.cells, is_quoted); }))
      continue;
    for (TypedRow& row : table.rows) {
      for (std::string& cell : row.cells) {
        if (is_quoted(cell)) cell = cell.substr(quotes.first.size(), cell.size() - marks);
      }
    }
  }
}

void check_cell(const ListTable& table, const TypedRow& row, const std::string& cell) {
  if (table.options.strict || is_confirmed(row)) return;
  if (is_spreadsheet_error(cell))
    table.doubt(row, cell, "a spreadsheet's error",
                {if_offered({"{option} prints it too", option_name("strict")})});
  // Quotes keep line breaks and separators in a cell, so a stray one swallows what follows it.
  const bool spans_lines =
      row.typed.find(tables::break_in_cell) != text::npos && cell.find('\n') != text::npos;
  if (table.list->is_sheet || (cell.find_first_of({'\t', tables::break_in_cell}) == text::npos &&
                               !(spans_lines && cell.find(table.separator) != text::npos)))
    return;
  table.refuse(row.line,
               Message("{text} may be several cells that a stray quote has joined: delete the "
                       "quote or the tab, or write {{word}} at the end of the cell to print it",
                       in_quotes(cell)));
}

}  // namespace fano::detail::cards
