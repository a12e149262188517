// Recognises the plane over a field by building the isomorphism, and finds a counterexample to
// Desargues' theorem in any other plane.
//
// The last line is taken to be at infinity. Three of its points are the directions of the
// verticals, the horizontals and the diagonal. The diagonal's points get arbitrary labels, which
// the verticals and horizontals carry to every point as its x and y. It remains to say which
// element of the field each label is.
//
// A line through the origin multiplies x by its slope. If that slope is the field's generator, then
// starting from the label of 1, it runs through the labels of the generator's powers in order. Each
// slope is tried, until the line through (0, 1) that is parallel to the diagonal reads y = x + 1.
// Then every line is checked against its equation, so a success does not rest on the guesses.
#include <limits>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/planes/planes.hpp"

namespace fano::detail::plane_geometry {
namespace {

constexpr Point none = std::numeric_limits<Point>::max();

class FieldRecognition {
 public:
  explicit FieldRecognition(const Design& plane)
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
  // Gives every finite point its two labels, and finds the lines that the naming needs.
  void lay_grid() {
    const auto infinity = (*plane_)[plane_->block_count() - 1];
    Point origin = 0;
    while (std::ranges::count(infinity, origin) > 0) ++origin;
    // The marks of its points, taken together, show which of these four a line goes through.
    constexpr std::uint8_t vertical_end = 1;
    constexpr std::uint8_t horizontal_end = 2;
    constexpr std::uint8_t diagonal_end = 4;
    constexpr std::uint8_t origin_mark = 8;
    std::vector<std::uint8_t> marks(plane_->point_count(), 0);
    marks[infinity[0]] = vertical_end;
    marks[infinity[1]] = horizontal_end;
    marks[infinity[2]] = diagonal_end;
    marks[origin] = origin_mark;
    std::array<std::vector<std::uint64_t>, 3> pencils;
    std::uint64_t diagonal = 0;
    for (std::uint64_t line = 0; line + 1 < plane_->block_count(); ++line) {
      unsigned met = 0;
      for (const Point point : (*plane_)[line]) met |= marks[point];
      if ((met & vertical_end) != 0) pencils[0].push_back(line);
      if ((met & horizontal_end) != 0) pencils[1].push_back(line);
      if ((met & diagonal_end) != 0) pencils[2].push_back(line);
      if (met == (origin_mark | diagonal_end)) diagonal = line;
      if (met == origin_mark || met == (origin_mark | diagonal_end))
        through_origin_.push_back(line);
    }
    // On the diagonal x = y, and the origin is 0.
    std::vector<Point> labels(plane_->point_count(), none);
    Point next = 1;
    for (const Point point : (*plane_)[diagonal]) {
      if (marks[point] != diagonal_end) labels[point] = point == origin ? 0 : next++;
    }
    spread_labels(pencils[0], labels, x_);
    spread_labels(pencils[1], labels, y_);
    for (const Point point : infinity) x_[point] = y_[point] = none;
    for (const std::uint64_t line : pencils[2]) {
      if (std::vector<Point> graph = graph_of(line); graph[0] == 1) plus_one_ = std::move(graph);
    }
  }

  // A vertical or horizontal has one labelled point, and passes that label to all its points.
  void spread_labels(const std::vector<std::uint64_t>& pencil, const std::vector<Point>& labels,
                     std::vector<Point>& values) const {
    for (const std::uint64_t line : pencil) {
      Point label = none;
      for (const Point point : (*plane_)[line]) label = std::min(label, labels[point]);
      for (const Point point : (*plane_)[line]) values[point] = label;
    }
  }

  // The y of the line's point at each x. The line must not be vertical.
  [[nodiscard]] std::vector<Point> graph_of(std::uint64_t line) const {
    std::vector<Point> graph(q_);
    for (const Point point : (*plane_)[line]) {
      if (x_[point] != none) graph[x_[point]] = y_[point];
    }
    return graph;
  }

  // Names the labels as if the slope of `line` were the generator. Returns false if that reaches a
  // label twice, or does not make plus_one_ add 1.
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
    // A vertical needs no check, since all its points were given one x.
    if (ends[0] == none || ends[1] == none) return q_;
    const Point slope = field_.subtract(ends[1], ends[0]);
    const auto is_on = [&](Point point) {
      return x_[point] == none ||
             field_.add(field_.multiply(slope, x_[point]), ends[0]) == y_[point];
    };
    return std::ranges::all_of(line, is_on) ? slope : none;
  }

  // Turns the labels into elements, checks every line, and numbers the points. Lines of one slope
  // share no finite point, so they all meet in one point at infinity, which is numbered by that
  // slope.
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
        .each([&](std::uint64_t line) { slopes[line] = slope_of((*plane_)[line]); });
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
  std::vector<Point> plus_one_;  // the graph of the diagonal's parallel through (0, 1)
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
  return FieldRecognition(plane).run(execution);
}

DesarguesFailure desargues_failure(const Design& plane, std::uint64_t points,
                                   const Execution& execution) {
  const Design lines_on = dual(plane);
  // Taking the dual twice sorts each line.
  const Design lines = dual(lines_on);
  const auto join = [&](Point a, Point b) { return common(lines_on, a, b); };
  for (Random random(0);;) {
    check_stop(execution);
    const auto any_of = [&](std::span<const Point> row) { return row[random.below(row.size())]; };
    DesarguesFailure found{static_cast<Point>(random.below(points))};
    auto& [centre, first, second, crossings] = found;
    std::set<Point> used{centre};
    std::set<Point> sides;
    // Choose three lines through the centre, and on each a corner of either triangle.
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
    // The ten points and nine lines must all differ, and the three crossings not be in line.
    if (used.size() == 10 && sides.size() == 9 && *used.rbegin() < points &&
        join(crossings[0], crossings[1]) != join(crossings[0], crossings[2]))
      return found;
  }
}

}  // namespace fano::detail::plane_geometry
