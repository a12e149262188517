#include <memory>

#include "fano/jobs/generate.hpp"

#include "verb.hpp"

namespace fano::command {

Verb generate_verb() {
  const auto request = std::make_shared<GenerateRequest>();
  Verb verb{"generate",
            "Write a projective or affine plane",
            "  fano generate projective 7\n"
            "  fano generate affine 9 --format matrix\n"
            "  fano generate projective 128 --shuffle 1 -o plane.txt.gz",
            {{"kind", "KIND", "projective or affine",
              choice_into<Kind>(request->kind, {{"projective", Kind::projective_plane},
                                                {"affine", Kind::affine_plane}})},
             {"order", "ORDER", "A prime power, up to 65521", number_into(request->order, 2)},
             {"--shuffle", "SEED", "Renumber the points and reorder the lines at random",
              number_into(request->shuffle_seed)}},
            [request](Console& console) {
              const bool is_printed =
                  use_json_for_design(console, request->output, request->format);
              console.has_output_file = !request->output.empty() && request->output != "-";
              const GenerateResult result = generate(*request, console.execution);
              const bool made = result.status == Status::yes;
              if (console.json && !(made && is_printed)) console.print(to_json(result));
              if (!console.json && !made) console.complain("fano: " + to_text(result));
              if (!console.json && made && console.has_output_file)
                console.note(request->output + ": " + to_text(result));
              return result.status;
            }};
  add_writing_options(verb, request->output, request->format);
  return verb;
}

}  // namespace fano::command
