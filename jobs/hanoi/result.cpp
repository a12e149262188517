// The results of the verbs under hanoi, as text and as JSON.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/hanoi/hanoi.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

Json around_bounds(Json before, const HanoiBounds& bounds, const Json& after) {
  before.update(object({{"discs", bounds.discs},
                        {"pegs", bounds.pegs},
                        {"lower", bounds.lower},
                        {"upper", bounds.upper},
                        {"proved", bounds.proved},
                        {"lower_source", bounds.lower_source},
                        {"upper_source", bounds.upper_source},
                        {"states", bounds.states},
                        {"undecided", undecided(bounds.obstacle)}}));
  before.update(after);
  return before;
}

}  // namespace

std::string hanoi::headline_of(const HanoiBounds& bounds) {
  std::string text = fmt::format("{} on {} pegs: ", counted(bounds.discs, "disc"), bounds.pegs);
  text += bounds.proved ? fmt::format("exactly {}, proved", counted(bounds.lower, "move"))
                        : fmt::format("from {} to {} moves; the exact number is not proved",
                                      bounds.lower, bounds.upper);
  return bounds.lower_source == bounds.upper_source ? text + ": " + to_text(bounds.lower_source)
                                                    : text;
}

std::string to_text(const HanoiBounds& bounds) {
  std::string text = hanoi::headline_of(bounds);
  if (bounds.lower_source != bounds.upper_source) {
    text += fmt::format("\n  at least {}: {}\n  at most {}: {}", bounds.lower, bounds.lower_source,
                        bounds.upper, bounds.upper_source);
  }
  if (bounds.states > 0) text += "\n  searched: " + counted(bounds.states, "state");
  return bounds.reason.empty() ? text : text + "\n  undecided: " + to_text(bounds.reason);
}

std::string to_text(const HanoiSolution& solution) {
  if (solution.moves.empty()) return to_text(solution.bounds);
  if (!solution.last_move.empty()) {
    return fmt::format("Move {} of {}: disc {} from {} to {}. The state after it is {}.",
                       solution.last_move, solution.moves, solution.disc, solution.from,
                       solution.to, solution.state);
  }
  return fmt::format("{}, {}", counted(solution.moves, "move"),
                     solution.optimal ? "proved optimal"
                                      : "conjectured to be optimal; what is proved is at least " +
                                            solution.bounds.lower);
}

std::string to_text(const HanoiReport& report) { return to_text(report.summary); }

std::string to_json(const HanoiBounds& bounds) {
  return json_line(around_bounds(Json::object(), bounds, object({{"reason", bounds.reason}})));
}

std::string to_json(const HanoiSolution& solution) {
  return json_line(around_bounds(
      object({{"moves", if_any(solution.moves)}, {"optimal", when(solution.optimal, true)}}),
      solution.bounds,
      object({{"reason", solution.bounds.reason},
              {"move", if_any(solution.last_move)},
              {"disc", when(solution.disc != 0, solution.disc)},
              {"from", if_any(solution.from)},
              {"to", if_any(solution.to)},
              {"state", if_any(solution.state)}})));
}

std::string to_json(const HanoiReport& report) {
  const std::string_view verdict = std::array{"optimal", "solved", "unsolved", "illegal"}.at(
      static_cast<std::size_t>(report.outcome));
  return json_line(around_bounds(object({{"file", report.file},
                                         {"verdict", verdict},
                                         {"moves", report.moves},
                                         {"first_illegal", report.first_illegal},
                                         {"line", report.illegal_line},
                                         {"reason", report.reason},
                                         {"state", report.state},
                                         {"remaining", report.remaining},
                                         {"excess", report.excess},
                                         {"first_wasted", report.first_wasted},
                                         {"wasted_line", report.wasted_line}}),
                                 report.optimum,
                                 object({{"skipped_lines", report.skipped_lines},
                                         {"summary", report.summary},
                                         {"notes", as_json(report.notes)},
                                         {"warnings", as_json(report.notes, true)},
                                         {"set_aside", as_json(report.set_aside)},
                                         {"peg_names", report.peg_names},
                                         {"pegs_inferred", report.pegs_inferred},
                                         {"discs_inferred", report.discs_inferred}})));
}

}  // namespace fano
