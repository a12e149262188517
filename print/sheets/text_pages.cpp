// The pages that are not cards: the legend, the rules, and the test of a printer.

#include "fano/core/messages/messages.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace fano::detail {
namespace {

constexpr double text_margin = 12;
constexpr Colour text_colour{0.17, 0.15, 0.25};

Page& add_page(std::vector<Page>& pages, std::string_view stem, const Paper& paper) {
  const std::string tag =
      pages.empty() ? std::string(stem) : fmt::format("{}-{}", stem, pages.size() + 1);
  return pages.emplace_back(Page{tag, paper.width, paper.height});
}

void check_room(const Paper& paper, double least) {
  if (std::min(paper.width, paper.height) >= least) return;
  refuse_usage(fmt::format("pages of text need paper of at least {:g} mm each way", least));
}

mark::Words centred(std::string text, double size, Spot top, double width, Colour colour = {}) {
  return {std::move(text),
          {.size = size, .width = width, .centred = true},
          {top.x - width / 2, top.y},
          colour};
}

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

}  // namespace

std::vector<Page> legend_pages(const Paper& paper, const std::vector<LegendEntry>& entries) {
  constexpr double cell_width = 26;
  constexpr double cell_height = 28;
  constexpr float picture_reach = 10;
  check_room(paper, 60);
  const auto columns = static_cast<std::size_t>((paper.width - 2 * text_margin) / cell_width);
  const auto rows = static_cast<std::size_t>((paper.height - 2 * text_margin) / cell_height);
  std::vector<Page> pages;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i % (columns * rows) == 0) add_page(pages, "legend", paper);
    const std::size_t row = i / columns % rows;
    const double x =
        paper.width / 2 +
        (static_cast<double>(i % columns) - static_cast<double>(columns - 1) / 2) * cell_width;
    const double y = text_margin + picture_reach + static_cast<double>(row) * cell_height;
    const auto& [symbol, name] = entries[i];
    Marks& marks = pages.back().marks;
    marks.emplace_back(
        stamp_of(*symbol, {Vector(x, y), 0, picture_reach / symbol->shape.radius()}));
    marks.emplace_back(centred(name, name.size() > 13 ? 2.3 : 3.2, {x, y + picture_reach},
                               cell_width - 1, text_colour));
  }
  return pages;
}

std::string rules_for(std::uint64_t shared) {
  return fmt::format(
      fmt::runtime(built_in_rules()),
      shared == 1
          ? "Any two cards have exactly one symbol in common. It may be larger on one card, or "
            "turned another way. Be the first to find it and say its name."
          : fmt::format(
                "Any two cards have exactly {} symbols in common. They may be larger on one card, "
                "or turned another way. Where a game below asks for the symbol, name them all.",
                shared));
}

std::vector<Page> rules_pages(const Paper& paper, std::string_view text, const std::string& file,
                              const MeasureText& measure) {
  check_room(paper, 60);
  const double side = std::min(2 * text_margin, paper.width / 8);
  std::vector<Page> pages;
  add_page(pages, "rules", paper);
  double y = side;
  bool after_blank = true;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    const bool is_heading =
        std::exchange(after_blank, line.empty()) && line.size() < 40 && !line.ends_with('.');
    const double size = line.empty() ? 2 : number == 1 ? 10 : is_heading ? 5.6 : 4.4;
    const TextStyle style{size, is_heading || number == 1, paper.width - 2 * side};
    const TextExtent extent = measure(line, style);
    if (extent.lacks_glyphs || extent.height > paper.height - 2 * side) {
      refuse_input(file, number,
                   extent.lacks_glyphs ? "no font here can print this line; install one, "
                                         "such as the package fonts-noto-core"
                                       : "this paragraph is longer than a page");
    }
    if (y + extent.height > paper.height - side) {
      add_page(pages, "rules", paper);
      y = side;
    }
    pages.back().marks.emplace_back(mark::Words{std::string(line), style, {side, y}, text_colour});
    y += extent.height;
  }
  return pages;
}

std::vector<Page> test_pages(const Paper& paper, const SheetStyle& style) {
  check_room(paper, 140);
  const Spot middle{paper.width / 2, paper.height / 2};
  const mark::Group front{
      middle,
      {mark::Box{{-50, -0.1, 100, 0.2}}, mark::Box{{-0.1, -35, 0.2, 70}},
       centred(
           "Print both sides at 100%, as you will the cards. The long line should measure 100 mm.",
           4, {0, 42}, 120)}};
  mark::Group back{{middle.x + style.back_offset_x, middle.y + style.back_offset_y},
                   drift_scales()};
  back.marks.emplace_back(centred(
      fmt::format("Hold this side up to a light. Read where the lines of the other side cross the "
                  "scales, and add that to {}, which was {:g},{:g} for this page.",
                  option_name("back_offset", "X,Y"), style.back_offset_x, style.back_offset_y),
      4, {0, 42}, 120));
  return {{"test", paper.width, paper.height, {front}},
          {"test-back", paper.width, paper.height, {back}}};
}

}  // namespace fano::detail
