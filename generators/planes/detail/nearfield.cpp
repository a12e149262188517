// Builds the finite nearfields. Zassenhaus showed in 1935 that each is one of Dickson's, or one of
// seven exceptions.
//
// Dickson's twist a field's product by an automorphism that depends on the left factor. The
// exceptions have p^2 elements, which are the vectors of GF(p)^2. Their products come from a group
// of matrices in which exactly one takes the vector 1 to each vector other than 0. To multiply by
// an element on the left is to apply its matrix. The group is a binary polyhedral group in SL(2,
// p), times a group of scalars of odd order.
#include "fano/generators/planes/detail/nearfield.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"

namespace fano::detail::planes {
namespace {

struct Exceptional {
  Point prime;
  /// 3 for the tetrahedron, 4 for the octahedron and 5 for the icosahedron.
  Point faces_at_a_corner;
  std::uint64_t variant = 1;
};

constexpr std::array<Exceptional, 7> exceptionals{
    {{5, 3}, {11, 3}, {7, 4}, {23, 4}, {11, 5, 2}, {29, 5}, {59, 5}}};

const Exceptional* exceptional_for(const Recipe& recipe) {
  for (const Exceptional& one : exceptionals) {
    if (power(one.prime, 2) == recipe.size &&
        one.variant == std::max<std::uint64_t>(recipe.variant, 1))
      return &one;
  }
  return nullptr;
}

// A matrix of 2 by 2, as the images of the two unit vectors, each as its two digits.
using Images = std::array<Point, 4>;

Point applied(const Images& map, Point vector, Point p) {
  const Point low = vector % p;
  const Point high = vector / p;
  return (low * map[0] + high * map[2]) % p + p * ((low * map[1] + high * map[3]) % p);
}

// A matrix B that generates the binary polyhedral group together with the quarter turn A. It does
// so if it has determinant 1 and trace 1, and AB has the trace 2 cos(pi / faces). That is 1, a
// square root of 2, or the golden ratio. We try all matrices of trace 1 in turn.
Images second_generator(const Exceptional& kind) {
  const Point p = kind.prime;
  for (Point code = 0;; ++code) {
    const Images b{code % p, code / p % p, code / p / p, (p + 1 - code % p) % p};
    const Point trace = (b[2] + p - b[1]) % p;
    const bool fits =
        kind.faces_at_a_corner == 3
            ? trace == 1
            : trace * trace % p == (kind.faces_at_a_corner == 4 ? 2 : (trace + 1) % p);
    if (fits && (b[0] * b[3] + p * p - b[1] * b[2]) % p == 1) return b;
  }
}

}  // namespace

Nearfield::Nearfield(Field field, Product product)
    : field_(std::move(field)), product_(std::move(product)), inverses_(field_.order(), 0) {
  // The powers of an element, read backwards, are their inverses.
  for (Point element = 1; element < field_.order(); ++element) {
    if (inverses_[element] != 0) continue;
    std::vector<Point> powers{1, element};
    while (powers.back() != 1) powers.push_back(times(element, powers.back()));
    for (std::size_t i = 0; i < powers.size(); ++i)
      inverses_[powers[i]] = powers[powers.size() - 1 - i];
  }
}

std::vector<Point> logarithms(const Field& field) {
  std::vector<Point> logs(field.order(), 0);
  for (Point i = 0; i + 1 < field.order(); ++i) logs[field.power(field.generator(), i)] = i;
  return logs;
}

std::uint32_t dimension_of(const Recipe& recipe,
                           bool (*suits)(std::uint64_t order, std::uint32_t dimension)) {
  // No field here has a degree above 16.
  for (std::uint32_t n = 2; n <= 16; ++n) {
    if ((recipe.dimension == 0 || recipe.dimension == n) && suits(recipe.size, n)) return n;
  }
  return 0;
}

bool is_dickson_pair(std::uint64_t order, std::uint32_t dimension) {
  const std::uint32_t q = subfield_size(order, dimension);
  return q != 0 && (dimension % 4 != 0 || q % 4 == 1) &&
         std::ranges::all_of(factorise(dimension),
                             [&](PrimePower factor) { return q % factor.prime == 1; });
}

// The product of a and b is a b^(q^i), for the i at which (q^i - 1) / (q - 1) equals the logarithm
// of a, modulo the dimension.
Nearfield Nearfield::dickson(std::uint64_t order, std::uint32_t dimension) {
  const Field field(order);
  const std::uint64_t q = subfield_size(order, dimension);
  std::vector<Point> by_residue(dimension);
  for (std::uint32_t i = 0; i < dimension; ++i)
    by_residue[(power(q, i) - 1) / (q - 1) % dimension] = static_cast<Point>(power(q, i));
  std::vector<Point> exponents = logarithms(field);
  for (Point& exponent : exponents) exponent = by_residue[exponent % dimension];
  return {field, [exponents](const Field& in, Point left, Point right) {
            return in.multiply(left, in.power(right, exponents[left]));
          }};
}

Message exceptional_orders() {
  return {"25, 49, 121, 529, 841 or 3481; 121 has two, by {variant}", option_name("variant", "N")};
}

bool has_exceptional_nearfield(const Recipe& recipe) { return exceptional_for(recipe) != nullptr; }

Nearfield Nearfield::exceptional(const Recipe& recipe) {
  const Exceptional& kind = *exceptional_for(recipe);
  const Point p = kind.prime;
  // The order of the binary polyhedral group: 24, 48 or 120. The scalars make up the rest of the
  // p^2 - 1 elements.
  const Point polyhedral = 24 * kind.faces_at_a_corner / (6 - kind.faces_at_a_corner);
  const Field scalars(p);
  const Point scalar = scalars.power(scalars.generator(), polyhedral / (p + 1));
  const std::array generators{Images{0, 1, p - 1, 0}, second_generator(kind),
                              Images{scalar, 0, 0, scalar}};
  // Walk through the group from the identity, and file each matrix under its image of the vector 1.
  // The second unit vector has the number p.
  std::vector<Images> maps(recipe.size, Images{});
  maps[1] = {1, 0, 0, 1};
  std::vector<Point> reached{1};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Images& generator : generators) {
      const Point first = applied(generator, reached[i], p);
      const Point second = applied(generator, applied(maps[reached[i]], p, p), p);
      if (std::exchange(maps[first], {first % p, first / p, second % p, second / p}) == Images{})
        reached.push_back(first);
    }
  }
  return {Field(recipe.size), [maps, p](const Field&, Point left, Point right) {
            return applied(maps[left], right, p);
          }};
}

}  // namespace fano::detail::planes
