// Fits a grid of cards onto the paper, and finds where each card's back must go. Turning a sheet
// over mirrors it, left to right or top to bottom, so the backs' places are the fronts' mirrored
// the same way.
#include "fano/print/sheets/sheets.hpp"

#include "fano/core/messages/messages.hpp"

namespace fano::detail::sheets {
namespace {

constexpr double unprintable_margin = 5;
constexpr double least_between_cards = 4;

// The style, with the options that the medium and the other options imply.
SheetStyle settled(SheetStyle style, Medium medium) {
  style.separate |= medium == Medium::png || style.pixels_wide > 0 || style.pixels_high > 0;
  style.backs |= !style.back_picture.empty() || (!style.title.empty() && !style.box);
  style.rules |= !style.rules_file.empty();
  // A print shop or a machine does the cutting, and a printed line would show where it is off.
  if (style.separate || medium == Medium::svg) style.outline = false;
  return style;
}

Paper page_for_one(const layout::CardSpace& card, const SheetStyle& style) {
  const double pixel = 25.4 / style.dpi;
  Paper page{"", card.width() + 2 * style.bleed, card.height() + 2 * style.bleed};
  if (style.pixels_wide > 0 || style.pixels_high > 0) {
    page = {"", static_cast<double>(style.pixels_wide) * pixel,
            static_cast<double>(style.pixels_high) * pixel};
    // A length that is not given leaves the same margin as the other.
    const double taller = std::round((card.height() - card.width()) / pixel) * pixel;
    if (style.pixels_wide == 0) page.width = page.height - taller;
    if (style.pixels_high == 0) page.height = page.width + taller;
  }
  if (page.width + pixel < card.width() || page.height + pixel < card.height()) {
    refuse_usage(
        clauses({{"at {dpi} dpi, this card needs {width}x{height} pixels",
                  fmt::format("{:g}", style.dpi), fmt::format("{:.0f}", card.width() / pixel),
                  fmt::format("{:.0f}", card.height() / pixel)},
                 if_offered({"change {option} or {other_option}", option_name("width"),
                             option_name("dpi")})}));
  }
  layout::check_range("a card's file", std::max(page.width, page.height) / pixel, 1, 12000,
                      "pixels");
  return page;
}

}  // namespace

Medium medium_of(const std::string& output) {
  const std::string extension = extension_of(output);
  if (!output.empty() && (extension.empty() || extension == ".pdf")) return Medium::pdf;
  if (extension == ".svg" || extension == ".png")
    return extension == ".svg" ? Medium::svg : Medium::png;
  refuse_usage(
      Message("expected a .pdf, .svg or .png file to write, found {found}", in_quotes(output)));
}

PageSetup::PageSetup(const CardStyle& card_style, const SheetStyle& sheet_style, Medium output)
    : medium(output),
      style(settled(sheet_style, output)),
      card(card_style),
      sheets(card, style),
      is_numbered(card_style.numbered) {}

Page PageSetup::blank_page(std::string tag) const {
  Page page{std::move(tag), sheets.paper().width, sheets.paper().height};
  if (!style.separate) return page;
  const words::Spot margin{std::max(page.width - card.width(), 0.0) / 2,
                           std::max(page.height - card.height(), 0.0) / 2};
  page.trim = {margin.x, margin.y, page.width - 2 * margin.x, page.height - 2 * margin.y};
  page.bleed = std::min(margin.x, margin.y);
  return page;
}

Sheets::Sheets(const layout::CardSpace& card, const SheetStyle& style)
    : paper_(paper_named(style.paper)), back_offset_{style.back_offset_x, style.back_offset_y} {
  layout::check_range("a card's thickness", style.card_thickness, 0.05, 5);
  layout::check_range("a bleed", style.bleed, 0, 25);
  layout::check_range("a resolution", style.dpi, 30, 2400, Message::verbatim("dpi"));
  for (const double offset : {back_offset_.x, back_offset_.y})
    layout::check_range("an offset", offset, -20, 20);
  if (style.separate) {
    paper_ = page_for_one(card, style);
    pitch_ = {paper_.width, paper_.height};
    return;
  }
  const double between = std::max(least_between_cards, 2 * style.bleed);
  pitch_ = {card.width() + between, card.height() + between};
  // n cards take n pitches, less one space between, plus a bleed at each end. The tiny term keeps
  // rounding from losing a card that fits exactly.
  const auto fitting = [&](double length, double pitch) {
    return static_cast<std::uint64_t>(
        std::max(length - 2 * unprintable_margin - 2 * style.bleed + between + 1e-6, 0.0) / pitch);
  };
  columns_ = fitting(paper_.width, pitch_.x);
  rows_ = fitting(paper_.height, pitch_.y);
  if (cards_a_sheet() == 0) {
    refuse_usage(
        Message("a card of {width} x {height} mm does not fit on {paper} paper, inside its bleed "
                "and a margin of {margin} mm",
                fmt::format("{:.1f}", card.width()), fmt::format("{:.1f}", card.height()),
                paper_.name, fmt::format("{:g}", unprintable_margin)));
  }
  tumbles_ = (style.duplex == Duplex::short_edge) == (paper_.width <= paper_.height);
}

words::Spot Sheets::front(std::uint64_t place) const {
  const auto from_middle = [](std::uint64_t index, std::uint64_t count) {
    return static_cast<double>(index) - static_cast<double>(count - 1) / 2;
  };
  return {paper_.width / 2 + from_middle(place % columns_, columns_) * pitch_.x,
          paper_.height / 2 + from_middle(place / columns_, rows_) * pitch_.y};
}

words::Spot Sheets::back(std::uint64_t place) const {
  const auto [x, y] = front(place);
  return {(tumbles_ ? x : paper_.width - x) + back_offset_.x,
          (tumbles_ ? paper_.height - y : y) + back_offset_.y};
}

}  // namespace fano::detail::sheets
