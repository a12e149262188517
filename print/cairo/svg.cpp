
#include <system_error>

#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail {
namespace {

// Filters and masks get a pixel a unit, so this is their resolution.
constexpr double longer_side = 1000;

double width_over_height(RsvgHandle* handle) {
  double width = 0;
  double height = 0;
  if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height) == FALSE) {
    gboolean has_box = FALSE;
    RsvgRectangle box{};
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_box,
                                         &box);
    width = has_box == FALSE ? 0 : box.width;
    height = box.height;
  }
  return width > 0 && height > 0 ? std::clamp(width / height, 1 / longer_side, longer_side) : 1;
}

// librsvg leaves out what it will not or cannot read, and says nothing.
std::vector<std::string> unread_references(std::string_view svg,
                                           const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  std::vector<std::string> warnings;
  for (std::size_t at = 0;
       (at = svg.find("href=", at)) != std::string_view::npos && at + 6 < svg.size(); at += 6) {
    const std::string_view tag = svg.substr(svg.rfind('<', at) + 1, 5);
    const std::string_view target = svg.substr(at + 6, svg.find(svg[at + 5], at + 6) - at - 6);
    if ((tag != "image" && !tag.starts_with("use")) || target.starts_with('#') ||
        target.starts_with("data:"))
      continue;
    std::error_code failure;
    const fs::path folder = fs::canonical(fs::absolute(file).parent_path(), failure);
    const fs::path reached = fs::canonical(folder / target.substr(0, target.find('#')), failure);
    if (!failure && *reached.lexically_relative(folder).begin() != "..") continue;
    if (target.find('%') != std::string_view::npos && target.find('/') == std::string_view::npos)
      continue;
    warnings.push_back(
        fmt::format("its part {} is left out: an SVG may read only files in its own folder",
                    in_quotes(target)));
  }
  return warnings;
}

}  // namespace

Drawing draw_svg(std::string_view svg, const std::filesystem::path& file) {
  const Object<GInputStream> stream(
      g_memory_input_stream_new_from_data(svg.data(), std::ssize(svg), nullptr));
  const Object<GFile> base(file.empty() ? nullptr : g_file_new_for_path(file.c_str()));
  GlibError error;
  const Object<RsvgHandle> handle(rsvg_handle_new_from_stream_sync(
      stream.get(), base.get(), RSVG_HANDLE_FLAGS_NONE, nullptr, error.slot()));
  if (!handle) refuse_picture(file, error.text());
  rsvg_handle_set_dpi(handle.get(), 96);
  const double aspect = width_over_height(handle.get());
  const cairo_rectangle_t bounds{0, 0, std::round(longer_side * std::min(aspect, 1.0)),
                                 std::round(longer_side / std::max(aspect, 1.0))};
  Surface recording = recording_of(bounds.width, bounds.height);
  const Canvas canvas(cairo_create(recording.get()));
  const RsvgRectangle viewport{0, 0, bounds.width, bounds.height};
  if (rsvg_handle_render_document(handle.get(), canvas.get(), &viewport, error.slot()) == FALSE) {
    refuse_picture(file, error.text());
  }
  return {.surface = std::move(recording),
          .width = bounds.width,
          .height = bounds.height,
          .warnings = unread_references(svg, file)};
}

}  // namespace fano::detail
