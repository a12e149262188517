// Finds the elations of a plane. An elation is a collineation that fixes each point of a line, its
// axis, and each line through one point of the axis, its centre.
//
// An elation is determined by its axis and the image of one point, so a candidate can be
// constructed by joins and meets, and then checked. To see whether a line is a translation line, we
// make a candidate for each point that the earlier elations do not reach. On most lines the first
// fails at once. Points and lines are treated alike, so the same code answers the dual question.
#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

namespace fano::detail::symmetry {
namespace {

// The only map that could be an elation with this axis that takes `from` to `to`. keeps_lines()
// tells whether it is one.
class Elation {
 public:
  Elation(const PlaneTables& plane, std::uint32_t axis, Element from, Element to)
      : plane_(&plane),
        axis_(axis),
        track_(plane.link(from, to)),
        centre_(plane.link(track_, axis)),
        pairs_{{{from, to}}} {
    auto other = static_cast<Element>(plane.start_of(from));
    while (plane.are_incident(other, axis) || plane.are_incident(other, track_)) ++other;
    pairs_[1] = {other, (*this)(other)};
  }

  // A point stays on its line through the centre, its track. The line from `from` to the point
  // meets the axis in a fixed point, its foot, so the image is also on the line from `to` to that
  // foot. That fails for points on the track of `from` itself, which use a second pair.
  Element operator()(Element point) const {
    if (plane_->are_incident(point, axis_)) return point;
    const Element track = plane_->link(point, centre_);
    const auto [from, to] = pairs_.at(track == track_ ? 1 : 0);
    const Element foot = plane_->link(plane_->link(from, point), axis_);
    return plane_->link(track, plane_->link(to, foot));
  }

  [[nodiscard]] bool keeps_lines() const {
    // Neighbours in a file often share a point, and would pass together, so the lines are taken in
    // a scattered order. The stride is a prime above their number, so each comes once.
    constexpr std::uint32_t stride = 40'009;
    for (std::uint32_t i = 0; i < plane_->side(); ++i) {
      const auto points = plane_->incident(plane_->start_of(axis_) + i * stride % plane_->side());
      const Element image = plane_->link((*this)(points[0]), (*this)(points[1]));
      if (!std::ranges::all_of(points.subspan(2), [&](Element point) {
            return plane_->are_incident((*this)(point), image);
          }))
        return false;
    }
    return true;
  }

 private:
  const PlaneTables* plane_;
  std::uint32_t axis_;
  Element track_;
  Element centre_;
  std::array<std::pair<Element, Element>, 2> pairs_;
};

}  // namespace

// Tries every centre, and every image of one point. An elation takes a triangle to one whose sides
// meet the axis in the same three points, its feet. That test takes a few look-ups, and rules out
// nearly every candidate before the full check.
bool is_elation_axis(const PlaneTables& plane, std::uint32_t axis) {
  const auto first_off = [&](std::uint32_t point, std::uint32_t line) {
    while (plane.are_incident(point, axis) || plane.are_incident(point, line)) ++point;
    return static_cast<Element>(point);
  };
  const auto foot = [&](Element one, Element other) {
    return plane.link(plane.link(one, other), axis);
  };
  const Element from = first_off(0, axis);
  // Far apart, since neighbours in a file often lie in a subplane.
  const Element second = first_off(plane.side() / 3, axis);
  const Element third = first_off(plane.side() / 3 * 2, plane.link(from, second));
  const std::array feet{foot(from, second), foot(from, third), foot(second, third)};
  for (const Element centre : plane.incident(axis)) {
    const std::array tracks{plane.link(second, centre), plane.link(third, centre)};
    const auto keeps_feet = [&](Element to) {
      return centre == feet[0] || centre == feet[1] ||
             plane.link(feet[2], plane.link(tracks[0], plane.link(feet[0], to))) ==
                 plane.link(feet[2], plane.link(tracks[1], plane.link(feet[1], to)));
    };
    for (const Element to : plane.incident(plane.link(from, centre))) {
      if (to != from && to != centre && keeps_feet(to) &&
          Elation(plane, axis, from, to).keeps_lines())
        return true;
    }
  }
  return false;
}

bool is_translation_element(const PlaneTables& plane, std::uint32_t axis) {
  const std::uint32_t start = plane.side() - plane.start_of(axis);
  std::vector<Elation> elations;
  std::vector<Element> orbit;
  std::vector<bool> is_reached(plane.size(), false);
  for (std::uint32_t point = start; point < start + plane.side(); ++point) {
    if (is_reached[point] || plane.are_incident(point, axis)) continue;
    if (!orbit.empty() &&
        !elations.emplace_back(plane, axis, orbit[0], static_cast<Element>(point)).keeps_lines())
      return false;
    orbit.push_back(static_cast<Element>(point));
    is_reached[point] = true;
    for (std::size_t i = 0; i < orbit.size(); ++i) {
      for (const Elation& elation : elations) {
        const Element image = elation(orbit[i]);
        if (!is_reached[image]) orbit.push_back(image);
        is_reached[image] = true;
      }
    }
  }
  return true;
}

}  // namespace fano::detail::symmetry
