// Writes an hourglass plan as sentences, in the form that plan_reader.cpp reads back. Each step has
// its time, so a person can follow it with a clock.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hourglass {

std::vector<std::string> heading_of(const Plan& plan) {
  std::string glasses = "Glasses: ";
  for (std::size_t i = 0; i < plan.sizes.size(); ++i)
    glasses += fmt::format("{}{} = {}", i == 0 ? "" : ", ", plan.names[i], as_time(plan.sizes[i]));
  return {fmt::format("Hourglass plan, format {}", plan_format), glasses,
          "Target: " + as_time(plan.target.value_or(0))};
}

std::string sentence_of(const Plan& plan, const Step& step) {
  const auto named = [&](const Glasses& glasses) {
    std::vector<std::string> names;
    for (const std::uint32_t glass : glasses) names.push_back(plan.names[glass]);
    return listed(names);
  };
  std::vector<std::string> actions;
  if (step.starts) actions.emplace_back("start measuring");
  if (!step.turned.empty()) {
    actions.push_back("turn " + named(step.turned));
    if (step.times > 1)
      actions.back() += fmt::format(" {} times, once after each wait", digits(step.times));
  }
  if (!step.kept.empty()) actions.push_back("keep " + named(step.kept) + " running");
  if (step.stops) actions.emplace_back("stop");
  std::string text = "At " + as_time(step.at.value_or(0));
  if (!step.empty.empty())
    text += fmt::format(", {} {} empty", named(step.empty), step.empty.size() == 1 ? "is" : "are");
  for (std::size_t i = 0; i < actions.size(); ++i) text += (i == 0 ? ": " : "; ") + actions[i];
  text += actions.empty() ? ": turn nothing." : ".";
  for (const auto& [glass, sand] : step.left)
    text += fmt::format(" {} has {} left.", plan.names[glass], as_time(sand));
  return text;
}

}  // namespace fano::detail::hourglass
