// Placing cards on paper, and a plain description of each page: which picture goes where and how
// large, and which lines and words go with it. Lengths are millimetres from the top left.
//
// A Page is a list of marks, of six simple kinds, and nothing here draws them. Cairo and the
// browser each need only know how to draw those, so the command and the web page share every
// decision about layout.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fano/print/layout/layout.hpp"

namespace fano::detail::sheets {

struct Paper {
  std::string name;
  double width;  ///< in millimetres
  double height;
};

/// A name in any letter case, or a size; the empty name is the paper of the user's locale. Throws
/// Error if unknown.
[[nodiscard]] Paper paper_named(const std::string& name);
/// Throws Error if a side of the paper is under `least`, which is too small for a page of text.
void check_room(const Paper& paper, double least);
/// The name of the paper that is usual in a locale such as "en_US".
[[nodiscard]] std::string usual_paper(std::string_view locale);

/// Cards in a grid in the middle of each page, in millimetres from the top left. With
/// SheetStyle::separate, each page is one card and its bleed.
class Sheets {
 public:
  /// Throws Error if no card fits, or a length makes no sense.
  Sheets(const layout::CardSpace& card, const SheetStyle& style);

  [[nodiscard]] const Paper& paper() const { return paper_; }
  [[nodiscard]] std::uint64_t columns() const { return columns_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t cards_a_sheet() const { return columns_ * rows_; }
  /// From the centre of one card to that of the next.
  [[nodiscard]] words::Spot pitch() const { return pitch_; }

  /// The centre of a card, by its place on the sheet, and that of its back on the other side.
  [[nodiscard]] words::Spot front(std::uint64_t place) const;
  [[nodiscard]] words::Spot back(std::uint64_t place) const;
  /// Whether the sheet turns top over bottom, so that its backs must be printed upside down.
  [[nodiscard]] bool tumbles() const { return tumbles_; }

 private:
  Paper paper_;
  words::Spot pitch_{};
  words::Spot back_offset_;
  std::uint64_t columns_ = 1;
  std::uint64_t rows_ = 1;
  bool tumbles_ = false;
};

/// What pages are made of. Angles are radians, clockwise.
namespace mark {

struct Box {
  words::Rectangle area;
  words::Colour colour;
};

struct Circle {
  words::Spot centre;
  double radius;
  words::Colour colour;
  /// The thickness of a ring; 0 for a filled disc.
  double thickness = 0;
};

struct Line {
  std::vector<words::Spot> spots;
  /// A thickness of 0 fills the polygon.
  double thickness;
  words::Colour colour;
  bool is_closed = false;
  /// The length of its dashes, if it has any.
  double dash = 0;
};

struct Words {
  std::string text;
  words::TextStyle style;
  words::Spot top_left;
  words::Colour colour{};
};

/// A picture, with its point `origin` at `spot`, turned and scaled about that.
struct Stamp {
  std::size_t picture;
  words::Spot origin, spot;
  double angle;
  double scale;
};

struct Group;
using Mark = std::variant<Box, Circle, Line, Words, Stamp, Group>;

/// Marks around an origin of their own. They are turned, scaled, and cut to `clip` in their units.
struct Group {
  words::Spot origin{};
  std::vector<Mark> marks{};
  double angle = 0;
  double scale = 1;
  std::optional<words::Rectangle> clip{};
};

}  // namespace mark

using Marks = std::vector<mark::Mark>;

struct Page {
  /// What is added to the name of its file, where each page has its own: "03", "03-back", "rules".
  std::string tag;
  double width;
  double height;
  /// The later ones lie on top.
  Marks marks{};
  /// Polygons for a cutting machine.
  std::vector<std::vector<symbols::Vector>> cuts{};
  /// Only for a page that is one card: where a print shop cuts, and how far the print runs past
  /// that.
  std::optional<words::Rectangle> trim{};
  double bleed = 0;
};

enum class Medium : std::uint8_t { pdf, svg, png };

/// By the extension; PDF where there is none. Throws Error for any other.
[[nodiscard]] Medium medium_of(const std::string& output);

/// The chunk that gives a PNG file its size on paper, which Cairo and browsers leave out. It goes
/// after the header.
[[nodiscard]] std::string png_resolution(double dpi);
inline constexpr std::size_t png_header_bytes = 33;

/// Everything that the pages of a deck have in common.
struct PageSetup {
  /// Throws Error if no card fits, or a length makes no sense.
  PageSetup(const CardStyle& card_style, const SheetStyle& sheet_style, Medium output);

  Medium medium;
  SheetStyle style;
  layout::CardSpace card;
  Sheets sheets;
  bool is_numbered;
  words::Language language{};
  words::Typeface face{};
  /// Empty for the built-in design.
  std::optional<symbols::Picture> back_picture{};
  std::optional<words::Lettering> title{};

  /// A sheet, or the page of one card.
  [[nodiscard]] Page blank_page(std::string tag) const;
};

inline constexpr words::Colour back_colour = words::rgb(0xa0e0ff);

/// The back of a card, around its centre. It covers `reach` each way, so that no neighbour shows
/// through. What matters stays within `visible`, which is half the card's size.
[[nodiscard]] Marks card_back(const PageSetup& setup, words::Spot visible, words::Spot reach);

/// The front of a card, around its centre. `number` is its place in the whole deck, from 1.
[[nodiscard]] Marks card_front(const PageSetup& setup, const layout::CardFace& face,
                               std::uint64_t number);

struct CardPages {
  std::vector<Page> pages;
  /// For each card, its page from 1 and its centre there.
  std::vector<std::pair<std::uint64_t, words::Spot>> places;
};

/// The fronts, each followed by its back if there are backs. `numbers` has each card's place in the
/// whole deck, from 1.
[[nodiscard]] CardPages card_pages(const PageSetup& setup, std::span<const layout::CardFace> faces,
                                   std::span<const std::uint64_t> numbers);

/// Adds pages after the cards, so that each sheet or card keeps its two sides: a card gets a back,
/// and a sheet that is left half empty a blank side.
void append_pages(std::vector<Page>& pages, std::vector<Page> more, const PageSetup& setup);

[[nodiscard]] mark::Mark mark_of(const layout::PlacedSymbol& placed);
void add_lettering(Marks& marks, const words::Lettering& lettering, words::Colour colour);

struct LegendEntry {
  const symbols::Symbol* symbol;
  std::string name;
};

// With SheetStyle::separate, the legend and the rules are cards like the others.

[[nodiscard]] std::vector<Page> legend_pages(const PageSetup& setup,
                                             const std::vector<LegendEntry>& entries,
                                             const words::MeasureText& measure);

/// What the players look for.
enum class Match : std::uint8_t { symbols, words, forms, piles };

/// The built-in rules, for cards that share so many symbols.
[[nodiscard]] std::string rules_for(const words::Language& language, Match match,
                                    std::uint64_t shared);

/// Sets the rules on pages. The text's first line is a heading, and so is a short one after a blank
/// line. Throws Error, naming `file`, for a paragraph that no font can print or that does not fit.
[[nodiscard]] std::vector<Page> rules_pages(const PageSetup& setup, std::string_view text,
                                            const std::string& file,
                                            const words::MeasureText& measure);

/// The net of a box for so many cards, on one sheet or in halves on two. Throws Error if it does
/// not fit the paper.
[[nodiscard]] std::vector<Page> box_pages(const PageSetup& setup, std::uint64_t cards);

/// A round as it is printed: the names in each group, and of those who rest.
struct PrintedRound {
  std::uint64_t number = 0;
  std::vector<std::vector<std::string>> groups{};
  std::vector<std::string> resting{};
};

/// A page for each round, or more if it needs them, and then a slip for each of `people`, to be cut
/// out. Throws Error for a name that no font can print.
[[nodiscard]] std::vector<Page> schedule_pages(std::span<const PrintedRound> rounds,
                                               std::span<const std::string> people,
                                               const Paper& paper, const words::Language& language,
                                               const words::MeasureText& measure);

/// The two sides of a sheet that shows how far a printer's backs drift.
[[nodiscard]] std::vector<Page> test_pages(const Paper& paper, const SheetStyle& style,
                                           const words::Language& language);

}  // namespace fano::detail::sheets
