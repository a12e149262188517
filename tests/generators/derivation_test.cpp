// Derived and lifted planes, against the axioms and against what is published of orders 4 and
// 9. Planes are told apart by the ranks of their incidence matrices.
#include "fano/generators/derivation/derivation.hpp"

#include <gtest/gtest.h>

#include <set>

#include "fano/generators/planes.hpp"

#include "support/balance.hpp"

namespace fano::test {
namespace {

using namespace detail;
using plane_geometry::PlaneLinks;

bool is_plane_of_order(const Design& design, std::uint64_t q) {
  return has_parameters(design, {q * q + q + 1, q + 1});
}

// By Gaussian elimination. For the plane over GF(p^h) it is (p (p + 1) / 2)^h + 1.
std::size_t rank_modulo(const Design& plane, int prime) {
  const std::size_t size = plane.point_count();
  std::vector<std::vector<int>> basis(size);
  std::size_t rank = 0;
  for (std::size_t line = 0; line < size; ++line) {
    std::vector<int> row(size, 0);
    for (const Point point : plane[line]) row[point] = 1;
    int* const entries = row.data();
    for (std::size_t point = 0; point < size; ++point) {
      if (entries[point] != 0 && basis[point].empty()) {
        basis[point] = row;
        ++rank;
        break;
      }
      const int* const pivot = basis[point].data();
      while (entries[point] != 0) {
        for (std::size_t i = point; i < size; ++i) entries[i] = (entries[i] + pivot[i]) % prime;
      }
    }
  }
  return rank;
}

// The collineation of a Desarguesian plane that does this to the finite points (x, y).
template <typename Map>
Permutation collineation(const Design& plane, Point q, Map map) {
  const PlaneLinks links(plane);
  Permutation images(plane.point_count());
  for (Point point = 0; point < q * q; ++point) {
    const auto [x, y] = map(point / q, point % q);
    images[point] = x * q + y;
  }
  for (Point direction = q * q; direction < images.size(); ++direction) {
    // The first point of a line through the origin is the origin.
    const std::span<const Point> ray = plane[links.link(0, direction) - links.side()];
    images[direction] = links.link(links.link(images[ray[0]], images[ray[1]]), links.size() - 1);
  }
  return images;
}

TEST(Derivation, EveryBaerSublineOfTheFieldPlaneIsADerivationSet) {
  // A line of PG(2, s^2) has s (s^2 + 1) Baer sublines.
  for (const auto& [q, sublines] : {std::pair(4U, 10U), {9U, 30U}}) {
    const PlaneLinks plane{Design(ProjectivePlane(q))};
    std::set<std::pair<Point, Elements>> different;
    const auto sets = derivation::derivation_sets(plane, {}, {});
    for (const auto& [line, points] : sets) different.emplace(line, points);
    EXPECT_EQ(sets.size(), plane.side() * sublines);
    EXPECT_EQ(different.size(), sets.size());
  }
}

TEST(Derivation, TheFieldPlaneOfOrder9DerivesToHallsPlaneAndBack) {
  const Design field_plane(ProjectivePlane(9));
  const PlaneLinks links(field_plane);
  const auto sets = derivation::derivation_sets(links, {}, {});
  ASSERT_EQ(rank_modulo(field_plane, 3), 37U);
  ASSERT_EQ(rank_modulo(nearfield_plane().design(), 3), 41U);
  for (std::size_t i = 0; i < sets.size(); i += 400) {
    const Design hall = derivation::derived_plane(links, sets[i]);
    ASSERT_TRUE(is_plane_of_order(hall, 9)) << i;
    EXPECT_EQ(rank_modulo(hall, 3), 41U) << i;
    const Design back = derivation::derived_plane(PlaneLinks(hall), sets[i]);
    EXPECT_TRUE(is_plane_of_order(back, 9)) << i;
    EXPECT_EQ(rank_modulo(back, 3), 37U) << i;
  }
}

TEST(Derivation, CollineationsLeaveASetOfEachOrbit) {
  const Field field(4);
  const Design plane(ProjectivePlane(4));
  const PlaneLinks links(plane);
  const std::vector<Permutation> group{
      collineation(plane, 4, [&](Point x, Point y) { return std::pair(field.add(x, 1), y); }),
      collineation(plane, 4, [&](Point x, Point y) { return std::pair(field.multiply(y, 2), x); })};
  std::set<std::vector<Point>> reached;
  const auto sets = derivation::derivation_sets(links, group, {});
  for (const derivation::DerivationSet& set : sets) {
    for (const auto& image : orbit_of({set.points.begin(), set.points.end()}, group))
      reached.insert(image);
  }
  // Any three points in line are a Baer subline, and each of the 21 lines has 10 such.
  EXPECT_EQ(reached.size(), 210U);
  EXPECT_LT(sets.size(), 21U);
}

// A lift keeps the involution, and each line keeps its points up to that.
bool has_same_quotient(const Design& lift, const Design& plane, const Permutation& involution) {
  const auto quotient_of = [&](const Design& design, std::size_t line) {
    std::multiset<Point> pairs;
    for (const Point point : design[line]) pairs.insert(std::min(point, involution[point]));
    return pairs;
  };
  for (std::size_t line = 0; line < plane.block_count(); ++line) {
    if (quotient_of(lift, line) != quotient_of(plane, line)) return false;
  }
  return true;
}

std::vector<Design> checked_lifts(const Design& plane, const Permutation& involution) {
  const PlaneLinks links(plane);
  std::vector<Design> lifts;
  derivation::for_each_lift(links, involution, {}, [&](Design lift) {
    EXPECT_TRUE(is_plane_of_order(lift, links.order()));
    EXPECT_TRUE(has_same_quotient(lift, plane, involution));
    lifts.push_back(std::move(lift));
  });
  return lifts;
}

TEST(Lifting, TheFieldPlaneOfOrder9LiftsToAnotherPlaneAndBack) {
  const Field field(9);
  const Design plane(ProjectivePlane(9));
  const auto conjugate = [&](Point x, Point y) {
    return std::pair(field.power(x, 3), field.power(y, 3));
  };
  const auto reflect = [](Point x, Point y) { return std::pair(y, x); };
  // The group has two classes of involutions. Each of the other planes of order 9 has rank 41.
  std::set<std::size_t> ranks;
  for (const Permutation& involution :
       {collineation(plane, 9, conjugate), collineation(plane, 9, reflect)}) {
    for (const Design& lift : checked_lifts(plane, involution)) {
      ranks.insert(rank_modulo(lift, 3));
      const std::vector<Design> back = checked_lifts(lift, involution);
      EXPECT_TRUE(
          std::ranges::any_of(back, [](const Design& one) { return rank_modulo(one, 3) == 37; }));
    }
  }
  EXPECT_EQ(ranks, std::set<std::size_t>{41});
}

}  // namespace
}  // namespace fano::test
