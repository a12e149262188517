// The incidence matrix in the Matrix Market format.
//
// A banner says how the matrix is stored. A "coordinate" file lists a row and a column from 1 for
// each entry, with a value unless it is a "pattern". An "array" file lists every value, column by
// column. A "symmetric" one has only one triangle. Every value must be 0 or 1.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail::research_formats {
namespace {

struct Banner {
  bool array;
  bool pattern;
  bool symmetric;
};

// Its first word starts with "%%", though some programs write one sign.
bool recognises_mtx(std::string_view start) {
  const std::string word = lower_case(text::take_word(start));
  return word == "%%matrixmarket" || word == "%matrixmarket";
}

Banner read_banner(text::Input& input) {
  std::string_view all = text::trimmed(input.whole());
  const std::string banner = lower_case(text::take_line(all));
  std::string_view words = banner;
  const auto take = [&](std::initializer_list<std::string> allowed) {
    const std::string_view word = text::take_word(words);
    if (std::ranges::count(allowed, word) > 0) return word;
    input.fail(1, Message("expected {words} in the banner, found {found}",
                          choice_of(verbatim(allowed)), in_quotes(word)));
  };
  take({"%%matrixmarket", "%matrixmarket"});
  take({"matrix"});
  const bool array = take({"coordinate", "array"}) == "array";
  const bool pattern =
      take({"pattern", "integer", "real", "double", "unsigned-integer"}) == "pattern";
  return {array, pattern && !array, take({"general", "symmetric"}) == "symmetric"};
}

bool read_value(text::Scanner& text) {
  const std::string_view word = text.word("a value");
  std::string_view rest = word.substr(word[0] == '+' ? 1 : 0);
  const double value = take_real(rest).value_or(-1);
  if (!rest.empty() || (value != 0 && value != 1)) {
    text.fail(Message("expected 0 or 1 in an incidence matrix, found {found}", in_quotes(word)));
  }
  return value == 1;
}

void read_mtx(text::Input& input, const design_formats::StructureHandler& handler) {
  const Banner banner = read_banner(input);
  text::Scanner text(input, "%");
  const std::uint64_t rows = text.number("the number of rows");
  const std::uint64_t columns = text.number("the number of columns");
  const std::uint64_t header = text.line();
  text::check_declared(input, header, "rows", rows, input.whole().size());
  text::check_declared(input, header, "columns", columns, input.whole().size());
  if (banner.symmetric && rows != columns) text.fail("a symmetric matrix must be square");
  std::vector<Entry> entries;
  const auto add = [&](std::uint32_t row, std::uint32_t column) {
    entries.emplace_back(row, column);
    if (banner.symmetric && row != column) entries.emplace_back(column, row);
  };
  for (std::uint32_t column = 0; banner.array && column < columns; ++column) {
    for (std::uint32_t row = banner.symmetric ? column : 0; row < rows; ++row) {
      if (read_value(text)) add(row, column);
    }
  }
  const std::uint64_t count = banner.array ? 0 : text.number("the number of entries");
  for (std::uint64_t i = 0; i < count; ++i) {
    if (text.at_end())
      text.fail(
          Message("the file is cut off: it declares {declared} entries and has {count}", count, i));
    const std::uint32_t row = text.index("a row", rows);
    const std::uint32_t column = text.index("a column", columns);
    if (banner.pattern || read_value(text)) add(row, column);
    if (!text.at_end_of_line()) text.fail("expected the line to end after its entry");
  }
  if (!text.at_end())
    text.fail(Message("there are more entries than line {line} declares", header));
  handler(from_entries(input, header, rows, columns, entries));
}

void write_mtx(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
               const Execution& execution) {
  const BlockSource& source = *designs[0].blocks;
  output.write(fmt::format("%%MatrixMarket matrix coordinate pattern general\n{} {} {}\n",
                           source.point_count(), source.block_count(), source.incidence_count()));
  for_each_sorted_block(source, execution, [&](std::uint64_t index, std::span<const Point> block) {
    for (const Point point : block) output.write(fmt::format("{} {}\n", point + 1, index + 1));
  });
}

}  // namespace

constinit const design_formats::Format mtx_format{
    "mtx",
    ".mtx",
    {.loose_ends = true, .repeats = true},
    recognises_mtx,
    design_formats::read_by<minding_the_end<read_mtx>>,
    write_mtx};

}  // namespace fano::detail::research_formats
