// Finds the parts of an SVG that need care: other files that it refers to, and what librsvg cannot
// draw. librsvg leaves those out in silence, so the user is warned of them here.
//
// pugixml parses a copy of the text in place, so the address of a value tells where it stands in
// the original. A file can then be put in the place of its name, and every other byte stays as it
// was. That matters because pugixml would not write back the entities that a drawing defines.
#include <pugixml.hpp>

#include <set>
#include <system_error>

#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {
namespace {

using GlibText = std::unique_ptr<gchar, Release<g_free>>;

std::string_view without_prefix(std::string_view name) {
  const std::size_t colon = name.find(':');
  return colon == std::string_view::npos ? name : name.substr(colon + 1);
}

class SvgParts final : private pugi::xml_tree_walker {
 public:
  struct Reference {
    /// The name of a file, with escapes such as &amp; resolved.
    std::string name;
    /// The same name as a view into the SVG.
    std::string_view written;
  };

  // librsvg is the judge of whether the text is well formed.
  explicit SvgParts(std::string_view svg) : svg_(svg), copy_(svg) {
    pugi::xml_document document;
    document.load_buffer_inplace(copy_.data(), copy_.size(), pugi::parse_escapes,
                                 pugi::encoding_utf8);
    document.traverse(*this);
  }

  /// In the order of the text.
  std::vector<Reference> references;
  std::set<std::string> element_names;

 private:
  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = without_prefix(node.name());
    element_names.emplace(name);
    if (name != "image" && name != "use") return true;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (without_prefix(attribute.name()) == "href") add_reference(attribute.value());
    }
    return true;
  }

  void add_reference(std::string_view target) {
    if (target.empty() || target.starts_with('#') || target.starts_with("data:")) return;
    const auto start = static_cast<std::size_t>(target.data() - copy_.data());
    const char quote = svg_[start - 1];
    std::string_view written = svg_.substr(start, svg_.find(quote, start) - start);
    // What follows # names an element of the other file.
    const std::size_t fragment = target.find('#');
    if (fragment != std::string_view::npos) written = written.substr(0, written.rfind('#'));
    references.push_back({std::string(target.substr(0, fragment)), written});
  }

  std::string_view svg_;
  std::string copy_;
};

// Empty unless it is a file in the folder of `file` or below it.
std::filesystem::path readable_target(std::string_view reference,
                                      const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  if (reference.starts_with("file://")) reference.remove_prefix(7);
  const GlibText name(g_uri_unescape_string(std::string(reference).c_str(), nullptr));
  if (!name) return {};
  std::error_code failure;
  const fs::path folder = fs::canonical(fs::absolute(file).parent_path(), failure);
  fs::path reached = fs::canonical(folder / name.get(), failure);
  if (failure || *reached.lexically_relative(folder).begin() == ".." ||
      !fs::is_regular_file(reached, failure))
    return {};
  return reached;
}

}  // namespace

std::vector<Message> dropped_parts(std::string_view svg, const std::filesystem::path& file,
                                   bool may_read_folder) {
  constexpr std::size_t most_named = 8;
  std::vector<Message> warnings;
  const SvgParts parts(svg);
  for (const auto& [reference, written] : parts.references) {
    if (warnings.size() == most_named ||
        (may_read_folder && !readable_target(reference, file).empty()))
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
  return warnings;
}

std::string self_contained(std::string_view svg, const std::string& file) {
  constexpr std::size_t most_bytes = 1 << 28;
  std::string whole;
  std::size_t copied = 0;
  const SvgParts parts(svg);
  for (const auto& [reference, written] : parts.references) {
    const std::filesystem::path target = readable_target(reference, file);
    const std::unique_ptr<GMappedFile, Release<g_mapped_file_unref>> part(
        target.empty() ? nullptr : g_mapped_file_new(target.c_str(), FALSE, nullptr));
    if (!part) continue;
    const gsize size = g_mapped_file_get_length(part.get());
    if (whole.size() + size / 3 * 4 > most_bytes)
      symbols::refuse_picture(
          file, fmt::format("with its parts, it is past the limit of {} MiB", most_bytes >> 20));
    const auto* const bytes =
        reinterpret_cast<const guchar*>(g_mapped_file_get_contents(part.get()));
    const GlibText type(g_content_type_guess(target.c_str(), bytes, size, nullptr));
    const auto at = static_cast<std::size_t>(written.data() - svg.data());
    whole += svg.substr(copied, at - copied);
    whole +=
        fmt::format("data:{};base64,{}", type.get(), GlibText(g_base64_encode(bytes, size)).get());
    copied = at + written.size();
  }
  return whole += svg.substr(copied);
}

}  // namespace fano::detail::cairo
