// Turns an AffineGroup into permutations, and draws such groups at random.
//
// Within a copy, a point is a number in mixed radix, with one digit for its element of each ring
// and the first ring's lowest. Copy c starts at the point c times size(), and the fixed points come
// last.
#include "fano/core/field.hpp"
#include "fano/generators/families/families.hpp"

namespace fano::detail::families {
namespace {

// The permutation that applies `map` to one ring's element of each point, in every copy.
template <typename Map>
Permutation on_ring(const AffineGroup& group, std::size_t ring, Map map) {
  Point place = 1;
  for (std::size_t i = 0; i < ring; ++i) place *= group.rings[i].order;
  Permutation images = identity_on(group.size() * group.copies + group.fixed);
  for (Point& point : std::span(images).first(images.size() - group.fixed)) {
    const Point element = point / place % group.rings[ring].order;
    point = point - element * place + map(element) * place;
  }
  return images;
}

Permutation as_permutation(const AffineGroup& group, const AffineGroup::Multiplier& multiplier) {
  const Point size = group.size();
  Permutation images = identity_on(size * group.copies + group.fixed);
  // First the copies move: each to the next, and the last of a cycle back to its first.
  for (Point point = 0; point < size * multiplier.cycles * multiplier.length; ++point)
    images[point] = (point / size + 1) % multiplier.length == 0
                        ? point - (multiplier.length - 1) * size
                        : point + size;
  for (std::size_t ring = 0; ring < group.rings.size(); ++ring) {
    const auto [order, is_field] = group.rings[ring];
    const std::optional<Field> field = is_field ? std::optional(Field(order)) : std::nullopt;
    const auto times = [&, modulus = order, unit = multiplier.units[ring]](Point element) {
      if (!field) return element * unit % modulus;
      return field->multiply(
          unit, field->power(element, multiplier.has_frobenius ? field->characteristic() : 1));
    };
    images = followed_by(std::move(images), on_ring(group, ring, times));
  }
  return images;
}

std::uint32_t any_below(std::uint64_t bound, Random& random) {
  return static_cast<std::uint32_t>(random.below(bound));
}

std::uint32_t any_divisor(std::uint32_t number, std::uint32_t most, Random& random) {
  std::vector<std::uint32_t> divisors;
  for (std::uint32_t divisor = 1; divisor <= std::min(number, most); ++divisor) {
    if (number % divisor == 0) divisors.push_back(divisor);
  }
  return divisors[random.below(divisors.size())];
}

// A random unit, raised to a random divisor of the number of units. That makes units of small order
// common, which would otherwise be rare.
std::uint32_t any_unit(AffineGroup::Ring ring, Random& random) {
  if (ring.is_field) {
    const Field field(ring.order);
    return field.power(1 + any_below(ring.order - 1, random),
                       any_divisor(ring.order - 1, ring.order, random));
  }
  const std::uint32_t prime = factorise(ring.order)[0].prime;
  std::uint32_t unit = 0;
  while (unit % prime == 0) unit = any_below(ring.order, random);
  std::uint32_t raised = 1;
  for (auto left = any_divisor(ring.order / prime * (prime - 1), ring.order, random); left > 0;
       --left)
    raised = raised * unit % ring.order;
  return raised;
}

}  // namespace

std::uint32_t AffineGroup::size() const {
  std::uint32_t product = 1;
  for (const Ring ring : rings) product *= ring.order;
  return product;
}

// The numbers modulo n need one generator, which adds 1. A field of characteristic p needs one for
// each digit in base p, which adds 1 to that digit without a carry.
std::vector<Permutation> AffineGroup::shifts() const {
  std::vector<Permutation> maps;
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    const Point order = rings[ring].order;
    const Point base = rings[ring].is_field ? factorise(order)[0].prime : order;
    for (Point digit = 1; digit < order; digit *= base)
      maps.push_back(on_ring(*this, ring, [&](Point x) {
        return x / digit % base + 1 == base ? x - (base - 1) * digit : x + digit;
      }));
  }
  return maps;
}

std::vector<Permutation> AffineGroup::multiplications() const {
  std::vector<Permutation> maps;
  for (const Multiplier& multiplier : multipliers)
    maps.push_back(as_permutation(*this, multiplier));
  return maps;
}

std::vector<Permutation> AffineGroup::generators() const {
  std::vector<Permutation> maps = shifts();
  std::ranges::move(multiplications(), std::back_inserter(maps));
  return maps;
}

// The odds below are tuning values. They decide only how soon a useful group is drawn.
AffineGroup random_affine_group(std::uint32_t points, std::uint32_t k, Random& random) {
  constexpr std::uint32_t most_copies = 10;
  // Mostly there is one fixed point or none, but one time in five there may be up to k.
  AffineGroup group{.fixed = random.below(5) == 0 ? any_below(std::min(k, points - 2) + 1, random)
                                                  : any_below(2, random)};
  group.copies =
      any_divisor(points - group.fixed, std::min(most_copies, (points - group.fixed) / 2), random);
  // Each prime power in the size of a copy is mostly one ring, and sometimes split into several.
  for (auto [prime, exponent] : factorise((points - group.fixed) / group.copies)) {
    while (exponent > 0) {
      const std::uint32_t taken = random.below(3) == 0 ? 1 + any_below(exponent, random) : exponent;
      group.rings.push_back(
          {static_cast<std::uint32_t>(power(prime, taken)), taken > 1 && random.below(2) == 0});
      exponent -= taken;
    }
  }
  const bool has_field = std::ranges::any_of(group.rings, &AffineGroup::Ring::is_field);
  // No multiplier one time in six, two as often, and otherwise one.
  for (std::uint64_t left = (random.below(6) + 3) / 4; left > 0; --left) {
    AffineGroup::Multiplier& multiplier = group.multipliers.emplace_back();
    for (const AffineGroup::Ring ring : group.rings)
      multiplier.units.push_back(any_unit(ring, random));
    multiplier.has_frobenius = has_field && random.below(3) == 0;
    if (group.copies == 1 || random.below(2) == 0) continue;
    multiplier.length = 2 + any_below(group.copies - 1, random);
    multiplier.cycles = 1 + any_below(group.copies / multiplier.length, random);
  }
  return group;
}

}  // namespace fano::detail::families
