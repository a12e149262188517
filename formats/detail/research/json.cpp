// JSON, and the Python lists that SageMath prints and reads.
#include <fmt/format.h>

#include <algorithm>

#include "fano/formats/detail/format_table.hpp"
#include "fano/formats/detail/research/nested_lists.hpp"
#include "fano/formats/detail/text/block_text.hpp"
#include "fano/formats/detail/text/brackets.hpp"
#include "fano/formats/detail/text/scanner.hpp"

namespace fano::detail {
namespace {

constexpr auto npos = std::string_view::npos;

bool recognises_json(std::string_view start, bool named) {
  start = after_comments(start);
  if (named && (start.starts_with('[') || start.starts_with('{'))) return true;
  if (!start.starts_with('{')) return false;
  // A key and its colon, not a set of names on each line.
  const std::string_view rest = trimmed(start.substr(1));
  const std::size_t key_end = rest.find_first_of("\"'", 1);
  return rest.find_first_of("\"'") == 0 && key_end != npos &&
         trimmed(rest.substr(key_end + 1)).starts_with(':');
}

std::string literal(std::string_view name) {
  const bool is_number =
      is_digits(name) && (name[0] != '0' || name.size() == 1) && name.size() < 16;
  return is_number ? std::string(name) : string_literal(name);
}

std::string point_list(const Outgoing& design) {
  if (!has_own_names(design)) return std::to_string(design.blocks->point_count());
  std::vector<std::string> names;
  for (Point point = 0; point < design.blocks->point_count(); ++point)
    names.push_back(literal((*design.points)[point]));
  return fmt::format("[{}]", fmt::join(names, ","));
}

void write_lists(const Outgoing& design, std::string_view comma, Output& output,
                 const Execution& execution) {
  BlockStyle style{"[", comma, "]", comma};
  use_names(style, design, literal);
  output.write("[");
  if (!design.squares) {
    write_blocks(*design.blocks, style, output, execution);
  } else {
    write_squares(*design.blocks, style, {.open = "[", .close = "]", .between = comma}, output,
                  execution);
  }
  output.write("]");
}

// An object a line, so that several make JSON Lines.
void write_json(std::span<const Outgoing> designs, Output& output, const Execution& execution) {
  for (const Outgoing& design : designs) {
    output.write(fmt::format(R"({{"format":"fano-design","version":{},{})", design_json_version,
                             design.json_members));
    output.write(design.squares ? R"("squares":)"
                                : fmt::format(R"("points":{},"blocks":)", point_list(design)));
    write_lists(design, ",", output, execution);
    if (design.classes != nullptr && !design.classes->empty()) {
      std::vector<std::string> classes;
      for (const auto& members : *design.classes)
        classes.push_back(fmt::format("[{}]", fmt::join(members, ",")));
      output.write(fmt::format(R"(,"classes":[{}])", fmt::join(classes, ",")));
    }
    output.write("}\n");
  }
}

void write_sage(std::span<const Outgoing> designs, Output& output, const Execution& execution) {
  for (const Outgoing& design : designs) {
    write_lists(design, ", ", output, execution);
    output.write("\n");
  }
}

}  // namespace

constinit const Format json_format{"json",
                                   ".json .jsonl",
                                   {.many = true,
                                    .names = true,
                                    .loose_ends = true,
                                    .repeats = true,
                                    .classes = true,
                                    .squares = true},
                                   recognises_json,
                                   nested_list_readings,
                                   write_json};

constinit const Format sage_format{
    "sage",
    ".sage .py",
    {.many = true, .names = true, .repeats = true, .squares = true},
    [](std::string_view start, bool) { return lines_before_lists(start).has_value(); },
    nested_list_readings,
    write_sage};

}  // namespace fano::detail
