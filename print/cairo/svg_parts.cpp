// Finds the parts of an SVG that need care: bitmaps, other files that it refers to, and what
// librsvg cannot draw. librsvg leaves those out in silence, so the user is warned of them here.
#include <pugixml.hpp>

#include <set>
#include <system_error>

#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail::cairo {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);  // npos + 1 is 0
}

struct SvgSurvey final : pugi::xml_tree_walker {
  /// The names of other files, in the order of the text.
  std::vector<std::string> references;
  std::set<std::string> element_names;

  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = without_prefix(node.name());
    // A switch offers another drawing in its place, as Illustrator's files do.
    if (name == "foreignObject" && without_prefix(node.parent().name()) == "switch") return true;
    element_names.emplace(name);
    if (name != "image" && name != "use") return true;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view target = attribute.value();
      if (without_prefix(attribute.name()) != "href" || target.empty() || target.starts_with('#'))
        continue;
      // A whole SVG may be embedded so, with its own bitmaps and metadata.
      element_names.emplace("image");
      // What follows # names an element of the other file.
      if (!target.starts_with("data:")) references.emplace_back(target.substr(0, target.find('#')));
    }
    return true;
  }
};

// Whether it is a file in the folder of `file` or below it.
bool is_readable(std::string_view reference, const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  if (reference.starts_with("file://")) reference.remove_prefix(7);
  const std::unique_ptr<gchar, Release<g_free>> name(
      g_uri_unescape_string(std::string(reference).c_str(), nullptr));
  if (!name) return false;
  std::error_code failure;
  const fs::path folder = fs::canonical(fs::absolute(file).parent_path(), failure);
  const fs::path reached = fs::canonical(folder / name.get(), failure);
  return !failure && *reached.lexically_relative(folder).begin() != ".." &&
         fs::is_regular_file(reached, failure);
}

}  // namespace

SvgParts parts_of_svg(std::string_view svg, const std::filesystem::path& file,
                      bool may_read_folder) {
  constexpr std::size_t most_named = 8;
  std::vector<Message> warnings;
  // librsvg is the judge of whether the text is well formed.
  pugi::xml_document document;
  document.load_buffer(svg.data(), svg.size());
  SvgSurvey parts;
  document.traverse(parts);
  for (const std::string& reference : parts.references) {
    if (warnings.size() == most_named || (may_read_folder && is_readable(reference, file)))
      continue;
    add_once(warnings,
             Message("its part {name} is left out: it is missing, or not in the SVG's own folder",
                     in_quotes(reference)));
  }
  const auto warn = [&](const Message& effect) {
    warnings.push_back(Message("{effect}; if that matters, save it as PNG", effect));
  };
  const std::set<std::string>& elements = parts.element_names;
  if (elements.contains("textPath")) warn({"its text along a path (textPath) is left out"});
  if (elements.contains("foreignObject")) warn({"its HTML (foreignObject) is left out"});
  if (elements.contains("flowRoot")) warn({"its flowed text (flowRoot) is left out"});
  if (elements.contains("meshgradient")) warn({"its mesh gradient is left out"});
  if (svg.find("var(--") != std::string_view::npos)
    warn({"its colours from CSS variables (var) are printed black"});
  return {elements.contains("image") || elements.contains("feImage"), warnings};
}

}  // namespace fano::detail::cairo
