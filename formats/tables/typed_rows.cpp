// Short lists of a few columns, typed or saved from a spreadsheet.
#include <array>

#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail {
namespace {

std::vector<TypedRow> rows_split_by(std::string_view text, const Splitting& splitting) {
  std::vector<TypedRow> rows;
  for (std::uint64_t line = 1; !text.empty();) {
    std::string record(text.substr(0, record_length(text)));
    text.remove_prefix(std::min(text.size(), record.size() + 1));
    const std::uint64_t first = std::exchange(line, line + 1 + std::ranges::count(record, '\n'));
    std::erase(record, '\r');
    std::ranges::replace(record, '\n', break_in_cell);
    if (line_type(record, true) != LineType::content || record.starts_with("# ") ||
        record.starts_with("sep="))
      continue;
    std::vector<std::string> cells = split(record, splitting).cells;
    std::erase_if(cells, [](const std::string& cell) { return name_key(cell, false).empty(); });
    if (!cells.empty()) rows.push_back({first, std::move(cells), splitting.separators[0]});
  }
  return rows;
}

}  // namespace

std::vector<TypedRow> typed_rows(std::string_view text) {
  struct Way {
    char separator;
    bool is_wide = false;
    char spaced_sign = 0;
  };
  // The later ones may also be text: "0,5", "x = 1", "5 - 3".
  constexpr std::array ways{Way{'\t'}, Way{';'}, Way{'|'},       Way{';', true},
                            Way{','},  Way{'='}, Way{',', true}, Way{',', false, '-'}};
  std::vector<TypedRow> best;
  std::ptrdiff_t most = -1;
  for (const auto [separator, is_wide, spaced_sign] : ways) {
    std::vector<TypedRow> rows = rows_split_by(text, {.separators = {separator},
                                                      .spaces = Spaces::are_text,
                                                      .hash_is_text = true,
                                                      .single_quotes = false,
                                                      .wide_punctuation = is_wide,
                                                      .spaced_sign = spaced_sign});
    const auto count =
        std::ranges::count_if(rows, [](const TypedRow& row) { return row.cells.size() > 1; });
    if (count <= most) continue;
    most = count;
    best = std::move(rows);
    if (2 * most > std::ssize(best)) break;
  }
  return best;
}

}  // namespace fano::detail
