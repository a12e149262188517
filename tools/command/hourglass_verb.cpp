#include <memory>

#include "fano/core/error.hpp"
#include "fano/jobs/hourglass.hpp"

#include "verb.hpp"

namespace fano::command {
namespace {

struct HourglassArguments {
  HourglassRequest request;
  bool lists = false;
  std::vector<std::string> files;
  ReadOptions reading;
  std::string output;
};

std::vector<Option> problem_options(HourglassRequest& request) {
  std::vector<Option> all = hourglass_options(request);
  all.insert(all.end(), {{"glasses", "GLASS...", "How long each runs: 7, 3.5 or 7/2",
                          each_into(request.glasses)},
                         ignored_seed()});
  return all;
}

Verb solve_verb() {
  const auto request = std::make_shared<HourglassRequest>();
  Verb verb{"solve", "Find the plan with fewest waits, or least time",
            "  fano hourglass solve 4 7 --target 9\n"
            "  fano hourglass solve 4 7 --target 1 --prepare --minimize time -o plan.svg",
            problem_options(*request), [request](Console& console) {
              keep_json_alone(console, request->output);
              if (request->output.empty() && !console.json) request->output = "-";
              const HourglassResult result = hourglass_solve(*request, console.execution);
              if (request->output != "-" || result.plan.empty()) console.show(result);
              return result.status;
            }};
  verb.options.push_back(minimize_option(*request));
  verb.options.push_back({"-o,--output", "FILE", "Write the plan here; a .svg file is a timeline",
                          text_into(request->output)});
  return verb;
}

Verb measurable_verb() {
  const auto arguments = std::make_shared<HourglassArguments>();
  Verb verb{"measurable", "Say whether a time can be measured, and why",
            "  fano hourglass measurable 6 10 --target 3 --prepare\n"
            "  fano hourglass measurable 7 11 --list",
            problem_options(arguments->request), [arguments](Console& console) {
              const HourglassRequest& request = arguments->request;
              if (arguments->lists == !request.target.empty())
                throw Error(Error::Cause::usage, "expected either --target T or --list");
              console.report_to(arguments->output);
              if (arguments->lists) {
                console.show(hourglass_gaps(request, console.execution));
                return Status::yes;
              }
              const HourglassResult result = hourglass_measurable(request, console.execution);
              console.show(result);
              return result.status;
            }};
  verb.options.push_back({"--list", "", "List the times that two glasses cannot measure",
                          flag_into(arguments->lists)});
  verb.options.push_back(report_option(arguments->output));
  return verb;
}

Verb check_verb() {
  const auto arguments = std::make_shared<HourglassArguments>();
  return {"verify",
          "Simulate plans, ours or typed by hand",
          "  fano hourglass verify plan.txt\n"
          "  printf 'glasses 3 5\\nturn A B\\nturn A\\nturn A\\nstop' | fano hourglass verify "
          "--target 7",
          {{"plans", "[PLAN...]", "Default: standard input", each_into(arguments->files)},
           {"--target", "T", "What it must measure. Default: what the plan says",
            text_into(arguments->request.target)},
           encoding_option(arguments->reading.encoding),
           strict_option(arguments->reading.strict),
           report_option(arguments->output),
           ignored_seed()},
          [arguments](Console& console) {
            return for_each_file(
                arguments->files, arguments->output, console, [&](const std::string& file) {
                  const HourglassReport report = hourglass_verify(
                      file, arguments->request.target, arguments->reading, console.execution);
                  console.show_notes(report);
                  console.show(report);
                  return report.status;
                });
          }};
}

}  // namespace

Verb hourglass_verb() {
  return {.name = "hourglass",
          .summary = "Measure a time with hourglasses, or check a plan that does",
          .verbs = {solve_verb(), measurable_verb(), check_verb()}};
}

}  // namespace fano::command
