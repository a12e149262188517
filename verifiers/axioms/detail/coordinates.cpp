// Proves that a structure is a plane without counting pairs, by giving it coordinates.
//
// One point is taken as the origin, and three lines through it as the y axis, the x axis and the
// diagonal. The parallels of the two axes give each point its x and y. The lines through the origin
// then give a table of *, and the parallels of the diagonal a table of +. All of this is only a
// guess, which is then checked:
//
// 1. The points are the q^2 pairs (x, y), each once.
// 2. The blocks are the q lines x = c and the q^2 lines y = m * x + b, each once.
// 3. + is a group.
// 4. For m != n, the map x -> -(n * x) + m * x is a bijection.
//
// Lines of one slope are then disjoint, as + cancels. Lines of slopes m != n meet where -(n * x) +
// m * x = b' - b, so exactly once, and a vertical meets each of them once. No two points are thus
// on two lines, and q^2 + q lines of q points hold as many pairs as there are: the structure is an
// affine plane. How the tables were guessed plays no part in the proof. Each check takes O(q^3)
// steps at most, which is linear in the size of the plane.
//
// For a projective plane, one block is set aside as the line at infinity, and each other block must
// have one point on it, the same for a slope and different for different slopes.
#include "fano/verifiers/axioms/detail/coordinates.hpp"

#include <atomic>
#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

using Coordinate = std::uint16_t;
constexpr Coordinate unset = std::numeric_limits<Coordinate>::max();

// Whether the block has the point. With no early exit, the loop can be vectorised.
FANO_VECTORISED bool holds(std::span<const Point> block, Point point) {
  std::uint32_t matches = 0;
  for (const Point member : block) matches += static_cast<std::uint32_t>(member == point);
  return matches > 0;
}

// Whether `value_at` permutes the numbers below q. Its values must be below q. `seen` is scratch
// space.
template <typename Function>
bool is_bijection(std::size_t q, std::vector<char>& seen, Function value_at) {
  seen.assign(q, 0);
  char* const marks = seen.data();
  for (std::size_t i = 0; i < q; ++i) marks[value_at(i)] = 1;
  return std::ranges::find(seen, 0) == seen.end();
}

class OperationTable {
 public:
  explicit OperationTable(std::size_t q) : q_(q), values_(q * q, 0) {}

  Coordinate* operator[](std::size_t row) { return &values_[row * q_]; }
  const Coordinate* operator[](std::size_t row) const { return &values_[row * q_]; }

 private:
  std::size_t q_;
  std::vector<Coordinate> values_;
};

// One attempt at the proof. Each step returns false if the structure does not fit.
// NOLINTBEGIN(bugprone-too-small-loop-variable): apparent_order() keeps q within a Coordinate
class CoordinateProof {
 public:
  CoordinateProof(const Design& design, std::size_t q, std::optional<std::uint64_t> infinity,
                  const Execution& execution)
      : design_(&design),
        execution_(&execution),
        q_(q),
        infinity_(infinity),
        places_(design.point_count(), {unset, unset}),
        product_(q),
        sum_(q) {}

  bool succeeds() {
    return set_aside_infinity() && find_pencil() && find_classes() && give_coordinates() &&
           read_tables() && is_group() && lines_fit() && slopes_cross();
  }

  // The coordinates of a projective plane. The proof must have succeeded.
  [[nodiscard]] CartesianPlane coordinates() const {
    CartesianPlane plane{.sums = {sum_[0], sum_[0] + q_ * q_}, .products = Elements(q_ * q_)};
    // The proof numbered the verticals in any order. Rename each x as 1 * x, so that the diagonal
    // becomes y = x.
    const Coordinate* const name_of = product_[1];
    for (std::size_t m = 0; m < q_; ++m) {
      for (std::size_t x = 0; x < q_; ++x) plane.products[m * q_ + name_of[x]] = product_[m][x];
    }
    std::vector<std::size_t> slope_at(q_ + 1);
    for (std::size_t slope = 0; slope <= q_; ++slope) slope_at[end_of_slope_[slope]] = slope;
    for (const auto [x, y] : places_)
      plane.numbers.push_back(
          static_cast<Point>(x == q_ ? q_ * q_ + slope_at[y] : name_of[x] * q_ + y));
    return plane;
  }

 private:
  // A point at infinity has x = q, and its place on that line as y.
  struct Place {
    Coordinate x;
    Coordinate y;
  };
  enum Direction : std::uint8_t { vertical, horizontal, diagonal };

  // Whether `test` passes on every piece of a parallel loop. After a failure, the rest are skipped.
  template <typename Test>
  bool all_of(std::uint64_t count, std::uint64_t grain, std::string_view stage, Test test) const {
    std::atomic<bool> failed = false;
    Loop(*execution_, count, grain, stage)
        .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
          if (!failed && !test(first, last)) failed = true;
        });
    return !failed;
  }

  [[nodiscard]] bool at_infinity(Point point) const { return places_[point].x == q_; }

  bool set_aside_infinity() {
    if (!infinity_) return true;
    Coordinate index = 0;
    for (const Point point : (*design_)[*infinity_]) {
      if (at_infinity(point)) return false;
      places_[point] = {static_cast<Coordinate>(q_), index++};
    }
    return true;
  }

  // Finds the lines through the origin. The first three are taken as the y axis, the x axis and the
  // diagonal.
  bool find_pencil() {
    while (at_infinity(origin_)) ++origin_;
    std::vector<char> through(design_->block_count(), 0);
    Loop(*execution_, through.size(), blocks_holding(*design_)).each([&](std::uint64_t line) {
      through[line] = static_cast<char>(holds((*design_)[line], origin_));
    });
    for (std::uint64_t line = 0; line < through.size(); ++line) {
      if (through[line] != 0) pencil_.push_back(line);
    }
    return pencil_.size() == q_ + 1;
  }

  // Finds the parallel class of each of those three lines: itself, and then the lines that share no
  // finite point with it. Bit d of on_axes[point] says that the point is on the line of direction
  // d.
  bool find_classes() {
    std::vector<std::uint8_t> on_axes(design_->point_count(), 0);
    for (const Direction axis : {vertical, horizontal, diagonal}) {
      classes_[axis] = {pencil_[axis]};
      for (const Point point : (*design_)[pencil_[axis]]) {
        if (!at_infinity(point)) on_axes[point] |= static_cast<std::uint8_t>(1U << axis);
      }
    }
    std::vector<std::uint8_t> meets(design_->block_count());
    Loop(*execution_, meets.size(), blocks_holding(*design_), "finding coordinates")
        .each([&](std::uint64_t line) {
          std::uint8_t met = 0;
          for (const Point point : (*design_)[line]) met |= on_axes[point];
          meets[line] = met;
        });
    for (std::uint64_t line = 0; line < meets.size(); ++line) {
      for (const Direction axis : {vertical, horizontal, diagonal}) {
        if (line != infinity_ && (meets[line] >> axis & 1) == 0) classes_[axis].push_back(line);
      }
    }
    return std::ranges::all_of(classes_, [&](const auto& lines) { return lines.size() == q_; });
  }

  // Condition 1, and the verticals of condition 2: each has q points that no other has.
  bool give_coordinates() {
    for (Coordinate value = 0; value < q_; ++value) {
      std::size_t finite = 0;
      for (const Point point : (*design_)[classes_[vertical][value]]) {
        if (at_infinity(point)) continue;
        if (std::exchange(places_[point].x, value) != unset) return false;
        ++finite;
      }
      if (finite != q_) return false;
      for (const Point point : (*design_)[classes_[horizontal][value]]) {
        if (!at_infinity(point)) places_[point].y = value;
      }
    }
    std::vector<bool> taken(q_ * q_, false);
    for (const Place place : places_) {
      if (place.x == q_) continue;
      if (place.x > q_ || place.y >= q_ || taken[place.x * q_ + place.y]) return false;
      taken[place.x * q_ + place.y] = true;
    }
    return true;
  }

  // Sets y[x] for each point of the line, and y[q] for its point at infinity. A block has as many
  // points as there are places to set, so none is left out only if none is set twice.
  bool read_line(std::uint64_t line, std::vector<Coordinate>& y) const {
    y.assign(infinity_ ? q_ + 1 : q_, unset);
    Coordinate* const values = y.data();
    const Place* const places = places_.data();
    for (const Point point : (*design_)[line]) values[places[point].x] = places[point].y;
    Coordinate largest = 0;
    for (const Coordinate value : y) largest = std::max(largest, value);
    return largest != unset;
  }

  // Reads the tables: product_[m][x] is m * x, and sum_[b][a] is a + b. Slope m is that of line m +
  // 1 through the origin, so the x axis has slope 0 and the diagonal slope 1.
  bool read_tables() {
    std::vector<Coordinate> y;
    slope_through_.assign(q_, unset);
    for (Coordinate slope = 0; slope < q_; ++slope) {
      if (!read_line(pencil_[slope + 1], y)) return false;
      std::copy_n(y.begin(), q_, product_[slope]);
      slope_through_[y[1]] = slope;
      if (infinity_) end_of_slope_.push_back(y[q_]);
    }
    for (const std::uint64_t line : classes_[diagonal]) {
      if (!read_line(line, y)) return false;
      for (std::size_t x = 0; x < q_; ++x) sum_[y[0]][product_[1][x]] = y[x];
    }
    return std::ranges::count(slope_through_, unset) == 0 && (!infinity_ || ends_differ());
  }

  // Whether the verticals share one point at infinity, and it and those of the q slopes all differ.
  [[nodiscard]] bool ends_differ() {
    const auto end_of = [&](std::uint64_t line) {
      const auto points = (*design_)[line];  // q of its q + 1 points are finite
      return places_[*std::ranges::find_if(points, [&](Point p) { return at_infinity(p); })].y;
    };
    end_of_slope_.push_back(end_of(classes_[vertical][0]));
    std::vector<char> seen;
    return std::ranges::all_of(classes_[vertical],
                               [&](auto line) { return end_of(line) == end_of_slope_[q_]; }) &&
           is_bijection(q_ + 1, seen, [&](std::size_t slope) { return end_of_slope_[slope]; });
  }

  // Condition 3: 0 is a right identity, every element has a right inverse, and + is associative.
  bool is_group() {
    negative_.assign(q_, unset);
    for (Coordinate a = 0; a < q_; ++a) {
      if (sum_[0][a] != a) return false;
      for (Coordinate b = 0; b < q_; ++b) {
        if (sum_[b][a] == 0) negative_[a] = b;
      }
    }
    if (std::ranges::count(negative_, unset) != 0) return false;
    // Light's associativity test: the b with (a + b) + c = a + (b + c) for all a and c are closed
    // under +, so it is enough to test generators. In a group, each new generator at least doubles
    // the set that they reach, so there are only about log q of them.
    std::vector<Coordinate> generators;
    std::vector<Coordinate> reached{0};
    std::vector<bool> is_reached(q_, false);
    is_reached[0] = true;
    for (Coordinate b = 0; b < q_; ++b) {
      if (b > 0 && is_reached[b]) continue;
      if (!associates(b) || sum_[b][0] != b) return false;
      generators.push_back(b);
      for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const Coordinate generator : generators) {
          const Coordinate next = sum_[generator][reached[i]];
          if (!is_reached[next]) reached.push_back(next);
          is_reached[next] = true;
        }
      }
    }
    return true;
  }

  [[nodiscard]] bool associates(Coordinate b) const {
    for (std::size_t c = 0; c < q_; ++c) {
      const Coordinate* const plus_both = sum_[sum_[c][b]];
      for (std::size_t a = 0; a < q_; ++a) {
        if (sum_[c][sum_[b][a]] != plus_both[a]) return false;
      }
    }
    return true;
  }

  // The rest of condition 2: every other block is a line y = m * x + b, and no equation comes
  // twice.
  [[nodiscard]] bool lines_fit() const {
    constexpr std::uint32_t not_sloped = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> equations(design_->block_count(), 0);
    if (infinity_) equations[*infinity_] = not_sloped;
    for (const std::uint64_t line : classes_[vertical]) equations[line] = not_sloped;
    const auto fit = [&](std::uint64_t first, std::uint64_t last) {
      std::vector<Coordinate> y;
      for (auto line = first; line < last; ++line) {
        if (equations[line] == not_sloped) continue;
        if (!read_line(line, y)) return false;
        // b is y at x = 0. Taking b off y at x = 1 leaves m * 1, which identifies the slope.
        const Coordinate slope = slope_through_[sum_[negative_[y[0]]][y[1]]];
        const Coordinate* const row = product_[slope];
        const Coordinate* const plus_b = sum_[y[0]];
        // Differences are gathered with no branch, so that the loop can be vectorised.
        unsigned wrong = infinity_ ? y[q_] ^ end_of_slope_[slope] : 0;
        for (std::size_t x = 0; x < q_; ++x) wrong |= y[x] ^ plus_b[row[x]];
        if (wrong != 0) return false;
        equations[line] = static_cast<std::uint32_t>(slope * q_ + y[0]);
      }
      return true;
    };
    if (!all_of(equations.size(), blocks_holding(*design_), "checking lines", fit)) return false;
    std::erase(equations, not_sloped);
    std::vector<char> seen;
    return equations.size() == q_ * q_ &&
           is_bijection(q_ * q_, seen, [&](std::size_t i) { return equations[i]; });
  }

  // Condition 4. Swapping m and n negates the map, so each pair is tried one way round.
  [[nodiscard]] bool slopes_cross() const {
    const auto cross = [&](std::uint64_t first, std::uint64_t last) {
      std::vector<char> seen;
      std::vector<const Coordinate*> plus_mx(q_);
      for (auto m = first; m < last; ++m) {
        for (std::size_t x = 0; x < q_; ++x) plus_mx[x] = sum_[product_[m][x]];
        for (std::size_t n = 0; n < m; ++n) {
          const auto difference = [rows = plus_mx.data(), minus = negative_.data(),
                                   nx = product_[n]](std::size_t x) {
            return rows[x][minus[nx[x]]];
          };
          if (!is_bijection(q_, seen, difference)) return false;
        }
      }
      return true;
    };
    constexpr std::size_t steps_a_piece = 1 << 17;
    return all_of(q_, steps_a_piece / (q_ * q_), "checking slopes", cross);
  }

  const Design* design_;
  const Execution* execution_;
  std::size_t q_;
  std::optional<std::uint64_t> infinity_;
  std::vector<Place> places_;
  Point origin_ = 0;
  std::vector<std::uint64_t> pencil_;
  std::array<std::vector<std::uint64_t>, 3> classes_;
  OperationTable product_;
  OperationTable sum_;
  std::vector<Coordinate> negative_;
  std::vector<Coordinate> slope_through_;  // the slope m, for each value of m * 1
  std::vector<Coordinate> end_of_slope_;  // each slope's point at infinity, and last the verticals'
};
// NOLINTEND(bugprone-too-small-loop-variable)

}  // namespace

std::uint64_t apparent_order(const Design& design, bool projective) {
  if (design.block_count() == 0) return 0;
  const std::uint64_t size = design[0].size();
  const std::uint64_t q = projective ? size - 1 : size;
  if (q < 2 || q >= unset || design.point_count() != (projective ? plane_size(q) : q * q) ||
      design.block_count() != (projective ? plane_size(q) : q * q + q)) {
    return 0;
  }
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (design[block].size() != size) return 0;
  }
  return q;
}

std::uint64_t prove_projective_by_coordinates(const Design& design, const Execution& execution) {
  const std::uint64_t q = apparent_order(design, true);
  return q != 0 && CoordinateProof(design, q, 0, execution).succeeds() ? q : 0;
}

std::uint64_t prove_affine_by_coordinates(const Design& design, const Execution& execution) {
  const std::uint64_t q = apparent_order(design, false);
  return q != 0 && CoordinateProof(design, q, std::nullopt, execution).succeeds() ? q : 0;
}

std::uint64_t prove_translation_plane(const Design& design, const Execution& execution) {
  const std::uint64_t q = apparent_order(design, true);
  if (q == 0) return 0;
  const Design pencils = dual(design, execution);
  if (apparent_order(pencils, true) != q) return 0;
  // The dual of a plane is a plane, so a translation line in either one will do.
  for (const auto& [plane, other] : {std::pair(&design, &pencils), {&pencils, &design}}) {
    const std::vector<Point> lines = possible_translation_lines(*plane, *other, execution);
    if (!lines.empty() && CoordinateProof(*plane, q, lines[0], execution).succeeds()) return q;
    if (lines.size() > q) break;
  }
  return 0;
}

std::optional<CartesianPlane> cartesian_coordinates(const Design& plane, std::uint64_t infinity,
                                                    const Execution& execution) {
  CoordinateProof proof(plane, plane[0].size() - 1, infinity, execution);
  return proof.succeeds() ? std::optional(proof.coordinates()) : std::nullopt;
}

}  // namespace fano::detail::axioms
