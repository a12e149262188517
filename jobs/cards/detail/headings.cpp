// Finds the rows of a list that are titles, comments or the headings of its columns.
//
// Any word may be a symbol, even "Word". So a row is left out only where its shape sets it apart:
// it stands out among bullets, it has one cell in a list of pairs, or it has several cells that are
// all usual headings. With weaker signs, such as a blank line after the first row, the list is
// refused, and the user decides.
#include "fano/jobs/cards/detail/list_table.hpp"

namespace fano::detail::cards {
namespace {

// How many cells of the row are usual headings. "No" and "Note" are common words, so they count
// only beside another heading.
std::size_t usual_headings(const TypedRow& row) {
  std::size_t count = 0;
  bool is_headed = false;
  for (const std::string& cell : row.cells) {
    const Heading heading = heading_of(cell);
    if (heading == Heading::none) continue;
    ++count;
    is_headed |= heading != Heading::numbers && heading != Heading::remarks;
  }
  return is_headed ? count : 0;
}

}  // namespace

// A title is a line that is no item, and stands out from the rows by its marks or its place.
void take_titles(ListTable& table) {
  const bool has_table =
      table.rows_where([](const TypedRow& row) { return row.is_above_rule; }) > 0;
  const auto is_item = [&](const TypedRow& row) {
    return has_table ? row.typed.find('|') != text::npos : !row.marker.empty();
  };
  const auto is_plain = [&](const TypedRow& row) {
    return !is_item(row) && !is_markdown_heading(row.typed);
  };
  table.is_markdown = has_table || table.rows_where(is_item) > table.rows_where(is_plain);
  if (!table.is_markdown || table.options.strict) return;
  for (std::size_t i = 0; i < table.rows.size();) {
    const TypedRow& row = table.rows[i];
    const std::string line = tables::without_emphasis(text::trimmed(row.typed));
    const bool stands_out = has_table || is_markdown_heading(line) || line.ends_with(':') ||
                            line != text::trimmed(row.typed) || (i == 0 && row.is_above_gap);
    if (!is_item(row) && stands_out && table.options.header_lines != 0) {
      table.leave_out_row(i, {"a title"});
    } else {
      ++i;
    }
  }
  if (table.may_guess_header() && !table.rows.empty() && !is_item(table.rows[0]) &&
      table.rows[0].width() == 1)
    table.doubt_heading(table.rows[0]);
  for (std::size_t i = 1; i < table.rows.size() && table.options.header_lines != 0; ++i) {
    if (table.rows[i - 1].is_above_gap && !is_item(table.rows[i]))
      table.doubt_comment(table.rows[i]);
  }
  const auto numbered = std::ranges::find_if(table.rows, has_digit, &TypedRow::marker);
  if (numbered != table.rows.end() && !table.options.label_column) {
    table.warn(0,
               clauses({{"its rows are numbered, and the numbers are not printed"},
                        if_offered({"{option} keeps them", option_name("label_column", "no")})}));
  }
}

// A single cell has nothing to match, so at the top it is a title, and after "# " a comment.
void take_lone_cells(ListTable& table) {
  if (table.options.strict) return;
  for (std::size_t i = 0; i < table.rows.size();) {
    if (table.rows[i].width() == 1 && table.rows[i].typed.starts_with('#') &&
        is_markdown_heading(table.rows[i].typed)) {
      table.leave_out_row(i, {"a comment"});
    } else {
      ++i;
    }
  }
  const auto first =
      std::ranges::find_if(table.rows, [](const TypedRow& row) { return row.width() > 1; });
  if (!table.may_guess_header() || first == table.rows.begin() || first == table.rows.end()) return;
  // Several such lines could be rows that lack a form, unless a gap or the headings follow them.
  std::ptrdiff_t titles = first - table.rows.begin();
  if (titles > 1 && !std::prev(first)->is_above_gap && usual_headings(*first) == 0) return;
  while (titles-- > 0) table.leave_out_row(0, {"a title"});
}

void take_headings(ListTable& table) {
  // A program may head the columns of its pairs too, to say which hold pictures.
  const bool may_be_headed =
      table.list->is_exact && !table.list->layout.strict && !table.options.header_lines;
  if (!(table.may_guess_header() || may_be_headed) || table.rows.empty()) return;
  const TypedRow& first = table.rows[0];
  const bool is_usual = first.width() > 1 && usual_headings(first) == first.width() &&
                        first.marker.empty() && !is_running_text(table);
  if (!first.is_above_rule && !is_usual) return;
  std::ranges::transform(first.cells, std::back_inserter(table.headings), heading_of);
  table.leave_out_row(
      0, {"the row of headings"},
      first.is_above_rule ? Message() : Message("to print its row, move that down"));
  // Each further table of a Markdown file has headings too.
  for (std::size_t i = table.rows.size(); i-- > 0;) {
    if (table.rows[i].is_above_rule) table.leave_out_row(i, {"a row of headings"});
  }
}

// The first row is in doubt if it differs from the others in a way that headings do.
void settle_first_row(ListTable& table, std::size_t least) {
  if (!table.may_guess_header() || table.rows.size() < 2 || is_running_text(table)) return;
  const TypedRow& first = table.rows[0];
  if (!first.marker.empty()) return;
  // Words such as "left" and "German" are ordinary where the next row has one too.
  const bool is_usual =
      2 * usual_headings(first) >= first.width() && usual_headings(table.rows[1]) == 0;
  const bool is_apart =
      first.is_above_gap && std::none_of(table.rows.begin() + 1, table.rows.end() - 1,
                                         std::mem_fn(&TypedRow::is_above_gap));
  const auto lacks_digits = [](const TypedRow& row) {
    return std::ranges::none_of(row.cells, has_digit);
  };
  const bool tops_numbers = least > 1 && lacks_digits(first) && table.rows_where(lacks_digits) == 1;
  const bool has_colon = text::trimmed(first.typed).ends_with(':') &&
                         !text::trimmed(table.rows[1].typed).ends_with(':');
  if (is_usual || is_apart || tops_numbers || has_colon || is_markdown_heading(first.typed))
    table.doubt_heading(first);
}

}  // namespace fano::detail::cards
