// Exact whole numbers and fractions of any size, through GMP. Only the header of gmpxx is used, and
// not its library.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <string_view>

namespace fano::detail::inline numbers {

using Big = mpz_class;
using Fraction = mpq_class;

/// Digits, after a sign if any.
[[nodiscard]] std::optional<Big> as_big(std::string_view text);
/// "7", "3.5", "7/2", "3 1/2" or "1e9", after a sign if any.
[[nodiscard]] std::optional<Fraction> as_fraction(std::string_view text);

[[nodiscard]] inline std::string digits(const Big& number) { return number.get_str(); }
/// "7" or "7/2".
[[nodiscard]] inline std::string as_ratio(const Fraction& number) { return number.get_str(); }
/// A decimal if that is exact and short, and else as_ratio().
[[nodiscard]] std::string as_time(const Fraction& number);
/// Like digits(), but a very long number is cut to its ends and its length.
[[nodiscard]] std::string briefly(const Big& number);

/// From 0 to |modulus| - 1.
[[nodiscard]] Big modulo(const Big& number, const Big& modulus);
[[nodiscard]] Big rounded_down(const Big& dividend, const Big& divisor);
[[nodiscard]] Big rounded_up(const Big& dividend, const Big& divisor);
[[nodiscard]] Big power_of_two(unsigned long exponent);

/// gcd = x a + y b, with the smallest x and y.
struct Bezout {
  Big gcd, x, y;
};
[[nodiscard]] Bezout bezout(const Big& a, const Big& b);

}  // namespace fano::detail::inline numbers
