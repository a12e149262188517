// Cells for the reports that we write as CSV, such as that of a batch.
#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {

// A spreadsheet would take a cell that starts with one of these signs for a formula, and run it. An
// apostrophe in front makes it text.
std::string csv_cell(const std::string& text) {
  std::string cell =
      !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos ? "'"
                                                                                            : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of(",;\"\n\r\t") == text.npos ? cell : '"' + cell + '"';
}

}  // namespace fano::detail::tables
