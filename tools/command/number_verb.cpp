#include <memory>

#include "fano/jobs/number.hpp"

#include "verb.hpp"

namespace fano::command {

Verb number_verb() {
  const auto request = std::make_shared<NumberRequest>();
  const auto operation = [&](const std::string& name, const std::string& summary,
                             const std::string& example, std::vector<Option> options = {}) {
    options.push_back({"numbers", "NUMBER...",
                       "Of any size and sign; - stands for those on standard input",
                       each_into(request->numbers)});
    return Verb{name, summary, "  fano number " + name + ' ' + example, std::move(options),
                [request, name](Console& console) {
                  request->operation = name;
                  const NumberResult result = calculate(*request);
                  console.show(result);
                  return result.status;
                }};
  };
  return {
      .name = "number",
      .summary = "Greatest common divisors, and the puzzles that rest on them",
      .verbs = {
          operation("gcd", "The greatest common divisor", "1071 462 --steps",
                    {{"--steps", "", "Show Euclid's divisions", flag_into(request->steps)}}),
          operation("lcm", "The least common multiple", "4 6 10"),
          operation("bezout", "The gcd of A and B as x A + y B, with the smallest x and y",
                    "240 46"),
          operation("inverse", "The inverse of A modulo M", "3 7"),
          operation("reduce", "A fraction in lowest terms", "48/18"),
          operation("tile", "The largest square tile of a floor of W by H, and how many it takes",
                    "12 18"),
          operation(
              "coincide", "How often cycles that start together at 0 coincide in a range",
              "4 6 --from 1 --to 100",
              {{"--from", "N", "The start of the range. Default: 1", text_into(request->from)},
               {"--to", "N", "Its end, which is included", text_into(request->to)}}),
          operation("same-remainder",
                    "The largest modulus that leaves equal remainders; 0 if the numbers are equal",
                    "5 11 17"),
      }};
}

}  // namespace fano::command
