// The external representation of block designs, an XML format from designtheory.org.
//
// A <block_design> has <blocks>, each <block> has its points as <z> elements, and points count from
// 0. We also read the labels of the points, the first resolution, and a claim to be a t-design.
// Other properties are ignored. But nothing unknown is allowed among the blocks, where it could be
// damaged data.
#include "fano/formats/xml/xml.hpp"

#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/research/detail/entries.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::research_formats {
namespace {

bool recognises_xml(std::string_view start) {
  const std::string first = lower_case(text::take_word(start));
  return std::ranges::any_of(
      std::array{"<?xml", "<!doctype", "<!--", "<html", "<list_of_designs", "<block_design"},
      [&](const char* tag) { return first.starts_with(tag); });
}

std::uint64_t number_in(const xml::XmlText& text, pugi::xml_node node, std::string_view value,
                        const Message& what) {
  if (const auto number = text::as_number(text::trimmed(value))) return *number;
  text.fail(node, Message("expected {what}, found {found}", what, in_quotes(value)));
}

// The children of `parent` that have that name. Throws Error if it holds anything else, which could
// be a damaged one.
std::vector<pugi::xml_node> only_children(const xml::XmlText& text, pugi::xml_node parent,
                                          std::string_view name, const Message& complaint) {
  if (!text::trimmed(parent.text().get()).empty()) text.fail(parent, complaint);
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    if (xml::is_named(child, name)) {
      found.push_back(child);
    } else if (child.type() == pugi::node_element || !text::trimmed(child.value()).empty()) {
      text.fail(child, complaint);
    }
  }
  return found;
}

enum class Item : std::uint8_t { point, block };

// The numbers in the <z> elements of `list`, each of which must be below `count`.
std::vector<std::uint64_t> indices_in(const xml::XmlText& text, pugi::xml_node list,
                                      std::uint64_t count, Item item) {
  const bool are_points = item == Item::point;
  const Message what =
      are_points ? Message("the number of a point") : Message("the number of a block");
  std::vector<std::uint64_t> indices;
  const Message complaint = are_points ? Message("expected each point in a <z> element")
                                       : Message("expected each block in a <z> element");
  for (const pugi::xml_node z : only_children(text, list, "z", complaint)) {
    if (!z.first_child().empty() && (z.first_child() != z.last_child() || *z.value() != 0))
      text.fail(z, "expected one number in each <z> element");
    indices.push_back(number_in(text, z, z.text().get(), what));
    if (indices.back() >= count)
      text.fail(
          z, are_points
                 ? Message("expected a point below {limit}, found {found}", count, indices.back())
                 : Message("expected a block below {limit}, found {found}", count, indices.back()));
  }
  return indices;
}

// The first resolution: a function from the blocks, whose preimages are the classes.
design_formats::Classes read_classes(const xml::XmlText& text, pugi::xml_node design,
                                     std::uint64_t blocks) {
  const pugi::xml_node function =
      xml::child_named(xml::child_named(xml::child_named(design, "resolutions"), "resolution"),
                       "function_on_indices");
  design_formats::Classes classes;
  for (const pugi::xml_node map : xml::children_named(function, "map")) {
    const pugi::xml_node preimage = xml::child_named(map, "preimage");
    if (!xml::child_named(preimage, "z")) return {};
    classes.push_back(indices_in(text, preimage, blocks, Item::block));
  }
  return classes;
}

design_formats::Structure read_design(const text::Input& input, const xml::XmlText& text,
                                      pugi::xml_node node) {
  design_formats::Structure structure;
  structure.labels.points.first_number = structure.labels.blocks.first_number = 0;
  FlatBlocks flat{.point_count = number_in(text, node, node.attribute("v").value(),
                                           "the number of points as \"v\"")};
  if (!xml::child_named(node, "blocks")) text.fail(node, "this design has no <blocks>");
  if (xml::children_named(node, "blocks").size() > 1 || xml::child_named(node, "block"))
    text.fail(node, "expected all blocks of a design in one <blocks> element");
  for (const pugi::xml_node block : only_children(text, xml::child_named(node, "blocks"), "block",
                                                  "expected each block in a <block> element")) {
    for (const auto point : indices_in(text, block, flat.point_count, Item::point))
      flat.points.push_back(static_cast<Point>(point));
    flat.end_block();
    structure.labels.blocks.lines.push_back(text.line(block));
  }
  text::check_declared(input, text.line(node), "points", flat.point_count, flat.points.size());
  structure.design = Design(std::move(flat));
  const std::uint64_t blocks = structure.design.block_count();
  if (const auto declared = node.attribute("b");
      declared && text::as_number(declared.value()) != blocks) {
    text.fail(node, Message("declares b={declared}, and has {count|block}",
                            in_quotes(declared.value()), blocks));
  }
  std::vector<std::string> names;
  for (const pugi::xml_node label : xml::child_named(node, "point_labels").children())
    names.emplace_back(text::trimmed(label.text().get()));
  name_points(structure, std::move(names), text.line(xml::child_named(node, "point_labels")));
  structure.classes = read_classes(text, node, blocks);
  const auto resolutions = xml::children_named(xml::child_named(node, "resolutions"), "resolution");
  for (std::size_t i = structure.classes.empty() ? 0 : 1; i < resolutions.size(); ++i) {
    structure.set_aside.push_back(text::set_aside_as(SetAside::Reason::remark,
                                                     text.line(resolutions[i]),
                                                     to_text({"resolution {number}", i + 1})));
  }
  const pugi::xml_node claim = xml::child_named(xml::child_named(node, "indicators"), "t_design");
  if (const unsigned t = claim.attribute("maximum_t").as_uint();
      claim.attribute("flag").as_bool() && t >= 2) {
    structure.claim = design_formats::Structure::Claim::design;
    structure.claimed_t = t;
  }
  return structure;
}

void read_xml(text::Input& input, const design_formats::StructureHandler& handler) {
  const xml::XmlText text(input.name(), input.whole());
  const pugi::xml_node root = text.root();
  const pugi::xml_node list = xml::child_named(root, "designs");
  const auto designs = xml::is_named(root, "block_design") ? std::vector{root}
                       : list ? only_children(text, list, "block_design",
                                              "expected each design in a <block_design> element")
                              : xml::children_named(root, "block_design");
  if (xml::children_named(root, "designs").size() > 1 ||
      (list && xml::child_named(root, "block_design")))
    text.fail(root, "expected all designs in one <designs> element");
  if (designs.empty())
    text.fail(root,
              "expected a <block_design>, and found none; save a spreadsheet or web page as CSV");
  if (const auto declared = text::as_number(root.attribute("no_designs").value());
      declared && *declared != designs.size()) {
    text.fail(root,
              Message("declares {declared|design}, and has {count}", *declared, designs.size()));
  }
  for (const pugi::xml_node design : designs) handler(read_design(input, text, design));
}

void write_classes(const design_formats::OrderedCopy& copy, text::Output& output) {
  output.write(fmt::format(
      "<resolutions pairwise_nonisomorphic=\"true\" "
      "all_classes_represented=\"unknown\">\n<resolution>\n"
      "<function_on_indices domain=\"blocks\" n=\"{}\" title=\"resolution\" ordered=\"true\">\n",
      copy.design.block_count()));
  for (std::size_t i = 0; i < copy.classes.size(); ++i) {
    output.write("<map><preimage>");
    for (const std::uint64_t block : copy.classes[i]) output.write(fmt::format("<z>{}</z>", block));
    output.write(fmt::format("</preimage><image><z>{}</z></image></map>\n", i));
  }
  output.write("</function_on_indices>\n</resolution>\n</resolutions>\n");
}

void write_design(const design_formats::DesignToWrite& design, std::size_t index,
                  text::Output& output, const Execution& execution) {
  const design_formats::OrderedCopy copy(design, true, execution);
  output.write(
      fmt::format("<block_design id=\"design-{}\" v=\"{}\" b=\"{}\">\n<blocks ordered=\"true\">\n",
                  index, copy.design.point_count(), copy.design.block_count()));
  FlatBlocks filled{.point_count = copy.design.point_count()};
  for (std::uint64_t block = 0; block < copy.design.block_count(); ++block) {
    if (copy.design[block].empty()) {  // these sort first
      output.write("<block></block>\n");
    } else {
      filled.add_block(copy.design[block]);
    }
  }
  design_formats::write_blocks(Design(std::move(filled)),
                               {"<block><z>", "</z><z>", "</z></block>\n"}, output, execution);
  output.write("</blocks>\n");
  if (design_formats::has_own_names(design)) {
    output.write("<point_labels>\n");
    for (Point point = 0; point < copy.design.point_count(); ++point) {
      output.write(fmt::format("<label>{}</label>\n", xml::xml_escaped((*design.points)[point])));
    }
    output.write("</point_labels>\n");
  }
  if (!copy.classes.empty()) write_classes(copy, output);
  output.write("</block_design>\n");
}

void write_xml(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
               const Execution& execution) {
  output.write(fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<list_of_designs xmlns=\"http://designtheory.org/xml-namespace\" dtrs_protocol=\"2.0\"\n"
      " design_type=\"block_design\" pairwise_nonisomorphic=\"unknown\" "
      "no_designs=\"{}\">\n<designs>\n",
      designs.size()));
  for (std::size_t i = 0; i < designs.size(); ++i) write_design(designs[i], i, output, execution);
  output.write("</designs>\n</list_of_designs>\n");
}

}  // namespace

constinit const design_formats::Format xml_format{
    "xml",
    ".xml",
    {.many = true, .names = true, .loose_ends = true, .repeats = true, .classes = true},
    recognises_xml,
    design_formats::read_by<read_xml>,
    write_xml};

}  // namespace fano::detail::research_formats
