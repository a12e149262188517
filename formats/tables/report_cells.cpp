// Cells for the reports that we write as CSV, such as that of a batch.
#include "fano/formats/tables/tables.hpp"

namespace fano::detail::tables {

// A spreadsheet would take a cell that starts with one of these signs for a formula, and run it. An
// apostrophe in front makes it text.
std::string csv_cell(const std::string& text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0;
  const std::string cell = (is_formula ? "'" : "") + text::with_replaced(text, "\"", "\"\"");
  return text.find_first_of(",;\"\n\r\t") == text.npos ? cell : '"' + cell + '"';
}

}  // namespace fano::detail::tables
