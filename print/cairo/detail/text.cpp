#include "fano/print/cairo/detail/text.hpp"

namespace fano::detail {
namespace {

// Text is shaped at one large size and then scaled, so that no rounding depends on the canvas.
constexpr double shaped_size = 200;

// Andika is drawn for children who are learning to read. Pango finds fonts for what these lack.
constexpr const char* regular = "Andika,DejaVu Sans,Sans 200px";
constexpr const char* bold = "Andika,DejaVu Sans,Sans Bold 200px";

using Font = std::unique_ptr<PangoFontDescription, Release<pango_font_description_free>>;

}  // namespace

Text::Text(std::string_view text, const TextStyle& style) : scale_(style.size / shaped_size) {
  const Object<PangoContext> context(
      pango_font_map_create_context(pango_cairo_font_map_get_default()));
  const std::unique_ptr<cairo_font_options_t, Release<cairo_font_options_destroy>> unhinted(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(unhinted.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(unhinted.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), unhinted.get());
  layout_.reset(pango_layout_new(context.get()));
  pango_layout_set_font_description(
      layout_.get(), Font(pango_font_description_from_string(style.bold ? bold : regular)).get());
  // Fonts differ widely in the room that they leave, and a word's two lines must read as one.
  const std::unique_ptr<PangoAttrList, Release<pango_attr_list_unref>> attributes(
      pango_attr_list_new());
  pango_attr_list_insert(attributes.get(), pango_attr_line_height_new_absolute(static_cast<int>(
                                               style.leading * shaped_size * PANGO_SCALE)));
  pango_layout_set_attributes(layout_.get(), attributes.get());
  if (style.centred) pango_layout_set_alignment(layout_.get(), PANGO_ALIGN_CENTER);
  if (style.width > 0) {
    pango_layout_set_width(layout_.get(),
                           static_cast<int>(std::lround(style.width / scale_ * PANGO_SCALE)));
    pango_layout_set_wrap(layout_.get(), PANGO_WRAP_WORD_CHAR);
  }
  pango_layout_set_text(layout_.get(), text.empty() ? "" : text.data(),
                        static_cast<int>(text.size()));
}

TextExtent Text::extent() const {
  PangoRectangle ink{};
  PangoRectangle lines{};
  pango_layout_get_extents(layout_.get(), &ink, &lines);
  const double unit = scale_ / PANGO_SCALE;
  return {{ink.x * unit, ink.y * unit, ink.width * unit, ink.height * unit},
          lines.height * unit,
          pango_layout_get_unknown_glyphs_count(layout_.get()) > 0};
}

TextExtent measure_text(std::string_view text, const TextStyle& style) {
  return Text(text, style).extent();
}

bool Text::has_emoji() const {
  for (const GSList* line = pango_layout_get_lines_readonly(layout_.get()); line != nullptr;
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

void Text::draw(cairo_t* canvas, double x, double y) const {
  cairo_save(canvas);
  cairo_translate(canvas, x, y);
  cairo_scale(canvas, scale_, scale_);
  cairo_new_path(canvas);
  pango_cairo_show_layout(canvas, layout_.get());
  cairo_restore(canvas);
}

}  // namespace fano::detail
