// The options for printing a deck: how one card looks (CardStyle), and how the cards go onto paper
// (SheetStyle). They are plain values that the front ends fill in and print/ reads. All lengths are
// in millimetres, and the two functions at the end convert what a user types.
#pragma once

#include <cstdint>
#include <string>

namespace fano {

enum class CardShape { round, hexagon, square, rectangle };

/// The shape to which a picture is cut if it fills its whole frame, as a photo does.
enum class PhotoFrame { rounded, circle, square };

/// How words are coloured. Pictures always keep their own colours.
enum class Ink { colours, black };

struct CardStyle {
  CardShape shape = CardShape::round;
  /// 0 gives the shape's usual size. A hexagon's width is from corner to corner, and only a
  /// rectangle has a height of its own.
  double width = 0;
  double height = 0;
  /// The least room between two symbols, and between a symbol and the edge.
  double gap = 2;
  double rim = 3;
  /// How far a symbol may be turned either way, in degrees.
  double rotation = 180;
  PhotoFrame photo_frame = PhotoFrame::rounded;
  /// Keeps a picture's plain white background. By default it counts as empty space.
  bool keep_white = false;

  static constexpr double usual_size_range = 2.05;
  /// How many times as wide a card's largest symbol is as its smallest, from 1 to 4.
  double size_range = usual_size_range;
  Ink ink = Ink::colours;
  /// The name of an installed font family; empty for Andika.
  std::string font{};
  /// Each picture has its name under it.
  bool captions = false;
  /// Each card has its number at the rim, which is then at least 3 mm.
  bool numbered = false;
};

/// The edge of the paper over which a printer turns it.
enum class Duplex { long_edge, short_edge };

struct SheetStyle {
  /// "a4", "letter" and the like, or a size such as "8x10in". If empty, the locale decides.
  std::string paper{};
  /// Room around each card, which its back fills.
  double bleed = 0;
  bool crop_marks = false;
  bool outline = true;

  bool backs = false;
  /// A picture for the backs; empty for the built-in design.
  std::string back_picture{};
  Duplex duplex = Duplex::long_edge;
  /// Moves the backs right and down, to make up for a printer's drift.
  double back_offset_x = 0;
  double back_offset_y = 0;

  /// Pages after the cards: all symbols with their names, and how to play.
  bool legend = false;
  bool rules = false;
  /// A text file to print in place of the built-in rules; its first line is the heading.
  std::string rules_file{};

  /// Gives each card a file or page of its own, in place of sheets. PNG output always does.
  bool separate = false;
  double dpi = 300;
  /// The size in pixels of a card's own file or page, with the card in its centre. One of them
  /// gives the other. With neither, it is as large as the card and its bleed.
  std::uint64_t pixels_wide = 0;
  std::uint64_t pixels_high = 0;

  /// The title on the backs and on the box. If there is no box, giving a title turns the backs on.
  std::string title{};
  /// Adds the net of a box to cut out and fold, deep enough for cards of `card_thickness`.
  bool box = false;
  double card_thickness = 0.3;
};

/// Converts a length such as "85", "85mm", "8.5cm" or "2.5in" to millimetres. Linear time. Throws
/// Error if the text is not a length.
[[nodiscard]] double parse_length(const std::string& text);

struct Lengths {
  double first = 0;
  double second = 0;
};

/// Converts two lengths, such as "63x88", "2.5x3.5in" or "-1,0.5", to millimetres. If only the
/// second has a unit, it holds for both. Linear time. Throws Error if the text is not two lengths.
[[nodiscard]] Lengths parse_lengths(const std::string& text);

}  // namespace fano
