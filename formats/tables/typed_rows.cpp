// Short lists of a few columns, typed or saved from a spreadsheet.
#include <array>

#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail {
namespace {

// Stands for a separator of several bytes.
constexpr char cell_end = '\x1f';

// As Excel and Anki start their exports.
bool is_preamble(std::string_view line) {
  return line.starts_with("# ") || line.starts_with("sep=") ||
         (line.starts_with('#') && line.find(':') != npos && line.find_first_of("\t;,") == npos);
}

TypedRows rows_split_by(std::string_view text, std::string_view separator,
                        std::uint64_t header_lines) {
  const Splitting splitting{.separators = {separator.size() == 1 ? separator[0] : cell_end},
                            .spaces = Spaces::are_text,
                            .hash_is_text = true,
                            .single_quotes = false,
                            .wide_punctuation = false};
  TypedRows table{.separator = std::string(separator)};
  for (std::uint64_t line = 1; !text.empty();) {
    const std::uint64_t first = line;
    std::string record = take_record(text, line);
    std::erase(record, '\r');
    if (first <= header_lines || line_type(record, true) != LineType::content ||
        is_preamble(record))
      continue;
    std::vector<std::string> cells;
    for (const std::string& cell :
         split(with_replaced(record, separator, splitting.separators), splitting).cells) {
      if (!name_key(cell, false).empty())
        cells.push_back(with_replaced(cell, splitting.separators, separator));
    }
    if (!cells.empty()) table.rows.push_back({first, std::move(cells)});
  }
  return table;
}

std::ptrdiff_t rows_with_columns(const TypedRows& table) {
  return std::ranges::count_if(table.rows,
                               [](const TypedRow& row) { return row.cells.size() > 1; });
}

}  // namespace

TypedRows typed_rows(std::string_view text, const ReadOptions& options) {
  const std::uint64_t header_lines = options.header_lines.value_or(0);
  if (!options.separator.empty())
    return rows_split_by(text, std::string(1, separator_called(options.separator)), header_lines);
  constexpr std::size_t sure = 4;
  // After the sure ones, each may also be text: "x = 1", "0,5", "5 - 3".
  constexpr std::array separators{"\t", ";", "|",  "；", " = ", "->",  "→",  " – ", " — ",
                                  ",",  "=", "，", "،",  "、",  " - ", ": ", "："};
  TypedRows best = rows_split_by(text, separators[0], header_lines);
  for (std::size_t i = 1; i < separators.size(); ++i) {
    const std::ptrdiff_t most = rows_with_columns(best);
    if (i <= sure && 2 * most > std::ssize(best.rows)) break;
    if (text.find(separators.at(i)) == npos) continue;
    TypedRows other = rows_split_by(text, separators.at(i), header_lines);
    if (rows_with_columns(other) > most)
      best = std::move(other);
    else if (rows_with_columns(other) == most && most > 0 &&
             trimmed(best.separator) != other.separator)
      best.is_doubtful = true;
  }
  return best;
}

}  // namespace fano::detail
