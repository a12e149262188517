#include <memory>

#include "fano/core/error.hpp"
#include "fano/jobs/hanoi.hpp"

#include "verb.hpp"

namespace fano::command {
namespace {

void add_puzzle_options(Verb& verb, HanoiPuzzle& puzzle) {
  add_group(verb.options, "The puzzle", hanoi_options(puzzle));
  verb.options.push_back(ignored_seed());
}

struct SolveArguments {
  HanoiSolveRequest request;
  bool shows_one_move = false;
};

Status solve(SolveArguments& arguments, Console& console) {
  HanoiSolveRequest& request = arguments.request;
  if (request.output.empty() && !arguments.shows_one_move) request.output = "-";
  const bool is_printed = request.output == "-";
  if (is_printed) use_json_for_design(console, request.output, request.format);
  console.has_output_file = !is_printed;
  const HanoiSolution solution = hanoi_solve(request, console.execution);
  if (solution.moves.empty() && !console.json) {
    console.complain(to_text(solution));
  } else if (!is_printed || solution.moves.empty()) {
    console.show(solution);
  } else if (!solution.optimal && !console.json) {
    console.note(to_text(solution));
  }
  return solution.bounds.status;
}

Verb hanoi_solve_verb() {
  const auto arguments = std::make_shared<SolveArguments>();
  HanoiSolveRequest& request = arguments->request;
  Verb verb{
      "solve",
      "Write a shortest list of moves, or for a tower on five or more pegs the best one known",
      "  fano hanoi solve --discs 5\n"
      "  fano hanoi solve --pegs 4 --from ABAB --to BDDC -o moves.svg\n"
      "  fano hanoi solve --discs 64 --move 10000000000000000000",
      {{"--move", "K", "Just the K-th move, and the state after it",
        [arguments](const std::string& text) {
          arguments->request.first_move = arguments->request.last_move = text;
          arguments->shows_one_move = true;
        }},
       {"-o,--output", "FILE", "Write here; a .svg file is an animation",
        text_into(request.output)},
       {"--format", "NAME", "sentences, arrows, pairs, csv, json or svg",
        text_into(request.format)}},
      [arguments](Console& console) { return solve(*arguments, console); }};
  add_first(verb, hanoi_solve_options(request));
  add_puzzle_options(verb, request.puzzle);
  return verb;
}

Verb bound_verb() {
  const auto puzzle = std::make_shared<HanoiPuzzle>();
  const auto output = std::make_shared<std::string>();
  Verb verb{"bound",
            "Say how many moves are needed, and how that is known",
            "  fano hanoi bound --discs 64 --pegs 4\n"
            "  fano hanoi bound --discs 14 --pegs 5 --search",
            {report_option(*output)},
            [puzzle, output](Console& console) {
              console.report_to(*output);
              const HanoiBounds bounds = hanoi_bound(*puzzle, console.execution);
              console.show(bounds);
              return bounds.status;
            }};
  add_puzzle_options(verb, *puzzle);
  return verb;
}

struct HanoiVerifyArguments {
  HanoiVerifyRequest request;
  std::vector<std::string> files;
  std::string output;
};

Verb hanoi_verify_verb() {
  const auto arguments = std::make_shared<HanoiVerifyArguments>();
  HanoiVerifyRequest& request = arguments->request;
  Verb verb{"verify",
            "Replay lists of moves, in any common form",
            "  fano hanoi verify answer.txt\n"
            "  fano hanoi verify answers/*.txt --discs 8 --json",
            {{"files", "[FILE...]", "Default: standard input", each_into(arguments->files)},
             {"--first-peg", "0|1", "The number of the first peg. Default: 0 if a 0 occurs",
              number_into(request.first_peg)},
             {"--peg-names", "NAMES",
              "What the list calls the pegs, first to last, such as S,T,D. Default: as the names "
              "say, or else as the moves show",
              [&request](const std::string& text) { request.peg_names = parts_of(text, ','); }},
             {"--peg-order", "ORDER",
              "For bare rows, or a list that is not in English: from-to, the default, or to-from",
              choice_into<bool>(request.is_to_first, {{"from-to", false}, {"to-from", true}})},
             encoding_option(request.reading.encoding),
             strict_option(request.reading.strict),
             report_option(arguments->output)},
            [arguments](Console& console) {
              return for_each_file(
                  arguments->files, arguments->output, console, [&](const std::string& file) {
                    arguments->request.file = file;
                    const HanoiReport report = hanoi_verify(arguments->request, console.execution);
                    console.show_notes(report);
                    console.show(report);
                    return report.status;
                  });
            }};
  add_puzzle_options(verb, request.puzzle);
  return verb;
}

}  // namespace

Verb hanoi_verb() {
  return {.name = "hanoi",
          .summary = "Solve the Tower of Hanoi, bound its moves, or check a list of them",
          .verbs = {hanoi_solve_verb(), bound_verb(), hanoi_verify_verb()}};
}

}  // namespace fano::command
