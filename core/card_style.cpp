#include "fano/core/card_style.hpp"

#include <optional>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"

namespace fano {
namespace {

struct Measure {
  double number;
  std::optional<double> unit;  // in millimetres
};

// Reads a number with an optional unit, which must make up the whole text.
std::optional<Measure> measure_in(std::string_view text) {
  std::string_view unit = text;
  const std::optional<double> taken = detail::take_real(unit);
  if (!taken) return std::nullopt;
  const double number = *taken;
  if (unit.empty()) return Measure{number, std::nullopt};
  if (unit == "mm" || unit == "cm") return Measure{number, unit == "mm" ? 1 : 10};
  if (unit == "in" || unit == "\"") return Measure{number, 25.4};
  return std::nullopt;
}

// The text in lower case, with no spaces.
std::string squeezed(const std::string& text) {
  std::string plain = detail::lower_case(text);
  std::erase(plain, ' ');
  return plain;
}

[[noreturn]] void refuse(const std::string& text, const Message& expected) {
  detail::refuse_usage(
      Message("expected {what}, found {found}", expected, detail::in_quotes(text)));
}

}  // namespace

double parse_length(const std::string& text) {
  const auto measure = measure_in(squeezed(text));
  if (!measure) refuse(text, "a length such as 85, 8.5cm or 2.5in");
  return measure->number * measure->unit.value_or(1);
}

Lengths parse_lengths(const std::string& text) {
  const std::string plain = squeezed(text);
  const std::size_t cut = plain.find_first_of("x,");
  const auto first = measure_in(std::string_view(plain).substr(0, cut));
  const auto second =
      cut == std::string::npos ? std::nullopt : measure_in(std::string_view(plain).substr(cut + 1));
  if (!first || !second) refuse(text, "two lengths such as 63x88 or 2.5x3.5in");
  const double unit = second->unit.value_or(1);
  return {first->number * first->unit.value_or(unit), second->number * unit};
}

}  // namespace fano
