// Text that is not understood is not "invalid": names with brackets or tags in them would only make
// a deck seem broken, or whole.

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

// An unclosed bracket, an assignment or a tag.
bool is_syntax(std::string_view cell) {
  const auto count = [&](std::string_view letters) {
    return std::ranges::count_if(cell, [&](char letter) { return letters.find(letter) != npos; });
  };
  return count("([{") != count(")]}") || cell == "=" || cell == "<-" || cell == ":=" ||
         cell == "\\\\" || cell.find("\\{") != npos || cell.find("\\}") != npos ||
         cell.find("</") != npos;
}

}  // namespace

void refuse_syntax(const Input& input, const Sample& sample) {
  const auto syntax_in = [&](const SampleRow& row) {
    const auto& cells = row.cells.cells;
    const auto found = std::ranges::find_if(cells, [&](const std::string& cell) {
      if (is_digits(cell)) return false;
      const bool assigns = &cell == cells.data() && cell.find('=') != npos &&
                           std::ranges::count(row.text, '=') == 1 &&
                           std::ranges::count_if(sample.rows, [&](const SampleRow& other) {
                             return other.text.find(cell) != npos;
                           }) == 1;
      return (assigns || is_syntax(cell)) && row.text.find('"' + cell + '"') == npos;
    });
    return found == cells.end() ? nullptr : &*found;
  };
  const auto rows = sample.body().first(std::min<std::size_t>(sample.body().size(), 24));
  if (share_of(rows, syntax_in) < 0.9) return;
  const SampleRow& row = *std::ranges::find_if(sample.rows, syntax_in);
  input.fail(row.line, fmt::format("this looks like a program or markup, in which {} is no symbol; "
                                   "put one card on each line, or say {} if it is one",
                                   in_quotes(*syntax_in(row)), option_name("separator")));
}

}  // namespace fano::detail
