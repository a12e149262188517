// A picture of how the planes of an exploration are connected. Each plane was first reached from
// one other, so those steps make a forest, which fixes the layout. The other steps are drawn over
// it.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/xml/xml.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::exploring {
namespace {

constexpr std::size_t most_drawn = 1000;
constexpr double column_width = 104;
constexpr double row_height = 24;
constexpr double box_width = 76;

// The stroke for each PlaneStep. They differ in their dashes too, so that colour is not needed.
constexpr std::array step_strokes{R"(stroke="#8a919e" stroke-dasharray="2 3")",
                                  R"(stroke="#1c64c4")",
                                  R"(stroke="#c2410c" stroke-dasharray="8 3")"};

struct Place {
  double x = 0, y = 0;
};

// A leaf has a row of its own, and any other plane is midway along its children.
class Forest {
 public:
  explicit Forest(std::span<const ExploredPlane> planes)
      : places(planes.size()), children_(planes.size()) {
    for (std::size_t i = 0; i < planes.size(); ++i) {
      if (const auto& reached = planes[i].reached) children_[reached->plane].push_back(i);
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
      if (planes[i].reached) continue;
      place(i, box_width / 2 + 2);
      corner.y += row_height / 2;
    }
  }

  std::vector<Place> places;
  Place corner{6 * column_width, 2 * row_height};

 private:
  void place(std::size_t plane, double x) {
    const std::vector<std::size_t>& next = children_[plane];
    for (const std::size_t child : next) place(child, x + column_width);
    places[plane] = {x, next.empty() ? std::exchange(corner.y, corner.y + row_height)
                                     : (places[next.front()].y + places[next.back()].y) / 2};
    corner.x = std::max(corner.x, x + column_width);
  }

  std::vector<std::vector<std::size_t>> children_;
};

// A curve between the facing sides of two boxes. Within one column it bulges to the right.
std::string connection(Place from, Place to, PlaneStep step) {
  if (from.x > to.x) std::swap(from, to);
  const double start = from.x + box_width / 2;
  const double end = to.x + (from.x == to.x ? box_width : -box_width) / 2;
  const double bend = from.x == to.x ? start + 24 : (start + end) / 2;
  return fmt::format("<path d=\"M{} {}C{} {} {} {} {} {}\" {}/>\n", start, from.y, bend, from.y,
                     bend, to.y, end, to.y, step_strokes.at(static_cast<std::size_t>(step)));
}

std::string plane_box(const ExploredPlane& plane, Place place) {
  return fmt::format(
      R"(<a href="#{}"><title>{}</title><rect x="{}" y="{}" width="{}" height="19" rx="6" fill="{}" stroke="#1f2430" stroke-width="{}"/><text x="{}" y="{}" text-anchor="middle">{}</text></a>)",
      plane.certificate, xml::xml_escaped(plane.name), place.x - box_width / 2, place.y - 9.5,
      box_width, plane.name.empty() ? "#ffe9b0" : "#f3f5f8", plane.start.empty() ? 0.3 : 1.6,
      place.x, place.y + 4.5, xml::xml_escaped(plane.label));
}

}  // namespace

std::string connections_svg(const Exploration& exploration) {
  const std::span planes =
      std::span(exploration.classes).first(std::min(exploration.classes.size(), most_drawn));
  const Forest forest(planes);
  std::string lines;
  std::string boxes;
  for (const PlaneStep step : exploration.by) {
    const double x = column_width * static_cast<double>(step);
    lines += connection({x - box_width / 2, 12}, {x + box_width, 12}, step);
    boxes += fmt::format(R"(<text x="{}" y="16">{}</text>)", x + 44, step_key(step));
  }
  for (std::size_t i = 0; i < planes.size(); ++i) {
    // Each step can be undone by one of its kind, so one end draws it.
    for (const ExploredPlane::Link& link : planes[i].neighbours) {
      if (link.plane > i && link.plane < planes.size())
        lines += connection(forest.places[i], forest.places[link.plane], link.step);
    }
    boxes += plane_box(planes[i], forest.places[i]) + '\n';
  }
  return fmt::format(
      "<p>Starting planes have a bold frame, and those in no catalogue of ours are yellow.{4}</p>\n"
      "<svg viewBox=\"0 0 {0} {1}\" style=\"max-width: {0}px\" aria-label=\"The connections\" "
      "fill=\"#1f2430\">\n<g fill=\"none\" stroke-width=\"1.5\">\n{2}</g>\n{3}</svg>\n",
      forest.corner.x, forest.corner.y, lines, boxes,
      planes.size() < exploration.classes.size()
          ? fmt::format(" These are the first {}.", most_drawn)
          : "");
}

}  // namespace fano::detail::exploring
