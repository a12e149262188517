// The pages that are not cards: the legend, the rules, and the test of a printer.
#include <fmt/core.h>

#include <algorithm>

#include "fano/core/detail/wording.hpp"
#include "fano/core/error.hpp"
#include "fano/print/detail/pages/pages.hpp"
#include "fano/print/detail/text.hpp"

namespace fano::detail {
namespace {

constexpr double margin = 12;

void use_ink(cairo_t* canvas) { cairo_set_source_rgb(canvas, 0.17, 0.15, 0.25); }

std::string tag_of(std::string_view stem, std::size_t earlier) {
  return earlier == 0 ? std::string(stem) : fmt::format("{}-{}", stem, earlier + 1);
}

void check_room(const Paper& paper, double least) {
  if (std::min(paper.width, paper.height) >= least) return;
  throw Error(Error::Cause::usage,
              fmt::format("pages of text need paper of at least {:g} mm each way", least));
}

void draw_centred(cairo_t* canvas, std::string_view text, double size, double x, double y,
                  double width) {
  Text(text, {.size = size, .width = width, .centred = true}).draw(canvas, x - width / 2, y);
}

void draw_scales(cairo_t* canvas) {
  for (int mm = -8; mm <= 8; ++mm) {
    const double length = mm % 2 == 0 ? 7 : 4;
    for (const double side : {-1, 1}) {
      cairo_rectangle(canvas, mm - 0.06, side * 12, 0.12, side * length);
      cairo_rectangle(canvas, side * 12, mm - 0.06, side * length, 0.12);
    }
    cairo_fill(canvas);
    if (mm % 4 != 0) continue;
    draw_centred(canvas, std::to_string(mm), 2.6, mm, -24, 8);
    draw_centred(canvas, std::to_string(mm), 2.6, 23, mm - 2.2, 8);
  }
  draw_centred(canvas, "X", 4, 0, -31, 8);
  draw_centred(canvas, "Y", 4, 30, -3.4, 8);
}

}  // namespace

std::vector<Page> legend_pages(const Paper& paper, const std::vector<LegendEntry>& entries) {
  constexpr double cell_width = 26;
  constexpr double cell_height = 28;
  constexpr float picture_reach = 10;
  check_room(paper, 60);
  const auto columns = static_cast<std::size_t>((paper.width - 2 * margin) / cell_width);
  const auto rows = static_cast<std::size_t>((paper.height - 2 * margin) / cell_height);
  std::vector<Page> pages;
  for (std::size_t first = 0; first < entries.size(); first += columns * rows) {
    const auto part =
        std::span(entries).subspan(first, std::min(columns * rows, entries.size() - first));
    const auto draw = [=, width = paper.width](cairo_t* canvas) {
      for (std::size_t i = 0; i < part.size(); ++i) {
        const std::size_t row = i / columns;
        const double x =
            width / 2 +
            (static_cast<double>(i % columns) - static_cast<double>(columns - 1) / 2) * cell_width;
        const double y = margin + picture_reach + static_cast<double>(row) * cell_height;
        const Symbol& symbol = *part[i].symbol;
        draw_symbol(canvas, symbol, {Vector(x, y), 0, picture_reach / symbol.shape.radius()});
        use_ink(canvas);
        draw_centred(canvas, part[i].name, part[i].name.size() > 13 ? 2.3 : 3.2, x,
                     y + picture_reach, cell_width - 1);
      }
    };
    pages.push_back({tag_of("legend", pages.size()), paper.width, paper.height, draw});
  }
  return pages;
}

std::vector<Page> rules_pages(const Paper& paper, std::string_view text, const std::string& place) {
  check_room(paper, 60);
  const double side = std::min(2 * margin, paper.width / 8);
  std::vector<std::vector<std::pair<std::shared_ptr<Text>, double>>> paragraphs(1);
  double y = side;
  bool after_blank = true;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    const bool is_heading =
        std::exchange(after_blank, line.empty()) && line.size() < 40 && !line.ends_with('.');
    const auto paragraph = std::make_shared<Text>(
        line, Text::Style{line.empty()  ? 2
                          : number == 1 ? 10
                          : is_heading  ? 5.6
                                        : 4.4,
                          is_heading || number == 1, paper.width - 2 * side});
    if (paragraph->lacks_glyphs() || paragraph->height() > paper.height - 2 * side) {
      throw Error(
          Error::Cause::input,
          fmt::format("{}:{}: {}", printable(place), number,
                      paragraph->lacks_glyphs() ? "no font here can print this line; install one, "
                                                  "such as the package fonts-noto-core"
                                                : "this paragraph is longer than a page"));
    }
    if (y + paragraph->height() > paper.height - side) {
      paragraphs.emplace_back();
      y = side;
    }
    paragraphs.back().emplace_back(paragraph, y);
    y += paragraph->height();
  }
  std::vector<Page> pages;
  for (const auto& on_page : paragraphs) {
    const auto draw = [on_page, side](cairo_t* canvas) {
      use_ink(canvas);
      for (const auto& [paragraph, top] : on_page) paragraph->draw(canvas, side, top);
    };
    pages.push_back({tag_of("rules", pages.size()), paper.width, paper.height, draw});
  }
  return pages;
}

std::vector<Page> test_pages(const Paper& paper, const SheetStyle& style) {
  check_room(paper, 140);
  const auto front = [paper](cairo_t* canvas) {
    cairo_translate(canvas, paper.width / 2, paper.height / 2);
    cairo_rectangle(canvas, -50, -0.1, 100, 0.2);
    cairo_rectangle(canvas, -0.1, -35, 0.2, 70);
    cairo_fill(canvas);
    draw_centred(
        canvas,
        "Print both sides at 100%, as you will the cards. The long line should measure 100 mm.", 4,
        0, 42, 120);
  };
  const auto back = [paper, style](cairo_t* canvas) {
    cairo_translate(canvas, paper.width / 2 + style.back_offset_x,
                    paper.height / 2 + style.back_offset_y);
    draw_scales(canvas);
    draw_centred(canvas,
                 fmt::format("Hold this side up to a light. Read where the lines of the other side "
                             "cross the scales, and "
                             "add that to --back-offset X,Y, which was {:g},{:g} for this page.",
                             style.back_offset_x, style.back_offset_y),
                 4, 0, 42, 120);
  };
  return {{"test", paper.width, paper.height, front},
          {"test-back", paper.width, paper.height, back}};
}

}  // namespace fano::detail
