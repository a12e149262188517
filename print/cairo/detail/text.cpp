// Shapes, measures and draws text with Pango. Hinting is off, so that a text has the same
// proportions at every size, and what was measured for layout is what gets drawn.
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail::cairo {
namespace {

// Text is shaped at one large size and then scaled, so that no rounding depends on the canvas.
constexpr double shaped_size = 200;

// Andika is drawn for children who are learning to read. Pango finds fonts for what these lack.
constexpr const char* usual_families = "Andika,DejaVu Sans,Sans";

using Font = std::unique_ptr<PangoFontDescription, Release<pango_font_description_free>>;

Object<PangoLayout> shaped(std::string_view text, const words::TextStyle& style) {
  const double scale = style.size / shaped_size;
  const Object<PangoContext> context(
      pango_font_map_create_context(pango_cairo_font_map_get_default()));
  const std::unique_ptr<cairo_font_options_t, Release<cairo_font_options_destroy>> unhinted(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(unhinted.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(unhinted.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), unhinted.get());
  if (!style.face.language.empty())
    pango_context_set_language(context.get(),
                               pango_language_from_string(style.face.language.c_str()));
  Object<PangoLayout> layout(pango_layout_new(context.get()));
  const Font font(pango_font_description_new());
  const std::string families =
      (style.face.font.empty() ? "" : style.face.font + ",") + usual_families;
  pango_font_description_set_family(font.get(), families.c_str());
  pango_font_description_set_weight(font.get(),
                                    style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(font.get(), shaped_size * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font.get());
  // Fonts differ widely in the room that they leave, and a word's two lines must read as one.
  const std::unique_ptr<PangoAttrList, Release<pango_attr_list_unref>> attributes(
      pango_attr_list_new());
  pango_attr_list_insert(attributes.get(), pango_attr_line_height_new_absolute(static_cast<int>(
                                               style.leading * shaped_size * PANGO_SCALE)));
  pango_layout_set_attributes(layout.get(), attributes.get());
  if (style.centred) pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
  if (style.width > 0) {
    pango_layout_set_width(layout.get(),
                           static_cast<int>(std::lround(style.width / scale * PANGO_SCALE)));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  }
  pango_layout_set_text(layout.get(), text.empty() ? "" : text.data(),
                        static_cast<int>(text.size()));
  return layout;
}

bool has_emoji(const Object<PangoLayout>& layout) {
  for (const GSList* line = pango_layout_get_lines_readonly(layout.get()); line != nullptr;
       line = line->next) {
    for (const GSList* run = static_cast<PangoLayoutLine*>(line->data)->runs; run != nullptr;
         run = run->next) {
      PangoFont* const used = static_cast<PangoGlyphItem*>(run->data)->item->analysis.font;
      if (used == nullptr) continue;
      const Font font(pango_font_describe(used));
      const char* const family = pango_font_description_get_family(font.get());
      if (family != nullptr && std::string_view(family).find("Emoji") != std::string_view::npos)
        return true;
    }
  }
  return false;
}

}  // namespace

words::TextExtent measure_text(std::string_view text, const words::TextStyle& style) {
  const Object<PangoLayout> layout = shaped(text, style);
  PangoRectangle ink{};
  PangoRectangle lines{};
  pango_layout_get_extents(layout.get(), &ink, &lines);
  const double unit = style.size / shaped_size / PANGO_SCALE;
  return {{ink.x * unit, ink.y * unit, ink.width * unit, ink.height * unit},
          lines.height * unit,
          pango_layout_get_unknown_glyphs_count(layout.get()) > 0,
          has_emoji(layout)};
}

bool has_font(const std::string& family) {
  PangoFontFamily** families = nullptr;
  int count = 0;
  pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
  const bool found = std::ranges::any_of(std::span(families, count), [&](PangoFontFamily* known) {
    return g_ascii_strcasecmp(pango_font_family_get_name(known), family.c_str()) == 0;
  });
  g_free(static_cast<void*>(families));
  return found;
}

Drawing draw_as_image(const words::Lettering& lettering, words::Colour colour) {
  const Pixels pixels(static_cast<int>(lettering.box.width) + 1,
                      static_cast<int>(lettering.box.height) + 1);
  const Canvas canvas(cairo_create(pixels.surface().get()));
  use_colour(canvas.get(), colour);
  for (const auto& [text, top_left] : lettering.lines)
    draw_text(canvas.get(), text, lettering.style, top_left);
  if (const auto& bar = lettering.underline) {
    cairo_rectangle(canvas.get(), bar->x, bar->y, bar->width, bar->height);
    cairo_fill(canvas.get());
  }
  return {pixels.surface(), static_cast<double>(pixels.width()),
          static_cast<double>(pixels.height())};
}

void draw_text(cairo_t* canvas, std::string_view text, const words::TextStyle& style,
               words::Spot top_left) {
  cairo_save(canvas);
  cairo_translate(canvas, top_left.x, top_left.y);
  cairo_scale(canvas, style.size / shaped_size, style.size / shaped_size);
  cairo_new_path(canvas);
  pango_cairo_show_layout(canvas, shaped(text, style).get());
  cairo_restore(canvas);
}

}  // namespace fano::detail::cairo
