// Whether designs of higher strength, simple and resolvable designs, and sets of Latin squares can
// exist.
//
// The blocks through t - 2 given points of a t-design, without those points, make a 2-design. If
// that cannot exist, neither can the t-design. The converse fails, so a "yes" for the plain
// 2-design becomes "unknown" when more is asked for, and so does an "open", unless the literature
// has a result on the t-design itself.
#include <numeric>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::existence {
namespace {

// Why a design with these parameters cannot be resolvable; empty if nothing here rules that out.
Message against_resolution(const DesignParameters& design) {
  if (design.v % design.k != 0)
    return {"blocks of {k} cannot partition {v} points", design.k, design.v};
  const std::uint64_t r = *blocks_through(design, 1);
  const std::uint64_t least = design.k + *blocks_through(design, 2);
  if (r < least)
    return {"by Bose's inequality it would have at least {least} classes, and not {classes}", least,
            r};
  if (r == least && design.k * design.k % design.v != 0)
    return {"by Bose's theorem blocks of different classes would share {dividend}/{divisor} points",
            design.k * design.k, design.v};
  return {};
}

}  // namespace

std::optional<std::uint64_t> blocks_through(const DesignParameters& design, std::uint64_t s) {
  Wide count = design.lambda;
  // Going down from lambda at t points, each step multiplies by (v - size) / (k - size).
  for (std::uint64_t size = design.t; size-- > s;) {
    count *= design.v - size;
    if (count % (design.k - size) != 0) return std::nullopt;
    count /= design.k - size;
    if (count >> 64 != 0) return ~std::uint64_t{0};
  }
  return static_cast<std::uint64_t>(count);
}

std::optional<std::uint64_t> least_lambda(const DesignParameters& design) {
  std::uint64_t lambda = 1;
  Wide count = 1;
  // These are the steps of blocks_through(). Where one would not divide, lambda grows until it
  // does.
  for (std::uint64_t size = design.t; size-- > 0;) {
    if (count >> 64 != 0) return std::nullopt;
    count *= design.v - size;
    const std::uint64_t divisor = design.k - size;
    const std::uint64_t common = std::gcd(static_cast<std::uint64_t>(count % divisor), divisor);
    count /= common;
    lambda *= divisor / common;
    if (lambda >> 32 != 0) return std::nullopt;
  }
  return lambda;
}

DesignExistence design_exists(const DesignParameters& wanted) {
  const auto narrow = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
  const auto [v, k, lambda, t, simple, resolvable] = wanted;
  DesignExistence known = design_exists(narrow(v + 2 - t), narrow(k + 2 - t), narrow(lambda));
  if (t > 2)
    known.reason = {"deriving it gives a 2-({v},{k},{lambda}) design; {reason}", v + 2 - t,
                    k + 2 - t, lambda, known.reason};
  if (known.exists == false) return known;
  if (!blocks_through(wanted, 0))
    return {{false, "divisibility fails: some points would be in a fraction of a block"}};
  if (const std::uint64_t most = binomial(v - t, k - t); simple && lambda > most)
    return {{false, {"{t} points are in only {blocks} different blocks", t, most}}};
  if (Message reason = resolvable ? against_resolution(wanted) : Message(); !reason.empty())
    return {{false, std::move(reason)}};
  if (t > 2) known = from_literature(wanted);
  // An affine plane is always resolvable, so asking for that does not change an open problem.
  const bool asks_more = (resolvable && !(known.is_open && v == k * k && lambda == 1)) ||
                         (simple && lambda > 1 && !known.is_open);
  if (known.reason.empty() || (asks_more && known.exists != false))
    return {{std::nullopt, "no theorem that we know rules it out"}};
  return known;
}

DesignExistence squares_exist(std::uint32_t order, std::uint64_t squares) {
  if (squares >= order)
    return {{false, {"no set of order {order} has more than {most}", order, order - 1}}};
  if (order == 6 && squares > 1)
    return {{false, "no two Latin squares of order 6 are orthogonal, as Tarry showed in 1900"}};
  if (squares <= 2) return {{true, "there are two of every order but 2 and 6"}};
  if (squares + 3 < order)
    return {{std::nullopt, order == 10 ? Message("whether there are any is an open problem")
                                       : Message("the literature may have one")},
            order == 10};
  const Existence plane = plane_exists(order);
  return {{plane.exists,
           {"so many squares extend to a plane (Shrikhande, 1961), and {reason}", plane.reason}},
          !plane.exists};
}

}  // namespace fano::detail::existence
