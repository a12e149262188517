#include <memory>

#include "fano/core/detail/wording.hpp"
#include "fano/jobs/detail/results.hpp"
#include "fano/jobs/verify.hpp"

#include "verb.hpp"

namespace fano::command {
namespace {

struct Arguments {
  VerifyRequest request;
  std::string output;
  std::uint64_t ignored_seed = 0;
};

Status run(const Arguments& arguments, Console& console) {
  detail::Output output(arguments.output, arguments.request.files);
  std::string last_note;
  const auto show = [&](const VerifyReport& report) {
    const std::string note = detail::printable(report.name) + ": note: " + report.reading;
    if (!console.json && !report.reading.empty() && note != std::exchange(last_note, note))
      console.note(note);
    if (report.status == Status::error) {
      console.complain(report.summary);
      return;
    }
    console.clear_progress();
    output.write((console.json ? to_json(report) : to_text(report)) + '\n');
    output.flush();
  };
  try {
    const Status status = verify_files(arguments.request, show, console.execution);
    output.commit();
    return status;
  } catch (const Error& error) {
    // Quietly, but not with 0: that would call the unchecked rest valid.
    if (error.cause() == Error::Cause::closed_pipe) return Status::error;
    throw;
  }
}

}  // namespace

Verb verify_verb() {
  const auto arguments = std::make_shared<Arguments>();
  VerifyOptions& options = arguments->request.options;
  Verb verb{
      "verify",
      "Prove that a deck, plane, design or set of Latin squares is right, or show where it is not",
      "  fano verify deck.csv\n"
      "  fano verify planes/*.txt --as projective --json\n"
      "  fano verify witt.g --t 5 --lambda 1\n"
      "  fano generate projective 1024 | fano verify - --method random",
      {{"--as", "KIND", "What it must be: projective, affine, design, deck or mols. Default: any",
        choice_into<Kind>(options.as, {{"projective", Kind::projective_plane},
                                       {"affine", Kind::affine_plane},
                                       {"design", Kind::design},
                                       {"deck", Kind::deck},
                                       {"mols", Kind::mols}})},
       {"--shared", "L", "A deck in which every two cards share L symbols",
        number_into(options.shared, 1)},
       {"--t", "T", "A design of at least this strength", number_into(options.t, 1)},
       {"--lambda", "L", "A design in which every T points, or 2, are in L blocks",
        number_into(options.lambda, 1)},
       {"--v,--points", "V", "The number of points that it must have", number_into(options.points)},
       {"--k,--per-card", "K", "The size that its blocks must have", number_into(options.k)},
       {"--method", "NAME",
        "exact (the default), random (streams; no proof) or general (exact, with no shortcut)",
        choice_into<Method>(
            options.method,
            {{"exact", Method::exact}, {"random", Method::random}, {"general", Method::general}})},
       {"--seed", "N", "Has no effect: the random method's bound needs fresh numbers",
        number_into(arguments->ignored_seed)},
       {"-o,--output", "FILE", "Write the report here", text_into(arguments->output)}},
      [arguments](Console& console) { return run(*arguments, console); }};
  add_reading_options(verb, arguments->request.files, arguments->request.reading);
  return verb;
}

}  // namespace fano::command
