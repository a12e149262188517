// An incidence matrix as a grid, with a square for each incidence. Faults are shown by shape as
// well as by colour: a cross on a wrong incidence, and a ring where one is missing.
#include <numbers>

#include "fano/print/figures/detail/pen.hpp"

namespace fano::detail::figures {
namespace {

// The side of a cell of the grid, and the size of the labels' type, in millimetres.
constexpr double cell = 4;
constexpr double label_size = 2.7;
constexpr words::Colour wrong_ink{0.85, 0.12, 0.12};
constexpr words::Colour lacking_ink{0.05, 0.55, 0.3};
constexpr words::Colour tint{1, 0.88, 0.62};

// `left` and `top` are the margins that hold the labels. `width` and `height` are without them.
struct Grid {
  const Figure* figure;
  FaultMarks marks;
  double left;
  double top;
  double width;
  double height;

  [[nodiscard]] words::Spot at(double point, double block) const {
    return {left + block * cell, top + point * cell};
  }

  [[nodiscard]] words::Colour ink_of(Point point) const {
    return figure->marked.contains(point) ? marked_ink : figure_ink;
  }

  void draw_background(const Pen& pen) const {
    for (const Point point : marks.points) pen.box({0, at(point, 0).y}, left + width, cell, tint);
    for (const std::uint64_t block : marks.blocks)
      pen.box({at(0, static_cast<double>(block)).x, 0}, cell, top + height, tint);
    // Every fifth rule is darker, to help the eye count.
    const auto rule = [&](Point index, words::Spot from, words::Spot to) {
      pen.path({from, to}, 0.12, figure_ink.paler(index % 5 == 0 ? 0.55 : 0.82));
    };
    const auto points = static_cast<Point>(figure->point_names.size());
    const auto blocks = static_cast<Point>(figure->block_names.size());
    for (Point point = 0; point <= points; ++point) rule(point, at(point, 0), at(point, blocks));
    for (Point block = 0; block <= blocks; ++block) rule(block, at(0, block), at(points, block));
    // A point's name ends 1 mm to the left of its row (anchor 1), and must fit the left margin.
    for (Point point = 0; point < points; ++point) {
      pen.label(figure->point_names[point], {left - 1, at(point + 0.5, 0).y}, label_size, left,
                ink_of(point), 1);
      if (figure->marked.contains(point))
        pen.ring(at(point + 0.5, blocks + 0.6), 1.2, 0.6, marked_ink);
    }
    // A block's name starts 1 mm above its column (anchor 0), runs upwards, and must fit the top
    // margin.
    for (Point block = 0; block < blocks; ++block) {
      pen.label(figure->block_names[block], {at(0, block + 0.5).x, top - 1}, label_size, top,
                figure_ink, 0, -std::numbers::pi / 2);
    }
  }

  void operator()(const Pen& pen) const {
    draw_background(pen);
    for (Point block = 0; block < figure->block_names.size(); ++block) {
      for (const Point point : (*figure->design)[block]) {
        const bool is_wrong = marks.wrong.contains({point, block});
        pen.box(at(point + 0.1, block + 0.1), 0.8 * cell, 0.8 * cell,
                is_wrong ? wrong_ink : ink_of(point));
        if (!is_wrong) continue;
        pen.path({at(point + 0.27, block + 0.27), at(point + 0.73, block + 0.73)}, 0.45, white_ink);
        pen.path({at(point + 0.27, block + 0.73), at(point + 0.73, block + 0.27)}, 0.45, white_ink);
      }
    }
    for (const auto& [point, block] : marks.lacking)
      pen.ring(at(point + 0.5, static_cast<double>(block) + 0.5), 0.32 * cell, 0.6, lacking_ink);
  }
};

Grid grid_for(const Figure& figure, const FaultMarks& marks) {
  return {&figure,
          marks,
          widest_label(figure, figure.point_names, label_size) + 2,
          widest_label(figure, figure.block_names, label_size) + 2,
          cell * static_cast<double>(figure.block_names.size()),
          cell * static_cast<double>(figure.point_names.size())};
}

}  // namespace

// The grid without a caption or a key, which the web page shows when it checks a deck.
sheets::Page bare_matrix(const Figure& figure, const FaultMarks& marks) {
  const Grid grid = grid_for(figure, marks);
  sheets::Page page{"", grid.left + grid.width + 1, grid.top + grid.height + 1};
  grid({&page.marks, &figure.measure});
  return page;
}

sheets::Page matrix_figure(const Figure& figure, const FaultMarks& marks) {
  const Grid grid = grid_for(figure, marks);
  std::string key = "A row is a point or symbol, and a column a block or card.";
  if (!marks.points.empty() || !marks.blocks.empty()) key += " The faults are in the tinted ones.";
  if (!marks.wrong.empty()) key += " A red cross is at fault.";
  if (!marks.lacking.empty()) key += " A green ring seems to be missing.";
  return captioned(figure, key, grid.left + grid.width, grid.top + grid.height, grid);
}

}  // namespace fano::detail::figures
