// Real numbers, read by the C library, since Emscripten's std::from_chars reads only integers.
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <string>

#include "fano/core/arithmetic/arithmetic.hpp"

namespace fano::detail::inline arithmetic {

std::optional<double> take_real(std::string_view& text) {
  // A program that uses the library may have chosen a locale with a decimal comma.
  static const locale_t with_decimal_point = newlocale(LC_ALL_MASK, "C", nullptr);
  // This leaves out the other things that strtod takes: spaces, hexadecimal, "inf" and "nan".
  const std::string decimal(text.substr(0, text.find_first_not_of("0123456789+-.eE")));
  char* end = nullptr;
  errno = 0;
  const double number = strtod_l(decimal.c_str(), &end, with_decimal_point);
  if (errno != 0 || end == decimal.c_str() || text.starts_with('+')) return std::nullopt;
  text.remove_prefix(end - decimal.c_str());
  return number;
}

}  // namespace fano::detail::inline arithmetic
