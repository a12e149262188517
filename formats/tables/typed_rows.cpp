// Short lists of a few columns, typed or saved from a spreadsheet or a program for flash cards.
//
// The idea is to peel a list in three steps. The lines at the top may declare its layout, as
// Excel's "sep=;" and Anki's "#separator:tab" do. Then bullets and numbers come off the rows. What
// is left is cut by split() at each possible separator, and the one that gives most rows two cells
// wins. Whatever is peeled off is kept in `unused`, so that the caller's audit can account for it.
#include <map>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {
namespace {

// Stands for a separator of several bytes.
constexpr char cell_end = '\x1f';

// Takes a line such as "#tags column:3" into `table`, or returns false if it declares nothing. The
// keys are those under "File Headers" in Anki's manual.
bool take_declaration(std::string_view line, TypedRows& table) {
  static const std::map<std::string, std::string> separators{
      {"comma", ","}, {"semicolon", ";"}, {"tab", "\t"}, {"space", " "},
      {"pipe", "|"},  {"colon", ":"},     {"", "\t"}};
  const std::size_t colon = line.starts_with("sep=") ? 3 : line.find(':');
  if (colon == text::npos) return false;
  const std::string key = lower_case(line.substr(0, colon));
  const std::string value = lower_case(text::trimmed(line.substr(colon + 1)));
  if (key == "#separator" || (key == "sep" && line[colon] == '=')) {
    const auto named = separators.find(value.substr(0, value.find_first_of(",;\t", 1)));
    table.separator = named != separators.end() ? named->second : value.substr(0, 1);
    if (line.substr(colon + 1) == " ") table.separator = " ";
  } else if (key == "#html") {
    table.is_html = value.starts_with("true");
  } else if (key == "#tags column" || key == "#deck column" || key == "#notetype column" ||
             key == "#guid column") {
    const auto column = text::as_number(value.substr(0, value.find_first_of(",;\t")));
    if (column > 0) table.bookkeeping[*column - 1] = key.substr(1);
  } else {
    return key == "#tags" || key == "#deck" || key == "#notetype" || key == "#columns" ||
           key == "#if matches" || key == "#match scope";
  }
  return true;
}

// Each row that is returned has its whole record as its only cell.
std::vector<TypedRow> records_of(std::string_view text, const ReadOptions& options,
                                 TypedRows& table) {
  std::vector<TypedRow> records;
  for (std::uint64_t line = 1; !text.empty();) {
    const std::uint64_t first = line;
    std::string record = take_record(text, line);
    std::erase(record, '\r');
    // A lone sign is a symbol of a deck about punctuation, unless it is the list's separator.
    const std::string_view content = text::trimmed(record);
    const LineType type = content.size() == 1 ? LineType::content : line_type(record, true);
    const bool is_declaration =
        records.empty() && !options.strict && take_declaration(record, table);
    if (is_declaration || first <= options.header_lines.value_or(0)) {
      table.unused.push_back(record);
    } else if (!text::name_key(record, false).empty() &&
               (type == LineType::content || options.strict)) {
      records.push_back({.line = first, .cells = {record}});
    } else {
      table.unused.push_back(record);
      if (records.empty()) continue;
      records.back().is_above_gap = true;
      records.back().is_above_rule |= type == LineType::comment && content.find('|') != text::npos;
    }
  }
  return records;
}

// The length of "3. ", "3) ", "(3) " or "c) " at the start of `line`, or 0.
std::size_t numbering_length(std::string_view line) {
  const std::size_t start = line.starts_with('(') ? 1 : 0;
  std::size_t end = line.find_first_not_of("0123456789", start);
  if (end == start && line.size() > start + 2 && line.substr(start + 1, 2) == ") ") ++end;
  if (end == start || end == text::npos || (line[end] != ')' && (line[end] != '.' || start == 1)))
    return 0;
  const std::size_t text = line.find_first_not_of(" \t", line.find_first_not_of(".)", end));
  if (text == text::npos || line.find_first_of(",;=|\"", end) == end + 1) return 0;
  return text::is_space(line[text - 1]) || text::is_letter(line[text]) ? text : 0;
}

// The length of a bullet or a number, with the box of a list of tasks.
std::size_t marker_length(std::string_view line) {
  constexpr std::string_view dot = "•";
  std::size_t length = std::max(bullet_length(line), numbering_length(line));
  // Word's bullets are characters of the fonts Symbol and Wingdings, or their likenesses, and a
  // tab.
  for (const std::string_view bullet :
       {"\uf0b7", "\uf0a7", "\uf0a8", "\uf0d8", "\uf0fc", "\uf076", "·", "§", "o"}) {
    if (line.starts_with(std::string(bullet) + '\t')) length = bullet.size() + 1;
  }
  // A sign before a separator is a cell, as in "+ ; plus".
  if (length > 0 && line.find_first_of(",;|", length) == length) return 0;
  if (length == 0 && line.starts_with(dot) && line.size() > dot.size()) length = dot.size();
  for (const std::string_view box : {"[ ] ", "[x] "}) {
    if (length > 0 && line.substr(length).starts_with(box)) length += box.size();
  }
  return length;
}

// A marker may be text, as in "3. Mai" or "- 4". So markers come off only where most rows have one,
// or where a bullet stands before a word. A list with both "+ 1" and "- 1" has signs, and one whose
// numbers do not count its rows has dates or ordinals.
void take_markers(std::vector<TypedRow>& records, const ReadOptions& options, TypedRows& table) {
  const auto start_of = [](const std::string& text) {
    return std::min(text.find_first_not_of(" \t\""), text.size());
  };
  std::size_t marked = 0;
  std::size_t titles = 0;
  std::map<char, std::size_t> signs;
  std::uint64_t last = 0;
  for (const TypedRow& record : records) {
    const auto line = std::string_view(record.cells[0]).substr(start_of(record.cells[0]));
    const std::size_t length = marker_length(line);
    titles += line.starts_with('#') ? 1 : 0;
    if (length == 0) continue;
    if (length < line.size() && text::is_digit(line[length])) ++signs[line[0]];
    const auto number = text::as_number(line.substr(0, line.find_first_of(".)")));
    marked += !number || last == 0 || number == last + 1 || number == 1 ? 1 : 0;
    last = number.value_or(last);
  }
  const bool is_list = options.label_column.value_or(2 * marked + titles > records.size() &&
                                                     (signs['+'] == 0 || signs['-'] == 0));
  for (TypedRow& record : records) {
    std::string& text = record.cells[0];
    const std::size_t start = start_of(text);
    const auto line = std::string_view(text).substr(start);
    const std::size_t length = marker_length(line);
    if (length == 0 || length == line.size()) continue;
    const bool is_a_column = line[length - 1] == '\t' && !options.columns.empty();
    if (is_a_column || !(is_list || (bullet_length(line) > 0 && text::is_letter(line[length]))))
      continue;
    record.marker = line.substr(0, length);
    table.unused.push_back(record.marker);
    text.erase(start, length);
  }
}

// Shortens each longer arrow that ends in `arrow`, such as "-->" or "<->", unless it is in quotes.
std::string with_short_arrows(std::string line, std::string_view arrow) {
  const bool has_paired_quotes = std::ranges::count(line, '"') % 2 == 0;
  for (std::size_t at = 0; (at = line.find(arrow, at)) != text::npos; at += arrow.size()) {
    const std::string_view before = std::string_view(line).substr(0, at);
    if (has_paired_quotes && std::ranges::count(before, '"') % 2 == 1) continue;
    std::size_t start = at;
    while (start > 0 && line[start - 1] == arrow[0]) --start;
    if (start > 0 && line[start - 1] == '<') --start;
    const std::size_t end = std::min(line.find_first_not_of('>', at + arrow.size()), line.size());
    line.replace(start, end - start, arrow);
    at = start;
  }
  return line;
}

std::vector<TypedRow> rows_split_by(std::vector<TypedRow> rows, std::string_view separator) {
  const bool is_none = separator[0] == '\0';
  const Splitting splitting{.separators = {separator.size() == 1 ? separator[0] : cell_end},
                            .spaces = is_none ? Spaces::separate : Spaces::are_text,
                            .characters = is_none,
                            .hash_is_text = true,
                            .single_quotes = false,
                            .wide_punctuation = false};
  for (TypedRow& row : rows) {
    row.typed = row.cells[0];
    std::string line = row.typed;
    if (separator == ": ") line = text::with_replaced(line, ":** ", "**: ");
    if (separator == "->" || separator == "=>") line = with_short_arrows(line, separator);
    // Word processors lengthen some of the dashes that are typed.
    for (const std::string_view dash : {" - ", " -- ", " — "}) {
      if (separator == " – " && line.find(separator) == text::npos)
        line = text::with_replaced(line, dash, separator);
    }
    line = text::with_replaced(line, separator, splitting.separators);
    // The bars around a row of a Markdown table make no columns.
    const bool is_framed = separator == "|" && text::trimmed(line).starts_with('|');
    if (is_framed) line = text::with_replaced(text::trimmed(line).substr(1), "\\|", {&cell_end, 1});
    row.is_padded = line.substr(0, line.find_last_not_of(' ') + 1).ends_with(splitting.separators);
    row.cells = split(line, splitting).cells;
    for (std::string& cell : row.cells) {
      cell = text::with_replaced(cell, {&cell_end, 1}, separator);
      if (text::name_key(cell, false).empty()) cell.clear();
    }
  }
  return rows;
}

// Two points for a row that is cut in two, but not inside quotes, and one for a row that only has
// empty cells beside its text.
std::size_t score_of(const std::vector<TypedRow>& rows) {
  std::size_t score = 0;
  for (const TypedRow& row : rows) {
    if (row.width() > 1 && std::ranges::count(row.cells[0], '"') % 2 == 0) {
      score += 2;
    } else if (row.width() == 1 && (row.is_padded || row.cells.size() > 1)) {
      ++score;
    }
  }
  return score;
}

}  // namespace

std::size_t TypedRow::width() const { return cells.size() - std::ranges::count(cells, ""); }

TypedRows typed_rows(std::string_view text, const ReadOptions& options,
                     std::span<const std::string_view> separators) {
  TypedRows table;
  std::vector<TypedRow> records = records_of(text, options, table);
  if (options.label_column.value_or(!options.strict)) take_markers(records, options, table);
  if (!options.separator.empty()) table.separator = {separator_called(options.separator)};
  table.is_declared = !table.separator.empty();
  if (!table.is_declared) table.separator = separators[0];
  table.rows = rows_split_by(records, table.separator);
  for (const std::string_view separator : separators.subspan(1)) {
    // These are seldom text, while the others may be: "x = 1", "0,5", "5 - 3".
    const bool is_sure = table.separator.find_first_of("\t;|") == 0 || table.separator == "；";
    const std::size_t best = score_of(table.rows);
    if (table.is_declared || (is_sure && best > records.size())) break;
    if (text.find(separator) == text::npos) continue;
    std::vector<TypedRow> other = rows_split_by(records, separator);
    if (score_of(other) > best) {
      table.rows = std::move(other);
      table.separator = separator;
      table.rival.clear();
    } else if (score_of(other) == best && best > 0 &&
               table.separator.find(separator) == text::npos) {
      table.rival = separator;
    }
  }
  return table;
}

}  // namespace fano::detail::tables
