// Magma's constructors: IncidenceStructure< v | {1,2,4}, ... > and its relatives.
//
// Before the bar stand the points, as their number or as a set, and after it the blocks. Only sets
// whose members are written out are read, since nothing is run. The constructor's name is a claim,
// such as to be a projective plane, which the verifier then checks.

#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/calls.hpp"
#include "fano/formats/research/detail/entries.hpp"
#include "fano/formats/research/research.hpp"

namespace fano::detail::research_formats {
namespace {

using Run = brackets::Brackets::Run;

// Older versions call the planes without "Finite".
constexpr std::array<std::string_view, 8> constructors{
    "IncidenceStructure", "FiniteProjectivePlane", "FiniteAffinePlane",
    "ProjectivePlane",    "AffinePlane",           "Design",
    "LinearSpace",        "NearLinearSpace"};

// What stands between the brackets of a set or sequence. It may be a \[ literal ], and may name its
// universe before a bar.
Run members(const brackets::Brackets& text, Run set, const Message& what) {
  if (text.text(set.first) == "\\") ++set.first;
  const Run inside = text.members(set, what);
  if (text.is_flat(set.first)) return inside;
  if (text.find(inside, ":") < inside.last)
    text.fail_expecting(set, "a set with its members written out, since nothing is run");
  if (const std::uint32_t gap = text.find(inside, ""); gap < inside.last)
    text.fail(gap, "expected a point between commas");
  const std::uint32_t bar = text.find(inside, "|");
  return bar < inside.last ? Run{bar + 1, inside.last} : inside;
}

// A design whose points are given as a set, and not by their number.
design_formats::Structure over_named_points(const brackets::Brackets& text, Run points,
                                            const std::vector<Run>& blocks) {
  design_formats::PointNamer namer;
  for (const std::string& name : text.names_among(members(text, points, "a set of points")))
    namer.of_name(name);
  const std::uint64_t declared = namer.size();
  design_formats::Structure structure;
  FlatBlocks flat;
  for (const Run block : blocks) {
    for (const std::string& name : text.names_among(members(text, block, "a block in braces")))
      flat.points.push_back(namer.of_name(name));
    if (namer.size() > declared)
      text.fail(block.first, Message("{point} is not in the set of points",
                                     in_quotes(namer.name_of(static_cast<Point>(declared)))));
    flat.end_block();
    structure.labels.blocks.lines.push_back(text.line(block.first));
  }
  namer.finish(flat, structure.labels.points, {});
  structure.design = Design(std::move(flat));
  return structure;
}

// The blocks after the bar. An item there is a block, or a collection of blocks, and only its depth
// of brackets tells which. Points may be sets themselves, so a block is as deep as the set
// `points`.
std::vector<Run> blocks_among(const brackets::Brackets& text, Run items, Run points) {
  const auto depth_of = [&](Run run) {
    int depth = 0;
    for (; text.is_group(run, "{["); ++depth) {
      const auto inner = text.items(members(text, run, "a set"));
      run = inner.empty() ? Run{} : inner[0];
    }
    return depth;
  };
  const int block_depth = std::max(depth_of(points), 1);
  std::vector<Run> blocks;
  for (const Run item : text.items(items)) {
    if (depth_of(item) > block_depth) {
      std::ranges::copy(text.items(members(text, item, "blocks")), std::back_inserter(blocks));
    } else {
      blocks.push_back(item);
    }
  }
  return blocks;
}

// Records the claim to be a linear space, in which two points are on exactly one line. It is
// checked as a 2-design with lambda 1, the only kind of linear space that has a verdict. In a
// near-linear space two points are on at most one line. If it leaves pairs to spare, it needs no
// claim: of the valid structures, only decks whose cards share one symbol do that.
void claim_space(bool may_leave_pairs, design_formats::Structure& structure) {
  const Design& design = structure.design;
  std::uint64_t pairs = 0;
  bool is_uniform = true;
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    pairs += pairs_among(design[block].size());
    is_uniform = is_uniform && design[block].size() == design[0].size();
  }
  if (may_leave_pairs && pairs > 0 && pairs < pairs_among(design.point_count())) return;
  structure.claim = design_formats::Structure::Claim::design;
  structure.claimed_t = 2;
  structure.claimed_lambda = 1;
  if (!is_uniform) {
    structure.warnings.emplace_back(
        "a linear space is checked as a 2-design, so lines of different sizes count as a fault, "
        "though Magma allows them");
  }
}

bool is_constructor(const brackets::Brackets& text, Run call) {
  return std::ranges::count(constructors, text.text(call.first)) > 0;
}

design_formats::Structure read_constructor(const brackets::Brackets& text, Run call) {
  const std::string_view kind = text.text(call.first);
  const Run all = text.inside(call.first + 1);
  const std::uint32_t bar = text.find(all, "|");
  const auto head = text.items({all.first, bar});
  if (bar == all.last || head.size() != (kind == "Design" ? 2 : 1)) {
    text.fail(call.first, kind == "Design"
                              ? Message("expected t and the points, then \"|\" and the blocks")
                              : Message("expected the points, then \"|\" and the blocks"));
  }
  const std::uint32_t colon = text.find({bar, all.last}, ":");
  for (const Run option : text.items({std::min(colon + 1, all.last), all.last})) {
    if (text.find(option, ":=") != option.first + 1 || option.last == option.first + 1)
      text.fail_expecting(option, "a parameter such as Check := false after the colon");
  }
  const Run points = head.back();
  const auto blocks = blocks_among(text, {bar + 1, colon}, points);
  design_formats::Structure structure =
      text.is_group(points)
          ? over_named_points(text, points, blocks)
          : from_numbered_blocks(text, points.first, text.number(points, "the number of points"),
                                 blocks, members);
  if (kind.ends_with("ProjectivePlane"))
    structure.claim = design_formats::Structure::Claim::projective_plane;
  if (kind.ends_with("AffinePlane"))
    structure.claim = design_formats::Structure::Claim::affine_plane;
  if (kind.ends_with("LinearSpace")) claim_space(kind != "LinearSpace", structure);
  // Strength 0 asks only for blocks of one size, which every valid structure has.
  if (const std::uint64_t t = kind == "Design" ? text.number(head[0], "the strength t") : 0) {
    if (t > structure.design.point_count())
      text.fail_expecting(head[0], "a strength t of at most the number of points");
    structure.claim = design_formats::Structure::Claim::design;
    structure.claimed_t = t;
  }
  return structure;
}

void read_magma(text::Input& input, const design_formats::StructureHandler& handler) {
  const brackets::Brackets text(input, {brackets::Brackets::Language::magma});
  if (!read_calls(text, {"<", is_constructor, read_constructor}, handler))
    input.fail(0, "expected IncidenceStructure< v | blocks > or the like, and found none");
}

void write_magma(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                 const Execution& execution) {
  const bool several = designs.size() > 1;
  if (several) output.write("[*\n");
  for (const design_formats::DesignToWrite& design : designs) {
    if (&design != designs.data()) output.write(",\n");
    design_formats::BlockStyle style{"\n  {", ",", "}", ",", 1};
    std::string points = std::to_string(design.blocks->point_count());
    if (design.points != nullptr && !design.points->typed.empty()) {
      design_formats::use_names(style, design, json_string);
      points = "{@";
      for (const std::string& name : style.names)
        points += (&name == style.names.data() ? " " : ", ") + name;
      points += " @}";
    }
    output.write(fmt::format("IncidenceStructure< {} |", points));
    design_formats::write_blocks(*design.blocks, style, output, execution);
    output.write("\n>");
  }
  output.write(several ? "\n*];\n" : ";\n");
}

}  // namespace

bool starts_magma_design(const brackets::Brackets& text, std::uint32_t token) {
  if (text.text(token + 1) != "<" || !is_constructor(text, {token, token + 1})) return false;
  // The points come after the strength, if there is one. They are a set, or a number before a bar.
  const auto starts_points = [&](std::uint32_t at) {
    return text.text(at) == "{" || text.text(at) == "[" || text.text(at + 1) == "|";
  };
  return text.text_before(token) == ":=" || starts_points(token + 2) || starts_points(token + 3);
}

constinit const design_formats::Format magma_format{
    "magma",
    ".m .mag .magma",
    {.many = true, .names = true, .loose_ends = true},
    nullptr,
    design_formats::read_by<read_magma>,
    write_magma};

}  // namespace fano::detail::research_formats
