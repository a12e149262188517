// The JSON of the Hanoi, hourglass and number verbs.
#include "fano/formats/text/text.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/number.hpp"

namespace fano {

using namespace detail;

namespace {

// A count in decimal: a number where every reader holds it exactly, and else a string.
Json exact_count(const std::string& digits) {
  constexpr std::size_t exact_digits = 15;
  return digits.size() <= exact_digits ? Json(text::as_number(digits).value_or(0)) : Json(digits);
}

Json around_bounds(Json before, const HanoiBounds& bounds, const Json& after) {
  before.update(object({{"discs", bounds.discs},
                        {"pegs", bounds.pegs},
                        {"lower", bounds.lower},
                        {"upper", bounds.upper},
                        {"proved", bounds.proved},
                        {"lower_source", bounds.lower_source},
                        {"upper_source", bounds.upper_source},
                        {"undecided", if_any(bounds.undecided)}}));
  before.update(after);
  return before;
}

}  // namespace

Json detail::as_json(const HanoiBounds& bounds) {
  return around_bounds(Json::object(), bounds, object({{"reason", if_any(bounds.reason)}}));
}

std::string to_json(const HanoiBounds& bounds) { return json_line(as_json(bounds)); }

std::string to_json(const HanoiSolution& solution) {
  return json_line(around_bounds(
      object({{"moves", if_any(solution.moves)}, {"optimal", when(solution.optimal, true)}}),
      solution.bounds,
      object({{"reason", if_any(solution.bounds.reason)},
              {"move", if_any(solution.last_move)},
              {"disc", when(solution.disc != 0, solution.disc)},
              {"from", if_any(solution.from)},
              {"to", if_any(solution.to)},
              {"state", if_any(solution.state)}})));
}

std::string to_json(const HanoiReport& report) {
  return json_line(around_bounds(object({{"file", report.file},
                                         {"verdict", report.verdict},
                                         {"moves", report.moves},
                                         {"first_illegal", report.first_illegal},
                                         {"line", report.illegal_line},
                                         {"reason", if_any(report.reason)},
                                         {"state", report.state},
                                         {"remaining", report.remaining},
                                         {"excess", report.excess},
                                         {"first_wasted", report.first_wasted},
                                         {"wasted_line", report.wasted_line}}),
                                 report.optimum,
                                 object({{"skipped_lines", report.skipped_lines},
                                         {"summary", report.summary},
                                         {"notes", report.notes},
                                         {"warnings", report.warnings},
                                         {"set_aside", as_json(report.set_aside)},
                                         {"peg_names", report.peg_names},
                                         {"pegs_inferred", report.pegs_inferred}})));
}

std::string to_json(const NumberResult& result) {
  Json all = object({{"result", if_any(result.result)}});
  for (const auto& [key, value] : result.extras) all[key] = if_any(value);
  all["steps"] = when(!result.steps.empty(), result.steps);
  all["summary"] = if_any(result.summary);
  return json_line(all);
}

Json detail::as_json(const HourglassResult& result) {
  const bool has_plan = !result.plan.empty();
  return object(
      {{"measurable", result.measurable},
       {"undecided", if_any(result.undecided)},
       {"reason", result.reason},
       {"gcd", result.gcd},
       {"coefficients", when(!result.coefficients.empty(), result.coefficients)},
       {"waits", when(has_plan, exact_count(result.waits))},
       {"total_time", if_any(result.total_time)},
       {"minimal", when(has_plan, result.minimal)},
       {"least_waits", when(has_plan && !result.minimal, exact_count(result.least_waits))},
       {"plan", when(has_plan, result.plan)}});
}

std::string to_json(const HourglassResult& result) { return json_line(as_json(result)); }

std::string to_json(const HourglassGaps& gaps) {
  return json_line(object({{"gcd", gaps.gcd}, {"unmeasurable", gaps.unmeasurable}}));
}

std::string to_json(const HourglassReport& report) {
  return json_line(object({{"file", report.file},
                           {"valid", report.valid},
                           {"step", report.step},
                           {"line", report.line},
                           {"reason", if_any(report.reason)},
                           {"measured", if_any(report.measured)},
                           {"waits", when(report.valid, exact_count(report.waits))},
                           {"total_time", if_any(report.total_time)},
                           {"summary", report.summary},
                           {"notes", report.notes},
                           {"warnings", report.warnings},
                           {"set_aside", as_json(report.set_aside)}}));
}

}  // namespace fano
