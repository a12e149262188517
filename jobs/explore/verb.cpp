// The verb explore. It keeps its own folder, in which no file is ever replaced but the reports.
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::exploring {
namespace {

struct Explore final : Action {
  ExploreRequest request;

  Fields fields(Call& call) override {
    return Fields{call.input_field("files", "[FILE]...", "Projective planes to start from"),
                  {"--order", "Q", "Start from our constructions and the translation planes",
                   into(request.order)},
                  steps_field(request.by),
                  {"--rounds", "N",
                   "Stop after so many; 0 only stores the starting planes and reports",
                   into(request.rounds)},
                  {"-o,--output", "DIR", "The folder for the planes and the reports",
                   path_into(request.folder, Slot::Role::folder)}} +
           layout_fields(call.reading);
  }

  void run(Call& call) override {
    request.planes = call.inputs;
    request.reading = call.reading;
    call.report(explore(request, call.execution));
  }
};

}  // namespace

Option steps_field(std::vector<PlaneStep>& by) {
  return {"--by", "STEPS", "Of dual, derive and lift, with commas. Default: all",
          [&by](const std::string& text) {
            by.clear();
            for (const std::string& step : text.empty() ? std::vector{text} : parts_of(text, ','))
              by.push_back(
                  static_cast<PlaneStep>(parse_choice(step, {step_keys.begin(), step_keys.end()})));
          }};
}

Verb verb() {
  return {"explore",
          "Close a set of planes under duality, derivation and lifting",
          "  fano explore --order 25 -o planes25\n"
          "  fano explore mine/*.txt --by dual,derive -o found\n"
          "  fano explore -o found   # go on",
          make<Explore>,
          Reads::other,
          Writes::files};
}

}  // namespace fano::detail::exploring
