// Designs that are not typed a block a line: several blocks on one line, two Latin squares in one
// grid of pairs, or each card under a heading.
//
// Ordinary tables can look like these at first sight. So each form is taken only if the symbols
// also repeat in the pattern that it predicts.
#include <array>
#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail::tables {
namespace {

// "Card 7", alone on its line but for marks; else empty.
std::string heading_in(std::string_view line) {
  constexpr std::size_t longest_heading = 40;
  if (line.size() > longest_heading) return "";
  const std::string plain =
      without_emphasis(text::trimmed(line).substr(bullet_length(text::trimmed(line))));
  const std::size_t first = plain.find_first_not_of("# ");
  const std::size_t last = plain.find_last_not_of(":. ");
  if (first == text::npos || last == text::npos || last < first) return "";
  const std::string heading = plain.substr(first, last + 1 - first);
  const std::size_t space = heading.find(' ');
  return space != text::npos && text::is_digits(heading.substr(space + 1)) && names_a_block(heading)
             ? heading
             : "";
}

// All the symbols of some groups, in order, with their repeats.
Group sorted_symbols(const std::vector<Group>& groups) {
  Group all;
  for (const Group& group : groups) all.insert(all.end(), group.begin(), group.end());
  std::ranges::sort(all);
  return all;
}

bool has_no_repeat(const Group& sorted) {
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

// Whether most of the groups could be blocks: they have one size, and no symbol twice. Words and
// long numbers that were cut into characters seldom pass.
bool are_blocks(const std::vector<Group>& groups) {
  return groups.size() > 1 && share_of(groups, [&](const Group& group) {
                                return group.size() > 1 &&
                                       group.size() == groups[groups.size() / 2].size() &&
                                       has_no_repeat(sorted_symbols({group}));
                              }) > 0.6;
}

}  // namespace

// Lines that hold several groups each. How the symbols repeat shows what they are. If each is once
// on every line, the lines are parallel classes. If each is once in every group, a line is a Latin
// square. A line that stands alone and repeats its symbols has all the blocks; read as one card, it
// would be valid whatever is wrong with it.
bool rewrite_groups(std::string_view text, PlainTable& table) {
  const std::vector<FilledLine> lines = filled_lines(text, table);
  std::vector<std::vector<Group>> rows;
  std::map<Group, std::size_t> lines_with;
  std::size_t misfits = 0;
  for (const FilledLine& line : lines) {
    const std::string_view whole = text::trimmed(line.text);
    const std::size_t label = lines.size() > 1 ? label_length(whole) : 0;
    table.dropped += whole.substr(0, label);
    if (whole.find('"') != text::npos) return false;
    rows.push_back(groups_in(whole.substr(label)));
    misfits += are_blocks(rows.back()) ? 0 : 1;
    ++lines_with[sorted_symbols(rows.back())];
    // Give up early, so that a plain table costs only a few lines.
    if (rows.back().size() < 2 || 2 * misfits > rows.size() + 1 ||
        2 * lines_with.size() > rows.size() + 3)
      return false;
  }
  if (rows.empty() || 2 * misfits > rows.size()) return false;
  const auto& [symbols, count] =
      *std::ranges::max_element(lines_with, {}, [](const auto& entry) { return entry.second; });
  const std::size_t distinct = std::set(symbols.begin(), symbols.end()).size();
  const std::size_t groups = rows[0].size();
  if (groups > 2 && distinct == groups && symbols.size() == groups * groups &&
      rows[0][0].size() == groups) {
    table.guess = "each line is a Latin square";
    table.context.expect_squares = true;
  } else if (rows.size() == 1 && groups > 2 && 3 * distinct <= 2 * symbols.size() &&
             (groups > 5 || lines[0].text.find_first_of(";|/") != text::npos)) {
    table.guess = "its one line holds all the blocks";
  } else if (rows.size() > 2 && 2 * count > rows.size() && has_no_repeat(symbols) &&
             !std::ranges::is_permutation(rows[0], rows[1])) {
    table.guess = "each line is a parallel class";
    table.context.options.blank_lines = BlankLines::parallel_classes;
  } else {
    return false;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i > 0) table.add_line(lines[i].number, "");
    for (const Group& group : rows[i]) table.add_row(lines[i].number, group);
  }
  table.has_only_rows();
  return true;
}

// Two orthogonal squares written as one square of pairs, such as "1-2". Neither side may have more
// symbols than a row has pairs. More than half of the rows must be there.
bool rewrite_superimposed_squares(std::string_view text, PlainTable& table) {
  const std::vector<FilledLine> lines = filled_lines(text, table);
  std::array<std::vector<Group>, 2> squares;
  for (const FilledLine& line : lines) {
    for (auto& square : squares) square.emplace_back();
    std::string_view rest = line.text;
    for (auto pair = text::take_word(rest); !pair.empty(); pair = text::take_word(rest)) {
      if (pair.ends_with(',')) pair.remove_suffix(1);
      const std::size_t sign = pair.find_first_of("-,/", 1);
      if (sign == text::npos || sign + 1 == pair.size()) return false;
      squares[0].back().emplace_back(pair.substr(0, sign));
      squares[1].back().emplace_back(pair.substr(sign + 1));
    }
  }
  for (const auto& square : squares) {
    const Group all = sorted_symbols(square);
    const std::size_t order = square.empty() ? 0 : square[0].size();
    if (order < 3 || square.size() > order || 2 * square.size() <= order ||
        std::set(all.begin(), all.end()).size() > order)
      return false;
    for (std::size_t i = 0; i < lines.size(); ++i) table.add_row(lines[i].number, square[i]);
  }
  table.guess = "each cell holds the symbols of two Latin squares";
  table.context.expect_squares = true;
  table.has_only_rows();
  return true;
}

// A heading such as "Card 7", and then its symbols on the lines below. Each card becomes one line.
bool rewrite_headed_cards(std::string_view text, PlainTable& table) {
  std::vector<std::pair<std::uint64_t, std::string>> rows;
  // So many lines of titles and remarks may come before the headings outnumber them.
  constexpr std::size_t most_other_lines = 20;
  std::size_t headings = 0;
  bool is_open = false;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text::trimmed(text::take_line(text));
    const std::string heading = heading_in(line);
    const bool is_empty = is_open && rows.back().second.ends_with(':');
    if (heading.empty() && is_open && line_type(line, false) == LineType::content) {
      rows.back().second += fmt::format("{} {}", is_empty ? "" : ",",
                                        without_emphasis(line.substr(bullet_length(line))));
      continue;
    }
    if (line.empty() && is_empty) continue;
    is_open = !heading.empty();
    headings += is_open ? 1 : 0;
    if (!line.empty()) rows.emplace_back(number, is_open ? heading + ':' : std::string(line));
    if (rows.size() > 2 * headings + most_other_lines) return false;
  }
  // Where the headings have nothing under them, they are rather symbols.
  if (headings < 3 || 2 * headings <= rows.size() ||
      share_of(rows, [](const auto& row) { return row.second.ends_with(':'); }) > 0.5)
    return false;
  for (const auto& [line, content] : rows) table.add_line(line, content);
  table.guess = "each card stands under its heading";
  table.context.is_sheet = false;
  return true;
}

}  // namespace fano::detail::tables
