// Reads a spread set: the matrices that define a translation plane.
//
// Programs print matrices with many kinds of brackets, so all punctuation is ignored. For the order
// q^d there are q^d matrices of d by d, or one fewer without the zero matrix. So the count of the
// numbers tells d. A negative entry stands for the field's negative of that element.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/research.hpp"

namespace fano::detail::research_formats {
namespace {

struct MatrixEntry {
  std::int64_t value;
  std::uint64_t line;
};

std::vector<MatrixEntry> entries_of(text::Input& text) {
  std::vector<MatrixEntry> entries;
  std::string_view rest = text.whole();
  for (std::uint64_t line = 1; !rest.empty(); ++line) {
    std::string row(text::take_line(rest));
    row.resize(std::min(row.size(), row.find('#')));
    const auto is_punctuation = [](char sign) { return text::is_one_of(sign, "[](){},;|\"'"); };
    std::ranges::replace_if(row, is_punctuation, ' ');
    for (std::string_view words = row; !text::trimmed(words).empty();) {
      const std::string_view word = text::take_word(words);
      const auto number = text::as_number(word.substr(word.starts_with('-') ? 1 : 0));
      if (!number || *number > Field::max_order)
        text.fail(line, fmt::format("expected an entry of a matrix, found {}", in_quotes(word)));
      entries.push_back({static_cast<std::int64_t>(*number) * (word[0] == '-' ? -1 : 1), line});
    }
  }
  return entries;
}

SpreadFile as_matrices(const text::Input& text, const std::vector<MatrixEntry>& entries,
                       std::uint64_t order, std::uint32_t dimension) {
  SpreadFile spread{{subfield_size(order, dimension), dimension}};
  const Field field(spread.set.field);
  const std::size_t cells = std::size_t{dimension} * dimension;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto [value, line] = entries[i];
    if (std::abs(value) >= field.order()) {
      text.fail(line, fmt::format("expected an element of GF({}), from 0 to {}, found {}",
                                  field.order(), field.order() - 1, value));
    }
    if (i % cells == 0) {
      spread.set.matrices.emplace_back();
      spread.lines.push_back(line);
    }
    const auto element = static_cast<Point>(std::abs(value));
    spread.set.matrices.back().push_back(value < 0 ? field.negate(element) : element);
  }
  if (spread.lines.size() < order) {
    spread.set.matrices.emplace(spread.set.matrices.begin(), cells, 0);
    spread.lines.insert(spread.lines.begin(), 0);
  }
  return spread;
}

}  // namespace

SpreadFile read_spread(text::Input& text, std::uint64_t order) {
  const std::vector<MatrixEntry> entries = entries_of(text);
  std::vector<std::string> shapes;
  for (std::uint32_t dimension = 1; power(2, dimension) <= order; ++dimension) {
    const std::uint32_t field = subfield_size(order, dimension);
    const std::size_t cells = std::size_t{dimension} * dimension;
    if (field == 0) continue;
    shapes.push_back(fmt::format("{0} by {0} over GF({1})", dimension, field));
    if (entries.size() == order * cells || entries.size() == (order - 1) * cells)
      return as_matrices(text, entries, order, dimension);
  }
  text.fail(
      0, fmt::format("expected {} matrices, or {} without the zero matrix, all {}; found {}", order,
                     order - 1, listed(shapes, "or all"), counted(entries.size(), "number")));
}

}  // namespace fano::detail::research_formats
