// A schedule on paper. Both a round's groups and the people's slips are panels, each with a title
// and some lines, which are set in a grid. A round gets the largest type with which it fits one
// page, so that it can be read from across a room. A group has the same colour on the page and on
// the slips.
#include <map>

#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::sheets {
namespace {

constexpr double page_margin = 12;
constexpr words::Colour resting_colour = words::rgb(0x6b7280);

struct Panel {
  struct Entry {
    std::string text;
    /// Of a dot before it, if it has one.
    std::optional<words::Colour> colour{};
  };

  std::string title;
  words::Colour colour;
  std::vector<Entry> entries{};
};

// Sets panels row by row. One that is too long for a page goes on in the next place.
class PanelGrid {
 public:
  struct Style {
    double size;
    std::size_t columns;
    /// Slips have dashed lines to cut along, and no space between them.
    bool is_cut;
  };

  PanelGrid(const Paper& paper, std::string heading, Style style, const words::Typeface& face,
            const words::MeasureText& measure)
      : paper_(&paper),
        heading_(std::move(heading)),
        style_(style),
        face_(&face),
        measure_(&measure),
        gap_(style.is_cut ? 0 : 0.7 * style.size),
        width_((paper.width - 2 * page_margin + gap_) / static_cast<double>(style.columns) - gap_) {
  }

  std::vector<Page> pages_of(std::span<const Panel> panels) {
    for (const Panel& panel : panels) {
      for (std::span rest = panel.entries; !rest.empty();) {
        row_.push_back(take_piece(panel, rest));
        if (row_.size() == style_.columns) end_row();
      }
    }
    end_row();
    return std::move(pages_);
  }

  /// Some line had to be broken.
  bool has_wrapped = false;

 private:
  struct Piece {
    Marks marks;
    double height, title_height;
    words::Colour colour;
  };

  [[nodiscard]] double top() const { return page_margin + (heading_.empty() ? 0 : 22); }
  [[nodiscard]] double room() const { return paper_->height - page_margin - top(); }

  // Returns the height of the words.
  double add_words(Marks& marks, const std::string& text, words::Spot spot, bool is_bold,
                   words::Colour colour) {
    const double pad = 0.7 * style_.size;
    const words::TextStyle style{style_.size, is_bold, width_ - spot.x - pad, false, 1.4, *face_};
    const words::TextExtent extent = (*measure_)(text, style);
    if (extent.lacks_glyphs)
      refuse_input(
          "", 0,
          Message("no font here can print {text}; install one, such as the package fonts-noto-core",
                  in_quotes(text)));
    has_wrapped |= extent.height > 2 * style_.size;
    marks.emplace_back(mark::Words{text, style, spot, colour});
    return extent.height;
  }

  // Sets the title, and as many of the entries as fit on a page.
  Piece take_piece(const Panel& panel, std::span<const Panel::Entry>& rest) {
    const double pad = 0.7 * style_.size;
    Piece piece{{}, 0, 0, panel.colour};
    piece.title_height =
        0.8 * pad + add_words(piece.marks, panel.title, {pad, style_.is_cut ? pad : 0.4 * pad},
                              true, style_.is_cut ? words::dark_ink : words::Colour{1, 1, 1});
    piece.height = piece.title_height + 0.6 * pad;
    for (bool is_first = true; !rest.empty(); rest = rest.subspan(1), is_first = false) {
      Marks marks;
      const auto& [text, colour] = rest[0];
      const double height =
          add_words(marks, text, {colour ? pad + 1.2 * style_.size : pad, piece.height}, false,
                    words::dark_ink);
      if (!is_first && piece.height + height + pad > room()) break;
      if (colour)
        marks.emplace_back(mark::Circle{{pad + 0.4 * style_.size, piece.height + 0.7 * style_.size},
                                        0.36 * style_.size,
                                        *colour});
      std::ranges::move(marks, std::back_inserter(piece.marks));
      piece.height += height;
    }
    piece.height += style_.is_cut ? pad : 0.6 * pad;
    return piece;
  }

  void end_row() {
    if (row_.empty()) return;
    const double height = std::ranges::max(row_, {}, &Piece::height).height;
    if (pages_.empty() || y_ + height > top() + room()) {
      Page& page = pages_.emplace_back(Page{"", paper_->width, paper_->height});
      if (!heading_.empty())
        page.marks.emplace_back(mark::Words{heading_,
                                            {12, true, 0, false, 1.4, *face_},
                                            {page_margin, page_margin},
                                            words::dark_ink});
      y_ = top();
    }
    for (std::size_t column = 0; column < row_.size(); ++column) {
      Piece& piece = row_[column];
      mark::Group group{{page_margin + static_cast<double>(column) * (width_ + gap_), y_}};
      if (style_.is_cut) {
        for (const auto& [from, to] : {std::pair<words::Spot, words::Spot>({0, 0}, {width_, 0}),
                                       {{0, height}, {width_, height}},
                                       {{0, 0}, {0, height}},
                                       {{width_, 0}, {width_, height}}})
          group.marks.emplace_back(mark::Line{{from, to}, 0.15, resting_colour, false, 1.5});
      } else {
        group.marks = {mark::Box{{0, 0, width_, height}, piece.colour.paler(0.9)},
                       mark::Box{{0, 0, width_, piece.title_height}, piece.colour}};
      }
      std::ranges::move(piece.marks, std::back_inserter(group.marks));
      pages_.back().marks.emplace_back(std::move(group));
    }
    y_ += height + gap_;
    row_.clear();
  }

  const Paper* paper_;
  std::string heading_;
  Style style_;
  const words::Typeface* face_;
  const words::MeasureText* measure_;
  double gap_, width_, y_ = 0;
  std::vector<Piece> row_;
  std::vector<Page> pages_;
};

std::vector<Panel> panels_of(const PrintedRound& round, const words::Language& language) {
  const std::span palette = words::word_palette();
  std::vector<Panel> panels;
  const auto add = [&](std::string title, words::Colour colour,
                       const std::vector<std::string>& names) {
    Panel& panel = panels.emplace_back(Panel{std::move(title), colour});
    for (const std::string& name : names) panel.entries.push_back({name});
  };
  for (std::size_t group = 0; group < round.groups.size(); ++group)
    add(language.with_number("group", group + 1), palette[group % palette.size()].colour,
        round.groups[group]);
  if (!round.resting.empty()) add(language["resting"], resting_colour, round.resting);
  return panels;
}

// The largest style with which the panels fit one page and no name is broken, or else the smallest.
PanelGrid::Style style_for(std::span<const Panel> panels, const Paper& paper,
                           const words::Typeface& face, const words::MeasureText& measure) {
  constexpr double least_size = 3.2;
  constexpr double least_width_in_sizes = 7.5;
  const auto most_columns = [&](double size) {
    return std::max<std::size_t>(
        static_cast<std::size_t>((paper.width - 2 * page_margin) / (least_width_in_sizes * size)),
        1);
  };
  for (double size = 10; size > least_size; size *= 0.88) {
    for (std::size_t columns = 1; columns <= std::min(most_columns(size), panels.size());
         ++columns) {
      PanelGrid grid(paper, " ", {size, columns, false}, face, measure);
      const bool is_tall = columns == 1 && panels.size() > 2;
      if (!is_tall && grid.pages_of(panels).size() == 1 && !grid.has_wrapped)
        return {size, columns, false};
    }
  }
  return {least_size, most_columns(1.5 * least_size), false};
}

// A line of a slip. It names the others in the group, unless they are many.
std::string slip_line(const std::string& round, const Panel& group, std::size_t place,
                      bool names_others) {
  std::string line = round + " · " + group.title;
  for (std::size_t i = 0, count = 0; names_others && i < group.entries.size(); ++i) {
    if (i != place) line += (count++ == 0 ? ": " : ", ") + group.entries[i].text;
  }
  return line;
}

}  // namespace

std::vector<Page> schedule_pages(std::span<const PrintedRound> rounds,
                                 std::span<const std::string> people, const Paper& paper,
                                 const words::Language& language,
                                 const words::MeasureText& measure) {
  constexpr std::size_t most_named = 8;
  constexpr double slip_width = 85;
  check_room(paper, 90);
  const words::Typeface face = words::typeface_for("", {people.begin(), people.end()});
  std::vector<Panel> slips;
  std::map<std::string_view, std::size_t> slip_of;
  for (const std::string& name : people) {
    slip_of[name] = slips.size();
    slips.push_back({name, words::dark_ink});
  }
  std::vector<Page> pages;
  // Every round has the same names in groups of the same sizes, so one style serves for all.
  std::optional<PanelGrid::Style> style;
  for (const PrintedRound& round : rounds) {
    const std::string heading = language.with_number("round", round.number);
    const std::vector<Panel> panels = panels_of(round, language);
    if (!style) style = style_for(panels, paper, face, measure);
    std::ranges::move(PanelGrid(paper, heading, *style, face, measure).pages_of(panels),
                      std::back_inserter(pages));
    for (std::size_t group = 0; group < panels.size(); ++group) {
      const Panel& panel = panels[group];
      const bool names_others = group < round.groups.size() && panel.entries.size() <= most_named;
      for (std::size_t place = 0; place < panel.entries.size(); ++place)
        slips[slip_of.at(panel.entries[place].text)].entries.push_back(
            {slip_line(heading, panel, place, names_others), panel.colour});
    }
  }
  const auto columns = std::max<std::size_t>(
      static_cast<std::size_t>((paper.width - 2 * page_margin) / slip_width), 1);
  std::ranges::move(PanelGrid(paper, "", {3.4, columns, true}, face, measure).pages_of(slips),
                    std::back_inserter(pages));
  return pages;
}

}  // namespace fano::detail::sheets
