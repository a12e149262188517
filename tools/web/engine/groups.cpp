// People in groups, round after round, and the pages that show them.
#include "fano/jobs/fields/fields.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/schedule/schedule.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

// A number alone is how many people there are.
void take_people(const Json& request, ScheduleRequest& wanted, Notes& notes) {
  const TypedList list{.file = request.at("name"), .text = request.at("text")};
  if (const std::string_view typed = text::trimmed(list.text); text::is_digits(typed)) {
    wanted.count = text::as_number(typed).value_or(~std::uint64_t{0});
  } else {
    wanted.people = scheduling::people_in(list, notes);
  }
}

std::vector<People> wishes_in(const Json& lines) {
  std::vector<People> wishes;
  for (const Json& line : lines) wishes.push_back(items_in(line));
  return wishes;
}

Json schedule_json(const ScheduleResult& result) {
  // A larger grid could not be read on a screen.
  constexpr std::size_t most_in_a_grid = 60;
  Json rounds = Json::array();
  for (const ScheduleRound& round : result.rounds)
    rounds.push_back(object({{"groups", round.groups}, {"resting", round.resting}}));
  return object(
      {{"summary", result.summary},
       {"warnings", as_json(result.notes, true)},
       {"people", result.people},
       {"rounds", rounds},
       {"meetings", result.people.size() <= most_in_a_grid ? Json(result.meetings) : nullptr}});
}

}  // namespace

Json call::groups(const Json& request) {
  try {
    ScheduleRequest wanted{.group_size = request.at("size"),
                           .sit_out = request.value("sit_out", false),
                           .apart = wishes_in(request.value("apart", Json::array())),
                           .together = wishes_in(request.value("together", Json::array())),
                           .seed = request.value("seed", std::uint64_t{0})};
    take_if_given(request, "rounds", wanted.rounds);
    Notes notes;
    take_people(request, wanted, notes);
    ScheduleResult result = make_schedule(wanted);
    if (result.status != Status::yes)
      return object(
          {{"problem", object({{"message", result.summary}, {"line", 0}})}, {"schedule", nullptr}});
    result.notes.insert(result.notes.begin(), notes.begin(), notes.end());
    return object({{"problem", nullptr}, {"schedule", schedule_json(result)}});
  } catch (const Error& error) {
    return object({{"problem", problem_json(error)}, {"schedule", nullptr}});
  }
}

Json call::group_pages(const Json& request) {
  ScheduleResult result{.people = request.at("people")};
  for (const Json& round : request.at("rounds"))
    result.rounds.push_back({round.at("groups"), round.at("resting")});
  const std::string paper = request.at("paper");
  const std::string language = request.at("language");
  return pages_json(scheduling::pages_of(result, sheets::paper_named(paper),
                                         words::Language(language), measure_in_browser));
}

}  // namespace fano::web
