// Counts what a schedule does, round by round.
#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/schedules/schedules.hpp"

namespace fano::detail::schedules {
namespace {

constexpr std::size_t in_no_group = ~std::size_t{0};

bool keeps(const Wishes& wishes, const std::vector<std::size_t>& group_of) {
  const auto groups_of = [&](const Card& people) {
    std::vector<std::size_t> groups;
    for (const Point person : people) groups.push_back(group_of[person]);
    std::ranges::sort(groups);
    return groups;
  };
  return std::ranges::all_of(wishes.apart,
                             [&](const Card& people) {
                               const std::vector<std::size_t> groups = groups_of(people);
                               const auto twice = std::ranges::adjacent_find(groups);
                               return twice == groups.end() || *twice == in_no_group;
                             }) &&
         std::ranges::all_of(wishes.together, [&](const Card& people) {
           const std::vector<std::size_t> groups = groups_of(people);
           return groups.front() == groups.back();
         });
}

std::pair<std::uint32_t, std::uint32_t> range_of(const std::vector<std::uint32_t>& turns) {
  return {std::ranges::min(turns), std::ranges::max(turns)};
}

}  // namespace

std::uint64_t Meetings::add(const Cards& groups) {
  std::uint64_t repeats = 0;
  for (Card group : groups) {
    // Someone who is listed twice in a group still meets the others once.
    sort_without_repeats(group);
    for (const Point first : group) {
      for (const Point second : group) {
        if (first == second) continue;
        repeats += first < second && (*this)(first, second) > 0 ? 1 : 0;
        ++counts_[first * people_ + second];
      }
    }
  }
  return repeats;
}

Tally tally_of(const Rounds& rounds, const Meetings& earlier, const Wishes& wishes) {
  const auto people = static_cast<Point>(earlier.people());
  Tally tally{earlier};
  std::vector<std::uint32_t> rests(people, 0);
  std::vector<std::uint32_t> small_turns(people, 0);
  for (std::size_t round = 0; round < rounds.size(); ++round) {
    const auto& [groups, resting] = rounds[round];
    tally.repeats += tally.meetings.add(groups);
    std::vector<std::uint32_t> times(people, 0);
    std::vector<std::size_t> group_of(people, in_no_group);
    std::size_t largest = 0;
    for (const Card& group : groups) largest = std::max(largest, group.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (const Point person : groups[group]) {
        ++times[person];
        group_of[person] = group;
        small_turns[person] += groups[group].size() < largest ? 1 : 0;
      }
    }
    for (const Point person : resting) ++times[person];
    for (Point person = 0; person < people; ++person) {
      rests[person] += group_of[person] == in_no_group ? 1 : 0;
      if (times[person] != 1) tally.misfits.push_back({round, person, times[person]});
    }
    tally.keeps_wishes &= keeps(wishes, group_of);
  }
  for (Point first = 0; first < people; ++first) {
    for (Point second = 0; second < first; ++second) {
      const std::uint32_t times = tally.meetings(first, second);
      if (times == earlier(first, second)) continue;
      tally.most_meetings = std::max(tally.most_meetings, times);
      for (std::uint32_t before = earlier(first, second); before < times; ++before)
        tally.weighted += weight_of_meeting(before);
    }
  }
  tally.rests = range_of(rests);
  tally.small_turns = range_of(small_turns);
  return tally;
}

}  // namespace fano::detail::schedules
