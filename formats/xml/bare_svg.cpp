// Takes out of an SVG all that does not draw, so that a project can be passed on.
//
// Escapes are neither resolved nor written, so a reference to an entity that the file defines, as
// Illustrator's do, comes out as it went in.
#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "fano/formats/text/text.hpp"
#include "fano/formats/xml/xml.hpp"

namespace fano::detail::xml {
namespace {

std::string_view prefix_of(std::string_view name) {
  return name.substr(0, name.find(':') + 1);  // npos + 1 is 0
}

bool draws(pugi::xml_node element, std::string_view svg_prefix) {
  constexpr std::array idle{"metadata", "title", "desc", "script"};
  const std::string_view prefix = prefix_of(element.name());
  // An extension of an editor's is never drawn by another program.
  return (prefix.empty() || prefix == svg_prefix || prefix == "svg:") &&
         *element.attribute("requiredExtensions").value() == '\0' &&
         std::ranges::none_of(idle, [&](const char* name) { return is_named(element, name); });
}

bool draws(pugi::xml_attribute attribute) {
  const std::string_view name = attribute.name();
  const std::string_view prefix = prefix_of(name);
  if (prefix.empty()) return !name.starts_with("data-") && !name.starts_with("aria-");
  return prefix == "xmlns:" || prefix == "xml:" || name.substr(prefix.size()) == "href";
}

void clean_attributes(pugi::xml_node element) {
  for (pugi::xml_attribute next = element.first_attribute(); !next.empty();) {
    pugi::xml_attribute attribute = std::exchange(next, next.next_attribute());
    if (!draws(attribute)) {
      element.remove_attribute(attribute);
    } else if (std::string_view(attribute.value()).find('"') != std::string_view::npos) {
      // It stood between single quotes, and will be written between double ones.
      attribute.set_value(text::with_replaced(attribute.value(), "\"", "&quot;").c_str());
    }
  }
}

}  // namespace

std::string bare_svg(std::string_view svg, const std::string& name) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      svg.data(), svg.size(),
      pugi::parse_cdata | pugi::parse_ws_pcdata | pugi::parse_doctype | pugi::parse_declaration);
  if (parsed.status != pugi::status_ok)
    refuse_input(name, 0, Message::verbatim(parsed.description()));
  const std::string_view svg_prefix = prefix_of(document.document_element().name());
  for (std::vector open{document.document_element()}; !open.empty();) {
    pugi::xml_node element = open.back();
    open.pop_back();
    clean_attributes(element);
    for (pugi::xml_node next = element.first_child(); !next.empty();) {
      const pugi::xml_node child = std::exchange(next, next.next_sibling());
      if (child.type() != pugi::node_element) continue;
      if (draws(child, svg_prefix)) {
        open.push_back(child);
      } else {
        element.remove_child(child);
      }
    }
  }
  std::ostringstream out;
  document.save(out, "", pugi::format_raw | pugi::format_no_escapes | pugi::format_no_declaration,
                parsed.encoding);
  return std::move(out).str();
}

}  // namespace fano::detail::xml
