#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"
#include "fano/jobs/number.hpp"

#include "call.hpp"

namespace fano::python {
namespace {

Answer run_hanoi_solve(Call& call) {
  HanoiSolveRequest request;
  call.take(hanoi_options(request.puzzle) + hanoi_solve_options(request) +
            std::vector{argument("output", text_into(request.output)),
                        argument("format", text_into(request.format))});
  const HanoiSolution solution = hanoi_solve(request, call.execution);
  Answer answer = answer_of(solution);
  answer.status = solution.bounds.status;
  return answer;
}

Answer run_hanoi_bound(Call& call) {
  HanoiPuzzle puzzle;
  call.take(hanoi_options(puzzle));
  return answer_of(hanoi_bound(puzzle, call.execution));
}

Answer run_hanoi_verify(Call& call) {
  HanoiVerifyRequest request{std::get<std::string>(call.inputs.at(0))};
  call.take(hanoi_options(request.puzzle) +
            std::vector{
                argument("first-peg", number_into(request.first_peg)),
                argument("peg-names",
                         [&](const std::string& text) { request.peg_names = parts_of(text, ','); }),
                argument("peg-order", choice_into<bool>(request.is_to_first,
                                                        {{"from-to", false}, {"to-from", true}}))});
  request.reading = call.reading;
  return answer_of(hanoi_verify(request, call.execution));
}

HourglassRequest hourglass_request(Call& call) {
  HourglassRequest request;
  std::vector<Option> options = hourglass_options(request);
  options.push_back(argument("glasses", each_into(request.glasses), "GLASS..."));
  if (call.verb == "hourglass solve")
    options = options +
              std::vector{minimize_option(request), argument("output", text_into(request.output))};
  call.take(std::move(options));
  return request;
}

template <auto job>
Answer run_hourglass(Call& call) {
  const HourglassRequest request = hourglass_request(call);
  return answer_of(job(request, call.execution));
}

Answer run_hourglass_verify(Call& call) {
  std::string target;
  call.take({argument("target", text_into(target))});
  return answer_of(hourglass_verify(std::get<std::string>(call.inputs.at(0)), target, call.reading,
                                    call.execution));
}

Answer run_number(Call& call) {
  NumberRequest request;
  call.take({argument("operation", text_into(request.operation)),
             argument("numbers", each_into(request.numbers), "NUMBER..."),
             argument("from", text_into(request.from)), argument("to", text_into(request.to)),
             argument("steps", flag_into(request.steps), "")});
  return answer_of(calculate(request));
}

}  // namespace

Verbs puzzle_verbs() {
  return {{"hanoi solve", run_hanoi_solve},
          {"hanoi bound", run_hanoi_bound},
          {"hanoi verify", run_hanoi_verify},
          {"hourglass solve", run_hourglass<hourglass_solve>},
          {"hourglass measurable", run_hourglass<hourglass_measurable>},
          {"hourglass gaps", run_hourglass<hourglass_gaps>},
          {"hourglass verify", run_hourglass_verify},
          {"number", run_number}};
}

}  // namespace fano::python
