// A sieve by the little theorem of Desargues. For four fixed points P, P', Q and R, each line is
// taken as the axis of a translation from P to P', and the images Q' and R' are constructed. If it
// is a translation line, Q'R' meets it where QR does. Several sieves share the line QR, and its
// points are taken in turn, so every join goes through a fixed point and comes from a table.
#include <atomic>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// For each point, which of the lines through `centre` has it.
Elements rays_from(const Design& plane, const Design& pencils, Point centre) {
  Elements rays(plane.point_count(), 0);
  for (Element ray = 0; const Point line : pencils[centre]) {
    for (const Point point : plane[line]) rays[point] = ray;
    ++ray;
  }
  return rays;
}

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

  // `rays` are those from `crossing`, where the axis meets QR.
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

  // For each line, its point on that one.
  [[nodiscard]] std::vector<Point> crossings_with(Point fixed) const {
    std::vector<Point> crossings(plane_->block_count(), 0);
    for (const Point point : (*plane_)[fixed]) {
      for (const Point line : (*pencils_)[point]) crossings[line] = point;
    }
    return crossings;
  }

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
  std::vector<bool> is_special_;
  std::vector<Point> centres_, on_pq_, on_pr_;
  std::array<std::vector<Point>, 2> meets_;
  bool is_quadrangle_ = true;
};

void sift(const Design& plane, const Design& pencils, Random& random,
          std::vector<std::atomic<bool>>& is_gone, const Execution& execution) {
  // One sieve lets most lines of a Hall plane through.
  constexpr std::size_t sieve_count = 12;
  const std::uint64_t shared = random.below(plane.block_count());
  const auto on_shared = plane[shared];
  std::vector<std::optional<DesarguesSieve>> sieves(sieve_count);
  Loop(execution, sieve_count, 1 + (1 << 14) / plane.point_count())
      .run([&, seed = random.next()](std::uint64_t first, std::uint64_t last, unsigned) {
        for (auto i = first; i < last; ++i) {
          Random own(seed, i);
          const auto any = [&] { return static_cast<Point>(own.below(plane.point_count())); };
          const auto on_line = [&] { return on_shared[own.below(on_shared.size())]; };
          sieves[i].emplace(plane, pencils, std::array{any(), any(), on_line(), on_line()});
        }
      });
  Loop(execution, on_shared.size(), 1 + (1 << 17) / plane.point_count(),
       "looking for a translation line")
      .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
        for (const Point crossing : on_shared.subspan(first, last - first)) {
          Elements rays;
          for (const Point axis : pencils[crossing]) {
            if (axis == shared || is_gone[axis]) continue;
            if (rays.empty()) rays = rays_from(plane, pencils, crossing);
            const auto passes = [&](const auto& sieve) {
              return sieve->lets_through(axis, crossing, rays);
            };
            if (!std::ranges::all_of(sieves, passes)) is_gone[axis] = true;
          }
        }
      });
}

}  // namespace

std::vector<Point> possible_translation_lines(const Design& plane, const Design& pencils,
                                              const Execution& execution) {
  constexpr int most_rounds = 6;
  // Where it is no plane, two threads may meet one line.
  std::vector<std::atomic<bool>> is_gone(plane.block_count());
  std::vector<Point> lines = identity_on(plane.block_count());
  Random random(0);
  for (int round = 0; round < most_rounds && lines.size() > 1; ++round) {
    sift(plane, pencils, random, is_gone, execution);
    std::erase_if(lines, [&](Point line) { return is_gone[line].load(); });
    // It is Desarguesian, or nearly so.
    if (10 * lines.size() > 9 * plane.block_count()) break;
  }
  return lines;
}

}  // namespace fano::detail::axioms
