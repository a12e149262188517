// Writes JSON, and the Python lists that SageMath prints and reads. Reading both is left to
// formats/lists, which finds nested lists in any language.

#include <nlohmann/json.hpp>

#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/lists/lists.hpp"
#include "fano/formats/research/research.hpp"

namespace fano::detail::research_formats {
namespace {

using Json = nlohmann::ordered_json;

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// A name that is a plain number is written as one, if it has at most 15 digits. A reader that keeps
// numbers as doubles could round a longer one.
Json point_value(std::string_view name) {
  const auto number = text::as_plain_number(name);
  return number && name.size() < 16 ? Json(*number) : Json(name);
}

// All that comes before the blocks.
Json heading_of(const design_formats::DesignToWrite& design) {
  const std::uint64_t points = design.blocks->point_count();
  Json heading{{"format", "fano-design"}, {"version", lists::design_json_version}};
  if (!design.kind.empty()) heading["kind"] = design.kind;
  if (design.order) heading["order"] = *design.order;
  if (design.kind == "deck")
    heading["proved_largest"] = design.proved_largest ? Json(*design.proved_largest) : Json();
  if (design.is_difference_set) {
    heading["modulus"] = points;
    heading["difference_set"] = design.blocks->block(0);
  }
  if (design.squares || design.are_signs) return heading;
  Json& listed = heading["points"] =
      design_formats::has_own_names(design) ? Json::array() : Json(points);
  for (Point point = 0; design_formats::has_own_names(design) && point < points; ++point)
    listed.push_back(point_value((*design.points)[point]));
  for (std::uint64_t i = 0; design.labels != nullptr && i < design.blocks->block_count(); ++i)
    heading["labels"].push_back(point_value((*design.labels)[i]));
  return heading;
}

void write_nested_lists(const design_formats::DesignToWrite& design, std::string_view comma,
                        text::Output& output, const Execution& execution) {
  design_formats::BlockStyle style{"[", comma, "]", comma};
  design_formats::use_names(style, design,
                            [](std::string_view name) { return json_text(point_value(name)); });
  output.write("[");
  if (!design.squares) {
    design_formats::write_blocks(*design.blocks, style, output, execution);
  } else {
    design_formats::write_squares(*design.blocks, style,
                                  {.open = "[", .close = "]", .between = comma}, output, execution);
  }
  output.write("]");
}

// An object a line, so that several make JSON Lines. The blocks need not fit in memory, so the
// object is held open while they stream.
void write_json(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                const Execution& execution) {
  for (const design_formats::DesignToWrite& design : designs) {
    std::string heading = json_text(heading_of(design));
    heading.back() = ',';
    const char* const key = design.are_signs ? "hadamard" : design.squares ? "squares" : "blocks";
    output.write(heading + json_text(key) + ':');
    write_nested_lists(design, ",", output, execution);
    if (design.classes != nullptr && !design.classes->empty())
      output.write(R"(,"classes":)" + json_text(*design.classes));
    output.write("}\n");
  }
}

void write_sage(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                const Execution& execution) {
  for (const design_formats::DesignToWrite& design : designs) {
    write_nested_lists(design, ", ", output, execution);
    output.write("\n");
  }
}

}  // namespace

std::string json_string(std::string_view text) { return json_text(text); }

constinit const design_formats::Format json_format{"json",
                                                   ".json .jsonl",
                                                   {.many = true,
                                                    .names = true,
                                                    .loose_ends = true,
                                                    .repeats = true,
                                                    .classes = true,
                                                    .squares = true,
                                                    .labels = true},
                                                   nullptr,
                                                   lists::read_nested_lists,
                                                   write_json};

constinit const design_formats::Format sage_format{
    "sage",
    ".sage .py",
    {.many = true, .names = true, .repeats = true, .squares = true},
    nullptr,
    lists::read_nested_lists,
    write_sage};

}  // namespace fano::detail::research_formats
