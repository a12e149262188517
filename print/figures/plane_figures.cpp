// The three pictures of planes: the Fano triangle, the parallel classes of an affine plane, and a
// cyclic plane as one polygon that is turned around a circle.
#include <array>
#include <numbers>

#include "fano/print/figures/detail/pen.hpp"

namespace fano::detail::figures {
namespace {

using std::numbers::pi;

// A block's points in the order of their places.
std::vector<words::Spot> spots_of(std::span<const Point> block, const std::vector<Point>& places,
                                  const std::function<words::Spot(Point)>& spot_at) {
  std::vector<Point> sorted;
  for (const Point point : block) sorted.push_back(places[point]);
  std::ranges::sort(sorted);
  std::vector<words::Spot> spots;
  std::ranges::transform(sorted, std::back_inserter(spots), spot_at);
  return spots;
}

}  // namespace

// A point's three coordinates, as bits, choose some corners of the triangle, and the point is drawn
// at their mean: a corner, the middle of a side, or the centre. The line of the three middles is
// the circle.
sheets::Page fano_figure(const Figure& figure, const std::vector<Point>& places) {
  static constexpr std::array<unsigned, 7> corners_of{1, 3, 5, 7, 4, 6, 2};
  const double radius =
      std::clamp(widest_label(figure, figure.point_names, 4.5) / 2 + 2, 5.5, 10.0);
  constexpr double side = 120;
  const double height = side * std::sqrt(3.0) / 2;
  const std::array<words::Spot, 3> corners{{{0, height}, {side / 2, 0}, {side, height}}};
  const auto spot_at = [=](Point place) {
    words::Spot spot{radius + 1, radius + 1};
    const unsigned bits = corners_of.at(place);
    for (unsigned corner = 0; corner < 3; ++corner) {
      const double weight = static_cast<double>(bits >> corner & 1) / std::popcount(bits);
      spot = {spot.x + weight * corners.at(corner).x, spot.y + weight * corners.at(corner).y};
    }
    return spot;
  };
  return captioned(figure, "", side + 2 * radius + 2, height + 2 * radius + 2, [&](const Pen& pen) {
    for (std::uint64_t line = 0; line < 7; ++line) {
      const auto points = (*figure.design)[line];
      const auto is_midpoint = [&](Point point) {
        return std::popcount(corners_of.at(places[point])) == 2;
      };
      if (std::ranges::all_of(points, is_midpoint)) {
        pen.ring(spot_at(3), height / 3, 1.2, hue(line, 7));
        continue;
      }
      std::vector<words::Spot> spots = spots_of(points, places, spot_at);
      // Put the points in order along the line, by a direction to which no line is at right angles.
      std::ranges::sort(spots, {}, [](words::Spot spot) { return spot.x + 0.3 * spot.y; });
      pen.path(spots, 1.2, hue(line, 7));
    }
    for (Point point = 0; point < 7; ++point) {
      const bool is_marked = figure.marked.contains(point);
      if (is_marked) pen.ring(spot_at(places[point]), radius + 1.4, 0.9, marked_ink);
      pen.disc(spot_at(places[point]), radius, is_marked ? marked_ink : figure_ink);
      pen.label(figure.point_names[point], spot_at(places[point]), 4.5, 1.75 * radius, white_ink);
    }
  });
}

sheets::Page classes_figure(const Figure& figure, const std::vector<Point>& places,
                            const std::vector<std::uint32_t>& class_of) {
  const auto q = static_cast<Point>((*figure.design)[0].size());
  const double radius = std::clamp(widest_label(figure, figure.point_names, 3) / 2 + 1, 3.2, 8.0);
  // Beyond this, the strokes of a class cross too often to be followed.
  const bool has_strokes = q <= 5;
  const double step = (has_strokes ? 4 : 2.15) * radius;
  const double panel = q * step + 2;
  const auto columns = static_cast<Point>(q < 3 ? 3 : std::ceil(std::sqrt(q + 1.0)));
  const Point rows = (q + columns) / columns;
  constexpr double gap = 6;
  const auto corner_of = [=](Point index) {
    const Point row = index / columns;
    return words::Spot{index % columns * (panel + gap), row * (panel + gap)};
  };
  const auto draw = [&](const Pen& pen) {
    for (Point index = 0; index <= q; ++index)
      pen.box(corner_of(index), panel, panel, figure_ink.paler(0.94));
    // All strokes are drawn first, so that the points lie on top of them.
    for (const bool draws_points : {false, true}) {
      std::vector<Point> drawn(q + 1, 0);
      for (std::uint64_t line = 0; line < class_of.size(); ++line) {
        const words::Colour ink = hue(drawn[class_of[line]]++, q);
        const auto spot_at = [&, corner = corner_of(class_of[line])](Point place) {
          const Point column = place / q;
          return words::Spot{corner.x + 1 + (column + 0.5) * step,
                             corner.y + panel - 1 - (place % q + 0.5) * step};
        };
        const auto points = (*figure.design)[line];
        if (!draws_points && has_strokes)
          pen.path(spots_of(points, places, spot_at), 0.7, ink.paler(0.3));
        for (const Point point : points.first(draws_points ? q : 0)) {
          pen.disc(spot_at(places[point]), radius, ink);
          if (figure.marked.contains(point))
            pen.ring(spot_at(places[point]), radius, 0.9, figure_ink);
          pen.label(figure.point_names[point], spot_at(places[point]), 3, 1.75 * radius, white_ink);
        }
      }
    }
  };
  return captioned(figure, "", columns * (panel + gap) - gap, rows * (panel + gap) - gap, draw);
}

sheets::Page cyclic_figure(const Figure& figure, const std::vector<Point>& places) {
  const auto count = static_cast<double>(places.size());
  constexpr double size = 3.6;
  const double radius = std::max(55.0, count * 4.4 / (2 * pi));
  const double room = widest_label(figure, figure.point_names, size);
  const double middle = radius + room + 5;
  const auto angle_of = [=](Point place) { return 2 * pi * place / count - pi / 2; };
  const auto spot_at = [=](Point place, double distance) {
    return words::Spot{middle + distance * std::cos(angle_of(place)),
                       middle + distance * std::sin(angle_of(place))};
  };
  const std::string key =
      "Each line is a polygon. Turning the bold one, a point at a time, gives all the others.";
  return captioned(figure, key, 2 * middle, 2 * middle, [&](const Pen& pen) {
    const auto on_circle = [&](Point place) { return spot_at(place, radius); };
    const auto first = (*figure.design)[0];
    for (auto turn = static_cast<Point>(places.size()); turn-- > 0;) {
      const auto polygon =
          spots_of(first, places, [&](Point place) { return on_circle(place + turn); });
      const words::Colour ink = hue(2 * std::size_t{turn}, 2 * places.size());
      pen.path(polygon, turn == 0 ? 1.1 : std::clamp(8 / count, 0.12, 0.4),
               turn == 0 ? figure_ink : ink.paler(0.35), true);
    }
    for (Point point = 0; point < places.size(); ++point) {
      const bool is_bold = std::ranges::count(first, point) > 0;
      const bool is_marked = figure.marked.contains(point);
      const words::Colour ink = is_marked ? marked_ink : figure_ink;
      if (is_marked) pen.ring(on_circle(places[point]), 2.6, 0.6, ink);
      pen.disc(on_circle(places[point]), is_bold || is_marked ? 1.9 : 1.2,
               ink.paler(is_bold || is_marked ? 0 : 0.4));
      const double angle = angle_of(places[point]);
      // On the left half, a label is turned over so that it is not upside down.
      const bool is_left = angle > pi / 2;
      pen.label(figure.point_names[point], spot_at(places[point], radius + 3.5), size, room + 1,
                ink, is_left ? 1 : 0, is_left ? angle + pi : angle);
    }
  });
}

}  // namespace fano::detail::figures
