#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "fano/core/detail/wording.hpp"
#include "fano/core/error.hpp"
#include "fano/print/detail/symbols/drawing.hpp"
#include "fano/print/detail/symbols/pixels.hpp"
#include "fano/print/detail/text.hpp"

namespace fano::detail {
namespace {

constexpr double letter_size = 240;

// Hues a golden angle apart, each darkened to a contrast of at least 4.5 to 1 with white.
void use_colour(cairo_t* canvas, std::size_t number) {
  const double hue = 6 * std::fmod(0.381966 * static_cast<double>(number), 1.0);
  const double brightest = number / 8 % 2 == 0 ? 0.17 : 0.08;
  std::array<double, 3> colour{};
  for (std::size_t i = 0; i < 3; ++i) {
    const double turn = std::fmod(hue + 5 - 2 * static_cast<double>(i), 6.0);
    colour[i] = 0.9 - 0.85 * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0);
  }
  const double luminance = 0.2126 * std::pow(colour[0], 2.2) + 0.7152 * std::pow(colour[1], 2.2) +
                           0.0722 * std::pow(colour[2], 2.2);
  const double dimming = std::min(std::pow(brightest / luminance, 1 / 2.2), 1.0);
  cairo_set_source_rgb(canvas, dimming * colour[0], dimming * colour[1], dimming * colour[2]);
}

// 6 and 9, 68 and 89, b and q: turned, it would be another symbol.
bool needs_underline(std::string_view word) {
  const bool is_turnable_number = word.find_first_not_of("01689") == std::string_view::npos &&
                                  word.find_first_of("69") != std::string_view::npos;
  return is_turnable_number || word == "18" || word == "81" ||
         (word.size() == 1 && std::string_view("bdpqnuMWNZ").find(word) != std::string_view::npos);
}

// Broken at the space nearest its middle: a squarer shape gets larger letters.
std::string on_two_lines(std::string word) {
  const std::size_t middle = word.size() / 2;
  const std::size_t before = word.rfind(' ', middle);
  const std::size_t after = word.find(' ', middle);
  const std::size_t space = before == std::string::npos ||
                                    (after != std::string::npos && after - middle < middle - before)
                                ? after
                                : before;
  if (space != std::string::npos && word.size() > 7) word[space] = '\n';
  return word;
}

// By the first byte of a character in UTF-8.
const char* font_for(std::string_view word) {
  const auto has = [&](std::string_view starts) {
    return word.find_first_of(starts) != std::string_view::npos;
  };
  if (word.find("\xf0\x9f") != std::string_view::npos) return "fonts-noto-color-emoji";
  return has("\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xeb\xec\xed") ? "fonts-noto-cjk" : "fonts-noto-core";
}

}  // namespace

Drawing draw_word(const std::string& word, std::size_t colour, const std::string& place) {
  const Text text(on_two_lines(word),
                  {.size = letter_size, .bold = true, .centred = true, .leading = 0.98});
  const cairo_rectangle_t ink = text.ink();
  if (text.lacks_glyphs()) {
    throw Error(Error::Cause::input,
                fmt::format("{}no font here can print {}; install one, such as the package {}",
                            place, in_quotes(word), font_for(word)));
  }
  if (ink.width <= 0 || ink.height <= 0)
    throw Error(Error::Cause::input, fmt::format("{}{} prints as nothing", place, in_quotes(word)));
  constexpr double margin = 8;
  const double bar = needs_underline(word) ? letter_size / 10 : 0;
  const double width = std::ceil(ink.width + 2 * margin);
  const double height = std::ceil(ink.height + 2 * bar + 2 * margin);
  // Cairo would put a colour glyph into a PDF at 72 dpi.
  const bool is_image = text.has_emoji();
  Surface surface = is_image ? Pixels(static_cast<int>(width), static_cast<int>(height)).surface()
                             : recording_of(width, height);
  const Canvas canvas(cairo_create(surface.get()));
  use_colour(canvas.get(), colour);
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
