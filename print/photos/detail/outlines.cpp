// Fits the shapes of cards to a contour: an ellipse for a round card, and four or six straight
// sides for the others.
//
// A contour also has bites where ink or shadow reaches the edge, and may run on around the next
// card. So only those of its points count which lie on the shape and also run along it. Ellipses
// are found by random sampling (Fischler and Bolles, 1981), with a fixed seed.
#include "fano/print/photos/detail/outlines.hpp"

#include <Eigen/LU>

#include <bitset>
#include <numbers>
#include <random>

namespace fano::detail::photos {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;
/// The cosine of the most that an edge may turn away from its shape.
constexpr float least_alignment = 0.93F;

struct EdgePoint {
  Vector spot;
  Vector way;
};

// At most so many points, evenly along the contour.
std::vector<EdgePoint> edge_points(std::span<const Vector> contour) {
  constexpr std::size_t most = 600;
  constexpr std::size_t reach = 4;
  const std::size_t count = contour.size();
  std::vector<EdgePoint> points;
  for (std::size_t i = 0; i < count; i += 1 + count / most) {
    const Vector way = contour[(i + reach) % count] - contour[(i + count - reach) % count];
    points.push_back({contour[i], way.normalized()});
  }
  return points;
}

std::vector<Vector> regular_polygon(int sides) {
  std::vector<Vector> corners;
  for (int i = 0; i < sides; ++i) {
    const float angle = full_turn * static_cast<float>(i) / static_cast<float>(sides);
    corners.emplace_back(std::cos(angle), std::sin(angle));
  }
  return corners;
}

struct Ellipse {
  Vector centre;
  /// Takes an offset from the centre to the unit circle.
  Eigen::Matrix2f to_circle;

  [[nodiscard]] float radius() const { return 1 / std::sqrt(to_circle.determinant()); }

  [[nodiscard]] bool holds(const EdgePoint& point, float tolerance) const {
    const Vector spot = to_circle * (point.spot - centre);
    return std::abs(spot.squaredNorm() - 1) < 2 * tolerance &&
           cross(spot, (to_circle * point.way).normalized()) > least_alignment;
  }

  // The share of the way around it that has points.
  [[nodiscard]] float support(std::span<const EdgePoint> points) const {
    constexpr int sectors = 48;
    std::bitset<sectors> seen;
    for (const EdgePoint& point : points) {
      const Vector spot = to_circle * (point.spot - centre);
      const float turns = std::atan2(spot.y(), spot.x()) / full_turn + 1;
      seen.set(static_cast<int>(turns * sectors) % sectors);
    }
    return static_cast<float>(seen.count()) / sectors;
  }
};

// The conic ax² + bxy + cy² + dx + ey = 1 around the mean of the points, if that is an ellipse
// which a card could show.
std::optional<Ellipse> ellipse_through(std::span<const EdgePoint> points) {
  constexpr double least_roundness = 0.3;
  constexpr float unit = 100;
  const auto count = std::ssize(points);
  if (count < 5) return std::nullopt;
  Vector mean = Vector::Zero();
  for (const EdgePoint& point : points) mean += point.spot / static_cast<float>(count);
  Eigen::MatrixXd terms(count, 5);
  for (Eigen::Index i = 0; i < count; ++i) {
    const Eigen::Vector2d spot = ((points[i].spot - mean) / unit).cast<double>();
    const std::array row{spot.x() * spot.x(), spot.x() * spot.y(), spot.y() * spot.y(), spot.x(),
                         spot.y()};
    for (int term = 0; term < 5; ++term) terms(i, term) = row[term];
  }
  const Eigen::MatrixXf conic = least_squares(terms, Eigen::MatrixXd::Ones(count, 1)).cast<float>();
  Eigen::Matrix2f form{{conic(0), conic(1) / 2}, {conic(1) / 2, conic(2)}};
  if (!(form.determinant() > 0 && form(0, 0) > 0)) return std::nullopt;
  const Vector centre = form.inverse() * Vector(conic(3), conic(4)) / -2;
  form /= (1 + centre.dot(form * centre)) * unit * unit;
  const float root = std::sqrt(form.determinant());
  if (form.trace() > root * (least_roundness + 1 / least_roundness)) return std::nullopt;
  // This is the symmetric square root, which neither turns nor mirrors.
  return Ellipse{mean + unit * centre,
                 (form + root * Eigen::Matrix2f::Identity()) / std::sqrt(form.trace() + 2 * root)};
}

std::vector<EdgePoint> points_on(const Ellipse& ellipse, std::span<const EdgePoint> points) {
  const float tolerance = 0.012F + 0.7F / ellipse.radius();
  std::vector<EdgePoint> near;
  std::ranges::copy_if(points, std::back_inserter(near),
                       [&](const EdgePoint& point) { return ellipse.holds(point, tolerance); });
  return near;
}

// Fits it again to the points that lie on it, for as long as those become more.
Ellipse refined(Ellipse ellipse, std::span<const EdgePoint> points) {
  for (std::size_t count = 0;;) {
    const std::vector<EdgePoint> near = points_on(ellipse, points);
    const std::optional<Ellipse> better = ellipse_through(near);
    if (near.size() <= count || !better) return ellipse;
    count = near.size();
    ellipse = *better;
  }
}

std::optional<Ellipse> best_ellipse(std::span<const EdgePoint> points, std::minstd_rand& random) {
  constexpr int trials = 60;
  constexpr float least_radius = 14;
  constexpr float promising = 0.2F;
  constexpr float enough = 0.9F;
  // Of a round card that touches two others, about half of the edge shows.
  float best_support = 0.45F;
  std::optional<Ellipse> best;
  for (int trial = 0; trial < trials && best_support < enough; ++trial) {
    // Five points are spread over a stretch of the contour, which is more often short than long.
    const std::size_t length = points.size() / (1 + trial % 10);
    const std::size_t start = random() % points.size();
    std::vector<EdgePoint> sample;
    for (std::size_t i = 0; i < 5; ++i)
      sample.push_back(
          points[(start + (i * length + random() % (length + 1) / 2) / 5) % points.size()]);
    std::optional<Ellipse> ellipse = ellipse_through(sample);
    if (!ellipse || ellipse->support(points_on(*ellipse, points)) < promising) continue;
    ellipse = refined(*ellipse, points);
    const float support = ellipse->support(points_on(*ellipse, points));
    if (support <= best_support || ellipse->radius() < least_radius) continue;
    best_support = support;
    best = ellipse;
  }
  return best;
}

// The hull, less the corners that matter least.
std::vector<Vector> with_fewer_corners(std::vector<Vector> hull, std::size_t corners) {
  while (hull.size() > corners) {
    std::vector<float> losses;
    for (std::size_t i = 0; i < hull.size(); ++i)
      losses.push_back(cross(hull[i] - hull[(i + hull.size() - 1) % hull.size()],
                             hull[(i + 1) % hull.size()] - hull[i]));
    hull.erase(hull.begin() + (std::ranges::min_element(losses) - losses.begin()));
  }
  return hull;
}

struct Side {
  Vector spot;
  Vector way;
  float support = 0;
};

// The line through the points near the middle part of a side. Its ends are left out, since the
// corners of a card are rounded.
Side side_near(const Vector& from, const Vector& to, std::span<const EdgePoint> points,
               float tolerance) {
  constexpr int stretches = 10;
  constexpr float end_share = 0.15F;
  const Vector way = (to - from).normalized();
  std::bitset<stretches> seen;
  Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
  for (const EdgePoint& point : points) {
    const Eigen::Vector3d local(1, way.dot(point.spot - from), cross(way, point.spot - from));
    const double share = (local[1] / (to - from).norm() - end_share) / (1 - 2 * end_share);
    if (!(share >= 0 && share < 1) || std::abs(local[2]) > tolerance ||
        way.dot(point.way) < least_alignment)
      continue;
    seen.set(static_cast<int>(share * stretches));
    moments += local * local.transpose();
  }
  if (seen.count() < 2) return {from, way};
  const Vector line =
      (moments.topLeftCorner<2, 2>().inverse() * moments.col(2).head<2>()).cast<float>();
  const Vector normal(-way.y(), way.x());
  return {from + line[0] * normal, way + line[1] * normal,
          static_cast<float>(seen.count()) / stretches};
}

Eigen::Matrix3f perspective_between(std::span<const Vector> from, std::span<const Vector> to) {
  const auto count = std::ssize(from);
  Eigen::MatrixXd terms = Eigen::MatrixXd::Zero(2 * count, 8);
  Eigen::MatrixXd targets(2 * count, 1);
  for (Eigen::Index row = 0; row < 2 * count; ++row) {
    const Vector& spot = from[row / 2];
    const Eigen::Index axis = row % 2;
    targets(row) = to[row / 2][axis];
    for (int i = 0; i < 2; ++i) {
      terms(row, 3 * axis + i) = spot[i];
      terms(row, 6 + i) = -targets(row) * spot[i];
    }
    terms(row, 3 * axis + 2) = 1;
  }
  const Eigen::MatrixXf map = least_squares(terms, targets).cast<float>();
  return Eigen::Matrix3f{{map(0), map(1), map(2)}, {map(3), map(4), map(5)}, {map(6), map(7), 1}};
}

// A slant hides the proportions of a rectangle, unless the lens is known. That of a phone is near
// enough for any camera, and for a scan it makes no difference.
Outline four_sided(std::span<const Vector> corners, const Vector& size) {
  constexpr float focal_share = 0.8F;
  constexpr float least_of_a_square = 0.87F;
  Outline outline{CardShape::square, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
  outline.to_photo = perspective_between(outline.edge, corners);
  Vector lengths;
  for (int axis = 0; axis < 2; ++axis) {
    const Eigen::Vector3f way = outline.to_photo.col(axis);
    lengths[axis] = std::hypot((way.head<2>() - way.z() * size / 2).norm(),
                               way.z() * focal_share * size.maxCoeff());
  }
  lengths /= lengths.maxCoeff();
  if (lengths.minCoeff() > least_of_a_square) return outline;
  outline.shape = CardShape::rectangle;
  for (Vector& corner : outline.edge) corner = corner.cwiseProduct(lengths);
  outline.to_photo = perspective_between(outline.edge, corners);
  return outline;
}

std::optional<Outline> polygon_along(std::span<const EdgePoint> points, std::vector<Vector> corners,
                                     const Vector& size) {
  constexpr float least_support = 0.85F;
  constexpr float least_side_share = 0.3F;
  const float width = std::sqrt(area_of(corners));
  const std::size_t count = corners.size();
  float support = 0;
  for (const float tolerance : {0.06F * width, 0.02F * width + 1, 0.005F * width + 1}) {
    std::vector<Side> sides;
    for (std::size_t i = 0; i < count; ++i)
      sides.push_back(side_near(corners[i], corners[(i + 1) % count], points, tolerance));
    support = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Side& before = sides[(i + count - 1) % count];
      const float turn = cross(before.way, sides[i].way);
      if (!(turn > 0.3F)) return std::nullopt;
      corners[i] =
          before.spot + before.way * cross(sides[i].spot - before.spot, sides[i].way) / turn;
      support += sides[i].support / static_cast<float>(count);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if ((corners[i] - corners[(i + 1) % count]).norm() < least_side_share * width)
      return std::nullopt;
  }
  if (support < least_support) return std::nullopt;
  Outline outline{CardShape::hexagon, regular_polygon(6)};
  if (count == 4) {
    outline = four_sided(corners, size);
  } else {
    outline.to_photo = perspective_between(outline.edge, corners);
    // Any four corners are those of some square, but few sets of six are a hexagon's.
    for (std::size_t i = 0; i < count; ++i) {
      if ((outline.in_photo(outline.edge[i]) - corners[i]).norm() > 0.03F * width)
        return std::nullopt;
    }
  }
  outline.support = support;
  return outline;
}

}  // namespace

std::vector<Vector> Outline::corners(float scale) const {
  std::vector<Vector> spots;
  for (const Vector& corner : edge) spots.push_back(in_photo(scale * corner));
  return spots;
}

std::vector<Run> Outline::runs(float scale, int side) const {
  std::vector<Vector> spots;
  for (const Vector& corner : edge) spots.push_back(in_pixels(scale * corner, side));
  return runs_inside(spots, side, side);
}

std::vector<Outline> outlines_along(std::span<const Vector> contour, const Vector& size) {
  constexpr std::size_t fewest_points = 40;
  std::vector<EdgePoint> points = edge_points(contour);
  const std::vector<Vector> hull = convex_hull({contour.begin(), contour.end()});
  for (const std::size_t sides : {4, 6}) {
    if (hull.size() < sides) continue;
    if (auto polygon = polygon_along(points, with_fewer_corners(hull, sides), size))
      return {*std::move(polygon)};
  }
  std::vector<Outline> outlines;
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a photo always gives the same
  while (points.size() >= fewest_points) {
    const std::optional<Ellipse> ellipse = best_ellipse(points, random);
    if (!ellipse) break;
    Outline& outline = outlines.emplace_back(Outline{CardShape::round, regular_polygon(48)});
    outline.support = ellipse->support(points_on(*ellipse, points));
    outline.to_photo.topLeftCorner<2, 2>() = ellipse->to_circle.inverse();
    outline.to_photo.col(2).head<2>() = ellipse->centre;
    std::erase_if(points, [&](const EdgePoint& point) {
      return (ellipse->to_circle * (point.spot - ellipse->centre)).norm() < 1.08F;
    });
  }
  return outlines;
}

}  // namespace fano::detail::photos
