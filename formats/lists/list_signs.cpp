// How nested lists are told from a table whose rows are in brackets.

#include <algorithm>
#include <vector>

#include "fano/formats/lists/detail/program_text.hpp"
#include "fano/formats/lists/lists.hpp"

namespace fano::detail {
namespace {

bool is_call_to_a_constructor(std::string_view lead) {
  const auto ends_it = [&](std::string_view name) { return lead.ends_with(name); };
  return lead.find_first_of(",;:\"") == npos &&
         std::ranges::any_of(
             std::initializer_list<std::string_view>{"Structure", "Design", "matrix", "array"},
             ends_it);
}

// Two brackets open, perhaps after "name =" or "Name(", and a comma comes before the first closes.
// Without commas, the brackets only frame the rows of a table.
bool starts_lists(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::size_t first = line.find_first_of("[{(");
  if (first == npos) return false;
  const std::string_view lead = trimmed(line.substr(0, first));
  if (line[first] == '(' && is_call_to_a_constructor(lead)) return true;
  if (!lead.empty() && !lead.ends_with('=') && !lead.ends_with(':') && lead != "return")
    return false;
  const std::string_view rest = after_comments(text.substr(first + 1));
  if (rest.empty() || rest[0] == ']') return line[first] == '[';
  if (rest.starts_with("frozenset(") || rest.starts_with("set(") || rest.starts_with("Set("))
    return true;
  if (rest.find_first_of("[{(") != 0) {  // the outer brackets may be left out
    return line.find("}, {") != npos || line.find("},{") != npos ||
           (line.find("], [") != npos && line.find(',') < line.find(']'));
  }
  const std::size_t inner = rest.find_first_not_of("[{( \t\r\n");
  const std::string_view items =
      inner == npos ? "" : trimmed(rest.substr(inner, rest.find_first_of("]})", inner) - inner));
  return items.find_first_of(",:\"'") != npos || items.find(' ') == npos ||
         items.find("..") != npos;
}

// The same after a few titles or prompts.
bool starts_lists_soon(std::string_view start) {
  constexpr int most_titles = 4;
  for (int titles = 0; titles <= most_titles && !(start = after_comments(start)).empty();
       ++titles) {
    if (starts_lists(start)) return true;
    if (take_line(start).find_first_of("[{") != npos) break;
  }
  return false;
}

// The first bracket meets the wrong partner or none, or its line closes more than it opens.
bool starts_damaged_lists(std::string_view start, bool is_whole) {
  if (!start.starts_with('[') && !start.starts_with('{')) return false;
  std::string awaited;
  for (const char letter : start) {
    if (letter == '\n' && awaited.empty()) return false;
    if (letter == '[' || letter == '{') awaited += letter == '[' ? ']' : '}';
    if (letter != ']' && letter != '}') continue;
    if (!awaited.ends_with(letter)) return true;
    awaited.pop_back();
  }
  return is_whole && !awaited.empty();
}

// "A = [1 2 4; 2 x 5]", whatever its entries. A table has such brackets on every row.
bool holds_a_matrix(std::string_view text) {
  for (std::size_t open = text.find('['); open != npos; open = text.find('[', open + 1)) {
    const std::size_t close = text.find_first_of("[]", open + 1);
    if (close == npos || text[close] != ']') continue;
    const std::string_view lead = trimmed(text.substr(0, open));
    if (!lead.empty() && !lead.ends_with('=')) continue;
    // A symbol in quotes may have anything in it.
    if (std::ranges::count(lead.substr(lead.rfind('\n') + 1), '"') % 2 != 0) continue;
    const std::string_view inside = trimmed(text.substr(open + 1, close - open - 1));
    if (!lead.empty() && inside.find('\n') != npos) return true;
    const bool is_statement = text.substr(close).starts_with("];") && !lead.empty();
    if (inside.find(';') != npos && (is_statement || text.find('[', close) == npos)) return true;
  }
  return false;
}

// R prints a matrix as "[1,] 1 2 4", and a list as "[[1]]" over "[1] 1 2 4". Both are tables.
bool is_printed_by_r(std::string_view text) {
  if (text.find("[1,] ") == npos && text.find("[[1]]") == npos) return false;
  for (std::string_view last; !text.empty();) {
    const std::string_view line = trimmed(take_line(text));
    const bool starts_matrix = line.starts_with("[1,] ") && !line.starts_with("[1,] ,");
    if (starts_matrix || (last == "[[1]]" && line.starts_with("[1] "))) return true;
    last = line;
  }
  return false;
}

// Looks through a program for a list with two lists in it, a matrix, or two statements that each
// give a list. A typed symbol such as "cat (black)" or "f(x, y)" is none of these.
class ListSigns {
 public:
  bool found_in(std::string_view text) {
    int plain_lines = 0;
    while (!text.empty()) {
      const std::string_view line = trimmed(take_line(text));
      if (scan(line)) return true;
      if (!line.empty() && line.find_first_of("[](){}=;") == npos) ++plain_lines;
    }
    // A table may have titles such as PG(2, 3).
    return statements_ > 1 && statements_ > plain_lines;
  }

 private:
  struct Open {
    bool may_hold_lists;
    bool is_list = false;  // it has a comma, or a list in it
    int lists = 0;
  };

  // Whether the line completes a second list inside another. Counts its statements.
  bool scan(std::string_view line) {
    std::size_t last_open = npos;
    bool has_outer_comma = false;
    int lists = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char letter = line[at];
      if (letter == '"' || letter == '\'') {
        if (const std::size_t end = end_of_string(line, at); end != npos) at = end - 1;
      } else if (letter == '[' || letter == '{' || letter == '(') {
        if (open_.empty()) last_open = at;
        open(letter, line.substr(0, at));
      } else if (letter == ',') {
        has_outer_comma |= open_.empty() && at + 1 < line.size();
        if (!open_.empty()) open_.back().is_list = true;
      } else if ((letter == ']' || letter == '}' || letter == ')') && close()) {
        if (open_.empty()) ++lists;
        if (!open_.empty() && open_.back().may_hold_lists && open_.back().lists > 1) return true;
      }
    }
    const bool is_table_row =
        has_outer_comma && (lists < 3 || std::ranges::count(line, '=') < lists);
    if (lists > 0 && last_open != npos && !is_table_row && is_statement(line, last_open))
      statements_ += lists;
    return false;
  }

  void open(char bracket, std::string_view lead) {
    // A parenthesis that follows no name or sign may be a smiley.
    const bool follows_name = !lead.empty() && (is_letter(lead.back()) || lead.back() == '>');
    open_.push_back({bracket != '(' || follows_name || assigns(lead)});
  }

  // Whether what closes was a list.
  bool close() {
    if (open_.empty()) return false;
    const bool is_list = open_.back().is_list;
    open_.pop_back();
    if (is_list && !open_.empty()) {
      open_.back().is_list = true;
      ++open_.back().lists;
    }
    return is_list;
  }

  static bool assigns(std::string_view lead) {
    lead = trimmed(lead);
    return lead.ends_with('=') || lead.ends_with("<-");
  }

  static bool is_statement(std::string_view line, std::size_t last_open) {
    if (line.find_last_of("])}") + 2 < line.size()) return false;
    const std::string_view lead = line.substr(0, last_open);
    if (lead.find('=') != npos || lead.find("<-") != npos || lead.find("<<") != npos) return true;
    return line[last_open] == '(' && !lead.empty() && is_letter(lead.back()) &&
           (line.ends_with(';') || lead.find_first_of(" \t;|") == npos || lead.starts_with("new "));
  }

  std::vector<Open> open_;
  int statements_ = 0;
};

// "- - owl", or a key that has a list of its own: bullets before the rows of a table have neither.
bool nests_by_dashes(std::string_view line, std::string_view next) {
  const std::string_view text = trimmed(line);
  const std::string_view item = trimmed(next);
  if (text.starts_with("- - "))
    return item.starts_with("- ") && next.find('-') == line.find('-') + 2;
  const bool starts_record = text.starts_with("- ") && text.find(": ") != npos &&
                             next.starts_with("  ") && !item.starts_with('-') &&
                             item.find(':') != npos;
  if (starts_record) return true;
  return (text == "-" || text.ends_with(':')) && item.starts_with("- ") &&
         (text.starts_with('-') || is_space(line[0]) ||
          item.substr(2).find_first_of(",; \t") == npos);
}

}  // namespace

std::string_view after_comments(std::string_view text) {
  while ((text = trimmed(text)).starts_with('#') || text.starts_with("//")) take_line(text);
  return text;
}

bool holds_lists(std::string_view start) {
  const auto has = [&](auto part) { return start.find(part) != npos; };
  const bool is_latex = has("\\begin{") || has("= \\{") || has("=\\{");
  if ((!has('[') && !has('{') && !has('(')) || (is_latex && !start.starts_with('['))) return false;
  if (is_printed_by_r(start)) return false;
  constexpr std::size_t sample_size = 1 << 16;
  if (starts_lists_soon(start) || holds_a_matrix(start) ||
      starts_damaged_lists(after_comments(start), start.size() < sample_size))
    return true;
  // Clojure needs no commas.
  const bool defines = trimmed(start).starts_with("(def ") || has("\n(def ");
  if (defines && has('[')) return true;
  // With no comma, assignment or semicolon, brackets only frame the rows of a table.
  if (!has(',') && !has('=') && !has(';')) return false;
  return ListSigns().found_in(program_text(start, 0).text_of(start));
}

bool looks_like_yaml(std::string_view start) {
  if (start.find('-') == npos) return false;
  int signs = 0;
  for (std::string_view line = take_line(start); !start.empty() && signs < 2;) {
    const std::string_view next = take_line(start);
    signs += nests_by_dashes(line, next) ? 1 : 0;
    line = next;
  }
  return signs > 1;
}

}  // namespace fano::detail
