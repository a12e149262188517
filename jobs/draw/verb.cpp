// The verb draw.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/draw/draw.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/verbs/verbs.hpp"

namespace fano::detail::drawing {
namespace {

DrawResult deliver_picture(const LabelledDesign& design, const std::string& layout,
                           const std::vector<std::string>& marked, Call& call) {
  FinishedFile picture{call.output};
  DrawResult result = draw_into(picture.bytes, call.output, layout, marked, design, call.execution);
  call.give({&picture, 1});
  return result;
}

struct Draw final : Action {
  std::string layout;
  std::vector<std::string> marked;

  Fields fields(Call& call) override {
    return Fields{call.input_field("file", "FILE",
                                   "In any format that verify reads; - is standard input"),
                  call.output_field("A .svg, .pdf or .png file (required)"),
                  {"--layout", "NAME",
                   "fano, classes, cyclic, matrix or squares. Default: the first that suits",
                   into(layout)},
                  {"--mark", "A,B...", "Pick out these points, such as an arc",
                   [this](const std::string& text) {
                     std::ranges::copy(items_in(text), std::back_inserter(marked));
                   }}} +
           layout_fields(call.reading);
  }

  void run(Call& call) override {
    if (call.output.empty()) refuse_usage("expected -o and a .svg, .pdf or .png file");
    const std::vector<SharedDesign> all =
        inputs::read_all(call.inputs[0], call.reading, call.execution);
    reading::require_just_one(all[0]->origin, all.size());
    call.report(deliver_picture(*all[0], layout, marked, call), "",
                call.wants_json() ? Channel::none : Channel::remark);
  }
};

}  // namespace

Verb verb() {
  return {"draw",
          "Draw a plane, Latin squares, or any incidence matrix with its faults",
          "  fano generate projective 2 | fano draw - -o fano.svg\n"
          "  fano generate projective 4 | fano draw - --mark 0,3,4,5,9,11 -o hyperoval.png\n"
          "  fano generate affine 4 | fano draw - -o classes.pdf\n"
          "  fano generate mols 10 --squares 2 | fano draw - -o euler.png\n"
          "  fano draw deck.csv -o faults.png",
          make<Draw>,
          Reads::design,
          Writes::files};
}

}  // namespace fano::detail::drawing

fano::DrawResult fano::draw_design(const LabelledDesign& design, const std::string& output,
                                   const std::string& layout, const Execution& execution,
                                   const std::vector<std::string>& marked) {
  detail::Call call(detail::verb_named("draw"));
  call.output = output;
  call.execution = execution;
  return detail::drawing::deliver_picture(design, layout, marked, call);
}
