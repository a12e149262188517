#include <memory>

#include "fano/jobs/repair.hpp"

#include "verb.hpp"

namespace fano::command {

Verb repair_verb() {
  const auto request = std::make_shared<RepairRequest>();
  Verb verb{"repair",
            "Find the fewest changes that make a mistyped deck valid",
            "  fano repair deck.csv\n"
            "  fano repair deck.csv -o mended.csv",
            {{"file", "FILE", "In any format that verify reads; it is never changed",
              text_into(request->file)},
             {"--shared", "L", "Every two cards are to share L symbols. Default: 1",
              number_into(request->shared, 1)},
             ignored_seed()},
            [request](Console& console) {
              return report_beside(console, request->output,
                                   [&] { return repair(*request, console.execution); });
            }};
  add_writing_options(verb, request->output, request->format);
  add_layout_options(verb, request->reading);
  return verb;
}

}  // namespace fano::command
