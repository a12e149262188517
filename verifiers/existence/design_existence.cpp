// Whether a 2-(v,k,lambda) design can exist.
//
// Counting comes first. Each point is in r = lambda (v - 1) / (k - 1) blocks, and there are v r / k
// blocks, so both must be whole numbers, and Fisher's inequality needs r >= k. A design exists
// exactly if its complement does, so the theorems are then applied to the one with the smaller
// blocks. The design is symmetric, with as many blocks as points, if r = k.
#include <algorithm>
#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::existence {
namespace {

// A biplane is a symmetric design with lambda = 2. No known one has larger blocks than this.
constexpr std::uint32_t largest_biplane_block = 13;

DesignExistence no(Message reason) { return {{false, std::move(reason)}}; }

// The parameters must have passed the counting tests. The caller takes the complement of large
// blocks first.
DesignExistence by_theorems(std::uint32_t v, std::uint32_t k, std::uint32_t lambda) {
  const std::uint64_t r = std::uint64_t{lambda} * (v - 1) / (k - 1);
  if (lambda == 1 && r == k && k > 2) {
    const Existence plane = plane_exists(k - 1);
    return {{plane.exists,
             {"it is a projective plane of order {order}, and {reason}", k - 1, plane.reason}},
            !plane.exists};
  }
  if (lambda == 1 && r == k + 1) {
    const Existence plane = plane_exists(k);
    return {
        {plane.exists, {"it is an affine plane of order {order}, and {reason}", k, plane.reason}},
        !plane.exists};
  }
  if (Message reason = r == k ? bruck_ryser_chowla(v, k, lambda) : Message(); !reason.empty())
    return no(std::move(reason));
  // These are the parameters of the residual of a symmetric design on v + r points.
  if (lambda == 2 && r == k + 2 && v + r <= std::numeric_limits<std::uint32_t>::max()) {
    DesignExistence parent = by_theorems(static_cast<std::uint32_t>(v + r), k + 2, 2);
    if (parent.exists.has_value() || parent.is_open) {
      parent.reason = {
          "by the Hall-Connor theorem it exists exactly when a symmetric 2-({v},{k},2) design "
          "does; {reason}",
          v + r, r, parent.reason};
      return parent;
    }
  }
  // The exceptions, 2-(15,5,2) and 2-(21,6,2), were ruled out by the Hall-Connor theorem above.
  if (k <= 5 || (k == 6 && lambda > 1)) {
    return {{true,
             {"Hanani proved that the counts are enough for blocks of {k} points, with exceptions "
              "that this is not among",
              k}}};
  }
  if (DesignExistence known = from_literature({v, k, lambda}); !known.reason.empty()) return known;
  if (lambda == 2 && r == k && k > largest_biplane_block) {
    return {{std::nullopt,
             "no biplane with blocks of more than 13 points was known in 2020 (Alavi, Daneshkhah "
             "and Praeger)"},
            true};
  }
  return {{std::nullopt, "no theorem that we know rules it out"}};
}

}  // namespace

std::uint64_t complement_lambda(std::uint64_t v, std::uint64_t k, std::uint64_t lambda) {
  const Wide result = Wide{lambda} * (v - k) * (v - k - 1) / (k * (k - 1));
  return static_cast<std::uint64_t>(std::min<Wide>(result, ~std::uint64_t{0}));
}

DesignExistence design_exists(std::uint32_t v, std::uint32_t k, std::uint32_t lambda) {
  const std::uint64_t partners = std::uint64_t{lambda} * (v - 1);
  if (partners % (k - 1) != 0) {
    return no({"divisibility fails: each point would be in {dividend}/{divisor} blocks", partners,
               k - 1});
  }
  const std::uint64_t r = partners / (k - 1);
  if (Wide{v} * r % k != 0)
    return no({"divisibility fails: there would be {v} * {r}/{k} blocks", v, r, k});
  if (r < k) {
    return no(
        {"by Fisher's inequality a design has as many blocks as points or more, and this would "
         "have {blocks} for {points}",
         v * r / k, v});
  }
  if (k <= v / 2 || v - k < 2) return by_theorems(v, k, lambda);
  const auto other = static_cast<std::uint32_t>(complement_lambda(v, k, lambda));
  DesignExistence known = by_theorems(v, v - k, other);
  known.reason = {"its complement is a 2-({v},{k},{lambda}) design: {reason}", v, v - k, other,
                  known.reason};
  return known;
}

}  // namespace fano::detail::existence
