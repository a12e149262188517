// Hourglasses with times as the user types them. All times are divided by the glasses' greatest
// common divisor, so the searches and theorems see only whole numbers. Each plan is simulated
// before it is returned.
//
// Glasses are turned only when one empties, so every moment of a plan is a multiple of that
// divisor, and no other time can be measured. With preparation every multiple can be, by Bezout's
// identity. Without it, a witness must be found: a walk with two of the glasses, or a plan from a
// search.
#include "fano/jobs/hourglass.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"
#include "fano/formats/puzzles/puzzles.hpp"
#include "fano/generators/hourglass/hourglass.hpp"
#include "fano/jobs/inputs/inputs.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano {
namespace {

using namespace detail;
using namespace detail::hourglass;

constexpr std::uint64_t default_megabytes = 250;

Fraction time_of(const std::string& text, bool is_glass) {
  const std::optional<Fraction> time = as_fraction(text);
  if (!time) {
    const bool is_formula = text.find_first_not_of("0123456789.,/ -") != std::string::npos;
    refuse_usage(fmt::format(
        "expected a whole number, a decimal or a fraction, found {}{}", in_quotes(text),
        is_formula
            ? ". Times must be rational: with an irrational ratio, no unit of time divides both"
            : ""));
  }
  if (*time > 0 || (*time == 0 && !is_glass)) return *time;
  refuse_usage(
      fmt::format("{}, found {}",
                  is_glass ? "a glass must last longer than 0" : "the target cannot be negative",
                  in_quotes(text)));
}

// The request in two forms. `plan` has the user's times, and no steps yet. `problem` has them as
// whole multiples of `unit`, the glasses' greatest common divisor.
struct Setting {
  Plan plan;
  Fraction unit;
  Problem problem;
  std::uint64_t megabytes = 0;
};

Setting setting_of(const HourglassRequest& request, const std::string& target) {
  constexpr std::size_t most_glasses = 1000;
  if (request.glasses.empty() || request.glasses.size() > most_glasses)
    refuse_usage(fmt::format("expected 1 to {} glasses", most_glasses));
  if (target.empty()) refuse_usage("expected " + option_name("target") + ", the time to measure");
  Setting setting{.megabytes = request.megabytes.value_or(default_megabytes)};
  for (const std::string& glass : request.glasses) {
    setting.plan.names.push_back(default_name(setting.plan.sizes.size()));
    setting.plan.sizes.push_back(time_of(glass, true));
  }
  setting.plan.target = time_of(target, false);
  setting.unit = common_unit(setting.plan.sizes);
  for (const Fraction& size : setting.plan.sizes)
    setting.problem.sizes.emplace_back(size / setting.unit);
  setting.problem.target = *setting.plan.target / setting.unit;
  setting.problem.prepare = request.prepare;
  return setting;
}

// Writes the glasses with their coefficients as a sum, such as "4 x 4 - 1 x 7".
std::string sum_of(const std::vector<Big>& runs, const Plan& plan) {
  std::string sum;
  for (const int sign : {1, -1}) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (sgn(runs[i]) != sign) continue;
      sum += fmt::format("{}{} x {}",
                         sum.empty() ? ""
                         : sign > 0  ? " + "
                                     : " - ",
                         briefly(abs(runs[i])), as_time(plan.sizes[i]));
    }
  }
  return sum;
}

// Says why a multiple of the unit cannot be measured without preparation, once that is known.
Message obstruction(const Setting& setting) {
  const std::vector<Fraction>& sizes = setting.plan.sizes;
  if (*setting.plan.target < std::ranges::min(sizes))
    return {"no glass empties before {time}", as_time(std::ranges::min(sizes))};
  if (sizes.size() > 2) return "an exhaustive search finds no plan";
  if (*setting.plan.target < std::ranges::max(sizes)) {
    return {"until {large} is first empty, glasses empty only at multiples of {small}",
            as_time(std::ranges::max(sizes)), as_time(std::ranges::min(sizes))};
  }
  return "no walk between the multiples of the two glasses has that length";
}

Message pair_of(const PairWalk& pair, const Plan& plan) {
  const std::string large = as_time(plan.sizes[pair.glasses[1]]);
  if (pair.glasses[0] == pair.glasses[1]) return {"the glass of {size} suffices", large};
  return {"a walk between the multiples of {small} and {large} has that length",
          as_time(plan.sizes[pair.glasses[0]]), large};
}

// Decides whether the target can be measured. `witness` is looked for only if preparation is not
// allowed.
HourglassResult decide(const Setting& setting, Witness& witness, const Execution& execution) {
  const Problem& problem = setting.problem;
  const std::string target = as_time(*setting.plan.target);
  const std::string unit = as_time(setting.unit);
  HourglassResult result{.gcd = as_ratio(setting.unit)};
  const auto answer = [&](std::optional<bool> measurable, const Message& reason) {
    result.measurable = measurable;
    result.status = status_of(measurable);
    result.reason = reason;
    return result;
  };
  if (setting.unit * problem.target != *setting.plan.target) {
    return answer(false, {"{target} cannot be measured: glasses empty only at multiples of their "
                          "gcd, {gcd}, and {target} is none",
                          target, unit});
  }
  const std::vector<Big> runs = bezout_runs(problem);
  std::ranges::transform(runs, std::back_inserter(result.coefficients), digits);
  if (problem.target == 0) return answer(true, "0 is measured by doing nothing");
  const Message identity("the gcd, {gcd}, divides it, and {target} = {sum}", unit, target,
                         sum_of(runs, setting.plan));
  if (problem.prepare)
    return answer(true,
                  {"{target} can be measured after preparation: {identity}", target, identity});
  witness = unprepared_witness(problem, setting.megabytes, execution);
  if (witness.exists()) {
    return answer(
        true,
        {"{target} can be measured with no preparation: {identity}; {witness}", target, identity,
         witness.pair ? pair_of(*witness.pair, setting.plan) : Message("a search finds a plan")});
  }
  result.obstacle = witness.searched.obstacle;
  if (result.obstacle != Obstacle::none) {
    const Message failure = result.obstacle == Obstacle::time
                                ? Message("the search passed its limit of time")
                                : Message("the search passed its limit of memory");
    return answer({}, {"undecided: {failure}. With {option}, {target} can be measured: {identity}",
                       failure, option_name("prepare"), target, identity});
  }
  return answer(false, {"{target} cannot be measured with no preparation: {reason}. With {option} "
                        "it can: {identity}",
                        target, obstruction(setting), option_name("prepare"), identity});
}

// Fills in each step's time and claims from the simulation, which also checks the plan.
hourglass::Outcome annotate(Plan& plan) {
  std::vector<Step> steps = plan.steps;
  std::vector<Fraction> was_left(plan.sizes.size());
  const auto on_step = [&](std::size_t index, const Frame& frame) {
    Step& step = steps[index];
    step.at = frame.time;
    for (std::uint32_t glass = 0; glass < was_left.size(); ++glass) {
      if (frame.before[glass] == 0 && was_left[glass] > 0) step.empty.push_back(glass);
      if (frame.after[glass] > 0 && frame.after[glass] < plan.sizes[glass] && !step.stops &&
          step.times == 1)
        step.left.emplace_back(glass, frame.after[glass]);
    }
    was_left = frame.after;
    // A turn that is repeated may leave a glass running that it emptied the first time. Any value
    // above 0 records that.
    for (const std::uint32_t glass : step.times > 1 ? step.turned : Glasses()) was_left[glass] = 1;
  };
  hourglass::Outcome outcome = simulate(plan, {.on_step = on_step});
  if (outcome.failed_step) fail_own_check("a plan failed its check: " + to_text(outcome.reason));
  plan.steps = std::move(steps);
  return outcome;
}

// Sets the plan's steps: the best ones if the search finishes, and otherwise those from a witness
// or from Bezout's identity. Returns true if they are the search's.
bool choose_steps(Setting& setting, Witness witness, bool least_time, const Execution& execution,
                  HourglassResult& result) {
  const Problem& problem = setting.problem;
  const SearchResult found = problem.target == 0
                                 ? SearchResult()
                                 : search(problem, least_time ? Aim::least_time : Aim::fewest_waits,
                                          setting.megabytes, execution);
  result.least_waits = digits(found.least_waits);
  result.obstacle = found.obstacle;
  if (found.obstacle == Obstacle::none) {
    setting.plan.steps = steps_of(found);
    return true;
  }
  // A plan with no preparation is preferred even where that is allowed, if it is cheap to find.
  constexpr int megabytes_for_witness = 1;
  if (problem.prepare) witness = unprepared_witness(problem, megabytes_for_witness, execution);
  setting.plan.steps = witness.exists() ? steps_of(witness, problem) : bezout_steps(problem);
  for (Step& step : setting.plan.steps) {
    if (step.at) *step.at *= setting.unit;
  }
  return false;
}

std::string timeline_for(const Plan& plan, const hourglass::Outcome& outcome) {
  if (outcome.waits > most_drawn_waits) {
    throw Error(Error::Cause::limit, fmt::format("{} waits are past the limit of a picture, {}",
                                                 briefly(outcome.waits), most_drawn_waits));
  }
  std::vector<Frame> frames;
  const hourglass::Outcome played =
      simulate(plan, {.on_moment = [&](const Frame& frame) { frames.push_back(frame); }});
  return timeline_of(plan, frames, played.start);
}

}  // namespace

HourglassResult hourglass_measurable(const HourglassRequest& request, const Execution& execution) {
  Witness witness;
  return decide(setting_of(request, request.target), witness, with_default_deadline(execution));
}

HourglassResult hourglass_solve(const HourglassRequest& request, const Execution& execution) {
  Setting setting = setting_of(request, request.target);
  const Execution limited = with_default_deadline(execution);
  Witness witness;
  HourglassResult result = decide(setting, witness, limited);
  if (result.measurable != true) return result;
  const bool is_searched = choose_steps(setting, witness, request.least_time, limited, result);
  const hourglass::Outcome outcome = annotate(setting.plan);
  result.waits = digits(outcome.waits);
  result.total_time = as_ratio(outcome.end);
  // A plan that was not searched for is still minimal if it meets a lower bound: it has no
  // preparation, for the least time, or as few waits as the search proved necessary.
  result.minimal =
      is_searched || (request.least_time ? outcome.start == 0 : result.waits == result.least_waits);
  // There is a valid plan in any case. It counts as undecided only if it is not proved minimal, and
  // the limit that stopped the search was the caller's and not our default.
  const bool is_callers_limit = result.obstacle == Obstacle::time ? execution.deadline.has_value()
                                                                  : request.megabytes.has_value();
  if (result.minimal || !is_callers_limit) result.obstacle = Obstacle::none;
  if (result.obstacle != Obstacle::none) result.status = Status::undecided;
  result.plan = heading_of(setting.plan);
  for (const Step& step : setting.plan.steps)
    result.plan.push_back(sentence_of(setting.plan, step));
  if (request.draws) result.timeline = timeline_for(setting.plan, outcome);
  return result;
}

HourglassGaps hourglass_gaps(const HourglassRequest& request, const Execution& execution) {
  const Setting setting = setting_of(request, "0");
  HourglassGaps gaps{as_ratio(setting.unit)};
  if (request.prepare) return gaps;
  if (request.glasses.size() > 2)
    refuse_usage("the times that cannot be measured are listed for two glasses");
  const auto [small, large] = std::ranges::minmax(setting.problem.sizes);
  for (const Big& time : unmeasurable_times(small, large, execution))
    gaps.unmeasurable.push_back(as_ratio(setting.unit * time));
  return gaps;
}

HourglassReport hourglass_verify(const Source& source, const std::string& target,
                                 const ReadOptions& reading, const Execution& execution) {
  const std::optional<Fraction> asked =
      target.empty() ? std::nullopt : std::optional(time_of(target, false));
  WrittenPlan written;
  std::string name;
  inputs::with_text(source, reading.encoding, execution, [&](text::Input& text) {
    name = text.name();
    written = read_plan(text, reading.strict, execution);
  });
  Plan& plan = written.plan;
  if (asked) plan.target = asked;
  const hourglass::Outcome outcome = simulate(plan, {}, execution);
  HourglassReport report{outcome.failed_step ? Status::no : Status::yes, source.name,
                         !outcome.failed_step};
  report.set_aside = std::move(written.set_aside);
  if (!plan.target) {
    report.notes = {warning_on(
        name, {"it has no target, so any time is valid; give {option}", option_name("target")})};
  }
  if (outcome.failed_step && !reading.strict && audit::could_count_steps(written.bare_times)) {
    refuse_input(
        name, plan.steps[*outcome.failed_step].line,
        fmt::format("\"{0}:\", \"{1}:\" and so on were read as times, and the plan then fails, "
                    "but they may count the steps; write \"{1}.\" for a step or \"at {1}\" "
                    "for a time, or give {2} to have them read as times",
                    written.bare_times[0], written.bare_times[1], option_name("strict")));
  }
  if (outcome.failed_step) {
    report.step = *outcome.failed_step + 1;
    report.line = plan.steps[*outcome.failed_step].line;
    report.reason = outcome.reason;
    report.summary = message_at(name, *report.line,
                                {"invalid: step {step}: {reason}", *report.step, report.reason});
    return report;
  }
  report.measured = as_ratio(outcome.end - outcome.start);
  report.waits = digits(outcome.waits);
  report.total_time = as_ratio(outcome.end);
  const std::string time = as_time(outcome.end - outcome.start);
  report.summary = message_at(
      name, 0,
      outcome.start == 0
          ? Message("valid: it measures {time} in {count|wait}, with no preparation", time,
                    report.waits)
          : Message("valid: it measures {time} in {count|wait}, after a preparation of {start}",
                    time, report.waits, as_time(outcome.start)));
  return report;
}

}  // namespace fano
