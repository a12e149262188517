// The parts of an SVG that need care: other files that it refers to, and what librsvg cannot draw.
#include <array>
#include <system_error>

#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {
namespace {

using GlibText = std::unique_ptr<gchar, Release<g_free>>;

// The names of files, each a view into `svg`.
std::vector<std::string_view> references_in(std::string_view svg) {
  std::vector<std::string_view> references;
  for (std::string_view rest = svg; rest.find('<') != std::string_view::npos;) {
    rest.remove_prefix(rest.find('<') + 1);
    if (!rest.starts_with("image") && !rest.starts_with("use")) continue;
    const std::string_view tag = rest.substr(0, rest.find('<'));
    const std::size_t at = tag.find("href=");
    if (at == std::string_view::npos || at + 6 >= tag.size()) continue;
    const std::string_view target = tag.substr(at + 6, tag.find(tag[at + 5], at + 6) - at - 6);
    if (!target.starts_with('#') && !target.starts_with("data:"))
      references.push_back(target.substr(0, target.find('#')));
  }
  return references;
}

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

std::vector<std::string> dropped_parts(std::string_view svg, const std::filesystem::path& file,
                                       bool may_read_folder) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> warnings;
  for (const std::string_view reference : references_in(svg)) {
    if (warnings.size() == most_named ||
        (may_read_folder && !readable_target(reference, file).empty()))
      continue;
    add_once(warnings,
             fmt::format("its part {} is left out: it is missing, or not in the SVG's own folder",
                         in_quotes(reference)));
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> unsupported{{
      {"<textPath", "its text along a path (textPath) is left out"},
      {"<foreignObject", "its HTML (foreignObject) is left out"},
      {"<flowRoot", "its flowed text (flowRoot) is left out"},
      {"<meshgradient", "its mesh gradient is left out"},
      {"var(--", "its colours from CSS variables (var) are printed black"},
  }};
  for (const auto& [sign, effect] : unsupported) {
    if (svg.find(sign) != std::string_view::npos)
      warnings.push_back(fmt::format("{}; if that matters, save it as PNG", effect));
  }
  return warnings;
}

std::string self_contained(std::string_view svg, const std::string& file) {
  constexpr std::size_t most_bytes = 1 << 28;
  std::string whole;
  std::size_t copied = 0;
  for (const std::string_view reference : references_in(svg)) {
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
    const auto at = static_cast<std::size_t>(reference.data() - svg.data());
    whole += svg.substr(copied, at - copied);
    whole +=
        fmt::format("data:{};base64,{}", type.get(), GlibText(g_base64_encode(bytes, size)).get());
    copied = at + reference.size();
  }
  return whole += svg.substr(copied);
}

}  // namespace fano::detail::cairo
