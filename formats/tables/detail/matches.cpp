// A list with a match of two on each line, such as "Ada vs Ben", and no headings. As a plain table,
// its lines would be cards that all share the symbol "vs". Its paragraphs are the rounds.
#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail::tables {

// The short links also occur in lists of symbols, so they join only single words.
Group sides_of_match(std::string_view line) {
  const std::string plain = unmarked(line);
  const std::string_view rest = std::string_view(plain).substr(label_length(plain));
  if (rest.find_first_of("\",;|&") != text::npos || rest.find(" and ") != text::npos) return {};
  for (const std::string_view link : {" vs. ", " vs ", " versus ", " against ", " v ", " - "}) {
    const std::size_t at = lower_case(rest).find(link);
    if (at == text::npos) continue;
    const Group sides{std::string(text::trimmed(rest.substr(0, at))),
                      std::string(text::trimmed(rest.substr(at + link.size())))};
    const bool are_words = (sides[0] + sides[1]).find_first_of(" \t") == text::npos;
    const bool is_single = lower_case(sides[1]).find(link) == text::npos;
    if (is_single && (are_words || link.size() > 3)) return sides;
  }
  return {};
}

bool rewrite_matches(std::string_view text, PlainTable& table) {
  const std::vector<FilledLine> lines = filled_lines(text, table);
  const auto is_match = [](const FilledLine& line) { return !sides_of_match(line.text).empty(); };
  constexpr std::size_t lines_tried = 24;
  if (share_of(std::span(lines).first(std::min(lines.size(), lines_tried)), is_match) <= 0.5)
    return false;
  const std::size_t gaps = std::ranges::count(lines, true, &FilledLine::is_after_gap);
  const bool has_rounds = gaps > 0 && gaps + 1 < lines.size();
  for (const FilledLine& line : lines) {
    if (!is_match(line))
      table.input->fail(line.number, "expected a match of two, as on the other lines");
    if (has_rounds && line.is_after_gap) table.add_line(line.number, "");
    table.add_row(line.number, sides_of_match(line.text));
    table.dropped.append(line.text) += ' ';
  }
  table.guess =
      clauses({"each line is a match of two",
               if_offered({"{option} judges it as a schedule", option_name("as", "schedule")})},
              ", and ");
  table.context.options.blank_lines =
      has_rounds ? BlankLines::parallel_classes : BlankLines::nothing;
  table.has_only_rows();
  return true;
}

}  // namespace fano::detail::tables
