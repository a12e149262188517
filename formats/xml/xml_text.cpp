
#include <algorithm>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/formats/xml/xml.hpp"

namespace fano::detail {

XmlText::XmlText(std::string name, std::string_view text) : name_(std::move(name)) {
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    line_breaks_.push_back(static_cast<std::ptrdiff_t>(at));
  }
  const pugi::xml_parse_result result = document_.load_buffer(
      text.data(), text.size(),
      pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata,
      pugi::encoding_utf8);
  if (result) return;
  const bool at_end =
      result.offset + 2 >= std::ssize(trimmed(text)) || !trimmed(text).ends_with('>');
  refuse_input(name_, line_at(result.offset),
               fmt::format("{}: {}", at_end ? "the XML is cut off" : "malformed XML",
                           lower_case(result.description())));
}

std::uint64_t XmlText::line_at(std::ptrdiff_t offset) const {
  return std::ranges::lower_bound(line_breaks_, offset) - line_breaks_.begin() + 1;
}

void XmlText::fail(pugi::xml_node node, std::string_view message) const {
  refuse_input(name_, line(node), message);
}

bool is_named(pugi::xml_node node, std::string_view name) {
  const std::string_view full = node.name();
  return full.substr(full.find(':') + 1) == name;
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return is_named(child, name); });
}

std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    if (is_named(child, name)) found.push_back(child);
  }
  return found;
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    switch (letter) {
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '&':
        escaped += "&amp;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      default:
        escaped += static_cast<unsigned char>(letter) < 0x20 ? ' ' : letter;
    }
  }
  return escaped;
}

}  // namespace fano::detail
