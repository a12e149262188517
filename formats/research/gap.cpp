// The designs of GAP's DESIGN package: records with the fields v and blocks, and calls of
// BlockDesign(), wherever they stand in a file.
//
// Nothing is evaluated. We read only literal values, ranges, and groups that are given by cycles.
// From a record we also take the names of the points, the first resolution, and any claim to be a
// t-design, which is then checked. The package wants the blocks sorted, so they are written so.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "fano/core/reshape/reshape.hpp"
#include "fano/formats/lists/lists.hpp"
#include "fano/formats/research/detail/calls.hpp"
#include "fano/formats/research/detail/entries.hpp"
#include "fano/formats/research/research.hpp"

namespace fano::detail::research_formats {
namespace {

using Run = brackets::Brackets::Run;

// The values of a record, by the names of their fields.
using RecordFields = std::map<std::string, Run>;

RecordFields record_fields(const brackets::Brackets& text, Run run) {
  if (text.text(run.first) != "rec" || !text.is_group({run.first + 1, run.last}, "(")) {
    text.fail_expecting(run, "a record");
  }
  RecordFields fields;
  for (const Run item : text.items(text.inside(run.first + 1))) {
    const std::uint32_t sign = text.next(item.first);
    if (sign + 1 >= item.last || !text.text(sign).starts_with(':'))
      text.fail_expecting(item, "a name and its value");
    const std::string name = text.name({item.first, sign});
    if (!fields.emplace(name, Run{sign + 1, item.last}).second)
      text.fail(sign + 1, Message("this record has {name} twice", in_quotes(name)));
  }
  return fields;
}

Run required(const brackets::Brackets& text, Run record, const std::string& name) {
  const RecordFields fields = record_fields(text, record);
  if (!fields.contains(name))
    text.fail(record.first, Message("this record has no \"{name}\"", name));
  return fields.at(name);
}

void read_names(const brackets::Brackets& text, Run list, design_formats::Structure& structure) {
  if (!text.is_group(list)) return;
  name_points(structure, text.names_among(text.inside(list.first)), text.line(list.first));
}

// Reads the first of the resolutions as parallel classes. GAP stores each class as a design of its
// own, with copies of the blocks, so we look each up to find its index.
void read_classes(const brackets::Brackets& text, Run resolutions,
                  design_formats::Structure& structure) {
  const auto listed = text.list(required(text, resolutions, "list"), "a list of resolutions");
  if (listed.empty()) return;
  for (std::size_t i = 1; i < listed.size(); ++i) {
    structure.set_aside.push_back(text::set_aside_as(SetAside::Reason::remark,
                                                     text.line(listed[i].first),
                                                     to_text({"resolution {number}", i + 1})));
  }
  const Design design = with_sorted_blocks(structure.design, {.threads = 1});
  std::map<std::vector<Point>, std::vector<std::uint64_t>> copies;
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    copies[design.block(block)].push_back(block);
  for (const Run part : text.list(required(text, listed[0], "partition"), "a list of classes")) {
    const auto blocks = text.list(required(text, part, "blocks"), "a list of blocks");
    const Design members = with_sorted_blocks(
        from_numbered_blocks(text, part.first, design.point_count(), blocks).design,
        {.threads = 1});
    if (blocks.empty()) text.fail(part.first, "this parallel class has no blocks");
    auto& indices = structure.classes.emplace_back();
    for (std::uint64_t i = 0; i < blocks.size(); ++i) {
      auto& same = copies[members.block(i)];
      if (same.empty())
        text.fail(blocks[i].first, "this block of a parallel class is no block of the design");
      indices.push_back(same.back());
      // A repeated block uses up its indices one by one. The last stays, so a block that is in too
      // many classes is reported by the verifier.
      if (same.size() > 1) same.pop_back();
    }
  }
}

design_formats::Structure read_design(const brackets::Brackets& text, Run points, Run blocks) {
  return from_numbered_blocks(text, points.first, text.number(points, "the number of points"),
                              text.list(blocks, "a list of blocks"));
}

// What the DESIGN package stores of a t-design is a claim that it is one.
void read_claim(const brackets::Brackets& text, const RecordFields& fields,
                design_formats::Structure& structure) {
  const auto claim = [&](std::uint64_t t, std::uint64_t lambda) {
    constexpr std::uint64_t too_large = std::uint64_t{1} << 32;
    if (t < 2 || lambda == 0 || std::max(t, lambda) >= too_large) return;
    structure.claim = design_formats::Structure::Claim::design;
    structure.claimed_t = t;
    structure.claimed_lambda = lambda;
  };
  if (fields.contains("tSubsetStructure")) {
    const Run subsets = fields.at("tSubsetStructure");
    const auto lambdas = text.numbers(required(text, subsets, "lambdas"), "a number");
    if (lambdas.size() == 1) claim(text.number(required(text, subsets, "t"), "t"), lambdas[0]);
  }
  if (fields.contains("allTDesignLambdas")) {
    const auto lambdas = text.numbers(fields.at("allTDesignLambdas"), "a number");
    if (!lambdas.empty()) claim(lambdas.size() - 1, lambdas.back());
  }
}

// The points that a permutation moves, with their images.
using MovedPoints = std::map<Point, Point>;

MovedPoints read_cycles(const brackets::Brackets& text, Run cycles, std::uint64_t points) {
  MovedPoints moved;
  for (std::uint32_t token = cycles.first; token < cycles.last; token = text.next(token)) {
    if (text.text(token) != "(") text.fail_expecting(cycles, "a permutation as its cycles");
    const auto cycle = text.numbers({token, text.next(token)}, "the number of a point");
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      if (cycle[i] == 0 || cycle[i] > points ||
          !moved.emplace(cycle[i] - 1, cycle[(i + 1) % cycle.size()] - 1).second)
        text.fail_expecting(cycles, Message("disjoint cycles of the points 1 to {most}", points));
    }
  }
  return moved;
}

std::vector<MovedPoints> read_generators(const brackets::Brackets& text, Run group,
                                         std::uint64_t points) {
  if (text.text(group.first) != "Group" || !text.is_group({group.first + 1, group.last}, "("))
    text.fail_expecting(group, "Group( ... ) with its generators as cycles, since nothing is run");
  auto items = text.items(text.inside(group.first + 1));
  if (!items.empty() && text.is_group(items[0], "[")) items = text.list(items[0], "generators");
  std::vector<MovedPoints> generators;
  for (const Run item : items) generators.push_back(read_cycles(text, item, points));
  return generators;
}

// Develops the base blocks of BlockDesign(v, blocks, group). As in GAP, each gives its whole orbit,
// even if an earlier one gave the same.
design_formats::Structure with_orbits(const brackets::Brackets& text,
                                      const design_formats::Structure& base, Run group) {
  FlatBlocks flat{.point_count = base.design.point_count()};
  const auto generators = read_generators(text, group, flat.point_count);
  design_formats::Structure structure;
  for (std::uint64_t index = 0; index < base.design.block_count(); ++index) {
    std::set<std::vector<Point>> orbit;
    std::vector<const std::vector<Point>*> unvisited;
    const auto add = [&](std::vector<Point> block) {
      std::ranges::sort(block);
      const auto [place, is_new] = orbit.insert(std::move(block));
      if (!is_new) return;
      unvisited.push_back(&*place);
      flat.add_block(*place);
      text::check_declared(text.input(), text.line(group.first), "or more entries in the orbits",
                           flat.points.size(), base.design.incidence_count());
    };
    for (add(base.design.block(index)); !unvisited.empty();) {
      const std::vector<Point>& block = *unvisited.back();
      unvisited.pop_back();
      for (const MovedPoints& moved : generators) {
        std::vector<Point> image = block;
        for (Point& point : image) {
          if (const auto found = moved.find(point); found != moved.end()) point = found->second;
        }
        add(std::move(image));
      }
    }
    auto& lines = structure.labels.blocks.lines;
    lines.insert(lines.end(), orbit.size(), base.labels.blocks.lines[index]);
  }
  structure.design = Design(std::move(flat));
  return structure;
}

bool is_gap_design(const brackets::Brackets& text, Run call) {
  if (text.text(call.first) != "rec") return text.text(call.first) == "BlockDesign";
  const auto fields = record_fields(text, call);
  return fields.contains("blocks") || fields.contains("isBlockDesign");
}

design_formats::Structure read_gap_design(const brackets::Brackets& text, Run call) {
  if (text.text(call.first) == "BlockDesign") {
    const auto arguments = text.items(text.inside(call.first + 1));
    if (arguments.size() != 2 && arguments.size() != 3)
      text.fail(call.first, "expected BlockDesign(v, blocks) or BlockDesign(v, blocks, group)");
    design_formats::Structure listed = read_design(text, arguments[0], arguments[1]);
    return arguments.size() == 2 ? std::move(listed) : with_orbits(text, listed, arguments[2]);
  }
  const auto fields = record_fields(text, call);
  design_formats::Structure structure =
      read_design(text, required(text, call, "v"), required(text, call, "blocks"));
  if (fields.contains("pointNames")) read_names(text, fields.at("pointNames"), structure);
  if (fields.contains("resolutions")) read_classes(text, fields.at("resolutions"), structure);
  read_claim(text, fields, structure);
  return structure;
}

// A file with no record may still have a plain list of blocks.
void read_gap(text::Input& input, const design_formats::ReadContext& context,
              const design_formats::PartHandler& on_part) {
  on_part({design_formats::Reading{[&](const design_formats::StructureHandler& handler) {
    const brackets::Brackets text(input, {brackets::Brackets::Language::gap});
    if (!read_calls(text, {"(", is_gap_design, read_gap_design}, handler))
      lists::read_nested_lists(input, context, [&](const auto& ways) { ways[0].read(handler); });
  }}});
}

std::string gap_name(const std::string& name) {
  return text::is_digits(name) && (name[0] != '0' || name.size() == 1) ? name : gap_string(name);
}

void write_record(const Design& design, std::string_view indent, text::Output& output,
                  const Execution& execution) {
  output.write(
      fmt::format("rec( isBlockDesign := true, v := {}, blocks := [", design.point_count()));
  const std::string open = fmt::format("\n{}  [ ", indent);
  design_formats::write_blocks(design, {open, ", ", " ]", ",", 1}, output, execution);
  output.write(" ]");
}

void write_classes(const design_formats::OrderedCopy& copy, text::Output& output,
                   const Execution& execution) {
  output.write(
      ",\n    resolutions := rec( pairwiseNonisomorphic := true, allClassesRepresented := "
      "\"unknown\",\n"
      "      list := [ rec( partition := [");
  for (const auto& members : copy.classes) {
    FlatBlocks part{.point_count = copy.design.point_count()};
    for (const std::uint64_t block : members) part.add_block(copy.design[block]);
    output.write(&members == copy.classes.data() ? "\n        " : ",\n        ");
    write_record(Design(std::move(part)), "        ", output, execution);
    output.write(" )");
  }
  output.write(" ] ) ] )");
}

// Writes "return [ ... ];", which GAP's ReadAsFunction loads. A bare record would be read, and
// bound to no name.
void write_gap(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
               const Execution& execution) {
  output.write("return [");
  for (const design_formats::DesignToWrite& design : designs) {
    output.write(&design == designs.data() ? "\n  " : ",\n  ");
    const design_formats::OrderedCopy copy(design, false, execution);
    write_record(copy.design, "  ", output, execution);
    if (design_formats::has_own_names(design)) {
      std::vector<std::string> names;
      for (Point point = 0; point < copy.design.point_count(); ++point)
        names.push_back(gap_name((*design.points)[point]));
      output.write(fmt::format(",\n    pointNames := [ {} ]", fmt::join(names, ", ")));
    }
    if (!copy.classes.empty()) write_classes(copy, output, execution);
    output.write(" )");
  }
  output.write("\n];\n");
}

}  // namespace

bool starts_gap_design(const brackets::Brackets& text, std::uint32_t token) {
  if (text.text(token + 1) != "(") return false;
  if (text.text(token) == "rec") return text.text(token + 3) == ":=";
  return text.text(token) == "BlockDesign" && text.text(token + 3) == "[";
}

std::string gap_string(std::string_view text) {
  const bool is_plain = text::is_utf8(text) && printable(text) == text;
  std::string quoted = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    if (is_plain || (byte >= ' ' && byte <= '~')) {
      quoted += static_cast<char>(byte);
    } else {
      quoted += fmt::format("\\{:03o}", byte);
    }
  }
  return quoted + '"';
}

constinit const design_formats::Format gap_format{
    "gap",
    ".g .gap",
    {.many = true, .names = true, .loose_ends = true, .repeats = true, .classes = true},
    nullptr,
    read_gap,
    write_gap};

}  // namespace fano::detail::research_formats
