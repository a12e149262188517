// Exact whole numbers and fractions of any size, through GMP, with ways to read and write them. The
// puzzles need them, since a tower of n discs takes 2^n - 1 moves and times must be compared
// exactly, and so do the orders of groups. Only the header of gmpxx is used, and not its library.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <string_view>

namespace fano::detail::inline numbers {

using Big = mpz_class;
using Fraction = mpq_class;

/// Reads a whole text of decimal digits, with an optional sign. Returns nothing for any other text.
[[nodiscard]] std::optional<Big> as_big(std::string_view text);
/// Reads "7", "3.5", "7/2", "3 1/2" or "1e9", with an optional sign. Returns nothing for any other
/// text.
[[nodiscard]] std::optional<Fraction> as_fraction(std::string_view text);

[[nodiscard]] inline std::string digits(const Big& number) { return number.get_str(); }
/// "7" or "7/2".
[[nodiscard]] inline std::string as_ratio(const Fraction& number) { return number.get_str(); }
/// A decimal if that is exact and short, and else as_ratio().
[[nodiscard]] std::string as_time(const Fraction& number);
/// Like digits(), but a very long number is cut to its ends and its length.
[[nodiscard]] std::string briefly(const Big& number);

/// The remainder from 0 to |modulus| - 1, even of a negative number.
[[nodiscard]] Big modulo(const Big& number, const Big& modulus);
/// The floor and the ceiling of a quotient.
[[nodiscard]] Big rounded_down(const Big& dividend, const Big& divisor);
[[nodiscard]] Big rounded_up(const Big& dividend, const Big& divisor);
[[nodiscard]] Big power_of_two(unsigned long exponent);

/// Bezout's identity, gcd = x a + y b, with the x and y that are smallest in size.
struct Bezout {
  Big gcd, x, y;
};
[[nodiscard]] Bezout bezout(const Big& a, const Big& b);

}  // namespace fano::detail::inline numbers
