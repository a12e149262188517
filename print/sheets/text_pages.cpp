// The pages that are not cards: the legend, the rules, and the test of a printer. Where each card
// has a page of its own, the legend and the rules are set on cards too, in smaller type.

#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::sheets {
namespace {

constexpr double text_margin = 12;

// Where text may stand on a page, and the size of its type as a share of that on a sheet.
struct TextArea {
  words::Rectangle room;
  double scale;
};

TextArea text_area(const PageSetup& setup, double margin) {
  const Paper& page = setup.sheets.paper();
  if (!setup.style.separate) {
    check_room(page, 60);
    return {{margin, margin, page.width - 2 * margin, page.height - 2 * margin}, 1};
  }
  constexpr float least_rim = 3;
  // Shrink the card's bounding box until its corner is inside the rim, whatever the card's shape.
  symbols::Vector corner(setup.card.width() / 2, setup.card.height() / 2);
  while (setup.card.distance(corner).value > -std::max(setup.card.rim(), least_rim))
    corner *= 0.99F;
  return {
      {page.width / 2 - corner.x(), page.height / 2 - corner.y(), 2 * corner.x(), 2 * corner.y()},
      std::min(corner.minCoeff() / 45.0, 1.0)};
}

Page& add_page(std::vector<Page>& pages, std::string_view stem, const PageSetup& setup) {
  return pages.emplace_back(setup.blank_page(
      pages.empty() ? std::string(stem) : fmt::format("{}-{}", stem, pages.size() + 1)));
}

mark::Words centred(std::string text, double size, words::Spot top, double width) {
  return {
      std::move(text), {.size = size, .width = width, .centred = true}, {top.x - width / 2, top.y}};
}

struct Paragraph {
  std::string_view text;
  bool is_heading;
  std::uint64_t line;
};

std::vector<Paragraph> paragraphs_of(std::string_view text) {
  std::vector<Paragraph> paragraphs;
  bool after_blank = true;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    const bool is_heading =
        std::exchange(after_blank, line.empty()) && line.size() < 40 && !line.ends_with('.');
    paragraphs.push_back({line, is_heading || number == 1, number});
  }
  return paragraphs;
}

// Chooses a paragraph's style, and returns it with the paragraph's height. On a card, one that is
// too long gets smaller type, down to the least that can be read.
std::pair<words::TextStyle, double> set_paragraph(const Paragraph& paragraph,
                                                  const PageSetup& setup, const TextArea& area,
                                                  const std::string& file,
                                                  const words::MeasureText& measure) {
  constexpr double least_size = 1.8;
  const auto& [text, is_heading, line] = paragraph;
  constexpr double blank_size = 2;
  constexpr double title_size = 10;
  constexpr double heading_size = 5.6;
  constexpr double body_size = 4.4;
  const double size = text.empty() ? blank_size
                      : line == 1  ? title_size
                      : is_heading ? heading_size
                                   : body_size;
  words::TextStyle style{
      size * area.scale, is_heading, area.room.width, false, setup.style.separate ? 1.25 : 1.4,
      setup.face};
  for (;; style.size *= 0.92) {
    const words::TextExtent extent = measure(text, style);
    if (extent.lacks_glyphs)
      refuse_input(
          file, line,
          "no font here can print this line; install one, such as the package fonts-noto-core");
    if (extent.height <= area.room.height) return {style, extent.height};
    if (!setup.style.separate || style.size < least_size)
      refuse_input(file, line,
                   setup.style.separate
                       ? Message("this paragraph of the rules does not fit on a card")
                       : Message("this paragraph is longer than a page"));
  }
}

// Two scales in millimetres, against which the lines of the other side show the printer's drift.
Marks drift_scales() {
  Marks marks{centred("X", 4, {0, -31}, 8), centred("Y", 4, {30, -3.4}, 8)};
  for (int step = -8; step <= 8; ++step) {
    const double mm = step;
    const double length = step % 2 == 0 ? 7 : 4;
    for (const double start : {-12 - length, 12.0}) {
      marks.emplace_back(mark::Box{{mm - 0.06, start, 0.12, length}});
      marks.emplace_back(mark::Box{{start, mm - 0.06, length, 0.12}});
    }
    if (step % 4 != 0) continue;
    marks.emplace_back(centred(std::to_string(step), 2.6, {mm, -24}, 8));
    marks.emplace_back(centred(std::to_string(step), 2.6, {23, mm - 2.2}, 8));
  }
  return marks;
}

std::vector<Page> legend_at(double zoom, const PageSetup& setup,
                            const std::vector<LegendEntry>& entries,
                            const words::MeasureText& measure) {
  const auto [room, text_scale] = text_area(setup, text_margin);
  const double scale = setup.style.separate ? 0.85 * zoom * text_scale : 1;
  const words::Spot cell{26 * scale, 29 * scale};
  const double reach = 10 * scale;
  const double heading = 11 * scale;
  const auto columns = std::max<std::size_t>(static_cast<std::size_t>(room.width / cell.x), 1);
  const auto rows =
      std::max<std::size_t>(static_cast<std::size_t>((room.height - heading) / cell.y), 1);
  std::vector<Page> pages;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i % (columns * rows) == 0) {
      add_page(pages, "legend", setup)
          .marks.emplace_back(mark::Words{setup.language["legend"],
                                          {6 * scale, true, room.width, true, 1.4, setup.face},
                                          {room.x, room.y},
                                          words::dark_ink});
    }
    const std::size_t row = i / columns % rows;
    const double x =
        room.x + room.width / 2 +
        (static_cast<double>(i % columns) - static_cast<double>(columns - 1) / 2) * cell.x;
    const double y = room.y + heading + reach + static_cast<double>(row) * cell.y;
    const auto& [symbol, name] = entries[i];
    Marks& marks = pages.back().marks;
    // A short word would be huge at the size of a picture.
    const double largest =
        symbol->picture.is_word ? 0.8 * reach * symbol->unit / words::Lettering::usual_size : 100;
    const auto size = static_cast<float>(std::min(reach / symbol->shape.radius(), largest));
    marks.push_back(mark_of(
        {symbol, {symbols::Vector(x, y), 0, size}, symbol->colour.value_or(words::dark_ink)}));
    if (name.empty()) continue;
    const double top =
        y +
        (symbol->picture.is_word ? size / symbol->unit * symbol->picture.height / 2 + scale
                                 : reach) +
        scale;
    const words::Lettering label =
        words::set_lettering(name, {.face = setup.face, .short_line = 8}, measure);
    add_lettering(marks,
                  label.fitted({x - 0.47 * cell.x, top, 0.94 * cell.x, 6 * scale}, 3.4 * scale),
                  words::dark_ink);
  }
  return pages;
}

std::vector<Page> rules_at(double zoom, const PageSetup& setup, std::string_view text,
                           const std::string& file, const words::MeasureText& measure) {
  TextArea area = text_area(setup, std::min(2 * text_margin, setup.sheets.paper().width / 8));
  area.scale *= zoom;
  const words::Rectangle& room = area.room;
  const std::vector<Paragraph> paragraphs = paragraphs_of(text);
  std::vector<Page> pages;
  add_page(pages, "rules", setup);
  double y = 0;
  for (std::size_t i = 0; i < paragraphs.size(); ++i) {
    const auto [style, height] = set_paragraph(paragraphs[i], setup, area, file, measure);
    // A heading stays with its paragraph.
    const bool leads = paragraphs[i].is_heading && i + 1 < paragraphs.size();
    const double needed =
        height + (leads ? set_paragraph(paragraphs[i + 1], setup, area, file, measure).second : 0);
    if (y > 0 && y + needed > room.height && !paragraphs[i].text.empty()) {
      add_page(pages, "rules", setup);
      y = 0;
    }
    pages.back().marks.emplace_back(
        mark::Words{std::string(paragraphs[i].text), style, {room.x, room.y + y}, words::dark_ink});
    y += height;
  }
  return pages;
}

// On cards, slightly smaller type is taken where that saves a card.
template <typename MakePages>
std::vector<Page> fewest_pages(const PageSetup& setup, MakePages at_zoom) {
  std::vector<Page> fewest = at_zoom(1);
  for (const double zoom : {0.92, 0.84}) {
    if (!setup.style.separate) break;
    std::vector<Page> pages = at_zoom(zoom);
    if (pages.size() < fewest.size()) fewest = std::move(pages);
  }
  return fewest;
}

}  // namespace

std::vector<Page> legend_pages(const PageSetup& setup, const std::vector<LegendEntry>& entries,
                               const words::MeasureText& measure) {
  return fewest_pages(setup, [&](double zoom) { return legend_at(zoom, setup, entries, measure); });
}

std::string rules_for(const words::Language& language, Match match, std::uint64_t shared) {
  constexpr std::array kinds{"match symbols", "match words", "match forms", "match forms"};
  std::string text =
      fmt::format("{}\n{} {}\n", language["rules"],
                  shared == 1 ? language["one"] : language.with_number("several", shared),
                  language[kinds.at(static_cast<std::size_t>(match))]);
  for (const std::string game : match == Match::piles
                                    ? std::vector{"two piles", "two piles in turn"}
                                    : std::vector{"collect", "get rid", "in turn"})
    text += fmt::format("\n{}\n{}\n", language[game], language[game + " text"]);
  const std::string note = language["translated"];
  return fmt::format("{}\n{}{}{}", text, language["tie"], note.empty() ? "" : "\n\n", note);
}

std::vector<Page> rules_pages(const PageSetup& setup, std::string_view text,
                              const std::string& file, const words::MeasureText& measure) {
  return fewest_pages(setup,
                      [&](double zoom) { return rules_at(zoom, setup, text, file, measure); });
}

std::vector<Page> test_pages(const Paper& paper, const SheetStyle& style,
                             const words::Language& language) {
  check_room(paper, 140);
  const words::Spot middle{paper.width / 2, paper.height / 2};
  const mark::Group front{middle,
                          {mark::Box{{-50, -0.1, 100, 0.2}}, mark::Box{{-0.1, -35, 0.2, 70}},
                           centred(language["test front"], 4, {0, 42}, 120)}};
  mark::Group back{{middle.x + style.back_offset_x, middle.y + style.back_offset_y},
                   drift_scales()};
  back.marks.emplace_back(
      centred(fmt::format(fmt::runtime(language["test back"]), option_name("back_offset", "X,Y"),
                          style.back_offset_x, style.back_offset_y),
              4, {0, 42}, 120));
  return {{"test", paper.width, paper.height, {front}},
          {"test-back", paper.width, paper.height, {back}}};
}

}  // namespace fano::detail::sheets
