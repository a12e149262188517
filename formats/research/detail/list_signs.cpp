// How nested lists are told from a table whose rows are in brackets.

#include "fano/formats/research/detail/nested_lists.hpp"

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

}  // namespace

std::string_view after_comments(std::string_view text) {
  while ((text = trimmed(text)).starts_with('#') || text.starts_with("//")) take_line(text);
  return text;
}

std::optional<std::uint64_t> lines_before_lists(std::string_view start) {
  constexpr int most_titles = 4;
  int titles = 0;
  for (std::uint64_t lines = 0; !start.empty() && titles <= most_titles; ++lines) {
    const std::string_view from_here = start;
    const std::string_view line = trimmed(take_line(start));
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const bool is_prompt =
        line.starts_with("sage:") || line.starts_with("gap>") || line.starts_with(">>>");
    if ((!is_prompt || line.find("[[") != npos) &&
        starts_lists(is_prompt ? from_here.substr(from_here.find(' ') + 1) : from_here)) {
      return titles == 0 ? 0 : lines;
    }
    if (!is_prompt && line.find_first_of("[{") != npos) break;
    ++titles;
  }
  return std::nullopt;
}

}  // namespace fano::detail
