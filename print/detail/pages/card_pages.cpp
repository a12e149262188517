#include <array>
#include <numbers>

#include "fano/print/detail/graphics.hpp"
#include "fano/print/detail/pages/pages.hpp"

namespace fano::detail {
namespace {

constexpr double pi = std::numbers::pi;
// How far the backs reach past the outermost cards, where there is no neighbour to stop them.
constexpr double drift_mm = 4;

void draw_cutting_line(cairo_t* canvas, const CardSpace& card) {
  cairo_new_path(canvas);
  for (const Vector& corner : card.edge()) cairo_line_to(canvas, corner.x(), corner.y());
  cairo_close_path(canvas);
  cairo_set_source_rgb(canvas, 0.6, 0.6, 0.6);
  cairo_set_line_width(canvas, 0.2);
  cairo_stroke(canvas);
}

// In line with the cards' sides, from the bleed out to the edge of the paper.
void draw_crop_marks(cairo_t* canvas, const Press& press) {
  const Sheets& sheets = *press.sheets;
  const Paper& paper = sheets.paper();
  const double half_width = press.card->width() / 2;
  const double half_height = press.card->height() / 2;
  const double clearance = std::max(press.style->bleed, 0.5);
  const double left = std::max(sheets.front(0).x - half_width - clearance, 0.0);
  const double top = std::max(sheets.front(0).y - half_height - clearance, 0.0);
  for (const double side : {-1, 1}) {
    for (std::uint64_t column = 0; column < sheets.columns(); ++column) {
      const double x = sheets.front(column).x + side * half_width;
      for (const double y : {0.0, paper.height - top})
        cairo_rectangle(canvas, x - 0.08, y, 0.16, top);
    }
    for (std::uint64_t row = 0; row < sheets.rows(); ++row) {
      const double y = sheets.front(row * sheets.columns()).y + side * half_height;
      for (const double x : {0.0, paper.width - left})
        cairo_rectangle(canvas, x, y - 0.08, left, 0.16);
    }
  }
  cairo_set_source_rgb(canvas, 0, 0, 0);
  cairo_fill(canvas);
}

void use_colour(cairo_t* canvas, std::uint32_t colour) {
  cairo_set_source_rgb(canvas, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0,
                       (colour & 255) / 255.0);
}

void add_dot(cairo_t* canvas, double x, double y, double radius) {
  cairo_new_sub_path(canvas);
  cairo_arc(canvas, x, y, radius, 0, 2 * pi);
}

// The Fano plane, in the colours of the built-in symbols.
void draw_emblem(cairo_t* canvas, double reach) {
  constexpr std::array<std::uint32_t, 7> colours{0xf2483f, 0xffd53d, 0x36b25c, 0xffa0c5,
                                                 0xa070e6, 0xff9430, 0x3d92f2};
  std::array<Eigen::Vector2d, 7> points{};
  points[6].setZero();
  for (std::size_t i = 0; i < 6; ++i) {
    const double angle = pi * (static_cast<double>(i) / 3 - 0.5);
    points[i] =
        (i % 2 == 0 ? reach : reach / 2) * Eigen::Vector2d(std::cos(angle), std::sin(angle));
  }
  use_colour(canvas, 0x2b2540);
  cairo_set_line_width(canvas, reach / 18);
  for (std::size_t corner = 0; corner < 6; corner += 2) {
    for (const std::size_t step : {2, 3}) {
      cairo_move_to(canvas, points[corner].x(), points[corner].y());
      cairo_line_to(canvas, points[(corner + step) % 6].x(), points[(corner + step) % 6].y());
    }
  }
  add_dot(canvas, 0, 0, reach / 2);
  cairo_stroke(canvas);
  for (std::size_t i = 0; i < points.size(); ++i) {
    add_dot(canvas, points[i].x(), points[i].y(), reach / 6.5);
    use_colour(canvas, colours[i]);
    cairo_fill_preserve(canvas);
    use_colour(canvas, 0x2b2540);
    cairo_stroke(canvas);
  }
}

// Dots run off every side and nothing follows the edge, so a back that has drifted still looks
// right.
void draw_built_in_back(cairo_t* canvas, const CardSpace& card, double reach_x, double reach_y) {
  use_colour(canvas, 0xa0e0ff);
  cairo_paint(canvas);
  const double step = std::min(card.width(), card.height()) / 9;
  const int columns = static_cast<int>(reach_x / step) + 2;
  const int rows = static_cast<int>(reach_y / step / 0.866) + 1;
  for (int row = -rows; row <= rows; ++row) {
    for (int column = -columns; column <= columns; ++column) {
      add_dot(canvas, (column + (row % 2 == 0 ? 0 : 0.5)) * step, row * 0.866 * step, step / 8);
    }
  }
  add_dot(canvas, 0, 0, 2.75 * step);
  use_colour(canvas, 0xffffff);
  cairo_fill(canvas);
  draw_emblem(canvas, 2.05 * step);
}

void draw_back(cairo_t* canvas, const Press& press, double reach_x, double reach_y) {
  if (press.sheets->tumbles()) cairo_rotate(canvas, pi);
  const Drawing* const picture = press.back_picture;
  if (picture == nullptr) {
    draw_built_in_back(canvas, *press.card, reach_x, reach_y);
    return;
  }
  use_colour(canvas, 0xffffff);  // a neighbour must not show through
  cairo_paint(canvas);
  const double scale = std::max(2 * reach_x / picture->width, 2 * reach_y / picture->height);
  cairo_translate(canvas, -scale * picture->width / 2, -scale * picture->height / 2);
  paint_stretched(canvas, picture->surface, scale, scale);
}

}  // namespace

void draw_symbol(cairo_t* canvas, const Symbol& symbol, const Pose& pose) {
  cairo_save(canvas);
  cairo_translate(canvas, pose.centre.x(), pose.centre.y());
  cairo_rotate(canvas, pose.angle);
  cairo_scale(canvas, pose.scale / symbol.unit, pose.scale / symbol.unit);
  cairo_set_source_surface(canvas, symbol.drawing.surface.get(), -symbol.origin.x(),
                           -symbol.origin.y());
  cairo_paint(canvas);
  cairo_restore(canvas);
}

Page front_page(const Press& press, std::span<const CardFace> faces, std::string tag) {
  const auto draw = [press, faces](cairo_t* canvas) {
    if (press.style->crop_marks) draw_crop_marks(canvas, press);
    for (std::size_t place = 0; place < faces.size(); ++place) {
      cairo_save(canvas);
      cairo_translate(canvas, press.sheets->front(place).x, press.sheets->front(place).y);
      if (press.style->outline) draw_cutting_line(canvas, *press.card);
      for (const PlacedSymbol& placed : faces[place])
        draw_symbol(canvas, *placed.symbol, placed.pose);
      cairo_restore(canvas);
    }
  };
  Page page{std::move(tag), press.sheets->paper().width, press.sheets->paper().height, draw};
  for (std::size_t place = 0; place < faces.size() && !press.style->separate; ++place) {
    for (Vector& corner : page.cuts.emplace_back(press.card->edge()))
      corner += Vector(press.sheets->front(place).x, press.sheets->front(place).y);
  }
  return page;
}

Page back_page(const Press& press, std::uint64_t cards, std::string tag) {
  const auto draw = [press, cards](cairo_t* canvas) {
    const Sheets::Place pitch = press.sheets->pitch();
    const double spare =
        press.style->separate ? 0 : std::max(drift_mm - (pitch.x - press.card->width()) / 2, 0.0);
    // Each back is drawn with room to spare, and then again in its own cell alone.
    for (const double past_cell : spare > 0 ? std::vector{spare, 0.0} : std::vector{0.0}) {
      for (std::uint64_t place = 0; place < cards; ++place) {
        cairo_save(canvas);
        cairo_translate(canvas, press.sheets->back(place).x, press.sheets->back(place).y);
        cairo_rectangle(canvas, -pitch.x / 2 - past_cell, -pitch.y / 2 - past_cell,
                        pitch.x + 2 * past_cell, pitch.y + 2 * past_cell);
        cairo_clip(canvas);
        draw_back(canvas, press, pitch.x / 2 + spare, pitch.y / 2 + spare);
        cairo_restore(canvas);
      }
    }
  };
  return {std::move(tag), press.sheets->paper().width, press.sheets->paper().height, draw};
}

}  // namespace fano::detail
