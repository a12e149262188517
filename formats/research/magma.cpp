// Magma's constructors: IncidenceStructure< v | {1,2,4}, ... > and its relatives.

#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail {
namespace {

using Run = Brackets::Run;

constexpr std::array<std::string_view, 6> constructors{
    "IncidenceStructure", "FiniteProjectivePlane", "FiniteAffinePlane", "Design",
    "LinearSpace",        "NearLinearSpace"};

bool recognises_magma(std::string_view start, bool /*named*/) {
  for (auto at = start.find('<'); at != std::string_view::npos; at = start.find('<', at + 1)) {
    const auto precedes = [&](std::string_view name) {
      return trimmed(start.substr(0, at)).ends_with(name);
    };
    if (std::ranges::any_of(constructors, precedes)) return true;
  }
  return false;
}

// The members of a set; an indexed one is written {@ ... @}.
std::vector<Run> members(const Brackets& text, Run set, std::string_view what) {
  if (!text.is_group(set)) text.fail_expecting(set, what);
  Run inside = text.inside(set.first);
  if (inside.last - inside.first >= 2 && text.text(inside.first) == "@" &&
      text.text(inside.last - 1) == "@") {
    inside = {inside.first + 1, inside.last - 1};
  }
  return text.items(inside);
}

Structure over_named_points(const Brackets& text, Run points, const std::vector<Run>& blocks) {
  PointNamer namer;
  const auto names_in = [&](Run set, std::string_view what) {
    std::vector<std::string> names;
    const auto items = members(text, set, what);
    if (items.size() == 1 && items[0].last == items[0].first + 3 &&
        text.text(items[0].first + 1) == "..") {
      const Run range = items[0];
      const std::uint64_t to = text.number({range.first + 2, range.last}, "a number");
      check_declared(text.input(), text.line(range.first), "points", to, text.all().last);
      for (auto i = text.number({range.first, range.first + 1}, "a number"); i <= to; ++i)
        names.push_back(std::to_string(i));
    } else {
      for (const Run item : items) names.push_back(text.name(item));
    }
    return names;
  };
  for (const std::string& name : names_in(points, "a set of points")) namer.of_name(name);
  const std::uint64_t declared = namer.size();
  Structure structure;
  FlatBlocks flat;
  for (const Run block : blocks) {
    for (const std::string& name : names_in(block, "a block in braces"))
      flat.points.push_back(namer.of_name(name));
    if (namer.size() > declared)
      text.fail(block.first, fmt::format("{} is not in the set of points",
                                         in_quotes(namer.name_of(static_cast<Point>(declared)))));
    flat.end_block();
    structure.labels.blocks.lines.push_back(text.line(block.first));
  }
  namer.finish(flat, structure.labels.points, {});
  structure.design = Design(std::move(flat));
  return structure;
}

Structure read_constructor(const Brackets& text, std::uint32_t group) {
  const Run all = text.inside(group);
  const auto find = [&](std::uint32_t token, std::string_view sign) {
    while (token < all.last && text.text(token) != sign) token = text.next(token);
    return token;
  };
  const std::uint32_t bar = find(all.first, "|");
  if (bar == all.first || bar == all.last)
    text.fail(group, "expected the points, then \"|\" and the blocks");
  const Run points = text.items({all.first, bar}).back();  // Design< t, v | ... > has t first
  std::vector<Run> blocks = text.items({bar + 1, find(bar, ":")});  // options follow a colon
  if (blocks.size() == 1 && text.is_group(blocks[0])) {
    const auto inner = members(text, blocks[0], "blocks");
    if (!inner.empty() && text.is_group(inner[0], "{[")) blocks = inner;
  }
  if (text.is_group(points)) return over_named_points(text, points, blocks);
  return from_numbered_blocks(text, points.first, text.number(points, "the number of points"),
                              blocks);
}

void read_magma(Input& input, const StructureHandler& handler) {
  const Brackets text(input, {.magma = true, .joins_lines = true});
  bool any = false;
  for (std::uint32_t token = 0; token + 1 < text.all().last; ++token) {
    if (text.text(token + 1) != "<" || std::ranges::count(constructors, text.text(token)) == 0)
      continue;
    Structure structure = read_constructor(text, token + 1);
    if (text.text(token) == "FiniteProjectivePlane")
      structure.claim = Structure::Claim::projective_plane;
    if (text.text(token) == "FiniteAffinePlane") structure.claim = Structure::Claim::affine_plane;
    handler(std::move(structure));
    any = true;
    token = text.next(token + 1) - 1;
  }
  if (!any) input.fail(0, "expected IncidenceStructure< v | blocks > or the like, and found none");
}

void write_magma(std::span<const DesignToWrite> designs, Output& output,
                 const Execution& execution) {
  const bool several = designs.size() > 1;
  if (several) output.write("[*\n");
  for (const DesignToWrite& design : designs) {
    if (&design != designs.data()) output.write(",\n");
    BlockStyle style{"\n  {", ",", "}", ",", 1};
    std::string points = std::to_string(design.blocks->point_count());
    if (design.points != nullptr && !design.points->typed.empty()) {
      use_names(style, design, json_string);
      points = "{@";
      for (const std::string& name : style.names)
        points += (&name == style.names.data() ? " " : ", ") + name;
      points += " @}";
    }
    output.write(fmt::format("IncidenceStructure< {} |", points));
    write_blocks(*design.blocks, style, output, execution);
    output.write("\n>");
  }
  output.write(several ? "\n*];\n" : ";\n");
}

}  // namespace

constinit const Format magma_format{
    "magma",          ".m .mag .magma",    {.many = true, .names = true, .loose_ends = true},
    recognises_magma, read_by<read_magma>, write_magma};

}  // namespace fano::detail
