// Whether a 2-(v,k,lambda) design can exist.
//
// Counting comes first. Each point is in r = lambda (v - 1) / (k - 1) blocks, and there are v r / k
// blocks, so both must be whole numbers, and Fisher's inequality needs r >= k. A design exists
// exactly if its complement does, so the theorems are then applied to the one with the smaller
// blocks. The design is symmetric, with as many blocks as points, if r = k.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/existence/detail/bruck_ryser_chowla.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::existence {
namespace {

struct Published {
  std::array<std::uint32_t, 3> parameters;
  bool exists;
  const char* reason;
};

constexpr std::array published{
    Published{{22, 8, 4},
              false,
              "Bilous, Lam, Thiel, Li, van Rees, Radziszowski, Holzmann and Kharaghani ruled it "
              "out by an exhaustive computer search in 2007"},
    Published{{46, 6, 1},
              false,
              "Houghten, Thiel, Janssen and Lam ruled it out by an exhaustive computer search in "
              "2001"},
    Published{{79, 13, 2}, true, "Aschbacher constructed such a biplane in 1971"},
};

DesignExistence no(std::string reason) { return {{false, std::move(reason)}}; }

DesignExistence prefixed(const std::string& text, DesignExistence other) {
  other.reason = text + other.reason;
  return other;
}

DesignExistence of_plane(std::string_view kind, std::uint32_t order) {
  const Existence plane = plane_exists(order);
  return prefixed(fmt::format("it is {} plane of order {}, and ", kind, order),
                  {plane, !plane.exists});
}

// The parameters must have passed the counting tests. The caller takes the complement of large
// blocks first.
DesignExistence by_theorems(std::uint32_t v, std::uint32_t k, std::uint32_t lambda) {
  const std::uint64_t r = std::uint64_t{lambda} * (v - 1) / (k - 1);
  if (lambda == 1 && r == k && k > 2) return of_plane("a projective", k - 1);
  if (lambda == 1 && r == k + 1) return of_plane("an affine", k);
  for (const Published& result : published) {
    if (result.parameters == std::array{v, k, lambda}) return {{result.exists, result.reason}};
  }
  if (std::string reason = r == k ? bruck_ryser_chowla(v, k, lambda) : ""; !reason.empty())
    return no(std::move(reason));
  // These are the parameters of the residual of a symmetric design on v + r points.
  if (lambda == 2 && r == k + 2 && v + r <= std::numeric_limits<std::uint32_t>::max()) {
    const DesignExistence parent = by_theorems(static_cast<std::uint32_t>(v + r), k + 2, 2);
    if (parent.exists.has_value()) {
      return prefixed(fmt::format("by the Hall-Connor theorem it exists exactly when a symmetric "
                                  "2-({},{},2) design does; ",
                                  v + r, r),
                      parent);
    }
  }
  // The exceptions, 2-(15,5,2) and 2-(21,6,2), were ruled out by the Hall-Connor theorem above.
  if (k <= 5 || (k == 6 && lambda > 1)) {
    return {{true, fmt::format("Hanani proved that the counts are enough for blocks of {} points, "
                               "with exceptions that this is not among",
                               k)}};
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
    return no(
        fmt::format("divisibility fails: each point would be in {}/{} blocks", partners, k - 1));
  }
  const std::uint64_t r = partners / (k - 1);
  if (Wide{v} * r % k != 0)
    return no(fmt::format("divisibility fails: there would be {} * {}/{} blocks", v, r, k));
  if (r < k) {
    return no(
        fmt::format("by Fisher's inequality a design has as many blocks as points or more, "
                    "and this would have {} for {}",
                    v * r / k, v));
  }
  if (k <= v / 2 || v - k < 2) return by_theorems(v, k, lambda);
  const auto other = static_cast<std::uint32_t>(complement_lambda(v, k, lambda));
  return prefixed(fmt::format("its complement is a 2-({},{},{}) design: ", v, v - k, other),
                  by_theorems(v, v - k, other));
}

}  // namespace fano::detail::existence
