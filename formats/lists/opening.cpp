// Tells a program from a table by the first structure that opens in the file.
//
// The idea is to go down the lines, outside comments and strings, until one of two things comes:
// a structure (a constructor of GAP or Magma, a list of lists, a matrix, or statements that each
// give a list), or a run of lines that are cut alike, as the rows of a table are. Titles, prose,
// prompts and imports are neither, and are passed. Whichever comes first decides, so nothing
// further down can change the format, and a name with brackets in it is just a cell of its row.
#include <algorithm>

#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/lists/lists.hpp"
#include "fano/formats/research/research.hpp"

namespace fano::detail::lists {
namespace {

// Whether two lines nest as YAML does: "- - owl", or a key that has a list of its own. Bullets
// before the rows of a table have neither.
bool nests_by_dashes(std::string_view line, std::string_view next) {
  const std::string_view text = text::trimmed(line);
  const std::string_view item = text::trimmed(next);
  if (text.starts_with("- - "))
    return item.starts_with("- ") && next.find('-') == line.find('-') + 2;
  const bool starts_record = text.starts_with("- ") && text.find(": ") != text::npos &&
                             next.starts_with("  ") && !item.starts_with('-') &&
                             item.find(':') != text::npos;
  if (starts_record) return true;
  return (text == "-" || text.ends_with(':')) && item.starts_with("- ") &&
         (text.starts_with('-') || text::is_space(line[0]) ||
          item.substr(2).find_first_of(",; \t") == text::npos);
}

class Opening {
 public:
  using Run = brackets::Brackets::Run;

  Opening(text::Input& start, bool is_whole)
      : text_(start, {.forgives = true}), is_whole_(is_whole) {
    for (std::uint32_t token = 0; token < text_.all().last; token = text_.next(token)) {
      if (lines_.empty() || text_.starts_line(token)) lines_.push_back({token, token});
      lines_.back().last = text_.next(token);
    }
  }

  // The format that the start of the file shows, or null if more of it is needed.
  [[nodiscard]] const design_formats::Format* format() const {
    // Three lines of prose or of imports may be cut alike by chance.
    constexpr std::size_t rows_of_a_table = 4;
    constexpr std::size_t statements_of_a_program = 7;
    if (starts_object()) return &research_formats::json_format;
    std::size_t rows = 0;
    std::size_t statements = 0;
    // GAP and Magma assign with ":=", and may define other lists before their design.
    bool awaits_constructor = false;
    bool has_lists = starts_damaged();
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const Run line = lines_[index];
      if (const design_formats::Format* const format = constructor_in(line)) return format;
      if (word(line.first) == "\\" && word(line.first + 1) == "begin")
        return &tables::blocks_format;
      awaits_constructor = awaits_constructor || text_.find(line, ":=") < line.last;
      const bool is_row =
          are_cut_alike(index, index + 1) || (index > 0 && are_cut_alike(index - 1, index));
      statements += is_statement(line) ? 1 : 0;
      has_lists = has_lists || opens_lists(line, is_row) || statements == statements_of_a_program;
      if (has_lists && !awaits_constructor) return &research_formats::sage_format;
      rows = is_row ? rows + 1 : 0;
      if (rows == rows_of_a_table && !has_lists) return &tables::blocks_format;
    }
    if (!is_whole_) return nullptr;
    // A table may have titles such as PG(2, 3).
    const bool is_mostly_statements = statements > 1 && 2 * statements > lines_.size();
    return has_lists || is_mostly_statements ? &research_formats::sage_format
                                             : &tables::blocks_format;
  }

 private:
  [[nodiscard]] std::string_view word(std::uint32_t token) const { return text_.text(token); }
  [[nodiscard]] bool is_group(std::uint32_t token) const {
    return token < text_.all().last && text_.type(token) == brackets::Brackets::Type::group;
  }
  [[nodiscard]] bool has_commas(std::uint32_t group) const {
    const Run inside = text_.inside(group);
    for (std::uint32_t token = inside.first; token < inside.last; ++token) {
      if (text_.follows_comma(token) || word(token) == "..") return true;
    }
    return false;
  }
  [[nodiscard]] bool assigns(std::uint32_t token) const {
    return word(token) == "=" || word(token) == ":=" || word(token) == "<-";
  }

  [[nodiscard]] bool starts_object() const {
    return word(0) == "{" && word(1).find_first_of("\"'") == 0 && word(2) == ":";
  }

  // The first bracket has no partner, or its line closes more than it opens.
  [[nodiscard]] bool starts_damaged() const {
    if (word(0) != "[" && word(0) != "{") return false;
    const Run line = lines_[0];
    return (is_whole_ && !text_.is_closed(0)) || text_.find(line, "]") < line.last ||
           text_.find(line, "}") < line.last;
  }

  [[nodiscard]] const design_formats::Format* constructor_in(Run line) const {
    for (std::uint32_t token = line.first; token < line.last; ++token) {
      if (research_formats::starts_gap_design(text_, token)) return &research_formats::gap_format;
      if (research_formats::starts_magma_design(text_, token))
        return &research_formats::magma_format;
    }
    return nullptr;
  }

  // The cells of a line, between its commas or else its spaces. A statement has none, and nor has
  // a label with one list.
  [[nodiscard]] std::vector<Run> cells_of(Run line) const {
    std::vector<Run> words;
    std::size_t groups = 0;
    for (std::uint32_t token = line.first; token < line.last; token = text_.next(token)) {
      if (assigns(token)) return {};
      groups += is_group(token) ? 1 : 0;
      if (text_.type(token) != brackets::Brackets::Type::punctuation)
        words.push_back({token, text_.next(token)});
    }
    if (auto cells = text_.items(line); cells.size() > 1) return cells;
    const bool is_one_list =
        groups == 1 && !text_.is_flat(words.back().first) && is_group(words.back().first);
    return is_one_list || text_.text_before(line.last) == ";" ? std::vector<Run>{} : words;
  }

  // Rows have as many cells as each other, and differ in most of them unless they are numbers.
  // Imports have as many words too, but repeat them.
  [[nodiscard]] bool are_cut_alike(std::size_t upper, std::size_t lower) const {
    if (upper >= lines_.size() || lower >= lines_.size()) return false;
    const std::vector<Run> above = cells_of(lines_[upper]);
    const std::vector<Run> below = cells_of(lines_[lower]);
    if (above.empty() || above.size() != below.size()) return false;
    std::size_t repeated = 0;
    for (std::size_t i = 0; i < above.size(); ++i) {
      const std::string_view cell = text_.source(above[i]);
      repeated += cell == text_.source(below[i]) && !text::is_digits(cell) ? 1 : 0;
    }
    return above.size() == 1 ? text::is_digits(word(above[0].first)) : 2 * repeated < above.size();
  }

  // Whether two lists stand side by side in the group, at any depth.
  [[nodiscard]] bool holds_two_lists(std::uint32_t group) const {
    std::size_t lists = 0;
    const Run inside = text_.inside(group);
    for (std::uint32_t token = inside.first; token < inside.last; token = text_.next(token)) {
      if (is_group(token) && has_commas(token) && (++lists == 2 || holds_two_lists(token)))
        return true;
    }
    return false;
  }

  // Where a value may start, less is enough to show that it is a list of lists or a matrix. With
  // no comma or assignment, brackets only frame the rows of a table, as NumPy and R print them.
  [[nodiscard]] bool is_value(std::uint32_t group, bool is_assigned) const {
    if (word(group) == "(") return false;
    const Run inside = text_.inside(group);
    const std::uint32_t after = inside.last;
    const bool is_alone = group == 0 && after == text_.all().last;
    const bool is_first_of_several = is_group(after) && text_.follows_comma(after) &&
                                     has_commas(group) &&
                                     (!text_.starts_line(after) || text_.text_before(group) == ":");
    if (is_first_of_several || (is_alone && inside.empty())) return true;
    if (inside.empty()) return false;
    if (is_group(inside.first))
      return is_assigned || has_commas(group) || (is_alone && after == group + 3);
    const bool has_rows = text_.find(inside, ";") < after ||
                          (is_assigned && text_.line(after - 1) > text_.line(inside.first));
    return word(group) == "[" && has_rows && !text_.is_flat(group) && (is_assigned || is_alone);
  }

  // Whether a list of lists, or a matrix, opens on the line. `is_row` says that the line is cut
  // like a neighbour.
  [[nodiscard]] bool opens_lists(Run line, bool is_row) const {
    for (std::uint32_t token = line.first; token < line.last; token = text_.next(token)) {
      if (!is_group(token) || text_.text_before(token) == "\\") continue;
      const bool is_assigned = token > line.first && assigns(token - 1);
      const bool may_be_value =
          token == line.first || is_assigned || text_.text_before(token) == ":";
      // In a row of a table, only other lists may stand beside a list.
      const bool is_cell = is_row && !is_group(text_.items(line).back().first);
      if (may_be_value && !is_cell && is_value(token, is_assigned)) return true;
      // A parenthesis that is left open may be a smiley.
      const bool is_smiley = word(token) == "(" && !text_.is_closed(token) && !is_assigned &&
                             text_.callee(token).empty();
      if (!is_row && !is_smiley && holds_two_lists(token)) return true;
    }
    return false;
  }

  // "row1 = [1, 2, 4]" or "pack.add(1, 2, 4);", but not a row that ends in "cat (black, white)".
  [[nodiscard]] bool is_statement(Run line) const {
    if (text_.text_before(line.last) == ";" || text_.text_before(line.last) == ".") --line.last;
    bool has_assignment = false;
    bool is_one_name = true;
    std::uint32_t last = line.first;
    for (; text_.next(last) < line.last; last = text_.next(last)) {
      has_assignment = has_assignment || assigns(last) || word(last) == "<";
      is_one_name =
          is_one_name && (last == line.first || word(last) == "." ||
                          text_.text_before(last) == "." || text_.text_before(last) == "new");
    }
    if (!is_group(last) || !has_commas(last) || text_.text_before(last) == "\\") return false;
    return has_assignment || (is_one_name && word(last) == "(" && !text_.callee(last).empty());
  }

  brackets::Brackets text_;
  bool is_whole_;
  std::vector<Run> lines_;  // a bracket that spans several lines keeps them together
};

}  // namespace

bool looks_like_yaml(std::string_view start) {
  // Enough for the first two cards, with a symbol on each line.
  constexpr int opening_lines = 200;
  int signs = 0;
  std::string_view line = text::take_line(start);
  for (int count = 0; count < opening_lines && !start.empty(); ++count) {
    const std::string_view next = text::take_line(start);
    signs += nests_by_dashes(std::exchange(line, next), next) ? 1 : 0;
  }
  return signs > 1;
}

const design_formats::Format& format_by_first_structure(text::Input& input) {
  constexpr std::size_t first_look = 1 << 12;
  // No title, licence or preamble is this long, so a file with no structure by then is a table.
  constexpr std::size_t longest_preamble = 1 << 21;
  if (looks_like_yaml(input.peek(1 << 16))) return research_formats::sage_format;
  for (std::size_t bytes = first_look;; bytes *= 8) {
    const std::string_view start = input.peek(bytes);
    text::Input sample = text::Input::of_text(input.name(), start);
    const bool is_last = start.size() < bytes || bytes >= longest_preamble;
    if (const design_formats::Format* const format = Opening(sample, is_last).format())
      return *format;
  }
}

}  // namespace fano::detail::lists
