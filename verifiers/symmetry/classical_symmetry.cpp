// The group of a Desarguesian plane, which is known and needs no search.
//
// By the fundamental theorem of projective geometry, the collineations of PG(2,q) are the
// semilinear maps: an invertible matrix, after an automorphism of the field. Those of AG(2,q) are
// the ones that keep the line at infinity. The plane's coordinates have been found already. They
// serve as the canonical numbering, and carry a fixed list of generators over to the given points.

#include "fano/core/field.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"

namespace fano::detail::symmetry {
namespace {

// Homogeneous coordinates (x, y, z), in which the line at infinity is z = 0.
using Vector = std::array<Point, 3>;

Vector vector_at(Point number, Point q) {
  if (number < q * q) return {number / q, number % q, 1};
  return number < q * q + q ? Vector{1, number - q * q, 0} : Vector{0, 1, 0};
}

Point number_of(const Vector& vector, const Field& field) {
  const auto [x, y, z] = vector;
  const Point q = field.order();
  if (z != 0) return field.divide(x, z) * q + field.divide(y, z);
  return q * q + (x != 0 ? field.divide(y, x) : q);
}

}  // namespace

Symmetry classical_symmetry(const plane_geometry::PlaneView& plane) {
  const Field field(plane.order());
  const std::uint64_t q = field.order();
  const std::uint64_t points = plane.original().point_count();
  // The affine group has the field's automorphisms, q^2 translations, and (q^2 - 1) (q^2 - q)
  // matrices.
  Symmetry symmetry{.method = "field1",
                    .canonical = *plane.coordinates(),
                    .factors = {field.degree(), q * q, q * q - 1, q * q - q},
                    .point_orbits = {points},
                    .block_orbits = {plane.original().block_count()}};
  // A translation, a shear, and two swaps of x and y, one of which also multiplies by the
  // generator.
  std::vector<std::function<Vector(Point, Point, Point)>> maps{
      [&](Point x, Point y, Point z) { return Vector{field.add(x, z), y, z}; },
      [&](Point x, Point y, Point z) { return Vector{field.add(x, y), y, z}; },
      [&](Point x, Point y, Point z) { return Vector{y, field.multiply(field.generator(), x), z}; },
      [&](Point x, Point y, Point z) { return Vector{y, x, z}; }};
  // The Frobenius automorphism.
  if (field.degree() > 1) {
    maps.emplace_back([&, p = field.characteristic()](Point x, Point y, Point z) {
      return Vector{field.power(x, p), field.power(y, p), field.power(z, p)};
    });
  }
  // One more map moves the line at infinity, which can then go to any line.
  if (!plane.is_affine()) {
    symmetry.factors.push_back(points);
    maps.emplace_back([](Point x, Point y, Point z) { return Vector{y, z, x}; });
  }
  const Permutation point_at = inverse_of(symmetry.canonical);
  for (const auto& map : maps) {
    Permutation& generator = symmetry.generators.emplace_back();
    for (const Point number : symmetry.canonical) {
      const auto [x, y, z] = vector_at(number, field.order());
      generator.push_back(point_at[number_of(map(x, y, z), field)]);
    }
  }
  return symmetry;
}

}  // namespace fano::detail::symmetry
