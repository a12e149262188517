// The last line is at infinity. Three of its points are the directions of the verticals, the
// horizontals and the diagonal, and the points of the diagonal name the coordinates. A line through
// the origin multiplies by its slope, so one of them runs through the powers of the field's
// generator; the right one makes the line through (0, 1) read y = x + 1. Then every line is
// checked.
#include <limits>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::plane_geometry {
namespace {

constexpr Point none = std::numeric_limits<Point>::max();

class Recognition {
 public:
  explicit Recognition(const Design& plane)
      : plane_(&plane),
        field_(plane[0].size() - 1),
        q_(field_.order()),
        x_(plane.point_count(), none),
        y_(plane.point_count(), none) {}

  std::optional<std::vector<Point>> run(const Execution& execution) {
    lay_grid();
    for (const std::uint64_t line : through_origin_) {
      if (name_by_powers(line)) return numbers(execution);
    }
    return std::nullopt;
  }

 private:
  void lay_grid() {
    const auto infinity = (*plane_)[plane_->block_count() - 1];
    Point origin = 0;
    while (std::ranges::count(infinity, origin) > 0) ++origin;
    std::vector<std::uint8_t> marks(plane_->point_count(), 0);
    for (std::size_t i = 0; i < 3; ++i) marks[infinity[i]] = static_cast<std::uint8_t>(1U << i);
    marks[origin] = 8;
    std::array<std::vector<std::uint64_t>, 3> pencils;
    std::uint64_t diagonal = 0;
    for (std::uint64_t line = 0; line + 1 < plane_->block_count(); ++line) {
      unsigned met = 0;
      for (const Point point : (*plane_)[line]) met |= marks[point];
      if (met % 8 != 0) pencils.at(met % 8 / 2).push_back(line);
      if (met >= 8 && met % 4 == 0) through_origin_.push_back(line);
      if (met == 12) diagonal = line;
    }
    // On the diagonal x = y, and the origin is 0.
    std::vector<Point> labels(plane_->point_count(), none);
    Point next = 1;
    for (const Point point : (*plane_)[diagonal]) {
      if (marks[point] != 4) labels[point] = point == origin ? 0 : next++;
    }
    for (const auto& [pencil, values] :
         {std::pair(&pencils[0], &x_), std::pair(&pencils[1], &y_)}) {
      for (const std::uint64_t line : *pencil) {
        Point label = none;
        for (const Point point : (*plane_)[line]) label = std::min(label, labels[point]);
        for (const Point point : (*plane_)[line]) (*values)[point] = label;
      }
    }
    for (const Point point : infinity) x_[point] = y_[point] = none;
    for (const std::uint64_t line : pencils[2]) {
      if (std::vector<Point> graph = graph_of(line); graph[0] == 1) plus_one_ = std::move(graph);
    }
  }

  [[nodiscard]] std::vector<Point> graph_of(std::uint64_t line) const {
    std::vector<Point> graph(q_);
    for (const Point point : (*plane_)[line]) {
      if (x_[point] != none) graph[x_[point]] = y_[point];
    }
    return graph;
  }

  bool name_by_powers(std::uint64_t line) {
    const std::vector<Point> times_slope = graph_of(line);
    elements_.assign(q_, none);
    elements_[0] = 0;
    for (Point i = 1, label = 1, element = 1; i < q_; ++i) {
      if (std::exchange(elements_[label], element) != none) return false;
      label = times_slope[label];
      element = field_.multiply(element, field_.generator());
    }
    for (Point label = 0; label < q_; ++label) {
      if (elements_[plus_one_[label]] != field_.add(elements_[label], 1)) return false;
    }
    return true;
  }

  // The slope that the line's finite points all have, q for a vertical, or none.
  [[nodiscard]] Point slope_of(std::span<const Point> line) const {
    std::array<Point, 2> ends{none, none};
    for (const Point point : line) {
      if (x_[point] < 2) ends.at(x_[point]) = y_[point];
    }
    if (ends[0] == none || ends[1] == none) return q_;  // verticals were made so
    const Point slope = field_.subtract(ends[1], ends[0]);
    const auto is_on = [&](Point point) {
      return x_[point] == none ||
             field_.add(field_.multiply(slope, x_[point]), ends[0]) == y_[point];
    };
    return std::ranges::all_of(line, is_on) ? slope : none;
  }

  // Lines of one slope miss each other, so the plane has them meet in one point at infinity.
  std::optional<std::vector<Point>> numbers(const Execution& execution) {
    std::vector<Point> result(x_.size());
    for (Point point = 0; point < x_.size(); ++point) {
      if (x_[point] == none) continue;
      x_[point] = elements_[x_[point]];
      y_[point] = elements_[y_[point]];
      result[point] = x_[point] * q_ + y_[point];
    }
    std::vector<Point> slopes(plane_->block_count() - 1);
    Loop(execution, slopes.size(), blocks_holding(*plane_), "recognising the plane")
        .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
          for (auto line = first; line < last; ++line) slopes[line] = slope_of((*plane_)[line]);
        });
    std::vector<bool> is_seen(q_ + 1, false);
    for (std::uint64_t line = 0; line < slopes.size(); ++line) {
      if (slopes[line] == none) return std::nullopt;
      if (is_seen[slopes[line]]) continue;
      is_seen[slopes[line]] = true;
      for (const Point point : (*plane_)[line]) {
        if (x_[point] == none) result[point] = q_ * q_ + slopes[line];
      }
    }
    return result;
  }

  const Design* plane_;
  Field field_;
  Point q_;
  std::vector<Point> x_;
  std::vector<Point> y_;
  std::vector<std::uint64_t> through_origin_;  // but not the axes
  std::vector<Point> plus_one_;
  std::vector<Point> elements_;  // for each label
};

// The one entry that two sorted rows have in common.
Point common(const Design& rows, Point first, Point second) {
  std::vector<Point> both;
  std::ranges::set_intersection(rows[first], rows[second], std::back_inserter(both));
  return both[0];
}

}  // namespace

std::optional<std::vector<Point>> field_coordinates(const Design& plane,
                                                    const Execution& execution) {
  if (!as_prime_power(static_cast<std::uint32_t>(plane[0].size() - 1))) return std::nullopt;
  return Recognition(plane).run(execution);
}

DesarguesFailure desargues_failure(const Design& plane, std::uint64_t points,
                                   const Execution& execution) {
  const Design lines_on = dual(plane);
  const Design lines = dual(lines_on);
  const auto join = [&](Point a, Point b) { return common(lines_on, a, b); };
  for (Random random(0);;) {
    check_stop(execution);
    const auto any_of = [&](std::span<const Point> row) { return row[random.below(row.size())]; };
    DesarguesFailure found{static_cast<Point>(random.below(points))};
    auto& [centre, first, second, crossings] = found;
    std::set<Point> used{centre};
    std::set<Point> sides;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point ray = any_of(lines_on[centre]);
      sides.insert(ray);
      used.insert({first[i] = any_of(lines[ray]), second[i] = any_of(lines[ray])});
    }
    if (used.size() < 7 || sides.size() < 3) continue;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point side = join(first[(i + 1) % 3], first[(i + 2) % 3]);
      const Point other = join(second[(i + 1) % 3], second[(i + 2) % 3]);
      sides.insert({side, other});
      used.insert(crossings[i] = common(lines, side, other));
    }
    if (used.size() == 10 && sides.size() == 9 && *used.rbegin() < points &&
        join(crossings[0], crossings[1]) != join(crossings[0], crossings[2]))
      return found;
  }
}

}  // namespace fano::detail::plane_geometry
