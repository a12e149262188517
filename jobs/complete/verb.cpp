// The verb complete.
#include "fano/jobs/complete.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::completing {
namespace {

LabelledDesign last_blocks(const LabelledDesign& whole, std::size_t count) {
  const Design& design = whole.design;
  FlatBlocks flat{.point_count = design.point_count()};
  for (auto block = design.block_count() - count; block < design.block_count(); ++block)
    flat.add_block(design[block]);
  return reading::with_names(Design(std::move(flat)),
                             reading::all_names(whole.labels.points, design.point_count()));
}

struct Complete final : Action {
  CompleteOptions options;
  bool only_missing = false;

  Fields fields(Call& call) override {
    const auto take_only_missing = [&](const std::string& text) {
      call.prints_product |= only_missing = text == "yes";
    };
    return Fields{call.input_field("file", "FILE",
                                   "In any format that verify reads; - is standard input"),

                  {"--as", "KIND", "What it is part of: a deck (the default), projective or affine",
                   choice_into<bool>(options.affine,
                                     {{"deck", false}, {"projective", false}, {"affine", true}})},
                  {"--explain", "", "Show the reasoning", into(options.explain)},
                  {"--only-missing", "", "Write just the new cards, and not the whole deck",
                   take_only_missing}} +
           call.design_output_fields() + layout_fields(call.reading);
  }

  [[nodiscard]] VerifyOptions expected() const override {
    return {.as = options.affine ? Kind::affine_plane : Kind::deck};
  }

  void run(Call& call) override {
    CompleteResult result = complete_design(*call.design(), options, call.execution);
    result.file = call.inputs[0].name;
    if (result.whole && only_missing && result.missing->empty()) {
      if (!call.output.empty()) result.remarks.emplace_back("So nothing was written.");
    } else if (result.whole) {
      call.give(reading::shared(only_missing ? last_blocks(*result.whole, result.missing->size())
                                             : *std::move(result.whole)));
    }
    call.report(result, to_text(result.headline));
  }
};

}  // namespace

Verb verb() {
  return {"complete",
          "Find the cards that a deck lacks",
          "  fano complete deck.csv --explain\n"
          "  fano complete deck.csv --only-missing -o new.txt && fano cards --deck new.txt -o "
          "new.pdf\n"
          "  fano complete lines.txt --as affine -o plane.txt",
          make<Complete>,
          Reads::design,
          Writes::on_request};
}

}  // namespace fano::detail::completing
