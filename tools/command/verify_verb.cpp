#include <memory>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/verify.hpp"

#include "verb.hpp"

namespace fano::command {
namespace {

struct VerifyArguments {
  VerifyRequest request;
  std::string output;
};

Status run(const VerifyArguments& arguments, Console& console) {
  console.report_to(arguments.output, arguments.request.files);
  std::string last_note;
  const auto show = [&](const VerifyReport& report) {
    const std::string note = detail::printable(report.name) + ": note: " + report.reading;
    if (!console.json && !report.reading.empty() && note != std::exchange(last_note, note))
      console.note(note);
    report.status == Status::error ? console.complain(report.summary) : console.show(report);
  };
  try {
    return verify_files(arguments.request, show, console.execution);
  } catch (const Error& error) {
    // Quietly, but not with 0: that would call the unchecked rest valid.
    if (error.cause() == Error::Cause::closed_pipe) return Status::error;
    throw;
  }
}

}  // namespace

Verb verify_verb() {
  const auto arguments = std::make_shared<VerifyArguments>();
  Verb verb{
      "verify",
      "Prove that a deck, plane, design or set of Latin squares is right, or show where it is not",
      "  fano verify deck.csv\n"
      "  fano verify planes/*.txt --as projective --json\n"
      "  fano verify witt.g --t 5 --lambda 1\n"
      "  fano generate projective 1024 | fano verify - --method random",
      {{"--seed", "N", "Has no effect: the random method's bound needs fresh numbers",
        ignored_seed().take},
       report_option(arguments->output)},
      [arguments](Console& console) { return run(*arguments, console); }};
  add_first(verb, verify_options(arguments->request.options));
  add_reading_options(verb, arguments->request.files, arguments->request.reading);
  return verb;
}

}  // namespace fano::command
