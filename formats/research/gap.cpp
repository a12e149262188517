// Records of GAP's DESIGN package, wherever they stand in a file. Nothing is evaluated.
#include <fmt/format.h>

#include <map>

#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail {
namespace {

using Run = Brackets::Run;

bool recognises_gap(std::string_view start, bool /*named*/) {
  const bool has_record =
      start.find("rec(") != std::string_view::npos || start.find("rec (") != std::string_view::npos;
  const std::size_t call = start.find("BlockDesign(");
  return (has_record && start.find(":=") != std::string_view::npos) ||
         (call != std::string_view::npos && start.find('[', call) != std::string_view::npos);
}

std::vector<Brackets::Field> record_fields(const Brackets& text, Run run) {
  if (text.text(run.first) != "rec" || !text.is_group({run.first + 1, run.last}, "(")) {
    text.fail_expecting(run, "a record");
  }
  return text.fields(run.first + 1);
}

Run required(const Brackets& text, Run record, std::string_view name) {
  const auto fields = record_fields(text, record);
  const Run* const value = find_field(fields, name);
  if (value == nullptr) text.fail(record.first, fmt::format("this record has no \"{}\"", name));
  return *value;
}

void read_names(const Brackets& text, Run list, Structure& structure) {
  if (!text.is_group(list)) return;
  const auto items = text.list(list, "a list");
  std::vector<std::string> names;
  if (!items.empty() && items.back().last == items.back().first + 3 &&
      text.text(items.back().first + 1) == "..") {
    for (const auto number : text.numbers(list, "a number"))
      names.push_back(std::to_string(number));
  } else {
    for (const Run item : items) names.push_back(text.name(item));
  }
  set_distinct_names(structure.labels.points, structure.design.point_count(), std::move(names));
}

// The first of the resolutions. Each class is a design of its own, with copies of the blocks.
void read_classes(const Brackets& text, Run resolutions, Structure& structure) {
  const auto listed = text.list(required(text, resolutions, "list"), "a list of resolutions");
  if (listed.empty()) return;
  const Design& design = structure.design;
  std::map<std::vector<Point>, std::vector<std::uint64_t>> copies;
  const auto sorted = [](const Design& of, std::uint64_t block) {
    std::vector<Point> points = of.block(block);
    std::ranges::sort(points);
    return points;
  };
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    copies[sorted(design, block)].push_back(block);
  for (const Run part : text.list(required(text, listed[0], "partition"), "a list of classes")) {
    const auto blocks = text.list(required(text, part, "blocks"), "a list of blocks");
    const Design members =
        from_numbered_blocks(text, part.first, design.point_count(), blocks).design;
    if (blocks.empty()) text.fail(part.first, "this parallel class has no blocks");
    auto& indices = structure.classes.emplace_back();
    for (std::uint64_t i = 0; i < blocks.size(); ++i) {
      auto& same = copies[sorted(members, i)];
      if (same.empty())
        text.fail(blocks[i].first, "this block of a parallel class is no block of the design");
      indices.push_back(same.back());
      if (same.size() > 1) same.pop_back();
    }
  }
}

Structure read_design(const Brackets& text, Run points, Run blocks) {
  return from_numbered_blocks(text, points.first, text.number(points, "the number of points"),
                              text.list(blocks, "a list of blocks"));
}

void read_gap(Input& input, const StructureHandler& handler) {
  const Brackets text(input, {.joins_lines = true});
  bool any = false;
  for (std::uint32_t token = 0; token + 1 < text.all().last; ++token) {
    if (text.text(token + 1) != "(") continue;
    const Run call{token, text.next(token + 1)};
    if (text.text(token) == "BlockDesign") {
      const auto arguments = text.items(text.inside(token + 1));
      if (arguments.size() != 2)
        text.fail(token, "expected BlockDesign(v, blocks); blocks under a group cannot be read");
      handler(read_design(text, arguments[0], arguments[1]));
    } else if (text.text(token) == "rec") {
      const auto fields = record_fields(text, call);
      if (find_field(fields, "blocks") == nullptr) continue;
      Structure structure =
          read_design(text, required(text, call, "v"), required(text, call, "blocks"));
      if (const Run* names = find_field(fields, "pointNames")) read_names(text, *names, structure);
      if (const Run* resolutions = find_field(fields, "resolutions"))
        read_classes(text, *resolutions, structure);
      handler(std::move(structure));
    } else {
      continue;
    }
    any = true;
    token = call.last - 1;
  }
  if (!any) input.fail(0, "expected a GAP record with \"v\" and \"blocks\", and found none");
}

std::string gap_name(const std::string& name) {
  if (is_digits(name) && (name[0] != '0' || name.size() == 1)) return name;
  std::string plain = name;
  std::ranges::replace_if(plain, [](unsigned char letter) { return letter < 0x20; }, ' ');
  return json_string(plain);
}

void write_record(const Design& design, std::string_view indent, Output& output,
                  const Execution& execution) {
  output.write(
      fmt::format("rec( isBlockDesign := true, v := {}, blocks := [", design.point_count()));
  const std::string open = fmt::format("\n{}  [ ", indent);
  write_blocks(design, {open, ", ", " ]", ",", 1}, output, execution);
  output.write(" ]");
}

void write_classes(const OrderedCopy& copy, Output& output, const Execution& execution) {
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

// A bare record would load and bind nothing. This is for ReadAsFunction.
void write_gap(std::span<const DesignToWrite> designs, Output& output, const Execution& execution) {
  output.write("return [");
  for (const DesignToWrite& design : designs) {
    output.write(&design == designs.data() ? "\n  " : ",\n  ");
    const OrderedCopy copy(design, false, execution);
    write_record(copy.design, "  ", output, execution);
    if (has_own_names(design)) {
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

constinit const Format gap_format{
    "gap",
    ".g .gap",
    {.many = true, .names = true, .loose_ends = true, .repeats = true, .classes = true},
    recognises_gap,
    read_by<read_gap>,
    write_gap};

}  // namespace fano::detail
