#include <memory>

#include "fano/jobs/isomorphic.hpp"

#include "verb.hpp"

namespace fano::command {
namespace {

struct IsomorphicArguments {
  IsomorphicRequest request;
  ReadOptions reading;
  std::array<std::optional<Rows>, 2> rows;
  std::string output;
};

Status run(IsomorphicArguments& arguments, Console& console) {
  for (const std::size_t i : {0, 1}) {
    arguments.request.readings.at(i) = arguments.reading;
    if (arguments.rows.at(i)) arguments.request.readings.at(i).rows = arguments.rows.at(i);
  }
  console.report_to(arguments.output, arguments.request.files);
  return report_beside(console, "",
                       [&] { return isomorphic(arguments.request, console.execution); });
}

}  // namespace

Verb isomorphic_verb() {
  const auto arguments = std::make_shared<IsomorphicArguments>();
  Verb verb{"isomorphic",
            "Map one design onto another, or show an invariant that differs",
            "  fano isomorphic mine.txt theirs.g\n"
            "  fano isomorphic plane.txt plane.txt --rows-b points",
            {{"a", "A", "A file with one design; - is standard input",
              text_into(arguments->request.files[0])},
             {"b", "B", "Another", text_into(arguments->request.files[1])},
             {"--rows-a", "points|blocks", "What a row of A is", rows_into(arguments->rows[0])},
             {"--rows-b", "points|blocks", "What a row of B is", rows_into(arguments->rows[1])},
             report_option(arguments->output),
             ignored_seed()},
            [arguments](Console& console) { return run(*arguments, console); }};
  add_layout_options(verb, arguments->reading);
  return verb;
}

}  // namespace fano::command
