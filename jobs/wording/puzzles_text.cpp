// The text of the Hanoi, hourglass and number verbs.

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/hourglass.hpp"
#include "fano/jobs/number.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

std::string detail::headline_of(const HanoiBounds& bounds) {
  std::string text = fmt::format("{} on {} pegs: ", counted(bounds.discs, "disc"), bounds.pegs);
  text += bounds.proved ? fmt::format("exactly {}, proved", counted(bounds.lower, "move"))
                        : fmt::format("from {} to {} moves; the exact number is not proved",
                                      bounds.lower, bounds.upper);
  return bounds.lower_source == bounds.upper_source ? text + ": " + bounds.lower_source : text;
}

std::string to_text(const HanoiBounds& bounds) {
  std::string text = headline_of(bounds);
  if (bounds.lower_source != bounds.upper_source) {
    text += fmt::format("\n  at least {}: {}\n  at most {}: {}", bounds.lower, bounds.lower_source,
                        bounds.upper, bounds.upper_source);
  }
  return bounds.reason.empty() ? text : text + "\n  undecided: " + bounds.reason;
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

std::string to_text(const HanoiReport& report) { return report.summary; }

std::string to_text(const HourglassResult& result) {
  if (result.plan.empty()) return result.reason;
  return fmt::format(
      "{} and a total time of {}: {}", counted(result.waits, "wait"), result.total_time,
      result.minimal
          ? "proved minimal"
          : "not proved minimal, since a search would be too large; any plan has at least " +
                result.least_waits);
}

std::string to_text(const HourglassGaps& gaps) {
  if (gaps.unmeasurable.empty())
    return fmt::format("Every multiple of {} can be measured, and no other time.", gaps.gcd);
  return fmt::format("Every multiple of {} can be measured, except these {}:\n{}", gaps.gcd,
                     gaps.unmeasurable.size(), fmt::join(gaps.unmeasurable, " "));
}

std::string to_text(const HourglassReport& report) { return report.summary; }

std::string to_text(const NumberResult& result) {
  std::string text;
  for (const std::string& step : result.steps) text += step + '\n';
  return text + (result.summary.empty() ? result.result : result.summary);
}

}  // namespace fano
