// XML for the design format, workbooks and SVG. pugixml parses it, and this adds what our messages
// need: the line of each node. It is the only header that includes pugixml.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/message.hpp"

namespace fano::detail::xml {

/// Parsed XML that can tell the line of a node. Entities of a DTD are never expanded or fetched.
class XmlText {
 public:
  /// Throws Error if `text` is malformed.
  XmlText(std::string name, std::string_view text);

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] std::uint64_t line(pugi::xml_node node) const {
    return line_at(node.offset_debug());
  }
  /// Throws an Error that names the node's line.
  [[noreturn]] void fail(pugi::xml_node node, const Message& message) const;

 private:
  [[nodiscard]] std::uint64_t line_at(std::ptrdiff_t offset) const;

  std::string name_;
  std::vector<std::ptrdiff_t> line_breaks_;
  pugi::xml_document document_;
};

/// These find elements by name, and ignore the prefix of a namespace, which each writer chooses.
[[nodiscard]] bool is_named(pugi::xml_node node, std::string_view name);
[[nodiscard]] pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);
[[nodiscard]] std::vector<pugi::xml_node> children_named(pugi::xml_node parent,
                                                         std::string_view name);

/// The drawing without what its editor wrote about it: metadata, titles, comments, scripts, and the
/// editor's own elements and attributes, which hold the paths of files. Throws Error if it is
/// malformed.
[[nodiscard]] std::string bare_svg(std::string_view svg, const std::string& name);

/// The text in a form that is safe between tags and in attributes. What XML cannot hold is spelt
/// out, as \x01 or \ufffe, and bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string xml_escaped(std::string_view text);

}  // namespace fano::detail::xml
