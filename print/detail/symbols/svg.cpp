#include <algorithm>
#include <cmath>

#include "fano/print/detail/graphics.hpp"
#include "fano/print/detail/symbols/symbol.hpp"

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

}  // namespace

Drawing draw_svg(std::string_view svg, const std::filesystem::path& file) {
  const Object<GInputStream> stream(
      g_memory_input_stream_new_from_data(svg.data(), std::ssize(svg), nullptr));
  const Object<GFile> base(file.empty() ? nullptr : g_file_new_for_path(file.c_str()));
  Complaint complaint;
  const Object<RsvgHandle> handle(rsvg_handle_new_from_stream_sync(
      stream.get(), base.get(), RSVG_HANDLE_FLAGS_NONE, nullptr, complaint.slot()));
  if (!handle) refuse_picture(file, complaint.text());
  rsvg_handle_set_dpi(handle.get(), 96);
  const double aspect = width_over_height(handle.get());
  const cairo_rectangle_t bounds{0, 0, std::round(longer_side * std::min(aspect, 1.0)),
                                 std::round(longer_side / std::max(aspect, 1.0))};
  // Recorded once, it is embedded in a PDF once, however often it is painted.
  Surface recording = owned(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &bounds));
  const Canvas canvas(cairo_create(recording.get()));
  const RsvgRectangle viewport{0, 0, bounds.width, bounds.height};
  if (rsvg_handle_render_document(handle.get(), canvas.get(), &viewport, complaint.slot()) ==
      FALSE) {
    refuse_picture(file, complaint.text());
  }
  return {std::move(recording), bounds.width, bounds.height};
}

}  // namespace fano::detail
