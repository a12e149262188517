// Magma's constructors: IncidenceStructure< v | {1,2,4}, ... > and its relatives.

#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/calls.hpp"

namespace fano::detail {
namespace {

using Run = Brackets::Run;

// Older versions call the planes without "Finite".
constexpr std::array<std::string_view, 8> constructors{
    "IncidenceStructure", "FiniteProjectivePlane", "FiniteAffinePlane",
    "ProjectivePlane",    "AffinePlane",           "Design",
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

// Magma compares with "lt" and "gt", so a ">" closes a bracket unless it ends an arrow or is the
// prompt of a copied session. Those become spaces.
std::string without_arrows_and_prompts(std::string_view source) {
  std::string text(source);
  const std::size_t first = source.find('>');
  const bool has_prompts =
      first != npos && (first == 0 || source[first - 1] == '\n') && source.find('<') > first;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = source.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at += std::min(rest.find(rest[1] == '/' ? "\n" : "*/", 2), rest.size());
    } else if (rest[0] == '"') {
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    } else if (rest[0] == '>') {
      const char before = at == 0 ? '\n' : text[at - 1];
      if (before == '-' || (has_prompts && before == '\n')) text[at] = ' ';
    }
  }
  return text;
}

// The first such sign outside inner brackets, or the end of the run.
std::uint32_t find_sign(const Brackets& text, Run run, std::string_view sign) {
  while (run.first < run.last && text.text(run.first) != sign) run.first = text.next(run.first);
  return run.first;
}

// The members of a set or sequence, which may be {@ indexed @}, a {* multiset *}, a [* list *] or
// a \[ literal ], and may name its universe before a bar.
std::vector<Run> members(const Brackets& text, Run set, std::string_view what) {
  if (text.text(set.first) == "\\") ++set.first;
  if (!text.is_group(set)) text.fail_expecting(set, what);
  Run inside = text.inside(set.first);
  for (const std::string_view mark : {"@", "*"}) {
    if (inside.last - inside.first >= 2 && text.text(inside.first) == mark &&
        text.text(inside.last - 1) == mark)
      inside = {inside.first + 1, inside.last - 1};
  }
  if (find_sign(text, inside, ":") < inside.last)
    text.fail_expecting(set, "a set with its members written out, since nothing is run");
  if (const std::uint32_t bar = find_sign(text, inside, "|"); bar < inside.last)
    inside.first = bar + 1;
  return text.items(inside);
}

// The points that sets list. `ranged` counts those that ranges have stood for so far.
std::vector<std::string> point_names(const Brackets& text, Run set, std::string_view what,
                                     std::uint64_t& ranged) {
  std::vector<std::string> names;
  for (const Run item : members(text, set, what)) {
    const std::uint32_t dots = find_sign(text, item, "..");
    if (dots == item.last) {
      if (text.text(item.first).empty()) text.fail(item.first, "expected a point between commas");
      names.push_back(text.name(item));
      continue;
    }
    const std::uint32_t by = find_sign(text, {dots, item.last}, "by");
    const std::uint64_t from = text.number({item.first, dots}, "a number");
    const std::uint64_t to = text.number({dots + 1, by}, "a number");
    const std::uint64_t step = by == item.last ? 1 : text.number({by + 1, item.last}, "a step");
    if (step == 0) text.fail_expecting(item, "an increasing range");
    if (to < from) continue;
    const std::uint64_t steps = (to - from) / step;
    const std::uint64_t tokens = text.all().last;
    check_declared(text.input(), text.line(dots), "numbers in a range", steps, tokens);
    check_declared(text.input(), text.line(dots), "numbers in ranges", ranged += steps,
                   64 * tokens);
    for (std::uint64_t i = 0; i <= steps; ++i) names.push_back(std::to_string(from + i * step));
  }
  return names;
}

Structure over_named_points(const Brackets& text, Run points, const std::vector<Run>& blocks) {
  PointNamer namer;
  std::uint64_t ranged = 0;
  for (const std::string& name : point_names(text, points, "a set of points", ranged))
    namer.of_name(name);
  const std::uint64_t declared = namer.size();
  Structure structure;
  FlatBlocks flat;
  for (const Run block : blocks) {
    for (const std::string& name : point_names(text, block, "a block in braces", ranged))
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

Structure over_counted_points(const Brackets& text, Run points, const std::vector<Run>& blocks) {
  Structure structure;
  FlatBlocks flat{.point_count = text.number(points, "the number of points")};
  std::uint64_t ranged = 0;
  for (const Run block : blocks) {
    for (const std::string& name : point_names(text, block, "a block in braces", ranged)) {
      const std::uint64_t point = as_number(name).value_or(0);
      if (point == 0 || point > flat.point_count) {
        text.fail(block.first,
                  fmt::format("expected points from 1 to {}, found {}", flat.point_count,
                              is_digits(name) ? name : in_quotes(name)));
      }
      flat.points.push_back(static_cast<Point>(point - 1));
    }
    flat.end_block();
    structure.labels.blocks.lines.push_back(text.line(block.first));
  }
  check_declared(text.input(), text.line(points.first), "points", flat.point_count,
                 flat.points.size());
  structure.design = Design(std::move(flat));
  return structure;
}

// Each item is a block, or a collection of blocks. Points may be sets or sequences themselves, as
// the first of `points` shows.
std::vector<Run> blocks_among(const Brackets& text, Run items, Run points) {
  const auto depth_of = [&](Run run) {
    int depth = 0;
    for (; text.is_group(run, "{["); ++depth) {
      const auto inner = members(text, run, "a set");
      run = inner.empty() ? Run{} : inner[0];
    }
    return depth;
  };
  const int block_depth = std::max(depth_of(points), 1);
  std::vector<Run> blocks;
  for (const Run item : text.items(items)) {
    if (depth_of(item) > block_depth) {
      std::ranges::copy(members(text, item, "blocks"), std::back_inserter(blocks));
    } else {
      blocks.push_back(item);
    }
  }
  return blocks;
}

// A linear space is checked as a 2-design with lambda 1, the only kind of it that has a verdict. A
// near-linear space that leaves pairs to spare needs no check of its own: of the valid structures,
// only decks whose cards share one symbol do that.
void claim_space(bool may_leave_pairs, Structure& structure) {
  const Design& design = structure.design;
  std::uint64_t pairs = 0;
  bool is_uniform = true;
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    pairs += pairs_among(design[block].size());
    is_uniform = is_uniform && design[block].size() == design[0].size();
  }
  if (may_leave_pairs && pairs > 0 && pairs < pairs_among(design.point_count())) return;
  structure.claim = Structure::Claim::design;
  structure.claimed_t = 2;
  structure.claimed_lambda = 1;
  if (!is_uniform) {
    structure.warnings.emplace_back(
        "a linear space is checked as a 2-design, so lines of different sizes count as a fault, "
        "though Magma allows them");
  }
}

bool is_constructor(const Brackets& text, Run call) {
  return std::ranges::count(constructors, text.text(call.first)) > 0;
}

Structure read_constructor(const Brackets& text, Run call) {
  const std::string_view kind = text.text(call.first);
  const Run all = text.inside(call.first + 1);
  const std::uint32_t bar = find_sign(text, all, "|");
  const auto head = text.items({all.first, bar});
  if (bar == all.last || head.size() != (kind == "Design" ? 2 : 1)) {
    text.fail(call.first, fmt::format("expected {}the points, then \"|\" and the blocks",
                                      kind == "Design" ? "t and " : ""));
  }
  const std::uint32_t colon = find_sign(text, {bar, all.last}, ":");
  for (const Run option : text.items({std::min(colon + 1, all.last), all.last})) {
    if (find_sign(text, option, ":=") != option.first + 1 || option.last == option.first + 1)
      text.fail_expecting(option, "a parameter such as Check := false after the colon");
  }
  const Run points = head.back();
  const auto blocks = blocks_among(text, {bar + 1, colon}, points);
  Structure structure = text.is_group(points) ? over_named_points(text, points, blocks)
                                              : over_counted_points(text, points, blocks);
  if (kind.ends_with("ProjectivePlane")) structure.claim = Structure::Claim::projective_plane;
  if (kind.ends_with("AffinePlane")) structure.claim = Structure::Claim::affine_plane;
  if (kind.ends_with("LinearSpace")) claim_space(kind != "LinearSpace", structure);
  // Strength 0 asks only for blocks of one size, which every valid structure has.
  if (const std::uint64_t t = kind == "Design" ? text.number(head[0], "the strength t") : 0) {
    if (t > structure.design.point_count())
      text.fail_expecting(head[0], "a strength t of at most the number of points");
    structure.claim = Structure::Claim::design;
    structure.claimed_t = t;
  }
  return structure;
}

void read_magma(Input& input, const StructureHandler& handler) {
  const std::string source = without_arrows_and_prompts(input.whole());
  Input plain = Input::of_text(input.name(), source);
  const Brackets text(plain, {.magma = true, .joins_lines = true});
  if (!read_calls(text, input.whole(), {"<", is_constructor, read_constructor}, handler))
    input.fail(0, "expected IncidenceStructure< v | blocks > or the like, and found none");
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
