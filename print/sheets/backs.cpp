// The back of a card: the built-in design or a picture, and the title. A printer may shift the
// second side of a sheet by a few millimetres, so a back is drawn past the card's edge.
#include <array>
#include <numbers>

#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::sheets {
namespace {

constexpr words::Colour paper_white = words::rgb(0xffffff);

// The Fano plane, in the colours of the built-in symbols.
Marks emblem(double reach) {
  Marks marks;
  constexpr std::array<std::uint32_t, 7> colours{0xf2483f, 0xffd53d, 0x36b25c, 0xffa0c5,
                                                 0xa070e6, 0xff9430, 0x3d92f2};
  const double thickness = reach / 18;
  std::array<words::Spot, 7> points{};
  for (std::size_t i = 0; i < 6; ++i) {
    const double angle = std::numbers::pi * (static_cast<double>(i) / 3 - 0.5);
    const double distance = i % 2 == 0 ? reach : reach / 2;
    points[i] = {distance * std::cos(angle), distance * std::sin(angle)};
  }
  for (std::size_t corner = 0; corner < 6; corner += 2) {
    for (const std::size_t step : {2, 3})
      marks.emplace_back(
          mark::Line{{points[corner], points[(corner + step) % 6]}, thickness, words::dark_ink});
  }
  marks.emplace_back(mark::Circle{{}, reach / 2, words::dark_ink, thickness});
  for (std::size_t i = 0; i < points.size(); ++i) {
    marks.emplace_back(mark::Circle{points[i], reach / 6.5, words::rgb(colours[i])});
    marks.emplace_back(mark::Circle{points[i], reach / 6.5, words::dark_ink, thickness});
  }
  return marks;
}

// The dots run off every side and nothing follows the edge, so a back that has drifted still looks
// right.
void add_built_in_back(const PageSetup& setup, words::Spot visible, words::Spot reach,
                       Marks& marks) {
  constexpr double row_pitch = 0.866;  // the root of 3 over 2, for a triangular lattice
  const double step = 2 * std::min(visible.x, visible.y) / 9;
  const int columns = static_cast<int>(reach.x / step) + 2;
  const int rows = static_cast<int>(reach.y / step / row_pitch) + 1;
  for (int row = -rows; row <= rows; ++row) {
    for (int column = -columns; column <= columns; ++column) {
      const words::Spot centre{(column + (row % 2 == 0 ? 0 : 0.5)) * step, row * row_pitch * step};
      marks.emplace_back(mark::Circle{centre, step / 8, paper_white});
    }
  }
  marks.emplace_back(mark::Circle{{}, (setup.title ? 3.3 : 2.75) * step, paper_white});
  marks.emplace_back(
      mark::Group{{0, setup.title ? -1.25 * step : 0}, emblem((setup.title ? 1.35 : 2.05) * step)});
  if (setup.title)
    add_lettering(
        marks, setup.title->fitted({-2.5 * step, -0.1 * step, 5 * step, 2.05 * step}, 1.1 * step),
        words::dark_ink);
}

// The picture has the card's shape, and holds nothing that was cropped away. So a larger copy is
// drawn first, which continues it past the card's edge.
void add_back_picture(const symbols::Picture& picture, words::Spot visible, words::Spot reach,
                      Marks& marks) {
  const words::Spot centre{picture.width / 2, picture.height / 2};
  const double covering = std::max(reach.x / centre.x, reach.y / centre.y);
  // The seam between the two is a little outside the card.
  constexpr double overlap = 1.02;
  const double fitting = overlap * std::min(visible.x / centre.x, visible.y / centre.y);
  if (picture.is_photo && covering > fitting)
    marks.emplace_back(mark::Stamp{picture.index, centre, {}, 0, covering});
  marks.emplace_back(mark::Stamp{picture.index, centre, {}, 0, fitting});
}

// Puts the title on a white label with round ends, low enough to spare a face.
void add_title_label(const words::Lettering& title, words::Spot visible, Marks& marks) {
  const double unit = std::min(visible.x, visible.y);
  const words::Lettering fitted =
      title.fitted({-0.5 * unit, visible.y - 0.66 * unit, unit, 0.3 * unit}, 0.18 * unit);
  const words::Rectangle& box = fitted.box;
  const double radius = box.height / 2 + 0.05 * unit;
  const double middle = box.y + box.height / 2;
  marks.emplace_back(mark::Box{{box.x, middle - radius, box.width, 2 * radius}, paper_white});
  for (const double x : {box.x, box.x + box.width})
    marks.emplace_back(mark::Circle{{x, middle}, radius, paper_white});
  add_lettering(marks, fitted, words::dark_ink);
}

}  // namespace

Marks card_back(const PageSetup& setup, words::Spot visible, words::Spot reach) {
  Marks marks{mark::Box{{-reach.x - 1, -reach.y - 1, 2 * reach.x + 2, 2 * reach.y + 2},
                        setup.back_picture ? paper_white : back_colour}};
  if (!setup.back_picture) {
    add_built_in_back(setup, visible, reach, marks);
    return marks;
  }
  add_back_picture(*setup.back_picture, visible, reach, marks);
  if (setup.title) add_title_label(*setup.title, visible, marks);
  return marks;
}

}  // namespace fano::detail::sheets
