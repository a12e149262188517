// From lists and files to people and rounds.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/schedule/schedule.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::scheduling {
namespace {

People people_of(const Json& list) {
  People people;
  for (const Json& person : list.get_ref<const Json::array_t&>())
    people.push_back(person.is_number_integer() ? person.dump() : person.get<std::string>());
  return people;
}

// Ours, or just the list of rounds.
std::vector<ScheduleRound> rounds_of(const Json& json, const std::string& file) {
  if (json.is_object() && json.value("version", Json(schedule_version)) != schedule_version)
    refuse_input(
        file, 0,
        Message("is from a later fano; this one reads format {version}", schedule_version));
  std::vector<ScheduleRound> rounds;
  try {
    const Json resting = json.is_object() ? json.value("resting", Json()) : Json();
    const std::uint64_t first = json.is_object() ? json.value("first_round", std::uint64_t{1}) : 1;
    for (const Json& groups : json.is_object() ? json.at("rounds") : json) {
      ScheduleRound round{
          .resting = resting.is_null() ? People() : people_of(resting.at(rounds.size())),
          .number = first + rounds.size()};
      std::ranges::transform(groups.get_ref<const Json::array_t&>(),
                             std::back_inserter(round.groups), people_of);
      rounds.push_back(std::move(round));
    }
  } catch (const Json::exception&) {
    refuse_input(
        file, 0,
        "expected \"rounds\", with a list of groups for each, and a list of people for each group");
  }
  return rounds;
}

void add_warnings(const std::vector<Message>& warnings, const std::string& file, Notes& notes) {
  for (const Message& warning : warnings) notes.push_back(warning_on(file, warning));
}

}  // namespace

std::optional<Point> Roster::find(const std::string& name) const {
  const auto found = numbers_.find(text::name_key(name, true));
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

Point Roster::add(const std::string& name) {
  const auto [place, is_new] = numbers_.try_emplace(text::name_key(name, true), names_.size());
  if (is_new) names_.push_back(name);
  check_size(names_.size(), 0);
  return place->second;
}

void check_size(std::uint64_t people, std::uint64_t rounds) {
  if (people > schedules::most_people || rounds > schedules::most_rounds)
    throw Error(Error::Cause::limit,
                Message("a schedule may have up to {people} people and {rounds} rounds",
                        schedules::most_people, schedules::most_rounds));
}

People people_in(const cards::TypedList& list, Notes& notes) {
  std::vector<Message> warnings;
  Roster roster;
  std::vector<std::uint64_t> lines;
  for (const auto& [line, cells] : cards::read_list(list, cards::ListKind::people, warnings).rows) {
    for (const std::string& cell : cells) {
      // {word} only confirms that a doubtful row is wanted.
      const std::string name(
          text::trimmed(text::with_replaced(text::with_replaced(cell, "{word}", ""), "\n", " ")));
      if (const Point person = roster.add(name); person < lines.size())
        refuse_input(
            list.file, line,
            Message("{name} is also on line {line}; add an initial to tell two people apart",
                    in_quotes(name), lines[person]));
      lines.push_back(line);
    }
  }
  add_warnings(warnings, "", notes);
  return roster.names();
}

std::vector<ScheduleRound> rounds_in(const cards::TypedList& list, Notes& notes) {
  add_warnings(list.warnings, list.file, notes);
  const std::string_view start = text::trimmed(list.text);
  if (start.starts_with('{') || start.starts_with('[')) {
    // A limit on the depth keeps a malformed file from filling the stack.
    constexpr int deepest = 8;
    const auto is_shallow = [](int depth, auto&&...) { return depth < deepest; };
    const Json json = Json::parse(list.text, is_shallow, false);
    if (!json.is_discarded()) return rounds_of(json, list.file);
    if (start.starts_with("{\"")) refuse_input(list.file, 0, "is not one whole JSON object");
  }
  const tables::TypedRounds typed =
      tables::typed_rounds(text::Input::of_text(list.file, list.text), list.text);
  add_warnings(text::warnings_of(typed.set_aside), list.file, notes);
  std::vector<ScheduleRound> rounds;
  for (const tables::TypedRound& round : typed.rounds) {
    rounds.push_back({{}, round.resting, round.line, round.number});
    for (const tables::TypedRound::Group& group : round.groups)
      rounds.back().groups.push_back(group.people);
  }
  return rounds;
}

}  // namespace fano::detail::scheduling
