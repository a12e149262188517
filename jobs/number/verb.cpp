// The verbs under number, which differ only in their names and an option or two.
#include "fano/jobs/number.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::calculating {
namespace {

struct Calculate final : Action {
  NumberRequest request;

  Fields fields(Call& call) override {
    Fields all{{"numbers", "NUMBER...",
                "Of any size and sign; - stands for those on standard input",
                into(request.numbers)}};
    if (call.verb().name == "gcd")
      all.push_back({"--steps", "", "Show Euclid's divisions", into(request.steps)});
    if (call.verb().name != "coincide") return all;
    return all + Fields{{"--from", "N", "The start of the range. Default: 1", into(request.from)},
                        {"--to", "N", "Its end, which is included", into(request.to)}};
  }

  void run(Call& call) override {
    request.operation = call.verb().name;
    const NumberResult result = calculate(request);
    call.report(result, result.summary.empty() ? result.result : to_text(result.summary));
  }
};

}  // namespace

Verb verb() {
  return {
      .name = "number",
      .summary = "Greatest common divisors, and the puzzles that rest on them",
      .verbs = {
          {"gcd", "The greatest common divisor", "  fano number gcd 1071 462 --steps",
           make<Calculate>},
          {"lcm", "The least common multiple", "  fano number lcm 4 6 10", make<Calculate>},
          {"bezout", "The gcd of A and B as x A + y B, with the smallest x and y",
           "  fano number bezout 240 46", make<Calculate>},
          {"inverse", "The inverse of A modulo M", "  fano number inverse 3 7", make<Calculate>},
          {"reduce", "A fraction in lowest terms", "  fano number reduce 48/18", make<Calculate>},
          {"tile", "The largest square tile of a floor of W by H, and how many it takes",
           "  fano number tile 12 18", make<Calculate>},
          {"coincide", "How often cycles that start together at 0 coincide in a range",
           "  fano number coincide 4 6 --from 1 --to 100", make<Calculate>},
          {"same-remainder",
           "The largest modulus that leaves equal remainders; 0 if the numbers are equal",
           "  fano number same-remainder 5 11 17", make<Calculate>}}};
}

}  // namespace fano::detail::calculating
