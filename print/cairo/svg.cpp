// Draws an SVG file with librsvg onto a recording surface, which keeps it as vectors. Whatever size
// the file states, the drawing gets a fixed length for its longer side. A file that states none is
// framed by its ink.
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail::cairo {
namespace {

// librsvg turns filters and masks into pixels, one for each unit, so this is also their resolution.
constexpr double longer_side = 1000;

// Empty if the file states neither a size nor a view box.
std::optional<words::Rectangle> stated_size(RsvgHandle* handle) {
  words::Rectangle size;
  if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &size.width, &size.height) == TRUE)
    return size;
  gboolean has_box = FALSE;
  RsvgRectangle box{};
  rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_box, &box);
  if (has_box == FALSE) return std::nullopt;
  return words::Rectangle{0, 0, box.width, box.height};
}

// Whether the file is large, and safe to parse with no limits. The XML parser's limit of 10 MB can
// be lifted only together with those on entities and nesting, so those two are first checked here.
bool may_lift_limits(std::string_view svg) {
  constexpr std::size_t large = 5'000'000;
  static constexpr int deepest_nesting = 256;
  if (svg.size() < large || svg.find("<!ENTITY") != std::string_view::npos) return false;
  GMarkupParser parser{};
  parser.start_element = [](GMarkupParseContext*, const gchar*, const gchar**, const gchar**,
                            gpointer depth, GError** error) {
    if (++*static_cast<int*>(depth) > deepest_nesting)
      g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "too deep");
  };
  parser.end_element = [](GMarkupParseContext*, const gchar*, gpointer depth, GError**) {
    --*static_cast<int*>(depth);
  };
  int depth = 0;
  const std::unique_ptr<GMarkupParseContext, Release<g_markup_parse_context_free>> context(
      g_markup_parse_context_new(&parser, GMarkupParseFlags{}, &depth, nullptr));
  if (svg.starts_with("\ufeff")) svg.remove_prefix(3);
  return g_markup_parse_context_parse(context.get(), svg.data(), std::ssize(svg), nullptr) == TRUE;
}

Object<RsvgHandle> parsed_svg(std::string_view svg, const std::filesystem::path& file,
                              bool may_read_folder) {
  const Object<GInputStream> stream(
      g_memory_input_stream_new_from_data(svg.data(), std::ssize(svg), nullptr));
  const Object<GFile> base(may_read_folder ? g_file_new_for_path(file.c_str()) : nullptr);
  GlibError error;
  Object<RsvgHandle> handle(rsvg_handle_new_from_stream_sync(
      stream.get(), base.get(),
      may_lift_limits(svg) ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE, nullptr,
      error.slot()));
  if (!handle) symbols::refuse_picture(file.native(), std::string_view(error.text()));
  rsvg_handle_set_dpi(handle.get(), 96);
  return handle;
}

}  // namespace

bool may_hide_parts(std::string_view svg, const std::filesystem::path& file) {
  // The pattern cannot be matched against UTF-16 or compressed files, which have zero bytes.
  constexpr const char* signs_of_hiding =
      R"(<([\w-]+:)?(text|flowRoot|foreignObject)[\s>]|display\W+none|visibility\W+(hidden|collapse))"
      R"(|(?<!stop-)opacity\W+0(\.0*)?(?![.\d]))";
  if (svg.find('\0') != std::string_view::npos ||
      g_regex_match_simple(signs_of_hiding, std::string(svg).c_str(),
                           static_cast<GRegexCompileFlags>(G_REGEX_RAW | G_REGEX_CASELESS),
                           GRegexMatchFlags{}) == TRUE)
    return true;
  const Object<RsvgHandle> handle = parsed_svg(svg, file, false);
  const std::optional<words::Rectangle> size = stated_size(handle.get());
  if (!size) return false;
  const RsvgRectangle canvas{0, 0, size->width, size->height};
  RsvgRectangle ink{};
  rsvg_handle_get_geometry_for_layer(handle.get(), nullptr, &canvas, &ink, nullptr, nullptr);
  // Strokes along the edge often pass it by up to this much.
  const double bleed = 0.05 * std::max(canvas.width, canvas.height);
  return std::max({-ink.x, -ink.y, ink.x + ink.width - canvas.width,
                   ink.y + ink.height - canvas.height}) > bleed;
}

Drawing draw_svg(std::string_view svg, const std::filesystem::path& file, bool may_read_folder) {
  const Object<RsvgHandle> handle = parsed_svg(svg, file, may_read_folder);
  GlibError error;
  const std::optional<words::Rectangle> stated = stated_size(handle.get());
  RsvgRectangle ink{};
  if (!stated) rsvg_handle_get_geometry_for_element(handle.get(), nullptr, &ink, nullptr, nullptr);
  const words::Rectangle size = stated.value_or(words::Rectangle{0, 0, ink.width, ink.height});
  const double aspect = size.width > 0 && size.height > 0
                            ? std::clamp(size.width / size.height, 1 / longer_side, longer_side)
                            : 1;
  const RsvgRectangle viewport{0, 0, std::round(longer_side * std::min(aspect, 1.0)),
                               std::round(longer_side / std::max(aspect, 1.0))};
  Surface recording = recording_of(viewport.width, viewport.height);
  const Canvas canvas(cairo_create(recording.get()));
  const gboolean drawn =
      stated ? rsvg_handle_render_document(handle.get(), canvas.get(), &viewport, error.slot())
             : rsvg_handle_render_element(handle.get(), canvas.get(), nullptr, &viewport,
                                          error.slot());
  if (drawn == FALSE) symbols::refuse_picture(file.native(), std::string_view(error.text()));
  return {std::move(recording), viewport.width, viewport.height};
}

}  // namespace fano::detail::cairo
