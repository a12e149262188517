// Words as they are printed: where their lines break, what is underlined, their colours, and the
// texts of each language.
//
// A word on a card may be seen at any angle and at a small size. So a phrase is broken into a
// compact block, and a word that would read as another when turned is underlined. Fonts are known
// only through a function that measures, so that a browser can stand in for Pango.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::words {

struct Spot {
  double x = 0;
  double y = 0;

  friend bool operator==(const Spot&, const Spot&) = default;
};

struct Rectangle {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// Each part is from 0 to 1.
struct Colour {
  double red = 0;
  double green = 0;
  double blue = 0;

  /// The colour mixed with white: a share of 0 keeps it, and 1 is white.
  [[nodiscard]] Colour paler(double share) const {
    return {red + (1 - red) * share, green + (1 - green) * share, blue + (1 - blue) * share};
  }
};

[[nodiscard]] constexpr Colour rgb(unsigned colour) {
  return {(colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0};
}

/// The colour of the built-in symbols' outlines.
inline constexpr Colour dark_ink = rgb(0x2b2540);

struct NamedColour {
  std::string_view name;
  Colour colour;
};

/// The colours that words get unless they name one. Each has a contrast of at least 3 to 1 with
/// white.
[[nodiscard]] std::span<const NamedColour> word_palette();
/// The colour with this English name, or written as "#rrggbb"; nothing for any other text.
[[nodiscard]] std::optional<Colour> colour_named(std::string_view name);
/// "#rrggbb".
[[nodiscard]] std::string hex_of(Colour colour);

struct Typeface {
  /// A family; empty for the usual one.
  std::string font{};
  /// Chooses among the shapes that a character has in Japanese and Chinese; may be empty.
  std::string language{};
};

/// The typeface for a deck with these words. Its language is Japanese if any word has kana.
[[nodiscard]] Typeface typeface_for(const std::string& font, const std::set<std::string>& words);

/// How plain text is set. The text is never read as markup.
struct TextStyle {
  double size = 0;
  bool bold = false;
  /// Lines wrap to this width; 0 for never.
  double width = 0;
  bool centred = false;
  /// The distance from one line to the next, as a multiple of `size`.
  double leading = 1.4;
  Typeface face{};
};

struct TextExtent {
  /// The box around the ink, from the top left of the text.
  Rectangle ink;
  /// The height of the lines, with their spacing.
  double height = 0;
  bool lacks_glyphs = false;
  bool has_emoji = false;
};

/// Measures a text. It is supplied by whichever code draws the pages, since that knows the fonts.
using MeasureText = std::function<TextExtent(std::string_view text, const TextStyle& style)>;

/// A word or phrase as one block of centred lines.
struct Lettering {
  struct Line {
    std::string text;
    Spot top_left;
  };

  /// The size at which set_lettering() sets it.
  static constexpr double usual_size = 240;

  TextStyle style{};
  std::vector<Line> lines{};
  std::optional<Rectangle> underline{};
  /// Around all of its ink.
  Rectangle box{};
  bool has_emoji = false;

  /// Magnified, and with the middle of its box's top at `top`.
  [[nodiscard]] Lettering placed(Spot top, double scale) const;
  /// In the middle of `room`, as large as fits but no larger than `size`.
  [[nodiscard]] Lettering fitted(const Rectangle& room, double size) const;
};

struct LetteringOptions {
  Typeface face{};
  bool is_underlined = false;
  /// A text stays on one line if it is at most this many times as wide as the size of its type.
  double short_line = 5;
  /// Where the text comes from, to put at the start of an Error's message.
  FilePlace place{};
};

/// Sets a text as a block, with the top left of its box at the origin. Typed line breaks are kept,
/// and then no others are made. Throws Error if no font can print it, or it prints as nothing.
[[nodiscard]] Lettering set_lettering(const std::string& text, const LetteringOptions& options,
                                      const MeasureText& measure);

/// Breaks a text into the lines that let it be printed largest. `short_line` and the results of
/// `width_of` are multiples of the size of the type.
[[nodiscard]] std::vector<std::string> broken_into_lines(
    const std::string& text, double short_line,
    const std::function<double(std::string_view)>& width_of);

/// Whether the text, turned, reads as another number or letter, or as another of the deck's words.
[[nodiscard]] bool needs_underline(const std::string& text, const std::set<std::string>& deck);

/// Whether the text is one sign that says something else at most angles, such as <, an arrow or a
/// clock's face.
[[nodiscard]] bool changes_when_turned(std::string_view text);

/// Cuts UTF-8 text into its code points.
[[nodiscard]] std::vector<std::string_view> code_points(std::string_view text);

/// A file of data/, which the build compiles in.
struct DataFile {
  std::string_view name;
  std::string_view text;
};

/// The file of each language, named by its code.
[[nodiscard]] std::span<const DataFile> built_in_languages();

/// The names of the built-in symbols, the rules, and the few other texts that are printed.
class Language {
 public:
  /// "de", or a locale such as "de_AT"; empty is English. Throws Error for one that we lack.
  explicit Language(std::string_view code = {});

  /// Empty if there is no such key.
  [[nodiscard]] std::string operator[](std::string_view key) const;
  /// With `number` in the place of "{}".
  [[nodiscard]] std::string with_number(std::string_view key, std::size_t number) const;

 private:
  std::string_view text_;
};

}  // namespace fano::detail::words
