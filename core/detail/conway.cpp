// The Conway polynomial of GF(p^n) is the first monic polynomial of degree n whose root x generates
// the multiplicative group and, for each subfield GF(p^m), makes x^((p^n-1)/(p^m-1)) a root of that
// field's Conway polynomial. Written x^n - a1 x^(n-1) + a2 x^(n-2) - ..., candidates are in
// dictionary order of (a1, a2, ...). We try them in that order.
#include "fano/core/detail/conway.hpp"

#include <algorithm>
#include <array>

namespace fano::detail {
namespace {

using Polynomial = std::vector<std::uint32_t>;
// That of GF(2^16), the largest field.
constexpr std::size_t max_degree = 16;
using Residue = std::array<std::uint64_t, max_degree>;

// Polynomials over GF(p) modulo a monic one, which need not be irreducible.
class QuotientRing {
 public:
  QuotientRing(std::uint32_t prime, Polynomial modulus)
      : prime_(prime), degree_(modulus.size() - 1), modulus_(std::move(modulus)) {}

  [[nodiscard]] Residue multiply(const Residue& left, const Residue& right) const {
    std::array<std::uint64_t, 2 * max_degree> product{};
    for (std::size_t i = 0; i < degree_; ++i) {
      for (std::size_t j = 0; j < degree_; ++j) product[i + j] += left[i] * right[j];
    }
    // Reduce from the top down: subtracting a multiple of the modulus clears each high term.
    for (std::size_t top = 2 * degree_ - 2; top >= degree_; --top) {
      const std::uint64_t negated = prime_ - product[top] % prime_;
      for (std::size_t i = 0; i < degree_; ++i) product[top - degree_ + i] += negated * modulus_[i];
    }
    Residue result{};
    for (std::size_t i = 0; i < degree_; ++i) result[i] = product[i] % prime_;
    return result;
  }

  // By repeated squaring. Modulo a polynomial x + c of degree 1, x is the constant -c.
  [[nodiscard]] Residue power_of_x(std::uint64_t exponent) const {
    Residue result{1};
    Residue square = degree_ == 1 ? Residue{(prime_ - modulus_[0]) % prime_} : Residue{0, 1};
    for (; exponent > 0; exponent /= 2) {
      if (exponent % 2 == 1) result = multiply(result, square);
      square = multiply(square, square);
    }
    return result;
  }

  // Evaluates the polynomial at `value` by Horner's rule.
  [[nodiscard]] bool is_root(const Residue& value, const Polynomial& polynomial) const {
    Residue sum{};
    for (std::size_t i = polynomial.size(); i-- > 0;) {
      sum = multiply(sum, value);
      sum[0] = (sum[0] + polynomial[i]) % prime_;
    }
    return sum == Residue{};
  }

 private:
  std::uint64_t prime_;
  std::size_t degree_;
  Polynomial modulus_;
};

// The polynomial at this place in the order of candidates. The digits of `rank` in base p are a1,
// a2, ..., most significant first, and their signs alternate.
Polynomial candidate(PrimePower order, std::uint32_t rank) {
  Polynomial polynomial(order.exponent + 1, 1);
  for (std::uint32_t i = 0; i < order.exponent; ++i, rank /= order.prime) {
    const std::uint32_t digit = rank % order.prime;
    polynomial[i] = (order.exponent - i) % 2 == 0 ? digit : (order.prime - digit) % order.prime;
  }
  return polynomial;
}

}  // namespace

Polynomial conway_polynomial(PrimePower order) {
  const auto units = static_cast<std::uint32_t>(power(order.prime, order.exponent) - 1);
  const auto factors_of_units = factorise(units);
  // Agreement with the maximal subfields implies agreement with all. Each entry has the power of x
  // that must generate a subfield, and that subfield's polynomial.
  std::vector<std::pair<std::uint64_t, Polynomial>> subfields;
  for (const PrimePower factor : factorise(order.exponent)) {
    const std::uint32_t degree = order.exponent / factor.prime;
    subfields.emplace_back(units / (power(order.prime, degree) - 1),
                           conway_polynomial({order.prime, degree}));
  }
  for (std::uint32_t rank = 1;; ++rank) {
    Polynomial polynomial = candidate(order, rank);
    if (polynomial[0] == 0) continue;
    const QuotientRing ring(order.prime, polynomial);
    const auto agrees = [&](const auto& subfield) {
      return ring.is_root(ring.power_of_x(subfield.first), subfield.second);
    };
    const auto shortens_the_cycle = [&](PrimePower factor) {
      return ring.power_of_x(units / factor.prime) == Residue{1};
    };
    // An x of order p^n - 1 makes every other nonzero residue a unit, so the ring is a field.
    if (std::ranges::all_of(subfields, agrees) && ring.power_of_x(units) == Residue{1} &&
        std::ranges::none_of(factors_of_units, shortens_the_cycle)) {
      return polynomial;
    }
  }
}

}  // namespace fano::detail
