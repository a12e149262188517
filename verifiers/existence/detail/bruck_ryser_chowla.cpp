// The Bruck-Ryser-Chowla theorem, a condition that every symmetric 2-(v,k,lambda) design meets. If
// v is even, k - lambda is a square. If v is odd, z^2 = a x^2 + b y^2 has a solution in integers
// that are not all 0, where a = k - lambda and b = (-1)^((v-1)/2) lambda.
//
// That needs no search. By the Hasse-Minkowski theorem there is a solution exactly when the Hilbert
// symbol (a, b) is 1 at every prime, and over the reals. It is 1 over the reals since a > 0, and at
// each odd prime that does not divide a b. The symbols multiply to 1, so that at 2 follows from the
// rest. Only the odd primes that divide a b are left to test.
#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::existence {
namespace {

// Euler's criterion: modulo an odd prime p, a unit is a square exactly if its power (p - 1) / 2 is
// 1.
bool is_non_square(std::uint64_t unit, std::uint64_t prime) {
  std::uint64_t result = 1;
  unit %= prime;
  for (std::uint64_t exponent = prime / 2; exponent > 0;
       exponent /= 2, unit = unit * unit % prime) {
    if (exponent % 2 == 1) result = result * unit % prime;
  }
  return result != 1;
}

// Whether the Hilbert symbol is -1 at an odd prime p. For a = p^i u and b = p^j w, with units u and
// w, it is the product of three signs: (-1)^(i j (p-1)/2), (u/p)^j and (w/p)^i, in Legendre
// symbols.
bool has_no_solution_at(std::uint64_t prime, std::uint64_t a, std::uint64_t b, bool b_is_negative) {
  bool a_is_odd_power = false;
  bool b_is_odd_power = false;
  for (; a % prime == 0; a /= prime) a_is_odd_power = !a_is_odd_power;
  for (; b % prime == 0; b /= prime) b_is_odd_power = !b_is_odd_power;
  if (b_is_negative) b = prime - b % prime;
  const bool first_is_minus = a_is_odd_power && b_is_odd_power && prime % 4 == 3;
  const bool second_is_minus = b_is_odd_power && is_non_square(a, prime);
  const bool third_is_minus = a_is_odd_power && is_non_square(b, prime);
  return (first_is_minus != second_is_minus) != third_is_minus;
}

}  // namespace

Message bruck_ryser_chowla(std::uint64_t v, std::uint32_t k, std::uint32_t lambda) {
  const std::uint32_t n = k - lambda;
  std::vector<PrimePower> factors = factorise(n);
  if (v % 2 == 0) {
    if (std::ranges::all_of(factors, [](PrimePower factor) { return factor.exponent % 2 == 0; }))
      return {};
    return {
        "by the Bruck-Ryser-Chowla theorem, a symmetric design on an even number of points has a "
        "square k - lambda, and {number} is none",
        n};
  }
  std::ranges::copy(factorise(lambda), std::back_inserter(factors));
  const bool is_negative = v % 4 == 3;
  for (const PrimePower factor : factors) {
    if (factor.prime == 2 || !has_no_solution_at(factor.prime, n, lambda, is_negative)) continue;
    return {
        "by the Bruck-Ryser-Chowla theorem, z^2 = {a} x^2 {sign} {b} y^2 would have a solution in "
        "integers other than 0, and the prime {prime} rules that out",
        n, std::string(is_negative ? "-" : "+"), lambda, factor.prime};
  }
  return {};
}

}  // namespace fano::detail::existence
