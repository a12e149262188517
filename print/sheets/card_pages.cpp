// The pages of cards: fronts with their cutting lines and crop marks, and backs.
#include <fmt/core.h>

#include <array>
#include <numbers>

#include "fano/print/sheets/sheets.hpp"

namespace fano::detail {
namespace {

// How far the backs reach past the outermost cards, where there is no neighbour to stop them.
constexpr double drift_mm = 4;

constexpr Colour rgb(std::uint32_t colour) {
  return {(colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0};
}

// In line with the cards' sides, from the bleed out to the edge of the paper.
void add_crop_marks(const PageSetup& setup, Marks& marks) {
  const Sheets& sheets = setup.sheets;
  const Paper& paper = sheets.paper();
  const double half_width = setup.card.width() / 2;
  const double half_height = setup.card.height() / 2;
  const double clearance = std::max(setup.style.bleed, 0.5);
  const double left = std::max(sheets.front(0).x - half_width - clearance, 0.0);
  const double top = std::max(sheets.front(0).y - half_height - clearance, 0.0);
  for (const double side : {-1, 1}) {
    for (std::uint64_t column = 0; column < sheets.columns(); ++column) {
      const double x = sheets.front(column).x + side * half_width;
      for (const double y : {0.0, paper.height - top})
        marks.emplace_back(mark::Box{{x - 0.08, y, 0.16, top}});
    }
    for (std::uint64_t row = 0; row < sheets.rows(); ++row) {
      const double y = sheets.front(row * sheets.columns()).y + side * half_height;
      for (const double x : {0.0, paper.width - left})
        marks.emplace_back(mark::Box{{x, y - 0.08, left, 0.16}});
    }
  }
}

// The Fano plane, in the colours of the built-in symbols.
void add_emblem(double reach, Marks& marks) {
  constexpr std::array<std::uint32_t, 7> colours{0xf2483f, 0xffd53d, 0x36b25c, 0xffa0c5,
                                                 0xa070e6, 0xff9430, 0x3d92f2};
  constexpr Colour dark = rgb(0x2b2540);
  const double thickness = reach / 18;
  std::array<Spot, 7> points{};
  for (std::size_t i = 0; i < 6; ++i) {
    const double angle = std::numbers::pi * (static_cast<double>(i) / 3 - 0.5);
    const double distance = i % 2 == 0 ? reach : reach / 2;
    points[i] = {distance * std::cos(angle), distance * std::sin(angle)};
  }
  for (std::size_t corner = 0; corner < 6; corner += 2) {
    for (const std::size_t step : {2, 3})
      marks.emplace_back(
          mark::Line{{points[corner], points[(corner + step) % 6]}, thickness, dark});
  }
  marks.emplace_back(mark::Circle{{}, reach / 2, dark, thickness});
  for (std::size_t i = 0; i < points.size(); ++i) {
    marks.emplace_back(mark::Circle{points[i], reach / 6.5, rgb(colours[i])});
    marks.emplace_back(mark::Circle{points[i], reach / 6.5, dark, thickness});
  }
}

// It covers `reach` each way from its centre, so that no neighbour shows through. The built-in dots
// run off every side and nothing follows the edge, so a back that has drifted still looks right.
Marks back_of_card(const PageSetup& setup, Spot reach) {
  constexpr Colour white = rgb(0xffffff);
  const std::optional<Picture>& picture = setup.back_picture;
  Marks marks{mark::Box{{-reach.x - 1, -reach.y - 1, 2 * reach.x + 2, 2 * reach.y + 2},
                        picture ? white : rgb(0xa0e0ff)}};
  if (picture) {
    const double scale = std::max(2 * reach.x / picture->width, 2 * reach.y / picture->height);
    marks.emplace_back(
        mark::Stamp{picture->index, {picture->width / 2, picture->height / 2}, {}, 0, scale});
    return marks;
  }
  const double step = std::min(setup.card.width(), setup.card.height()) / 9;
  const int columns = static_cast<int>(reach.x / step) + 2;
  const int rows = static_cast<int>(reach.y / step / 0.866) + 1;
  for (int row = -rows; row <= rows; ++row) {
    for (int column = -columns; column <= columns; ++column) {
      const Spot centre{(column + (row % 2 == 0 ? 0 : 0.5)) * step, row * 0.866 * step};
      marks.emplace_back(mark::Circle{centre, step / 8, white});
    }
  }
  marks.emplace_back(mark::Circle{{}, 2.75 * step, white});
  add_emblem(2.05 * step, marks);
  return marks;
}

Page front_page(const PageSetup& setup, std::span<const CardFace> faces, std::string tag) {
  const Sheets& sheets = setup.sheets;
  Page page{std::move(tag), sheets.paper().width, sheets.paper().height};
  if (setup.style.crop_marks) add_crop_marks(setup, page.marks);
  mark::Line cutting_line{{}, 0.2, {0.6, 0.6, 0.6}, true};
  for (const Vector& corner : setup.card.edge())
    cutting_line.spots.push_back({corner.x(), corner.y()});
  for (std::size_t place = 0; place < faces.size(); ++place) {
    const Spot centre = sheets.front(place);
    mark::Group card{centre};
    if (setup.style.outline) card.marks.emplace_back(cutting_line);
    for (const auto& [symbol, pose] : faces[place])
      card.marks.emplace_back(stamp_of(*symbol, pose));
    page.marks.emplace_back(std::move(card));
    if (setup.style.separate) continue;
    for (Vector& corner : page.cuts.emplace_back(setup.card.edge()))
      corner += Vector(centre.x, centre.y);
  }
  return page;
}

Page back_page(const PageSetup& setup, std::uint64_t cards, std::string tag) {
  const Sheets& sheets = setup.sheets;
  Page page{std::move(tag), sheets.paper().width, sheets.paper().height};
  const Spot pitch = sheets.pitch();
  const double spare =
      setup.style.separate ? 0 : std::max(drift_mm - (pitch.x - setup.card.width()) / 2, 0.0);
  const Marks back = back_of_card(setup, {pitch.x / 2 + spare, pitch.y / 2 + spare});
  // Each back is drawn with room to spare, and then again in its own cell alone.
  for (const double past : spare > 0 ? std::vector{spare, 0.0} : std::vector{0.0}) {
    const Rectangle cell{-pitch.x / 2 - past, -pitch.y / 2 - past, pitch.x + 2 * past,
                         pitch.y + 2 * past};
    for (std::uint64_t place = 0; place < cards; ++place)
      page.marks.emplace_back(
          mark::Group{sheets.back(place), back, sheets.tumbles() ? std::numbers::pi : 0, 1, cell});
  }
  return page;
}

}  // namespace

mark::Stamp stamp_of(const Symbol& symbol, const Pose& pose) {
  return {symbol.picture.index,
          {symbol.origin.x(), symbol.origin.y()},
          {pose.centre.x(), pose.centre.y()},
          pose.angle,
          pose.scale / symbol.unit};
}

CardPages card_pages(const PageSetup& setup, std::span<const CardFace> faces,
                     std::span<const std::uint64_t> numbers) {
  const SheetStyle& style = setup.style;
  const std::uint64_t each = setup.sheets.cards_a_sheet();
  const bool one_back_for_all = style.separate && setup.medium != Medium::pdf;
  const std::uint64_t last_number =
      style.separate ? std::ranges::max(numbers) : faces.size() / each + 1;
  const std::size_t digits = std::max<std::size_t>(std::to_string(last_number).size(), 2);
  CardPages made;
  for (std::uint64_t first = 0; first < faces.size(); first += each) {
    const auto on_sheet = faces.subspan(first, std::min(each, faces.size() - first));
    const std::string tag =
        fmt::format("{:0{}}", style.separate ? numbers[first] : first / each + 1, digits);
    made.pages.push_back(front_page(setup, on_sheet, tag));
    for (std::uint64_t place = 0; place < on_sheet.size(); ++place)
      made.places.emplace_back(made.pages.size(), setup.sheets.front(place));
    if (style.backs && !one_back_for_all)
      made.pages.push_back(back_page(setup, on_sheet.size(), tag + "-back"));
  }
  if (style.backs && one_back_for_all) made.pages.push_back(back_page(setup, 1, "back"));
  return made;
}

}  // namespace fano::detail
