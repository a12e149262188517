// How cards look, and how they go onto paper. Lengths are in millimetres.
#pragma once

#include <cstdint>
#include <string>

namespace fano {

enum class CardShape { round, hexagon, square, rectangle };

/// How a picture that fills its whole frame is cut.
enum class PhotoFrame { rounded, circle, square };

/// Of words. Pictures keep their own colours.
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
  /// Otherwise a plain white background counts as empty.
  bool keep_white = false;

  static constexpr double usual_size_range = 2.05;
  /// How many times as wide a card's largest symbol is as its smallest, from 1 to 4.
  double size_range = usual_size_range;
  Ink ink = Ink::colours;
  /// An installed family; empty for Andika.
  std::string font{};
  /// Each picture has its name under it.
  bool captions = false;
  /// Each card has its number at the rim, which is then at least 3 mm.
  bool numbered = false;
};

/// The edge of the paper over which a printer turns it.
enum class Duplex { long_edge, short_edge };

struct SheetStyle {
  /// "a4", "letter" and the like, or a size such as "8x10in". Empty: that of the locale.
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

  /// A file or page for each card, not sheets. PNG output always is.
  bool separate = false;
  double dpi = 300;
  /// Of such a file, with the card in its centre. 0: as large as the card and its bleed.
  std::uint64_t pixels_wide = 0;
  std::uint64_t pixels_high = 0;

  /// For the backs and the box. Without a box, it implies backs.
  std::string title{};
  /// A net to cut and fold, for cards that are so thick.
  bool box = false;
  double card_thickness = 0.3;
};

/// "85", "85mm", "8.5cm" or "2.5in", in millimetres. Linear time. Throws Error.
[[nodiscard]] double parse_length(const std::string& text);

struct Lengths {
  double first = 0;
  double second = 0;
};

/// "63x88", "2.5x3.5in" or "-1,0.5": a unit at the end holds for both. Linear time. Throws Error.
[[nodiscard]] Lengths parse_lengths(const std::string& text);

}  // namespace fano
