// Placing cards on paper, and a plain description of each page: which picture goes where and how
// large, and which lines and words go with it. Lengths are millimetres from the top left.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fano/print/layout/layout.hpp"

namespace fano::detail {

struct Spot {
  double x = 0;
  double y = 0;
};

struct Rectangle {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct Paper {
  std::string name;
  double width;  ///< in millimetres
  double height;
};

/// A name in any letter case, or a size; the empty name is the paper of the user's locale. Throws
/// Error if unknown.
[[nodiscard]] Paper paper_named(const std::string& name);

/// Cards in a grid in the middle of each page, in millimetres from the top left. With
/// SheetStyle::separate, each page is one card and its bleed.
class Sheets {
 public:
  /// Throws Error if no card fits, or a length makes no sense.
  Sheets(const CardSpace& card, const SheetStyle& style);

  [[nodiscard]] const Paper& paper() const { return paper_; }
  [[nodiscard]] std::uint64_t columns() const { return columns_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t cards_a_sheet() const { return columns_ * rows_; }
  /// From the centre of one card to that of the next.
  [[nodiscard]] Spot pitch() const { return pitch_; }

  /// The centre of a card, by its place on the sheet, and that of its back on the other side.
  [[nodiscard]] Spot front(std::uint64_t place) const;
  [[nodiscard]] Spot back(std::uint64_t place) const;
  /// The sheet turns top over bottom, so its other side is printed upside down.
  [[nodiscard]] bool tumbles() const { return tumbles_; }

 private:
  Paper paper_;
  Spot pitch_{};
  Spot back_offset_;
  std::uint64_t columns_ = 1;
  std::uint64_t rows_ = 1;
  bool tumbles_ = false;
};

}  // namespace fano::detail

namespace fano::detail {

/// Of plain text, which is never markup.
struct TextStyle {
  double size = 0;
  bool bold = false;
  /// Lines wrap to this width; 0 for never.
  double width = 0;
  bool centred = false;
  /// From one line to the next, in sizes.
  double leading = 1.4;
};

struct TextExtent {
  /// From the top left of the text.
  Rectangle ink;
  /// Of the lines, with their spacing.
  double height = 0;
  bool lacks_glyphs = false;
};

/// Whoever draws the pages knows the fonts.
using MeasureText = std::function<TextExtent(std::string_view text, const TextStyle& style)>;

/// What pages are made of. Angles are radians, clockwise.
namespace mark {

struct Box {
  Rectangle area;
  Colour colour;
};

struct Circle {
  Spot centre;
  double radius;
  Colour colour;
  /// Of a ring; 0 for a disc.
  double thickness = 0;
};

struct Line {
  std::vector<Spot> spots;
  double thickness;
  Colour colour;
  bool is_closed = false;
};

struct Words {
  std::string text;
  TextStyle style;
  Spot top_left;
  Colour colour{};
};

/// A picture, with its point `origin` at `spot`, turned and scaled about that.
struct Stamp {
  std::size_t picture;
  Spot origin, spot;
  double angle;
  double scale;
};

struct Group;
using Mark = std::variant<Box, Circle, Line, Words, Stamp, Group>;

/// Marks around an origin of their own. They are turned, scaled, and cut to `clip` in their units.
struct Group {
  Spot origin{};
  std::vector<Mark> marks{};
  double angle = 0;
  double scale = 1;
  std::optional<Rectangle> clip{};
};

}  // namespace mark

using Marks = std::vector<mark::Mark>;

struct Page {
  /// What sets its file apart, where each page is one: "03", "03-back", "rules".
  std::string tag;
  double width;
  double height;
  /// The later ones lie on top.
  Marks marks{};
  /// Polygons for a cutting machine.
  std::vector<std::vector<Vector>> cuts{};
};

enum class Medium : std::uint8_t { pdf, svg, png };

/// By the extension; PDF where there is none. Throws Error for any other.
[[nodiscard]] Medium medium_of(const std::string& output);

/// Everything that the pages of a deck have in common.
struct PageSetup {
  /// Throws Error if no card fits, or a length makes no sense.
  PageSetup(const CardStyle& card_style, const SheetStyle& sheet_style, Medium output);

  Medium medium;
  SheetStyle style;
  CardSpace card;
  Sheets sheets;
  /// Empty for the built-in design.
  std::optional<Picture> back_picture;
};

struct CardPages {
  std::vector<Page> pages;
  /// For each card, its page from 1 and its centre there.
  std::vector<std::pair<std::uint64_t, Spot>> places;
};

/// The fronts, each followed by its back if there are backs. `numbers` has each card's place in the
/// whole deck, from 1.
[[nodiscard]] CardPages card_pages(const PageSetup& setup, std::span<const CardFace> faces,
                                   std::span<const std::uint64_t> numbers);

[[nodiscard]] mark::Stamp stamp_of(const Symbol& symbol, const Pose& pose);

struct LegendEntry {
  const Symbol* symbol;
  std::string name;
};

[[nodiscard]] std::vector<Page> legend_pages(const Paper& paper,
                                             const std::vector<LegendEntry>& entries);

/// The built-in rules, for cards that share so many symbols.
[[nodiscard]] std::string rules_for(std::uint64_t shared);

/// The first line is the heading, and so is a short one after a blank line. An Error names `file`.
[[nodiscard]] std::vector<Page> rules_pages(const Paper& paper, std::string_view text,
                                            const std::string& file, const MeasureText& measure);

/// The two sides of a sheet that shows how far a printer's backs drift.
[[nodiscard]] std::vector<Page> test_pages(const Paper& paper, const SheetStyle& style);

}  // namespace fano::detail
