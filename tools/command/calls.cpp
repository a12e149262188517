// What the command adds to every verb: a few options, its own names in messages, and the sharing of
// standard output.
#include "fano/core/messages/messages.hpp"

#include "command.hpp"

namespace fano::command {

void name_flags_in_messages() {
  const auto flag_for = [](std::string_view member, std::string_view value) {
    if (value.empty()) return flag_of(member);
    return fmt::format("{} {}{}", flag_of(member), member == "last_move" ? "1.." : "", value);
  };
  const auto command_line_for = [](std::string_view words, std::string_view arguments) {
    return fmt::format("\"fano {}{}{}\"", words == "constructions" ? "generate --list" : words,
                       arguments.empty() ? "" : " ", arguments);
  };
  detail::set_front_end({flag_for, command_line_for});
}

std::vector<Verb> command_verbs() {
  std::vector<Verb> verbs = all_verbs();
  verbs.push_back(manual_verb());
  return verbs;
}

Fields own_fields(Call& call) {
  Fields all = call.fields();
  if (call.verb().writes == Writes::report)
    all.push_back({"-o,--output", "FILE", "Write the report here", into(call.output)});
  return all;
}

Fields common_fields(const Verb& verb, Console& console) {
  return {
      {"--json", "", "Print one JSON object a line, and nothing else", into(console.json)},
      {"-q,--quiet", "", "No notes and no progress", into(console.quiet)},
      threads_field(console.execution),
      {"--time-limit", "SECONDS", verb.time_limit_help,
       [&console](const std::string& text) { console.set_time_limit(parse_seconds(text)); }},
      {"--seed", "N", "Has no effect here: the result never depends on one",
       [](const std::string& text) { static_cast<void>(parse_number(text)); }},
  };
}

Fields all_fields(Call& call, Console& console) {
  Fields all = own_fields(call);
  for (Option& field : common_fields(call.verb(), console)) {
    const auto is_same = [&](const Option& own) { return own.names.ends_with(field.names); };
    if (std::ranges::none_of(all, is_same)) all.push_back(std::move(field));
  }
  return all;
}

Status run_call(Call& call, Console& console) {
  call.execution = console.execution;
  call.share_standard_output(console.json);
  if (call.verb().writes == Writes::report) console.report_to(call.output, call.input_paths());
  console.has_output_file = !call.reserves_standard_output();
  call.on_outcome = [&](const Outcome& outcome) { console.show(outcome, call); };
  try {
    return call.run();
  } catch (const Error& error) {
    // Quietly, but not with 0: that would call the unchecked rest valid.
    if (error.cause() == Error::Cause::closed_pipe && call.verb().name == "verify")
      return Status::error;
    throw;
  }
}

}  // namespace fano::command
