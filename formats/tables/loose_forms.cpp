// Decks that are not typed a card a line: all on one, each under a heading, or dressed in Markdown.

#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/forms.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

// These forms are typed or pasted, and so are short.
constexpr std::size_t most_loose_bytes = 1 << 16;

std::vector<std::string_view> all_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  if (text.size() > most_loose_bytes) return lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

// "$L_{7} = \{1, 2, 4\}$" is "L7: 1, 2, 4"; empty unless the line is just that.
std::string from_latex_set(std::string_view line) {
  const std::size_t open = line.find("\\{");
  const std::size_t close = line.find("\\}");
  if (close == npos || open > close || line.find('=') > open ||
      line.find_first_not_of("\\$),. \r", close + 2) != npos)
    return "";
  std::string label(line.substr(0, open));
  std::erase_if(label, [](char letter) { return !is_letter(letter) && !is_digit(letter); });
  return fmt::format("{}: {}", label, line.substr(open + 2, close - open - 2));
}

// "| 7 | owl, bus |" is "7: owl, bus".
std::string undressed(std::string_view line) {
  if (std::string set = from_latex_set(line); !set.empty()) return set;
  std::string plain = with_replaced(without_emphasis(line), "：", ": ");
  const std::string_view row = trimmed(plain);
  const std::size_t middle = row.find('|', 1);
  if (std::ranges::count(row, '|') != 3 || row[0] != '|' || row.back() != '|' ||
      row.find(',', middle) == npos)
    return plain;
  return fmt::format("{}: {}", trimmed(row.substr(1, middle - 1)),
                     trimmed(row.substr(middle + 1, row.size() - middle - 2)));
}

std::string_view without_bullet(std::string_view line) {
  line = trimmed(line);
  for (const std::string_view bullet : {"- ", "* ", "• "}) {
    if (line.starts_with(bullet)) return trimmed(line.substr(bullet.size()));
  }
  return line;
}

// "Card 7", alone on its line but for marks; else empty.
std::string heading_in(std::string_view line) {
  const std::string plain = without_emphasis(without_bullet(line));
  const std::size_t first = plain.find_first_not_of("# ");
  const std::size_t last = plain.find_last_not_of(":. ");
  if (first == npos || last == npos || last < first) return "";
  const std::string heading = plain.substr(first, last + 1 - first);
  const std::size_t space = heading.find(' ');
  const bool is_one = space != npos && is_digits(std::string_view(heading).substr(space + 1));
  return is_one && names_a_block(heading) ? heading : "";
}

// Each is short and has no character twice, and there are no more characters than a design of so
// many blocks could have.
bool are_packed_blocks(const std::vector<std::string>& words) {
  std::set<char> alphabet;
  for (const std::string& word : words) alphabet.insert(word.begin(), word.end());
  const auto is_block = [&](const std::string& word) {
    return word.size() > 2 && word.size() == words[1].size() && is_ascii(word) &&
           std::set(word.begin(), word.end()).size() == word.size();
  };
  return words.size() > 5 && alphabet.size() <= words.size() + 1 && share_of(words, is_block) > 0.8;
}

}  // namespace

bool rewrite_markdown(const Input& /*input*/, std::string_view text, PlainTable& table) {
  const std::vector<std::string_view> lines = all_lines(text);
  const auto filled =
      std::ranges::count_if(lines, [](auto line) { return !trimmed(line).empty(); });
  // The marks must make a label or wrap a whole row; elsewhere they may be parts of names.
  const auto dressed = std::ranges::count_if(lines, [](std::string_view line) {
    const std::string plain = undressed(line);
    return plain != line && line.find('"') == npos && label_length(trimmed(plain)) > 0;
  });
  if (dressed < 2 || 10 * dressed < 6 * filled) return false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool heads_table = lines[i].starts_with('|') && lines[i].find(',') == npos &&
                             i + 1 < lines.size() &&
                             line_type(lines[i + 1], true) == LineType::comment;
    if (heads_table) {
      table.set_aside.push_back(set_aside_as(SetAside::Reason::header, i + 1, lines[i]));
    } else {
      table.add_line(i + 1, undressed(lines[i]));
    }
  }
  table.guess = "its marks are no part of names";
  table.context.is_sheet = false;
  return true;
}

bool rewrite_headed_cards(const Input& /*input*/, std::string_view text, PlainTable& table) {
  std::vector<SampleRow> rows;
  std::vector<std::string> headings;
  std::vector<std::string> contents;
  bool is_open = false;
  for (std::uint64_t number = 0; const std::string_view line : all_lines(text)) {
    ++number;
    const std::string heading = heading_in(line);
    const bool is_empty = is_open && contents.back().ends_with(':');
    if (!heading.empty()) {
      if (is_empty) return false;
      headings.push_back(heading);
    } else if (is_open && line_type(line, false) == LineType::content) {
      contents.back() +=
          fmt::format("{} {}", is_empty ? "" : ",", without_emphasis(without_bullet(line)));
      continue;
    } else if (is_empty && trimmed(line).empty()) {
      continue;
    }
    is_open = !heading.empty();
    if (trimmed(line).empty()) continue;
    rows.push_back({.line = number});
    contents.push_back(is_open ? heading + ':' : std::string(line));
  }
  if (headings.size() < 3 || 2 * headings.size() <= rows.size()) return false;
  for (std::size_t i = 0; i < rows.size(); ++i) table.add_line(rows[i].line, contents[i]);
  table.guess = "each card stands under its heading";
  table.context.is_sheet = false;
  return true;
}

// Otherwise it would be one card, and so valid whatever is wrong with it.
bool rewrite_one_line(const Input& /*input*/, std::string_view text, PlainTable& table) {
  const std::string_view line = trimmed(text);
  if (line.size() > most_loose_bytes || line.find_first_of("\n\"") != npos) return false;
  const std::uint64_t number = 1 + std::count(text.data(), line.data(), '\n');
  std::vector<std::vector<std::string>> blocks;
  std::set<std::string> symbols;
  std::size_t incidences = 0;
  for (const std::string& part :
       split(line, {.separators = ";|/", .spaces = Spaces::are_text, .hash_is_text = true}).cells) {
    const Spaces spaces = line.find(',') == npos ? Spaces::separate : Spaces::are_text;
    blocks.push_back(
        split(part, {.separators = ",", .spaces = spaces, .hash_is_text = true}).cells);
    symbols.insert(blocks.back().begin(), blocks.back().end());
    incidences += blocks.back().size();
  }
  if (blocks.size() < 3 || incidences < 2 * blocks.size() || 3 * symbols.size() > 2 * incidences) {
    std::vector<std::string> words = split(line, {.separators = ",;"}).cells;
    std::erase(words, "");
    if (!are_packed_blocks(words)) return false;
    blocks.clear();
    for (const std::string& word : words) blocks.push_back(graphemes(word));
  }
  for (const auto& block : blocks) table.add_row(number, block);
  table.guess = "its one line holds all the blocks";
  table.context.options.header_lines = 0;
  table.context.options.label_column = false;
  return true;
}

}  // namespace fano::detail
