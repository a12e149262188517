// Narrows down which lines of a projective plane may be translation lines, in linear time.
//
// A translation with a given axis is a collineation that fixes each point of the axis, and each
// line through one of those points, its centre. The axis is a translation line if some translation
// takes any point off it to any other.
//
// The sieve is the little theorem of Desargues. Fix four points P, P', Q and R. For a line as the
// axis, a translation from P to P' would have its centre C where PP' meets the axis. It would take
// Q to the point Q' where CQ meets the line that joins P' to the axis's point on PQ, and R to R'
// likewise. If the translation exists, Q'R' meets the axis where QR does. So a line that fails is
// no translation line, while one that passes is only a candidate.
//
// Several sieves share the line QR, and the axes are taken by their point on it. Every join that is
// needed then goes through a fixed point, and comes from a table in constant time.
#include <atomic>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// Numbers the lines through `centre`, the rays, and returns for each point the ray that it is on.
Elements rays_from(const Design& plane, const Design& pencils, Point centre) {
  Elements rays(plane.point_count(), 0);
  for (Element ray = 0; const Point line : pencils[centre]) {
    for (const Point point : plane[line]) rays[point] = ray;
    ++ray;
  }
  return rays;
}

// The test for one choice of P, P', Q and R. If those are not in general position, or the axis goes
// through one of them, the construction does not apply and the axis passes.
class DesarguesSieve {
 public:
  DesarguesSieve(const Design& plane, const Design& pencils, const std::array<Point, 4>& points)
      : plane_(&plane),
        pencils_(&pencils),
        degree_(plane[0].size()),
        is_special_(plane.block_count(), false) {
    for (const Corner corner : {p, p_image, q, r}) {
      rays_.at(corner) = rays_from(plane, pencils, points.at(corner));
      for (const Point line : pencils[points.at(corner)]) is_special_[line] = true;
    }
    const auto side = [&](Corner from, Corner to) {
      return crossings_with(pencils[points.at(from)][rays_.at(from)[points.at(to)]]);
    };
    centres_ = side(p, p_image);
    on_pq_ = side(p, q);
    on_pr_ = side(p, r);

    meets_ = {meets_with(q), meets_with(r)};
    for (const Corner from : {p, p_image}) {
      const auto ray_to = [&](Corner to) { return rays_.at(from)[points.at(to)]; };
      const Corner other = from == p ? p_image : p;
      is_quadrangle_ = is_quadrangle_ && points[p] != points[p_image] && points[q] != points[r] &&
                       points.at(from) != points[q] && points.at(from) != points[r] &&
                       ray_to(q) != ray_to(r) && ray_to(other) != ray_to(q) &&
                       ray_to(other) != ray_to(r);
    }
  }

  // Whether `axis` passes. `crossing` is where it meets QR, and `rays` are those from `crossing`.
  [[nodiscard]] bool lets_through(Point axis, Point crossing, const Elements& rays) const {
    if (!is_quadrangle_ || is_special_[axis]) return true;
    const Point centre = centres_[axis];
    const Point q_image = meets_[0][rays_[p_image][on_pq_[axis]] * degree_ + rays_[q][centre]];
    const Point r_image = meets_[1][rays_[p_image][on_pr_[axis]] * degree_ + rays_[r][centre]];
    // With the centre on QR, both stay on that line.
    return centre == crossing || rays[q_image] == rays[r_image];
  }

 private:
  enum Corner : std::uint8_t { p, p_image, q, r };

  // For each line, the point where it meets the line `fixed`.
  [[nodiscard]] std::vector<Point> crossings_with(Point fixed) const {
    std::vector<Point> crossings(plane_->block_count(), 0);
    for (const Point point : (*plane_)[fixed]) {
      for (const Point line : (*pencils_)[point]) crossings[line] = point;
    }
    return crossings;
  }

  // The point where each ray from P' meets each ray from `corner`.
  [[nodiscard]] std::vector<Point> meets_with(Corner corner) const {
    std::vector<Point> meets(degree_ * degree_, 0);
    for (Point point = 0; point < plane_->point_count(); ++point)
      meets[rays_[p_image][point] * degree_ + rays_.at(corner)[point]] = point;
    return meets;
  }

  const Design* plane_;
  const Design* pencils_;
  std::size_t degree_;
  // For each corner and each point, which of the corner's lines has it.
  std::array<Elements, 4> rays_;
  std::vector<bool> is_special_;  // the lines through a corner
  // For each axis, where it meets PP', PQ and PR.
  std::vector<Point> centres_, on_pq_, on_pr_;
  std::array<std::vector<Point>, 2> meets_;
  bool is_quadrangle_ = true;
};

// One round: chooses a line QR and several sieves on it, and marks the lines that fail any of them.
void sift(const Design& plane, const Design& pencils, Random& random,
          std::vector<std::atomic<bool>>& is_gone, const Execution& execution) {
  // One sieve lets most lines of a Hall plane through.
  constexpr std::size_t sieve_count = 12;
  const std::uint64_t shared = random.below(plane.block_count());
  const auto on_shared = plane[shared];
  std::vector<std::optional<DesarguesSieve>> sieves(sieve_count);
  // Building a sieve, or the rays from a crossing, takes a few steps for each point of the plane.
  constexpr std::uint64_t sieve_points_a_piece = 1 << 14;
  constexpr std::uint64_t ray_points_a_piece = 1 << 17;
  Loop(execution, sieve_count, 1 + sieve_points_a_piece / plane.point_count())
      .each([&, seed = random.next()](std::uint64_t i) {
        Random own(seed, i);
        const auto any = [&] { return static_cast<Point>(own.below(plane.point_count())); };
        const auto on_line = [&] { return on_shared[own.below(on_shared.size())]; };
        sieves[i].emplace(plane, pencils, std::array{any(), any(), on_line(), on_line()});
      });
  Loop(execution, on_shared.size(), 1 + ray_points_a_piece / plane.point_count(),
       "looking for a translation line")
      .each([&](std::uint64_t place) {
        const Point crossing = on_shared[place];
        Elements rays;
        for (const Point axis : pencils[crossing]) {
          if (axis == shared || is_gone[axis]) continue;
          if (rays.empty()) rays = rays_from(plane, pencils, crossing);
          const auto passes = [&](const auto& sieve) {
            return sieve->lets_through(axis, crossing, rays);
          };
          if (!std::ranges::all_of(sieves, passes)) is_gone[axis] = true;
        }
      });
}

}  // namespace

std::vector<Point> possible_translation_lines(const Design& plane, const Design& pencils,
                                              const Execution& execution) {
  constexpr int most_rounds = 6;
  // The flags are atomic since, if the input is no plane, two threads may come to the same line.
  std::vector<std::atomic<bool>> is_gone(plane.block_count());
  std::vector<Point> lines = identity_on(plane.block_count());
  Random random(0);
  for (int round = 0; round < most_rounds && lines.size() > 1; ++round) {
    sift(plane, pencils, random, is_gone, execution);
    std::erase_if(lines, [&](Point line) { return is_gone[line].load(); });
    // If nine lines in ten pass, the plane is Desarguesian or nearly so, and more rounds would not
    // help.
    if (10 * lines.size() > 9 * plane.block_count()) break;
  }
  return lines;
}

}  // namespace fano::detail::axioms
