
#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/pixels.hpp"
#include "fano/print/cairo/detail/text.hpp"

namespace fano::detail {
namespace {

constexpr double letter_size = 240;

// By the first byte of a character in UTF-8.
const char* font_for(std::string_view word) {
  const auto has = [&](std::string_view starts) {
    return word.find_first_of(starts) != std::string_view::npos;
  };
  if (word.find("\xf0\x9f") != std::string_view::npos) return "fonts-noto-color-emoji";
  return has("\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xeb\xec\xed") ? "fonts-noto-cjk" : "fonts-noto-core";
}

}  // namespace

Drawing draw_word(const std::string& word, const WordStyle& style, const std::string& place) {
  const Text text(style.lines,
                  {.size = letter_size, .bold = true, .centred = true, .leading = 0.98});
  const TextExtent extent = text.extent();
  const Rectangle& ink = extent.ink;
  if (extent.lacks_glyphs) {
    throw Error(Error::Cause::input,
                fmt::format("{}no font here can print {}; install one, such as the package {}",
                            place, in_quotes(word), font_for(word)));
  }
  if (ink.width <= 0 || ink.height <= 0)
    throw Error(Error::Cause::input, fmt::format("{}{} prints as nothing", place, in_quotes(word)));
  constexpr double margin = 8;
  const double bar = style.is_underlined ? letter_size / 10 : 0;
  const double width = std::ceil(ink.width + 2 * margin);
  const double height = std::ceil(ink.height + 2 * bar + 2 * margin);
  // Cairo would put a colour glyph into a PDF at 72 dpi.
  const bool is_image = text.has_emoji();
  Surface surface = is_image ? Pixels(static_cast<int>(width), static_cast<int>(height)).surface()
                             : recording_of(width, height);
  const Canvas canvas(cairo_create(surface.get()));
  use_colour(canvas.get(), style.colour);
  text.draw(canvas.get(), margin - ink.x, margin - ink.y);
  if (bar > 0) {
    cairo_rectangle(canvas.get(), margin, height - margin - bar, ink.width, bar);
    cairo_fill(canvas.get());
  }
  return {.surface = std::move(surface),
          .width = width,
          .height = height,
          .is_word = !is_image || width > 1.6 * height};
}

}  // namespace fano::detail
