// Judges a schedule that someone else has made. Its people are all who are named in any round.
#include <bitset>

#include "fano/formats/text/text.hpp"
#include "fano/jobs/schedule/schedule.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::scheduling {
namespace {

constexpr std::size_t most_listed = 100;

schedules::Rounds numbered(const std::vector<ScheduleRound>& rounds, Roster& roster,
                           const std::string& file) {
  const auto numbers_of = [&](const People& names) {
    Card people;
    for (const std::string& name : names) people.push_back(roster.add(name));
    return people;
  };
  schedules::Rounds all;
  for (const ScheduleRound& round : rounds) {
    Cards groups;
    std::ranges::transform(round.groups, std::back_inserter(groups), numbers_of);
    std::erase(groups, Card());
    // Groups that were not understood come out as single names, and would pass with no repeat.
    if (std::ranges::none_of(groups, [](const Card& group) { return group.size() > 1; }))
      refuse_input(file, round.line,
                   "this round has no group of two or more; put commas between names, and each "
                   "group on a line of its own");
    all.push_back({std::move(groups), numbers_of(round.resting)});
  }
  return all;
}

// Names that are very short or have digits differ by one slip on purpose.
bool is_slip_for(const std::string& name, const std::string& other) {
  return name.size() >= 3 && std::ranges::none_of(name, text::is_digit) &&
         text::edit_distance(name, other) <= 1;
}

// A person who is written in two ways shows as two who are never in the same round. We ask about
// such a pair if one name is in at most half as many rounds as the other, and is a slip for it.
// Where those who are missing take turns at resting, we also ask about any name that is in at most
// a third as many rounds as is usual, which catches nicknames and wrong numbers.
Message likely_misspelling(const schedules::Tally& tally, std::size_t rounds, const People& names,
                           Absence absence) {
  using RoundSet = std::bitset<schedules::most_rounds>;
  std::vector named_in(names.size(), ~(~RoundSet() << rounds));
  for (const auto [round, person, times] : tally.misfits) named_in[person][round] = times > 0;
  std::vector<std::size_t> counts(names.size());
  std::ranges::transform(named_in, counts.begin(), [](const RoundSet& set) { return set.count(); });
  std::ranges::sort(counts);
  const std::size_t median = counts[counts.size() / 2];
  for (std::size_t rare = names.size(); rare-- > 0;) {
    const std::string& name = names[rare];
    const bool is_odd = absence == Absence::rests && 3 * named_in[rare].count() <= median;
    People others;
    for (std::size_t usual = 0; usual < names.size(); ++usual) {
      const bool is_rarer = named_in[rare].count() <= (named_in[usual].count() + 1) / 2;
      if (is_rarer && (named_in[rare] & named_in[usual]).none() &&
          (is_odd || is_slip_for(name, names[usual])))
        others.push_back(names[usual]);
    }
    const auto distance = [&](const std::string& other) {
      return text::edit_distance(name, other);
    };
    if (!others.empty())
      return {"{name} is never in a round with {other}: is it a misspelling?", in_quotes(name),
              in_quotes(std::ranges::min(others, {}, distance))};
  }
  return {};
}

// Someone who is in few of the rounds is more likely a slip than missing from all the others, so
// that gives one fault.
void add_faults(const schedules::Tally& tally, const std::vector<ScheduleRound>& rounds,
                const Roster& roster, bool sit_out, ScheduleReport& report) {
  std::vector<std::vector<bool>> has(report.people, std::vector(rounds.size(), true));
  for (const auto [round, person, times] : tally.misfits) has[person][round] = times > 0;
  const auto add = [&](std::size_t round, Point person, std::uint64_t times, const Message& words) {
    if (++report.fault_count > most_listed) return;
    report.faults.push_back({round + 1, rounds[round].line, times, roster.names()[person],
                             message_at(report.file, rounds[round].line, words)});
  };
  std::vector<bool> is_stranger(report.people);
  for (Point person = 0; person < report.people && !sit_out; ++person) {
    is_stranger[person] = rounds.size() > 2 && std::ranges::count(has[person], true) == 1;
    const std::size_t round = std::ranges::find(has[person], true) - has[person].begin();
    if (is_stranger[person])
      add(round, person, 1,
          {"{name} is only in round {round}", in_quotes(roster.names()[person]), round + 1});
  }
  for (const auto [round, person, times] : tally.misfits) {
    const std::string name = in_quotes(roster.names()[person]);
    if (times > 0)
      add(round, person, times, {"round {round} has {name} {count|time}", round + 1, name, times});
    if (times == 0 && !sit_out && !is_stranger[person])
      add(round, person, 0, {"round {round} lacks {name}", round + 1, name});
  }
}

void add_repeats(const schedules::Tally& tally, const schedules::Rounds& rounds,
                 const Roster& roster, ScheduleReport& report) {
  for (Point first = 0; first < report.people; ++first) {
    for (Point second = first + 1; second < report.people && report.repeated.size() < most_listed;
         ++second) {
      if (tally.meetings(first, second) < 2) continue;
      ScheduleReport::Repeat repeat{roster.names()[first], roster.names()[second]};
      const auto has_both = [&](const Card& group) {
        return std::ranges::count(group, first) > 0 && std::ranges::count(group, second) > 0;
      };
      for (std::size_t round = 0; round < rounds.size(); ++round)
        repeat.rounds.insert(repeat.rounds.end(),
                             std::ranges::count_if(rounds[round].groups, has_both), round + 1);
      report.repeated.push_back(std::move(repeat));
    }
  }
}

}  // namespace

ScheduleReport report_on(const std::vector<ScheduleRound>& rounds, Absence absence,
                         const std::string& file) {
  const bool sit_out = absence != Absence::is_fault;
  if (rounds.empty()) refuse_input(file, 0, "has no round");
  check_size(0, rounds.size());
  Roster roster;
  const schedules::Rounds numbers = numbered(rounds, roster, file);
  const schedules::Meetings none(roster.names().size());
  const schedules::Tally tally = tally_of(numbers, none);
  ScheduleReport report{.file = file, .people = roster.names().size(), .rounds = rounds.size()};
  const Message doubt = likely_misspelling(tally, rounds.size(), roster.names(), absence);
  if (sit_out && !doubt.empty())
    refuse_input(
        file, 0,
        Message("{doubt} If they are two people, name those who rest after \"Resting:\"", doubt));
  add_faults(tally, rounds, roster, sit_out, report);
  add_repeats(tally, numbers, roster, report);
  report.status = status_of(report.fault_count == 0);
  const Message size("{rounds|round} for {people} people", report.rounds, report.people);
  if (report.fault_count > 0) {
    report.quality = {.repeats = tally.repeats, .most_meetings = tally.most_meetings};
    const bool has_only_gaps =
        std::ranges::all_of(report.faults, [](const auto& fault) { return fault.times == 0; });
    const Message advice =
        has_only_gaps && doubt.empty()
            ? if_offered({"if those who are missing rest, give {option}", option_name("sit_out")})
            : doubt;
    report.summary = message_at(
        file, 0,
        clauses({{"invalid schedule of {size}: {count|fault}", size, report.fault_count}, advice}));
    return report;
  }
  std::vector<schedules::GroupSizes> sizes;
  for (const schedules::Round& round : numbers) {
    schedules::GroupSizes& own = sizes.emplace_back();
    for (const Card& group : round.groups) own.push_back(static_cast<std::uint32_t>(group.size()));
  }
  report.quality = quality_of(tally, least_repeats(sizes, none));
  report.summary =
      message_at(file, 0, {"valid schedule of {size}. {quality}", size, report.quality.words});
  if (const auto [least, most] = tally.rests; most > least + 1)
    report.notes.push_back(
        warning_on(file, {"turns at resting are uneven, from {least} to {most}", least, most}));
  return report;
}

}  // namespace fano::detail::scheduling

fano::ScheduleReport fano::verify_schedule(const std::vector<ScheduleRound>& rounds, bool sit_out,
                                           const std::string& file) {
  using detail::scheduling::Absence;
  return report_on(rounds, sit_out ? Absence::rests : Absence::is_fault, file);
}
