#include <memory>

#include "fano/jobs/complete.hpp"

#include "verb.hpp"

namespace fano::command {

Verb complete_verb() {
  const auto request = std::make_shared<CompleteRequest>();
  Verb verb{"complete",
            "Find the cards that a deck lacks",
            "  fano complete deck.csv --explain\n"
            "  fano complete deck.csv --only-missing -o new.txt && fano cards --deck new.txt -o "
            "new.pdf\n"
            "  fano complete lines.txt --as affine -o plane.txt",
            {{"file", "FILE", "In any format that verify reads; - is standard input",
              text_into(request->file)},
             {"--only-missing", "", "Write just the new cards, and not the whole deck",
              flag_into(request->only_missing)},
             ignored_seed()},
            [request](Console& console) {
              const bool asks_for_cards = request->only_missing || !request->format.empty();
              if (asks_for_cards && request->output.empty() && !console.json) request->output = "-";
              return report_beside(console, request->output,
                                   [&] { return complete(*request, console.execution); });
            }};
  add_first(verb, complete_options(*request));
  add_writing_options(verb, request->output, request->format);
  add_layout_options(verb, request->reading);
  return verb;
}

}  // namespace fano::command
