#include <memory>

#include "fano/jobs/convert.hpp"

#include "verb.hpp"

namespace fano::command {

Verb convert_verb() {
  const auto request = std::make_shared<ConvertRequest>();
  Verb verb{
      "convert",
      "Write designs in another format, or their dual, complement, derived or residual design",
      "  fano convert deck.xlsx -o deck.csv\n"
      "  fano convert planes/*.txt --rows points -o planes.g\n"
      "  fano generate projective 4 | fano convert - --residual 0",
      change_options(*request), [request](Console& console) {
        const bool is_printed = use_json_for_design(console, request->output, request->format);
        console.has_output_file = !request->output.empty() && request->output != "-";
        const ConvertResult result = convert(*request, console.execution);
        for (const std::string& reading : result.readings) console.note(reading);
        for (const std::string& warning : result.warnings) console.complain("warning: " + warning);
        if (console.json && !is_printed) console.print(to_json(result));
        return Status::yes;
      }};
  add_writing_options(verb, request->output, request->format);
  add_reading_options(verb, request->files, request->reading);
  return verb;
}

}  // namespace fano::command
