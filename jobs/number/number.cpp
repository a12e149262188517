// The operations of the verb number, on whole numbers of any size. Each is a few lines over a gcd.
#include "fano/jobs/number.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "fano/core/messages/messages.hpp"
#include "fano/core/numbers/numbers.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/inputs/inputs.hpp"
#include "fano/jobs/json/json.hpp"

namespace fano {
namespace {

using namespace detail;
using Numbers = std::span<const Big>;

std::string complaint_about(std::string_view text) {
  return "expected a whole number, found " + in_quotes(text);
}

Big whole(const std::string& text) {
  const std::optional<Big> number = as_big(text);
  if (!number) refuse_usage(complaint_about(text));
  return *number;
}

// A fraction is its two numbers. False if it is neither.
bool append(std::vector<Big>& numbers, std::string_view text, bool takes_fractions) {
  const std::size_t slash = takes_fractions ? text.find('/') : text.npos;
  if (slash != text.npos)
    return append(numbers, text.substr(0, slash), false) &&
           append(numbers, text.substr(slash + 1), false);
  if (auto number = as_big(text)) {
    numbers.push_back(std::move(*number));
    return true;
  }
  const std::optional<Fraction> decimal = takes_fractions ? as_fraction(text) : std::nullopt;
  if (decimal) numbers.insert(numbers.end(), {decimal->get_num(), decimal->get_den()});
  return decimal.has_value();
}

std::vector<Big> numbers_of(const NumberRequest& request) {
  const bool takes_fractions = request.operation == "reduce";
  std::vector<Big> numbers;
  const auto read = [&](text::Input& text) {
    for (text::Scanner scanner(text, "#"); !scanner.at_end();) {
      // A comma inside a word may group digits, so only one at its end is taken for a separator.
      std::string_view word = scanner.word("a number");
      if (word.ends_with(',') || word.ends_with(';')) word.remove_suffix(1);
      if (!word.empty() && !append(numbers, word, takes_fractions))
        scanner.fail(Message::verbatim(complaint_about(word) +
                                       "; put spaces or line breaks between numbers"));
    }
  };
  for (const std::string& text : request.numbers) {
    if (text == "-") {
      inputs::with_text(text, "", {}, read);
    } else if (!append(numbers, text, takes_fractions)) {
      refuse_usage(complaint_about(text));
    }
  }
  return numbers;
}

// By halves, so that the factors of each product are of a size.
Big lcm_of(Numbers numbers) {
  if (numbers.size() == 1) return abs(numbers[0]);
  return lcm(lcm_of(numbers.first(numbers.size() / 2)),
             lcm_of(numbers.subspan(numbers.size() / 2)));
}

NumberResult greatest_divisor(Numbers numbers, const NumberRequest& request) {
  constexpr std::size_t most_bytes = 1 << 26;
  NumberResult result;
  std::size_t bytes = 0;
  Big divisor;
  for (const Big& number : numbers) {
    Big larger = std::max<Big>(divisor, abs(number));
    Big smaller = std::min<Big>(divisor, abs(number));
    while (request.steps && smaller != 0) {
      const Big rest = larger % smaller;
      result.steps.push_back(fmt::format("{} = {} x {} + {}", digits(larger),
                                         digits(larger / smaller), digits(smaller), digits(rest)));
      bytes += result.steps.back().size();
      if (bytes > most_bytes)
        throw Error(Error::Cause::limit, "Euclid's steps are past the limit of 64 MiB");
      larger = std::exchange(smaller, rest);
    }
    divisor = gcd(larger, smaller);
  }
  result.result = digits(divisor);
  return result;
}

NumberResult least_multiple(Numbers numbers, const NumberRequest&) {
  return {.result = digits(lcm_of(numbers))};
}

NumberResult coefficients(Numbers numbers, const NumberRequest&) {
  const auto [divisor, x, y] = bezout(numbers[0], numbers[1]);
  const auto factor = [](const Big& number) {
    return number < 0 ? '(' + digits(number) + ')' : digits(number);
  };
  return {
      .result = digits(divisor),
      .extras = {{"x", digits(x)}, {"y", digits(y)}},
      .summary = Message::verbatim(fmt::format("{} = {} x {} + {} x {}", digits(divisor), factor(x),
                                               factor(numbers[0]), factor(y), factor(numbers[1])))};
}

NumberResult inverse(Numbers numbers, const NumberRequest&) {
  if (numbers[1] == 0) refuse_usage("the modulus cannot be 0");
  const Bezout solved = bezout(numbers[0], numbers[1]);
  if (solved.gcd == 1)
    return {.result = digits(modulo(solved.x, numbers[1])), .extras = {{"gcd", "1"}}};
  return {.status = Status::no,
          .extras = {{"gcd", digits(solved.gcd)}},
          .summary = {"{number} has no inverse modulo {modulus}: both are multiples of {divisor}",
                      briefly(numbers[0]), briefly(numbers[1]), briefly(solved.gcd)}};
}

NumberResult lowest_terms(Numbers numbers, const NumberRequest&) {
  const Big below = numbers.size() == 2 ? numbers[1] : 1;
  if (numbers.size() > 2) refuse_usage("reduce takes one fraction");
  if (below == 0) refuse_usage("the denominator cannot be 0");
  return {.result = as_ratio(Fraction(numbers[0]) / below)};
}

NumberResult tiling(Numbers numbers, const NumberRequest&) {
  if (numbers[0] <= 0 || numbers[1] <= 0) refuse_usage("the sides of a floor must be above 0");
  const Big side = gcd(numbers[0], numbers[1]);
  const Big across = numbers[0] / side;
  const Big along = numbers[1] / side;
  return {
      .result = digits(side),
      .extras = {{"tiles", digits(across * along)}},
      .summary = {"the largest square tile has side {side}; it takes {across} x {along} = {tiles}",
                  digits(side), digits(across), digits(along), digits(across * along)}};
}

NumberResult coincidences(Numbers numbers, const NumberRequest& request) {
  if (request.to.empty())
    refuse_usage("coincide needs the end of a range, as in " + option_name("to", "100"));
  const Big from = request.from.empty() ? 1 : whole(request.from);
  const Big to = whole(request.to);
  const Big period = lcm_of(numbers);
  if (period == 0) refuse_usage("a cycle cannot have length 0");
  if (to < from) refuse_usage("the range ends before it starts");
  const Big first = rounded_up(from, period);
  const Big count = rounded_down(to, period) - first + 1;
  return {
      .result = digits(count),
      .extras = {{"period", digits(period)}, {"first", count == 0 ? "" : digits(first * period)}}};
}

NumberResult same_remainder(Numbers numbers, const NumberRequest&) {
  Big divisor;
  for (const Big& number : numbers) divisor = gcd(divisor, number - numbers[0]);
  return {.result = digits(divisor),
          .extras = {{"remainder", divisor == 0 ? "" : digits(modulo(numbers[0], divisor))}}};
}

struct Operation {
  std::string_view name;
  NumberResult (*run)(Numbers, const NumberRequest&);
  bool takes_two = false;
};

constexpr std::array operations{
    Operation{"gcd", greatest_divisor},      Operation{"lcm", least_multiple},
    Operation{"bezout", coefficients, true}, Operation{"inverse", inverse, true},
    Operation{"reduce", lowest_terms},       Operation{"tile", tiling, true},
    Operation{"coincide", coincidences},     Operation{"same-remainder", same_remainder},
};

}  // namespace

NumberResult calculate(const NumberRequest& request) {
  const auto* const operation = std::ranges::find(operations, request.operation, &Operation::name);
  if (operation == operations.end())
    refuse_usage("there is no operation " + in_quotes(request.operation));
  const std::vector<Big> numbers = numbers_of(request);
  if (numbers.empty() || (operation->takes_two && numbers.size() != 2)) {
    refuse_usage(fmt::format("{} takes {}, found {}", operation->name,
                             operation->takes_two ? "two numbers" : "at least one number",
                             numbers.size()));
  }
  return operation->run(numbers, request);
}

std::string to_text(const NumberResult& result) {
  std::string text;
  for (const std::string& step : result.steps) text += step + '\n';
  return text + (result.summary.empty() ? result.result : to_text(result.summary));
}

std::string to_json(const NumberResult& result) {
  Json all = object({{"result", if_any(result.result)}});
  for (const auto& [key, value] : result.extras) all[key] = if_any(value);
  all["steps"] = when(!result.steps.empty(), result.steps);
  all["summary"] = result.summary;
  return json_line(all);
}

}  // namespace fano
