// The verb schedule, and the part of verify that reads schedules.
#include "fano/core/threads/threads.hpp"
#include "fano/jobs/printing/printing.hpp"
#include "fano/jobs/schedule/schedule.hpp"
#include "fano/jobs/verbs/verbs.hpp"
#include "fano/print/cairo/cairo.hpp"

namespace fano::detail::scheduling {
namespace {

// A design's parallel classes are its rounds.
std::vector<ScheduleRound> rounds_of_design(const LabelledDesign& design) {
  std::vector<ScheduleRound> rounds;
  for (const std::vector<std::uint64_t>& blocks : design.classes) {
    ScheduleRound& round = rounds.emplace_back();
    for (const std::uint64_t block : blocks) {
      People& group = round.groups.emplace_back();
      for (const Point point : design.design[block]) group.push_back(design.labels.points[point]);
    }
  }
  return rounds;
}

std::string shown_name(const Source& source) {
  return source.name == "-" ? "<stdin>" : source.name;
}

std::vector<ScheduleRound> read_rounds(const Source& source, const Call& call, Notes& notes) {
  // That is room for the largest schedule, with long names.
  constexpr std::size_t most_bytes = 16 << 20;
  if (source.design) return rounds_of_design(*inputs::read_one(source, {}, call.execution));
  cards::TypedList list =
      printing::typed_list(source, call.reading.encoding, call.execution, most_bytes);
  list.file = shown_name(source);
  const auto has = [&](std::string_view key) { return list.text.find(key) != text::npos; };
  if (!text::trimmed(list.text).starts_with('{') || !has("\"blocks\"") || has("\"rounds\""))
    return rounds_in(list, notes);
  return rounds_of_design(*inputs::read_one({list.file, list.text}, {}, call.execution));
}

struct MakeSchedule final : Action {
  ScheduleRequest request;
  std::vector<Source> earlier;
  std::string paper, language;

  Fields fields(Call& call) override {
    const auto wish_into = [](std::vector<People>& lists) {
      return [&lists](const std::string& text) { lists.push_back(items_in(text)); };
    };
    return Fields{
               call.input_field("people", "N|FILE",
                                "How many people there are, or a list of their names"),
               {"--group-size", "K", "The most people in a group (required)",
                into(request.group_size, 2)},
               {"--rounds", "R", "Default: as many as we can make with no repeat",
                into(request.rounds, 1)},
               {"--sit-out", "", "All groups have K people, and the others take turns at resting",
                into(request.sit_out)},
               {"--apart", "A,B...", "People who never share a group", wish_into(request.apart)},
               {"--leaders", "A,B...", "The same, for the leaders of the groups",
                wish_into(request.apart)},
               {"--together", "A,B...", "People who always share one", wish_into(request.together)},
               {"--after", "FILE...", "All earlier schedules, whose meetings count too",
                into(earlier)},
               {"--fewest-repeats", "",
                "Even if some pairs then meet very often. Default: spread them evenly",
                into(request.fewest_repeats)},
               {"--seed", "N", "Another number gives another schedule", into(request.seed)},
               call.output_field("Write here: a .txt, .csv, .json or .pdf file"),
               {"--format", "NAME", "text, csv, json or pdf. Default: by the extension",
                into(call.format)},
               {"--paper", "SIZE", "For a PDF, as for cards", into(paper)},
               {"--language", "CODE", "For a PDF, as for cards", into(language)}} +
           under(layout_heading, {encoding_field(call.reading),
                                  strict_field(call.reading),
                                  {"--separator", "NAME", "What is between the names of the list",
                                   into(call.reading.separator)},
                                  {"--header", "LINES", "How many lines come before the first name",
                                   into(call.reading.header_lines)},
                                  label_column_field(call.reading),
                                  {"--columns", "LIST", "The columns that hold names, from 1",
                                   into(call.reading.columns)}});
  }

  static std::string format_of(const Call& call) {
    const std::string extension = extension_of(text::unpacked_name(call.output));
    const std::string name = !call.format.empty()                       ? call.format
                             : extension.empty() || extension == ".txt" ? "text"
                                                                        : extension.substr(1);
    const std::vector<std::string> names{"text", "csv", "json", "pdf"};
    if (std::ranges::count(names, name) > 0) return name;
    if (!call.format.empty())
      refuse_usage(
          fmt::format("expected the format {}, found {}", listed(names, "or"), in_quotes(name)));
    refuse_usage(located(call.output, 0,
                         fmt::format("a schedule cannot be written as {}; the formats are {}",
                                     extension, listed(names, "or"))));
  }

  void check(const Call& call) const override {
    if (request.group_size == 0) refuse_usage("expected " + option_name("group_size", "K"));
    if (call.inputs.size() != 1)
      refuse_usage("expected a number of people, or a file of their names");
    if (format_of(call) != "pdf" && !(paper.empty() && language.empty()))
      refuse_usage(option_name(paper.empty() ? "language" : "paper") + " is only for a PDF");
    static_cast<void>(sheets::paper_named(paper));
    static_cast<void>(words::Language(language));
  }

  void run(Call& call) override {
    Notes notes;
    const Source& people = call.inputs[0];
    if (people.is_file() && text::is_digits(people.name)) {
      request.count = text::as_number(people.name).value_or(~std::uint64_t{0});
    } else {
      cards::TypedList list = printing::typed_list(people, call.reading.encoding, call.execution);
      list.layout = call.reading;
      request.people = people_in(list, notes);
      if (request.people.size() < 2) refuse_input(list.file, 0, "has fewer than two names");
    }
    for (const Source& source : earlier) {
      const std::vector<ScheduleRound> rounds = read_rounds(source, call, notes);
      // A slip in it would hide earlier meetings, so it is judged first.
      for (const ScheduleReport::Fault& fault :
           report_on(rounds, Absence::may_have_left, shown_name(source)).faults)
        notes.push_back({fault.message, true});
      request.after.insert(request.after.end(), rounds.begin(), rounds.end());
    }
    // With a time limit the search takes that long, but for a part that is kept for writing.
    Execution searching = call.execution;
    if (searching.deadline) {
      request.effort = -seconds_since(*searching.deadline);
      searching.deadline = deadline_in(0.9 * *request.effort);
    }
    ScheduleResult result = make_schedule(request, searching);
    result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
    if (result.status == Status::yes && !call.output.empty()) {
      call.open(call.output)
          .write(bytes_of(result, format_of(call), {.should_stop = call.execution.should_stop}));
      call.commit(call.output);
    }
    Outcome outcome = Call::outcome_of(result, to_text(result.summary),
                                       call.wants_json() ? Channel::none : Channel::remark);
    if (result.status == Status::yes && !call.output.empty() && !call.has_printed())
      outcome.text = [&] { return located(call.output, 0, to_text(result)); };
    call.report(std::move(outcome));
  }

  [[nodiscard]] std::string bytes_of(const ScheduleResult& result, const std::string& format,
                                     const Execution& execution) const {
    if (format != "pdf")
      return format == "text"  ? rounds_as_text(result)
             : format == "csv" ? rounds_as_csv(result)
                               : to_json(result) + '\n';
    const cairo::Graphics& graphics = cairo::graphics();
    return graphics.as_pdf(
        pages_of(result, sheets::paper_named(paper), words::Language(language), graphics.measure),
        {}, execution);
  }
};

}  // namespace

void verify_inputs(bool sit_out, Call& call) {
  call.for_each_input([&](const Source& source) {
    Notes notes;
    ScheduleReport report =
        verify_schedule(read_rounds(source, call, notes), sit_out, shown_name(source));
    report.file = source.name;
    report.notes.insert(report.notes.begin(), notes.begin(), notes.end());
    call.report(report, to_text(report.summary));
  });
}

Verb verb() {
  return {"schedule",
          "Put people into groups, round after round, so that they meet as many others as they can",
          "  fano schedule 23 --group-size 4 --rounds 5\n"
          "  fano schedule class.txt --group-size 4 --apart Ada,Ben -o groups.pdf\n"
          "  fano schedule class.txt --group-size 4 --rounds 3 --after autumn.txt spring.txt -o "
          "summer.txt",
          make<MakeSchedule>,
          Reads::other,
          Writes::by_default,
          {},
          "Search for about this long, and then give the best schedule"};
}

}  // namespace fano::detail::scheduling
