// The check that a layout must pass. Distances come from every point of the outlines themselves,
// and not from the interpolated fields that guided the packing.
//
// Two pieces are clear of each other if no point of one outline is too near a point of the other,
// and neither lies inside the other. Only that second test uses the fields. Each outline's skin is
// added to the gap, since the true edge may lie that far beyond its points.

#include <set>

#include "fano/print/layout/layout.hpp"

namespace fano::detail::layout {
namespace {

struct Placed {
  const symbols::Shape* shape;
  Pose pose;
  std::vector<symbols::Vector> outline;

  [[nodiscard]] float skin() const { return shape->skin() * pose.scale; }
  [[nodiscard]] float padding() const { return shape->padding() * pose.scale; }

  // The points of this outline that are within `distance` of the other's bounding circle.
  [[nodiscard]] std::vector<symbols::Vector> points_near(const Placed& other,
                                                         float distance) const {
    const float reach = other.shape->radius() * other.pose.scale + distance;
    std::vector<symbols::Vector> near;
    std::ranges::copy_if(outline, std::back_inserter(near), [&](const symbols::Vector& point) {
      return (point - other.pose.centre).squaredNorm() < reach * reach;
    });
    return near;
  }

  [[nodiscard]] bool contains_any(const std::vector<symbols::Vector>& points) const {
    const Eigen::Matrix2f back = pose.turn().transpose() / pose.scale;
    return std::ranges::any_of(points, [&](const symbols::Vector& point) {
      return shape->distance(back * (point - pose.centre)).value < 0;
    });
  }
};

bool are_too_near(const Placed& left, const Placed& right, float gap) {
  const float least = gap + left.skin() + right.skin() + left.padding() + right.padding();
  const std::vector<symbols::Vector> ours = left.points_near(right, least);
  const std::vector<symbols::Vector> theirs = right.points_near(left, least);
  if (right.contains_any(ours) || left.contains_any(theirs)) return true;
  Eigen::ArrayXf xs(theirs.size());
  Eigen::ArrayXf ys(theirs.size());
  for (Eigen::Index i = 0; i < xs.size(); ++i) {
    xs[i] = theirs[i].x();
    ys[i] = theirs[i].y();
  }
  return !theirs.empty() && std::ranges::any_of(ours, [&](const symbols::Vector& point) {
    return ((xs - point.x()).square() + (ys - point.y()).square()).minCoeff() < least * least;
  });
}

}  // namespace

std::vector<std::size_t> crowded(std::span<const Piece> pieces, std::span<const Pose> poses,
                                 const CardSpace& card) {
  std::vector<Placed> placed;
  std::set<std::size_t> found;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Placed& piece = placed.emplace_back(Placed{pieces[i].shape, poses[i], {}});
    const Eigen::Matrix2f forth = poses[i].turn() * poses[i].scale;
    for (const symbols::Vector& point : piece.shape->outline()) {
      piece.outline.emplace_back(poses[i].centre + forth * point);
      // Written with a negation, so that a pose which is not a number counts as crowded.
      if (!(card.distance(piece.outline.back()).value + piece.skin() <= -card.rim()))
        found.insert(i);
    }
    for (std::size_t j = 0; j < i; ++j) {
      if (are_too_near(piece, placed[j], card.gap())) found.insert({i, j});
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace fano::detail::layout
