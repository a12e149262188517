// Sets a word or phrase as a Lettering: lines that are centred and stacked by their ink, so that
// the box is tight for packing. It is set once at a large fixed size, and then only moved and
// scaled.
#include <algorithm>

#include "fano/print/words/words.hpp"

namespace fano::detail::words {
namespace {

// The package of fonts to suggest for a word that cannot be printed. It goes by the leading bytes
// of the word's characters in UTF-8: those of emoji, or of Chinese, Japanese and Korean.
const char* font_package_for(std::string_view word) {
  if (word.find("\xf0\x9f") != std::string_view::npos) return "fonts-noto-color-emoji";
  return word.find_first_of("\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xea\xeb\xec\xed") !=
                 std::string_view::npos
             ? "fonts-noto-cjk"
             : "fonts-noto-core";
}

std::vector<std::string> typed_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!line.empty()) lines.emplace_back(line);
  }
  return lines;
}

}  // namespace

Typeface typeface_for(const std::string& font, const std::set<std::string>& words) {
  const auto has_kana = [](const std::string& word) {
    return std::ranges::any_of(code_points(word), [](std::string_view character) {
      return character >= "\u3041" && character <= "\u30fa";
    });
  };
  return {font, std::ranges::any_of(words, has_kana) ? "ja" : ""};
}

Lettering Lettering::placed(Spot top, double scale) const {
  const auto moved = [&](const Rectangle& area) {
    return Rectangle{top.x + (area.x - box.x - box.width / 2) * scale,
                     top.y + (area.y - box.y) * scale, area.width * scale, area.height * scale};
  };
  Lettering result = *this;
  result.style.size *= scale;
  result.box = moved(box);
  if (underline) result.underline = moved(*underline);
  for (Line& line : result.lines) {
    const Rectangle corner = moved({line.top_left.x, line.top_left.y});
    line.top_left = {corner.x, corner.y};
  }
  return result;
}

Lettering Lettering::fitted(const Rectangle& room, double size) const {
  const double scale =
      std::min({room.width / box.width, room.height / box.height, size / style.size});
  return placed({room.x + room.width / 2, room.y + (room.height - scale * box.height) / 2}, scale);
}

Lettering set_lettering(const std::string& text, const LetteringOptions& options,
                        const MeasureText& measure) {
  constexpr double size = Lettering::usual_size;
  // Vowel marks and stacked accents reach past a line, and then push the next one down.
  constexpr double usual_pitch = 1.02 * size;
  constexpr double least_between_lines = 0.1 * size;
  Lettering set{.style = {.size = size, .bold = true, .face = options.face}};
  const auto width_of = [&](std::string_view part) {
    return measure(part, set.style).ink.width / size;
  };
  const std::vector<std::string> lines =
      text.find('\n') != std::string::npos ? typed_lines(text)
                                           : broken_into_lines(text, options.short_line, width_of);
  for (const std::string& line : lines) {
    const TextExtent extent = measure(line, set.style);
    const Rectangle& ink = extent.ink;
    if (extent.lacks_glyphs) {
      refuse_input(options.place,
                   {"no font here can print {text}; install one, such as the package {package}",
                    in_quotes(text), std::string(font_package_for(text))});
    }
    if (ink.width <= 0 || ink.height <= 0) continue;
    const double top = set.lines.empty() ? -ink.y
                                         : std::max(set.lines.back().top_left.y + usual_pitch,
                                                    set.box.height + least_between_lines - ink.y);
    set.lines.push_back({line, {-ink.x - ink.width / 2, top}});
    set.box.width = std::max(set.box.width, ink.width);
    set.box.height = top + ink.y + ink.height;
    set.has_emoji |= extent.has_emoji;
  }
  if (set.lines.empty()) refuse_input(options.place, {"{text} prints as nothing", in_quotes(text)});
  if (options.is_underlined) {
    constexpr double bar = size / 10;
    // Under a sign it is long and further off, or < would be ≤ and + would be ±.
    const bool is_sign = text == "+" || text == "⊂" || text == "⊃" || text == "<" || text == ">";
    const double gap = is_sign ? 3 * bar : bar;
    set.box.width = std::max(set.box.width, is_sign ? 1.2 * size : size / 2);
    set.underline = {-set.box.width / 2, set.box.height + gap, set.box.width, bar};
    set.box.height += gap + bar;
  }
  set.box.x = -set.box.width / 2;
  return set.placed({set.box.width / 2, 0}, 1);
}

}  // namespace fano::detail::words
