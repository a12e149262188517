// What the rows and columns of a list of words, pairs or names mean. formats/tables cuts the cells.
//
// A wrong guess here ends up on paper, so a part of a list is left out only where the list itself
// shows that it is no symbol, and then a warning says so. Where a part may be either, the list is
// refused with its first rows as they were read. Last, the audit compares the text with the cells
// and the parts that were left out, so that no step can lose a word unnoticed.
//
// The page has no options for the layout, so each refusal first says how to change the text.
#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// In the order of preference. A list of words has no others, since "3 + 4 = 7" is one symbol there.
constexpr auto between_words =
    std::to_array<std::string_view>({"\t", ";", "|", "；", ",", "，", "،", "、"});
constexpr auto between_forms = std::to_array<std::string_view>(
    {"\t",   ";",     "|", "；", " = ", "=>", "->", "→",   "↔",  " – ", " — ",
     " -- ", " --- ", ",", "=",  "，",  "،",  "、", " - ", ": ", "："});

// No text has this sign, so nothing is cut.
constexpr auto whole_lines = std::to_array<std::string_view>({"\x1d"});

// Of the smallest deck.
constexpr std::size_t fewest_symbols = 7;

// So few lines make no deck with one symbol each, so they may be lines of many symbols.
constexpr std::size_t most_running_lines = 2;

bool has_digit(std::string_view text) { return std::ranges::any_of(text, text::is_digit); }

bool is_between_digits(std::string_view text, std::size_t at) {
  return at > 0 && at + 1 < text.size() && text::is_digit(text[at - 1]) &&
         text::is_digit(text[at + 1]);
}

// As in "0,5 kg" and "1,000".
bool has_only_decimal_commas(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(',', at)) != text::npos; ++at) {
    if (!is_between_digits(text, at)) return false;
  }
  return true;
}

bool is_markdown_heading(std::string_view line) {
  const std::size_t end = line.find_first_not_of('#');
  return end > 0 && end != text::npos && line[end] == ' ';
}

// Such as #N/A, #REF! and #NAME?, whose names are capitals in every language.
bool is_spreadsheet_error(std::string_view cell) {
  if (cell.size() < 3 || cell[0] != '#') return false;
  if (cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") != text::npos) return false;
  return cell.ends_with('!') || cell.ends_with('?') || cell.starts_with("#N/") || cell == "#NV" ||
         cell.find_first_not_of('#') == text::npos;
}

// With these braces, the user says that a row is meant to be printed as it is.
bool is_confirmed(const tables::TypedRow& row) { return row.typed.find("{word}") != text::npos; }

std::string_view cell_at(const tables::TypedRow& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

// How many cells of the row are usual headings. "No" and "Note" are common words, so they count
// only beside another heading.
std::size_t usual_headings(const tables::TypedRow& row) {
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

class ListReader {
 public:
  ListReader(const TypedList& list, std::vector<Message>& warnings)
      : list_(&list), options_(list.layout), warnings_(&warnings) {
    if (list.is_sheet) options_.separator = ",";
    if (list.is_exact) {
      options_.separator = "tab";
      options_.strict = true;
    }
    for (const Message& warning : list.warnings) warn(0, warning);
  }

  ListRows words() {
    has_words_ = true;
    table_ = tables::typed_rows(list_->text, options_, between_words);
    if (has_whole_lines()) table_ = tables::typed_rows(list_->text, options_, whole_lines);
    settle_brackets();
    take_titles();
    clean_cells();
    take_headings_and_columns(1);
    const bool is_stated = !list_->layout.separator.empty() || !options_.columns.empty();
    if (!is_stated && !options_.strict) {
      settle_words();
      if (table_.separator == "\t" || table_.separator == whole_lines[0]) warn_of_pairs();
    }
    return audited();
  }

  ListRows pairs() {
    table_ = tables::typed_rows(list_->text, options_, between_forms);
    if (rows().size() == 1 && !list_->is_sheet && !options_.strict) cut_single_line();
    settle_brackets();
    settle_separator();
    take_titles();
    take_lone_cells();
    clean_cells();
    take_headings_and_columns(2);
    if (options_.columns.empty() && !options_.strict) settle_remarks();
    return audited();
  }

  // A row that names no picture is reported later and is never printed, so a heading does no harm.
  ListRows names() {
    table_ = tables::typed_rows(list_->text, options_, between_forms);
    settle_separator();
    take_titles();
    clean_cells();
    if (!rows().empty() && heading_of(cell_at(rows()[0], 0)) == Heading::numbers) take_headings();
    if (options_.columns.empty()) {
      take_columns(0);
    } else {
      pick_columns();
    }
    return audited();
  }

 private:
  std::vector<tables::TypedRow>& rows() { return table_.rows; }

  template <typename Test>
  [[nodiscard]] std::size_t rows_where(Test test) const {
    return std::ranges::count_if(table_.rows, test);
  }
  template <typename Test>
  [[nodiscard]] bool most_rows(Test test) const {
    return 2 * rows_where(test) > table_.rows.size();
  }
  // Every row of an export from Anki is a note.
  [[nodiscard]] bool may_guess_header() const {
    return !options_.header_lines && !options_.strict && !table_.is_html &&
           table_.bookkeeping.empty();
  }
  // A spreadsheet pads its short rows, and quotes each cell that has a separator in it.
  [[nodiscard]] bool is_saved() const {
    return list_->is_sheet || most_rows([](const tables::TypedRow& row) { return row.is_padded; });
  }
  [[nodiscard]] std::size_t column_count() const {
    std::size_t count = 0;
    for (const tables::TypedRow& row : table_.rows) count = std::max(count, row.cells.size());
    return count;
  }

  // The end of a message, which says what an option does. It is empty for a user who has none.
  [[nodiscard]] std::string hint(std::string_view member, std::string_view value,
                                 std::string_view effect) const {
    return list_->has_options ? fmt::format("; {} {}", option_name(member, value), effect) : "";
  }

  // The same for a warning: `clause` says what an option does.
  [[nodiscard]] Message with_hint(const Message& message, const Message& clause) const {
    return list_->has_options ? Message::joined({message, clause}, "; ") : message;
  }

  void warn(std::uint64_t line, Message message) {
    warnings_->push_back(message_at(list_->file, line, std::move(message)));
  }

  [[noreturn]] void refuse(std::uint64_t line, std::string message) const {
    constexpr std::size_t rows_shown = 3;
    constexpr std::size_t cells_shown = 8;
    message += ". The first rows were read as:";
    for (std::size_t i = 0; i < std::min(rows_shown, table_.rows.size()); ++i) {
      std::vector<std::string> cells;
      std::ranges::transform(table_.rows[i].cells, std::back_inserter(cells), in_quotes);
      message += fmt::format("{} line {}: {}", i == 0 ? "" : ";", table_.rows[i].line,
                             listed_briefly(cells, cells_shown));
    }
    refuse_input(list_->file, line, message);
  }

  // Refuses `text`, a part of `row` that may be `what`, unless the user has confirmed the row.
  void doubt(const tables::TypedRow& row, std::string_view text, std::string_view what,
             const std::string& hints) const {
    if (is_confirmed(row)) return;
    refuse(row.line,
           fmt::format("{} may be {}: delete it, or write {{word}} after it to print it{}",
                       in_quotes(text::trimmed(text)), what, hints));
  }

  void doubt_heading(const tables::TypedRow& row) const {
    doubt(row, row.typed, "a heading",
          hint("header_lines", std::to_string(row.line), "leaves it out") +
              hint("header_lines", "0", "prints it"));
  }

  void doubt_comment(const tables::TypedRow& row) const {
    doubt(row, row.typed, "a comment", hint("header_lines", "0", "prints it too"));
  }

  void leave_out_row(std::size_t index, const Message& role, const Message& advice = {}) {
    const tables::TypedRow& row = rows()[index];
    const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
    if (first != row.cells.end()) {
      const Message warning("{cell} is taken for {role}, and not printed", in_quotes(*first), role);
      warn(row.line, advice.empty() ? warning : Message::joined({warning, advice}, "; "));
    }
    std::ranges::copy(row.cells, std::back_inserter(table_.unused));
    rows().erase(rows().begin() + static_cast<std::ptrdiff_t>(index));
  }

  // An empty `role` says that the user asked for it, so no warning is needed.
  void leave_out_column(std::size_t column, const Message& role) {
    std::string example;
    for (tables::TypedRow& row : rows()) {
      if (column >= row.cells.size()) continue;
      if (example.empty()) example = row.cells[column];
      table_.unused.push_back(std::exchange(row.cells[column], {}));
    }
    if (role.empty() || example.empty()) return;
    warn(0, with_hint({"column {column}, with {cell}, is taken for {role}, and not printed",
                       column + 1, in_quotes(example), role},
                      {"{option} picks others", option_name("columns")}));
  }

  // Commas in a few phrases, or inside numbers, are text. A spreadsheet puts no space after its
  // own.
  bool has_whole_lines() {
    if (table_.is_declared || !options_.columns.empty()) return false;
    if (options_.strict) return true;
    if (table_.separator == "\t") return false;
    if (is_running_text()) return false;
    const auto is_cut = [&](const tables::TypedRow& row) {
      return row.width() > 0 && (row.is_padded || row.cells.size() > 1) &&
             (table_.separator != "," || rows().size() <= most_running_lines ||
              !has_only_decimal_commas(row.typed));
    };
    const auto is_from_a_spreadsheet = [&](const tables::TypedRow& row) {
      return is_cut(row) && row.width() > 1 && table_.separator.size() == 1 &&
             row.typed.find(table_.separator + ' ') == text::npos;
    };
    // No phrase that fits a card has more parts than "ready, steady, go".
    const auto is_running = [](const tables::TypedRow& row) { return row.width() > 3; };
    return !most_rows(is_cut) && rows_where(is_from_a_spreadsheet) == 0 &&
           rows_where(
               [&](const tables::TypedRow& row) { return is_cut(row) && is_running(row); }) == 0;
  }

  void warn_of_pairs() {
    const tables::TypedRows pairs = tables::typed_rows(list_->text, options_, between_forms);
    const std::size_t cut = std::ranges::count_if(
        pairs.rows, [](const tables::TypedRow& row) { return row.width() > 1; });
    if (pairs.separator == "," || pairs.separator == "\t" || 2 * cut <= pairs.rows.size()) return;
    warn(0, Message("it seems to have two columns, and each line is printed whole; if one "
                    "column is to match the other, give it to {option}",
                    option_name("pairs")));
  }

  // Quizlet can put all rows on one line, with semicolons between them.
  void cut_single_line() {
    const std::uint64_t line = rows()[0].line;
    ReadOptions options = options_;
    options.header_lines = 0;
    tables::TypedRows cut =
        tables::typed_rows(text::with_replaced(rows()[0].typed, ";", "\n"), options, between_forms);
    if (cut.rows.size() <= most_running_lines ||
        std::ranges::any_of(cut.rows, [](const tables::TypedRow& row) { return row.width() < 2; }))
      return;
    for (tables::TypedRow& row : cut.rows) row.line = line;
    std::ranges::move(table_.unused, std::back_inserter(cut.unused));
    table_ = std::move(cut);
  }

  // Where two signs cut as many rows, an arrow or a sign with spaces around it is the likelier one.
  void settle_separator() {
    if (table_.rival.empty()) return;
    const std::string separator = in_quotes(table_.separator);
    const Message advice = with_hint({"put a semicolon between them"},
                                     {"{option} names the sign", option_name("separator")});
    if (table_.separator == "," && !is_saved()) {
      refuse(0, fmt::format("its forms may be separated by {} or by {}: {}", separator,
                            in_quotes(table_.rival), advice));
    }
    warn(0, Message("its forms are taken to be separated by {separator}; if they are not, {advice}",
                    separator, advice));
  }

  // A list that was copied from a program has brackets around it, which no single cell closes.
  void settle_brackets() {
    if (options_.strict || rows().empty() || is_confirmed(rows()[0])) return;
    const std::string_view first = cell_at(rows()[0], 0);
    const char close = first.starts_with('[') ? ']' : '}';
    if (first.find_first_of("[{") != 0 || first.find(close) != text::npos ||
        rows().back().typed.find(close) == text::npos)
      return;
    refuse(rows()[0].line,
           "the list is in brackets, as in JSON: delete them, the quotes and any comma that ends a "
           "line, or write {word} after the first cell to print them" +
               hint("strict", "", "prints them too"));
  }

  // A comma between two digits may be part of a number, as in "half,0,5". It is in doubt after a
  // whole number, in a row that is wider than another, and where other commas have a space.
  void settle_commas() {
    if (table_.separator != "," || table_.is_declared || options_.strict || is_saved()) return;
    std::size_t least_width = column_count();
    for (const tables::TypedRow& row : rows()) least_width = std::min(least_width, row.width());
    for (const tables::TypedRow& row : rows()) {
      if (row.width() < 3 || row.cells.size() <= headings_.size()) continue;
      const bool has_spaces = row.typed.find(", ") != text::npos;
      for (std::size_t i = options_.label_column ? 2 : 1; i < row.cells.size(); ++i) {
        const std::string& left = row.cells[i - 1];
        const std::string joined = left + ',' + row.cells[i];
        const bool is_odd = !has_words_ && (text::is_digits(left) || row.width() > least_width);
        if (!(is_odd || has_spaces) || !is_between_digits(joined, left.size()) ||
            row.typed.find(joined) == text::npos)
          continue;
        refuse(row.line,
               "a comma here may be part of a number: put such a number in double quotes, or if "
               "there is none, put a space after each comma" +
                   hint("separator", ",", "cuts at every comma"));
      }
    }
  }

  // Among bullets or around a Markdown table, a title is a line that stands out from the rows.
  void take_titles() {
    const bool has_table =
        rows_where([](const tables::TypedRow& row) { return row.is_above_rule; }) > 0;
    const auto is_item = [&](const tables::TypedRow& row) {
      return has_table ? row.typed.find('|') != text::npos : !row.marker.empty();
    };
    const auto is_plain = [&](const tables::TypedRow& row) {
      return !is_item(row) && !is_markdown_heading(row.typed);
    };
    is_markdown_ = has_table || rows_where(is_item) > rows_where(is_plain);
    if (!is_markdown_ || options_.strict) return;
    for (std::size_t i = 0; i < rows().size();) {
      const tables::TypedRow& row = rows()[i];
      const std::string line = tables::without_emphasis(text::trimmed(row.typed));
      const bool stands_out = has_table || is_markdown_heading(line) || line.ends_with(':') ||
                              line != text::trimmed(row.typed) || (i == 0 && row.is_above_gap);
      if (!is_item(row) && stands_out && options_.header_lines != 0) {
        leave_out_row(i, {"a title"});
      } else {
        ++i;
      }
    }
    if (may_guess_header() && !rows().empty() && !is_item(rows()[0]) && rows()[0].width() == 1)
      doubt_heading(rows()[0]);
    for (std::size_t i = 1; i < rows().size() && options_.header_lines != 0; ++i) {
      if (rows()[i - 1].is_above_gap && !is_item(rows()[i])) doubt_comment(rows()[i]);
    }
    const auto numbered = std::ranges::find_if(rows(), has_digit, &tables::TypedRow::marker);
    if (numbered != rows().end() && !options_.label_column) {
      warn(0, with_hint({"its rows are numbered, and the numbers are not printed"},
                        {"{option} keeps them", option_name("label_column", "no")}));
    }
  }

  // A single cell has nothing to match, so at the top it is a title, and after "# " a comment.
  void take_lone_cells() {
    if (options_.strict) return;
    for (std::size_t i = 0; i < rows().size();) {
      if (rows()[i].width() == 1 && rows()[i].typed.starts_with('#') &&
          is_markdown_heading(rows()[i].typed)) {
        leave_out_row(i, {"a comment"});
      } else {
        ++i;
      }
    }
    const auto first =
        std::ranges::find_if(rows(), [](const tables::TypedRow& row) { return row.width() > 1; });
    if (!may_guess_header() || first == rows().begin() || first == rows().end()) return;
    // Several such lines could be rows that lack a form, unless a gap or the headings follow them.
    std::ptrdiff_t titles = first - rows().begin();
    if (titles > 1 && !std::prev(first)->is_above_gap && usual_headings(*first) == 0) return;
    while (titles-- > 0) leave_out_row(0, {"a title"});
  }

  // Takes off HTML, emphasis, and the quotes that split() does not know.
  void clean_cells() {
    std::erase_if(rows(), [](const tables::TypedRow& row) { return row.width() == 0; });
    if (options_.strict) return;
    std::vector<std::string> media;
    for (tables::TypedRow& row : rows()) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (!table_.bookkeeping.contains(column)) clean(row.cells[column], row.line, media);
      }
    }
    if (!media.empty())
      warn(0, {"not printed: {media}", list_of(verbatim(media, most_phrases_shown), media.size())});
    using Quotes = std::pair<std::string_view, std::string_view>;
    for (const Quotes& quotes :
         std::to_array<Quotes>({{"“", "”"}, {"„", "“"}, {"«", "»"}, {"‘", "’"}, {"'", "'"}})) {
      const std::size_t marks = quotes.first.size() + quotes.second.size();
      const auto is_quoted = [&](const std::string& cell) {
        return cell.size() > marks && cell.starts_with(quotes.first) &&
               cell.ends_with(quotes.second);
      };
      if (!most_rows([&](const tables::TypedRow& row) {
            return std::ranges::any_of(row.cells, is_quoted);
          }))
        continue;
      for (tables::TypedRow& row : rows()) {
        for (std::string& cell : row.cells) {
          if (is_quoted(cell)) cell = cell.substr(quotes.first.size(), cell.size() - marks);
        }
      }
    }
  }

  void clean(std::string& cell, std::uint64_t line, std::vector<std::string>& media) {
    // Older exports, which have tabs, do not say that they are HTML. In any other list a tag is
    // what the user typed, and even in those, one with no text may be a word to be learnt.
    const bool may_be_export = table_.separator == "\t" && table_.rows[0].cells.size() > 1;
    const bool looks_like_html = cell.find("</") != text::npos || cell.find("<br") != text::npos ||
                                 cell.find("&nbsp;") != text::npos ||
                                 cell.find("<img src=") != text::npos;
    const bool has_tags = table_.is_html.value_or(may_be_export && looks_like_html);
    HtmlField field = html_field(cell, has_tags);
    if (!field.markup.empty() && (table_.is_html || !field.text.empty() || !field.media.empty())) {
      if (!field.lost.empty()) {
        refuse(line, fmt::format("{} cannot be printed, and the text may be wrong without it: type "
                                 "the cell as plain text",
                                 in_quotes(field.lost)));
      }
      cell = field.text;
      table_.unused.push_back(field.markup);
      std::ranges::transform(field.media, std::back_inserter(media), in_quotes);
    }
    // Outside Markdown, "_a_" is a word with gaps.
    if (is_markdown_ || cell.find('_') == text::npos) cell = tables::without_emphasis(cell);
  }

  // Headings are looked for over all columns, and then over those that the user picked. `least` is
  // the number of cells that a row needs.
  void take_headings_and_columns(std::size_t least) {
    take_headings();
    if (!options_.columns.empty()) {
      pick_columns();
      if (headings_.empty()) take_headings();
    }
    if (headings_.empty()) settle_first_row(least);
    if (options_.columns.empty()) take_columns(least);
  }

  void take_headings() {
    // A program may head the columns of its pairs too, to say which hold pictures.
    const bool may_be_headed = list_->is_exact && !list_->layout.strict && !options_.header_lines;
    if (!(may_guess_header() || may_be_headed) || rows().empty()) return;
    const tables::TypedRow& first = rows()[0];
    const bool is_usual = first.width() > 1 && usual_headings(first) == first.width() &&
                          first.marker.empty() && !is_running_text();
    if (!first.is_above_rule && !is_usual) return;
    std::ranges::transform(first.cells, std::back_inserter(headings_), heading_of);
    leave_out_row(0, {"the row of headings"},
                  first.is_above_rule ? Message() : Message("to print its row, move that down"));
    // Each further table of a Markdown file has headings too.
    for (std::size_t i = rows().size(); i-- > 0;) {
      if (rows()[i].is_above_rule) leave_out_row(i, {"a row of headings"});
    }
  }

  // The first row is in doubt if it differs from the others in a way that headings do.
  void settle_first_row(std::size_t least) {
    if (!may_guess_header() || rows().size() < 2 || is_running_text()) return;
    const tables::TypedRow& first = rows()[0];
    if (!first.marker.empty()) return;
    // Words such as "left" and "German" are ordinary where the next row has one too.
    const bool is_usual =
        2 * usual_headings(first) >= first.width() && usual_headings(rows()[1]) == 0;
    const bool is_apart =
        first.is_above_gap && std::none_of(rows().begin() + 1, rows().end() - 1,
                                           std::mem_fn(&tables::TypedRow::is_above_gap));
    const auto lacks_digits = [](const tables::TypedRow& row) {
      return std::ranges::none_of(row.cells, has_digit);
    };
    const bool tops_numbers = least > 1 && lacks_digits(first) && rows_where(lacks_digits) == 1;
    const bool has_colon =
        text::trimmed(first.typed).ends_with(':') && !text::trimmed(rows()[1].typed).ends_with(':');
    if (is_usual || is_apart || tops_numbers || has_colon || is_markdown_heading(first.typed))
      doubt_heading(first);
  }

  // Whether the first cells are 1, 2, 3 and so on, perhaps with a full stop, and none is alone.
  [[nodiscard]] bool counts_rows(std::size_t least) const {
    std::uint64_t count = 0;
    for (const tables::TypedRow& row : table_.rows) {
      const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
      if (row.width() <= least ||
          text::as_number(first->substr(0, first->find_last_not_of(".)") + 1)) != ++count)
        return false;
    }
    return count > 2;
  }

  // `least` is the number of cells that a row needs, or 0 where numbers are the names of pictures.
  void take_columns(std::size_t least) {
    for (const auto& [column, name] : table_.bookkeeping)
      leave_out_column(column, {"Anki's {name}", name});
    for (std::size_t column = 0; column < headings_.size(); ++column) {
      const bool is_spare = most_rows([&](const tables::TypedRow& row) {
        return row.width() - (cell_at(row, column).empty() ? 0 : 1) >= least;
      });
      if (is_spare && headings_[column] == Heading::remarks) leave_out_column(column, {"remarks"});
      if (is_spare && headings_[column] == Heading::numbers && options_.label_column != false &&
          column == 0)
        leave_out_column(column,
                         options_.label_column ? Message() : Message("the numbers of the rows"));
    }
    const bool is_numbered =
        !options_.label_column && !options_.strict && least > 0 && counts_rows(least);
    if (is_numbered && least > 1) {
      refuse(0,
             "its first column may count the rows: delete it, or move it to the end to print it" +
                 hint("label_column", "yes", "leaves it out") +
                 hint("label_column", "no", "prints it"));
    }
    if (is_numbered) warn(0, {"its rows are numbered, and the numbers are not printed"});
    const bool is_done = !headings_.empty() && headings_[0] == Heading::numbers;
    if (is_numbered || (options_.label_column == true && !is_done)) leave_out_first_cells();
    settle_commas();
  }

  void leave_out_first_cells() {
    for (tables::TypedRow& row : rows()) {
      if (!row.marker.empty() || row.width() < 2) continue;
      const auto first = std::ranges::find_if_not(row.cells, &std::string::empty);
      table_.unused.push_back(std::exchange(*first, {}));
    }
  }

  void pick_columns() {
    const std::size_t count = column_count();
    const std::vector<std::size_t> picked = tables::picked_columns(options_.columns, count);
    if (picked.empty() && count > 0)
      refuse(0, fmt::format("{} picks none of its {}", option_name("columns", options_.columns),
                            counted(count, "column")));
    const auto pick = [&](auto& cells) {
      auto all = std::exchange(cells, {});
      for (const std::size_t column : picked) {
        cells.emplace_back();
        if (column < all.size()) std::swap(cells.back(), all[column]);
      }
      return all;
    };
    if (!headings_.empty()) pick(headings_);
    for (tables::TypedRow& row : rows())
      std::ranges::move(pick(row.cells), std::back_inserter(table_.unused));
    std::erase_if(rows(), [](const tables::TypedRow& row) { return row.width() == 0; });
  }

  // Words that run on from line to line, as against a table with a meaning for each column.
  [[nodiscard]] bool is_running_text() const {
    const std::vector<tables::TypedRow>& all = table_.rows;
    if (all.empty() || !has_words_) return false;
    const bool is_continued =
        !list_->is_sheet && !all.back().is_padded &&
        std::all_of(all.begin(), all.end() - 1, [](const tables::TypedRow& row) {
          return row.is_padded && row.width() == row.cells.size();
        });
    if (is_continued && all[0].width() > all.back().width()) return true;
    // Lines that were typed until they were full differ in length, and are too few for a column.
    const auto is_full = [&](const tables::TypedRow& row) {
      return row.width() > 2 && row.typed.find(table_.separator + ' ') != text::npos;
    };
    const bool is_wrapped =
        all.size() < fewest_symbols && std::all_of(all.begin(), all.end() - 1, is_full) &&
        rows_where([&](const tables::TypedRow& row) { return row.width() != all[0].width(); }) > 0;
    return all[0].width() > 2 && (is_continued || is_wrapped || all.size() <= most_running_lines);
  }

  // Running text may be written as a sentence: "Kitchen: jug, oven, and bowl."
  void settle_sentence() {
    for (const tables::TypedRow& row : rows()) {
      if (row.cells[0].find(": ") == text::npos) continue;
      refuse(row.line,
             fmt::format(
                 "{} may start with a title: delete that, or put each word on a line of its own{}",
                 in_quotes(row.cells[0]), hint("columns", "1-", "prints it too")));
    }
    std::string& last = rows().back().cells.back();
    if (last.size() > 1 && last.find('.') == last.size() - 1) last.pop_back();
    constexpr std::string_view conjunction = "and ";
    if (!last.starts_with(conjunction)) return;
    warn(rows().back().line, {"the \"and\" before its last word is not printed"});
    table_.unused.emplace_back(conjunction);
    last.erase(0, conjunction.size());
  }

  // The first column in which `row` has a cell of its own, and not a bullet that others have too.
  [[nodiscard]] std::size_t telling_column(const tables::TypedRow& row) const {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const auto is_alike = [&](const tables::TypedRow& other) {
        return cell_at(other, column) == row.cells[column];
      };
      if (!row.cells[column].empty() && rows_where(is_alike) == 1) return column;
    }
    return 0;
  }

  void settle_words() {
    constexpr auto many_spaces = static_cast<std::ptrdiff_t>(fewest_symbols - 1);
    if (is_running_text() && !list_->is_sheet) settle_sentence();
    for (tables::TypedRow& row : rows()) {
      const bool is_short = rows().size() <= most_running_lines;
      if (is_markdown_heading(row.typed) && row.marker.empty() && may_guess_header())
        doubt_comment(row);
      if (row.width() > 1 && !is_running_text()) {
        refuse(row.line,
               fmt::format("this row has {}: put each word on a line of its own, or put the line "
                           "in double quotes to print it whole",
                           counted(row.width(), "cell")) +
                   hint("columns", std::to_string(telling_column(row) + 1), "prints one column") +
                   hint("columns", "1-", "prints each cell") +
                   hint("strict", "", "prints whole lines") +
                   hint("pairs", "", "takes cells that match each other"));
      }
      if (is_short && row.cells.size() == 1) cut_emoji(row);
      if (is_short && row.cells.size() == 1 && !is_confirmed(row) &&
          std::ranges::count(row.cells[0], ' ') >= many_spaces) {
        refuse(row.line,
               "this may be words with spaces between: put each on a line, or write {word} after "
               "it to print it whole" +
                   hint("separator", "space", "cuts it") + hint("strict", "", "does not"));
      }
    }
  }

  static void cut_emoji(tables::TypedRow& row) {
    std::vector<std::string> characters =
        text::graphemes(text::with_replaced(row.cells[0], " ", ""));
    const bool are_distinct =
        std::set(characters.begin(), characters.end()).size() == characters.size();
    if (are_distinct && std::ranges::all_of(characters, text::is_pictograph))
      row.cells = std::move(characters);
  }

  // Rows may differ in their number of forms. But words that only a few rows have, after two forms,
  // look just like remarks.
  void settle_remarks() {
    if (most_rows([](const tables::TypedRow& row) { return row.width() != 2; })) return;
    for (const tables::TypedRow& row : rows()) {
      if (row.width() < 3 || is_confirmed(row)) continue;
      const std::string& last = row.cells.back();
      const std::vector<audit::Token> tokens = audit::tokens_of(last);
      if (has_digit(last) && tokens[0].kind != audit::Token::Kind::word) continue;
      if (is_saved() || tokens.size() > 1)
        doubt(row, last, "a remark",
              hint("columns", "1,2", "leaves it out") + hint("columns", "1-", "prints it"));
      warn(row.line,
           with_hint({"{cell} may be a remark, but is printed as a form", in_quotes(last)},
                     {"{two_columns} leaves it out; {all_columns} prints it",
                      option_name("columns", "1,2"), option_name("columns", "1-")}));
    }
  }

  // Refuses a cell that no one would type as a symbol.
  void check_cell(const tables::TypedRow& row, const std::string& cell) const {
    if (options_.strict || is_confirmed(row)) return;
    if (is_spreadsheet_error(cell))
      doubt(row, cell, "a spreadsheet's error", hint("strict", "", "prints it too"));
    // Quotes keep line breaks and separators in a cell, so a stray one swallows what follows it.
    const bool spans_lines =
        row.typed.find(tables::break_in_cell) != text::npos && cell.find('\n') != text::npos;
    if (list_->is_sheet || (cell.find_first_of({'\t', tables::break_in_cell}) == text::npos &&
                            !(spans_lines && cell.find(table_.separator) != text::npos)))
      return;
    refuse(
        row.line,
        fmt::format(
            "{} may be several cells that a stray quote has joined: delete the quote or the tab, "
            "or write {{word}} at the end of the cell to print it",
            in_quotes(cell)));
  }

  ListRows audited() {
    std::vector<std::string_view> pieces(table_.unused.begin(), table_.unused.end());
    ListRows read;
    std::vector<bool> is_used(column_count());
    for (const tables::TypedRow& row : rows()) {
      ListRow kept{row.line, {}};
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        pieces.insert(pieces.end(), {row.cells[column], table_.separator});
        if (row.cells[column].empty()) continue;
        check_cell(row, row.cells[column]);
        kept.cells.push_back(row.cells[column]);
        is_used[column] = true;
      }
      if (!kept.cells.empty()) read.rows.push_back(std::move(kept));
    }
    if (const auto lost = audit::lost_token(list_->text, pieces))
      refuse(0, in_quotes(*lost) +
                    " is in no cell: type its row again, with semicolons between the cells" +
                    hint("separator", "", "names another sign"));
    headings_.resize(is_used.size(), Heading::none);
    for (std::size_t column = 0; column < is_used.size(); ++column) {
      if (is_used[column]) read.headings.push_back(headings_[column]);
    }
    return read;
  }

  const TypedList* list_;
  ReadOptions options_;
  std::vector<Message>* warnings_;
  tables::TypedRows table_;
  std::vector<Heading> headings_;
  bool has_words_ = false;
  bool is_markdown_ = false;
};

}  // namespace

ListRows read_list(const TypedList& list, ListKind kind, std::vector<Message>& warnings) {
  ListReader reader(list, warnings);
  if (kind == ListKind::words) return reader.words();
  return kind == ListKind::pairs ? reader.pairs() : reader.names();
}

void throw_with_warnings(const Error& error, const std::vector<Message>& warnings) {
  std::string message = error.what();
  for (const Message& warning : warnings) message += "\nwarning: " + to_text(warning);
  throw Error(error.cause(), message);
}

}  // namespace fano::detail::cards
