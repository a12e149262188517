// Puts the sources of rounds together.
//
// Designs and starters need equal groups. So the groups are filled up with absent people, who are
// taken out again afterwards. Then two swap searches run side by side, one from those rounds and
// one from nothing, since a good structure may also be one that cannot be extended. The better
// wins.
#include "fano/generators/schedules/detail/equal_groups.hpp"
#include "fano/generators/schedules/detail/swaps.hpp"

namespace fano::detail::schedules {
namespace {

// The people of `full` who are to be absent. They meet each other as seldom as can be, since a
// group that loses two is too small.
std::vector<bool> absent_from(const Rounds& full, Point all, Point count) {
  Meetings meetings(all);
  for (const Round& round : full) meetings.add(round.groups);
  std::vector<bool> is_absent(all, false);
  std::vector<std::uint32_t> met(all, 0);
  for (; count > 0; --count) {
    const auto chosen = static_cast<Point>(std::ranges::min_element(met) - met.begin());
    is_absent[chosen] = true;
    for (Point person = 0; person < all; ++person) met[person] += meetings(chosen, person);
    met[chosen] += most_people * most_rounds;
  }
  return is_absent;
}

// The rounds without the absent. A round is left out unless its groups then have the
// problem's sizes.
std::vector<Seating> fitted(const Rounds& full, Point all, const Problem& problem,
                            const Permutation& names) {
  const std::vector<bool> is_absent = absent_from(full, all, all - problem.people());
  std::vector<Point> number_of;
  for (Point person = 0, next = 0; person < all; ++person)
    number_of.push_back(is_absent[person] ? 0 : names[next++]);
  std::vector<Seating> seatings;
  for (Round round : full) {
    for (Card& group : round.groups)
      std::erase_if(group, [&](Point person) { return is_absent[person]; });
    std::ranges::stable_sort(round.groups, std::greater(), &Card::size);
    Card people;
    for (const Card& group : round.groups) {
      for (const Point person : group) people.push_back(number_of[person]);
    }
    if (!std::ranges::equal(std::span(round.groups).first(problem.sizes.size()), problem.sizes, {},
                            &Card::size))
      continue;
    Seating& seating = seatings.emplace_back();
    auto next = people.begin();
    for (const std::uint32_t size : problem.sizes) {
      seating.emplace_back(next, next + size);
      next += size;
    }
    seating.emplace_back(next, people.end());
  }
  return seatings;
}

Faults least_faults(const Problem& problem, std::size_t rounds) {
  const RepeatBound bound =
      least_repeats(std::vector(rounds, problem.sizes), problem.earlier, problem.wishes);
  return {.repeats = static_cast<std::int64_t>(
              problem.wants_fewest_repeats ? bound.repeats - std::min(bound.repeats, bound.wished)
                                           : bound.weighted)};
}

struct Found {
  std::vector<Seating> rounds{};
  Faults faults{.broken_wishes = std::numeric_limits<std::int64_t>::max()};
};

// A search for the given number of rounds, from those that it has and as many more as it needs.
Found with_rounds(SwapSearch search, const Problem& problem, const Faults& enough,
                  std::uint64_t steps) {
  while (search.rounds().size() < *problem.rounds) search.add_round();
  search.improve(enough, steps);
  return {search.rounds(), search.faults()};
}

// Adds one round after another, for as long as the search gets rid of their repeats. There is
// always a first.
Found with_most_rounds(SwapSearch search, std::size_t most, std::uint64_t steps) {
  constexpr Faults no_repeat{.small_turns = std::numeric_limits<std::int64_t>::max()};
  // A part of the steps is kept for evening out the turns.
  const std::uint64_t last = steps - steps / 8;
  if (search.rounds().empty()) search.add_round();
  search.improve(no_repeat, last);
  while (search.faults() <= no_repeat && search.rounds().size() < most && search.spent() < last) {
    SwapSearch longer = search;
    longer.add_round();
    longer.improve(no_repeat, last - search.spent());
    if (longer.faults() > no_repeat) break;
    search = std::move(longer);
  }
  search.improve({}, steps / 8);
  return {search.rounds(), search.faults()};
}

// Rounds with no repeat for equal groups that have room for everyone.
Schedule for_equal_groups(const Problem& problem, Point all, Point size, std::size_t wanted,
                          std::uint64_t steps, const Execution& execution) {
  const std::size_t most = all < size * size ? 1 : (all - 1) / (size - 1);
  Schedule best = constructed(all, size, std::min(wanted, most));
  until_stopped([&] {
    improve_by_symmetry(best, all, size, std::min(wanted, most), steps, problem.seed, execution);
  });
  return best;
}

// The first rounds of a search: those of `full`. If they are too few and all pairs meet in them,
// they are used again with the people shuffled, which keeps the meetings even.
void start_from(const Rounds& full, Point all, const Problem& problem, std::size_t wanted,
                SwapSearch& search) {
  Random random(problem.seed);
  std::vector<Seating> seatings = fitted(full, all, problem, random.permutation(problem.people()));
  // An earlier schedule of ours for the same people was the start of this one.
  if (seatings.size() > problem.earlier_rounds)
    seatings.erase(seatings.begin(),
                   seatings.begin() + static_cast<std::ptrdiff_t>(problem.earlier_rounds));
  const bool is_perfect = full.size() * (full[0].groups[0].size() - 1) + 1 == all;
  while (!seatings.empty() && search.rounds().size() < wanted) {
    for (const Seating& seating : seatings) {
      if (search.rounds().size() < wanted) search.add(seating);
    }
    if (!is_perfect || !problem.rounds) break;
    seatings = fitted(full, all, problem, random.permutation(problem.people()));
  }
}

}  // namespace

GroupSizes group_sizes(std::uint32_t people, std::uint32_t size, bool sit_out) {
  if (sit_out && size <= people) return GroupSizes(people / size, size);
  const std::uint32_t groups = std::min((people + size - 1) / size, people / 2);
  GroupSizes sizes(groups, people / groups);
  for (std::uint32_t group = 0; group < people % groups; ++group) ++sizes[group];
  return sizes;
}

std::optional<bool> can_keep(const Wishes& wishes, const Problem& problem) {
  // More people than groups cannot be kept apart, which a search would be slow to see.
  const auto is_too_large = [&](const Card& set) {
    return set.size() > problem.sizes.size() + problem.resting();
  };
  if (std::ranges::any_of(wishes.apart, is_too_large)) return false;
  const SeatingAttempt attempt =
      seat(parties_of(wishes, problem.people()), wishes, problem, [](const auto&...) { return 0; });
  return attempt.seating        ? std::optional(true)
         : attempt.is_exhausted ? std::optional(false)
                                : std::nullopt;
}

Schedule find_schedule(const Problem& problem, const Execution& execution) {
  std::size_t wanted = problem.rounds.value_or(1);
  for (std::size_t step = std::bit_floor(most_rounds); !problem.rounds && step > 0; step /= 2) {
    if (wanted + step <= most_rounds && least_faults(problem, wanted + step).repeats == 0)
      wanted += step;
  }
  // A small problem is searched through long before a large one.
  constexpr std::uint64_t steps_a_square = 50'000;
  const std::uint64_t seats = problem.people() * wanted;
  const std::uint64_t steps = std::min(problem.steps, steps_a_square * seats * seats);

  const Point size = problem.sizes[0];
  const auto all =
      static_cast<Point>(size * (problem.sizes.size() + (problem.resting() > 0 ? 1 : 0)));
  const Schedule equal = problem.wishes.together.empty()
                             ? for_equal_groups(problem, all, size, wanted + problem.earlier_rounds,
                                                steps / 2, execution)
                             : Schedule();
  const Faults enough = least_faults(problem, wanted);
  const auto run = [&](std::size_t kind, std::uint64_t own_steps) {
    SwapSearch search(problem, problem.seed + kind, execution);
    if (kind == 0 && !equal.rounds.empty()) start_from(equal.rounds, all, problem, wanted, search);
    if (problem.earlier_rounds > 0 || !problem.wishes.apart.empty()) search.rename(steps / 64);
    return problem.rounds ? with_rounds(std::move(search), problem, enough, own_steps)
                          : with_most_rounds(std::move(search), wanted, own_steps);
  };
  std::array<Found, 2> found{run(0, 0)};
  const bool is_done = found[0].rounds.size() == wanted && found[0].faults <= enough;
  const bool is_from_start = is_done && found[0].rounds.size() <= equal.rounds.size();
  if (!is_done) {
    // The searches keep what they have at a deadline, so the loop itself has none.
    Loop({.threads = execution.threads}, 2, 1).each([&](std::uint64_t kind) {
      found.at(kind) = run(kind, steps / 4);
    });
  }
  const Found best = std::ranges::min(found, {}, [&](const Found& one) {
    // With no number of rounds given, more are better than even turns in the smaller groups.
    Faults graver = one.faults;
    graver.small_turns = 0;
    return std::tuple(graver, -std::ssize(one.rounds), one.faults.small_turns);
  });
  Schedule schedule{{}, is_from_start ? equal.method : "swaps", is_from_start ? equal.starter : ""};
  for (Seating seating : best.rounds) {
    for (Card& group : seating) std::ranges::sort(group);
    Round& round =
        schedule.rounds.emplace_back(Round{{seating.begin(), seating.end() - 1}, seating.back()});
    std::ranges::sort(round.groups);
  }
  return schedule;
}

}  // namespace fano::detail::schedules
