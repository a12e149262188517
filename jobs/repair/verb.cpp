// The verb repair.
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::repairing {
namespace {

struct Repair final : Action {
  std::uint64_t shared = 1;

  Fields fields(Call& call) override {
    return Fields{call.input_field("file", "FILE",
                                   "In any format that verify reads; it is never changed"),
                  {"--shared", "L", "Every two cards are to share L symbols. Default: 1",
                   into(shared, 1)}} +
           call.design_output_fields() + layout_fields(call.reading);
  }

  [[nodiscard]] VerifyOptions expected() const override {
    return {.as = Kind::deck, .shared = shared};
  }

  void run(Call& call) override {
    RepairResult result = repair_design(*call.design(), shared, call.execution);
    result.file = call.inputs[0].name;
    if (result.mended) call.give(reading::shared(*std::move(result.mended)));
    call.report(result, to_text(result.summary));
  }
};

}  // namespace

Verb verb() {
  return {"repair",
          "Find the fewest changes that make a mistyped deck valid",
          "  fano repair deck.csv\n"
          "  fano repair deck.csv -o mended.csv",
          make<Repair>,
          Reads::design,
          Writes::on_request};
}

}  // namespace fano::detail::repairing
