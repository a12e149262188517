#include "fano/generators/schedules/detail/swaps.hpp"

#include <queue>

namespace fano::detail::schedules {
namespace {

// A wish is marked by where a pair's count starts, so that one look-up gives the price of any
// meeting. Earlier meetings count up to a limit, which leaves room for the new ones below the next
// mark.
constexpr std::uint16_t together_mark = 512;
constexpr std::uint16_t apart_mark = 2 * together_mark;
constexpr std::uint32_t most_earlier = together_mark - most_rounds - 1;
// It is more than all repeats together can cost.
constexpr std::int64_t price_of_wish = std::int64_t{1} << 36;

}  // namespace

SwapSearch::SwapSearch(const Problem& problem, std::uint64_t seed, const Execution& execution)
    : problem_(&problem),
      people_(problem.people()),
      random_(seed),
      effort_(execution, ""),
      parties_(parties_of(problem.wishes, people_)),
      party_of_(people_),
      prices_(apart_mark + together_mark, price_of_wish),
      turns_(problem.earlier_turns.begin(), problem.earlier_turns.end()),
      // Resting twice is graver than a repeat, and a second turn in a smaller group is less so.
      turn_price_(problem.resting() > 0 ? 3 * pair_price : 1) {
  for (std::uint32_t party = 0; party < parties_.size(); ++party) {
    for (const Point person : parties_[party]) party_of_[person] = party;
  }
  for (std::int64_t times = 0; times < apart_mark; ++times)
    prices_[times] = times >= together_mark ? 0
                     : problem.wants_fewest_repeats
                         ? std::min<std::int64_t>(times, 1)
                         : static_cast<std::int64_t>(weight_of_meeting(times));
  Meetings apart(people_);
  apart.add(problem.wishes.apart);
  for (Point first = 0; first < people_; ++first) {
    for (Point second = 0; second < people_; ++second)
      met_.push_back(
          static_cast<std::uint16_t>(apart(first, second) > 0 ? apart_mark
                                     : party_of_[first] == party_of_[second]
                                         ? together_mark
                                         : std::min(problem.earlier(first, second), most_earlier)));
  }
}

// The price of the person's meetings with a group, all but one. With `less` at 1 they are meetings
// that are counted already.
std::int64_t SwapSearch::price(Point person, const Card& group, Point except, int less) const {
  const std::uint16_t* const met = &met_[std::size_t{person} * people_];
  std::int64_t sum = 0;
  for (const Point other : group) sum += other == except ? 0 : prices_[met[other] - less];
  return sum;
}

// Adds the person's meetings and turn in the round, or with a `change` of -1 takes them back.
void SwapSearch::count(std::size_t round, Point person, int change) {
  const std::size_t group = seats_[round][person].group;
  if (problem_->has_turn(group)) {
    turn_pairs_ += change > 0 ? turns_[person] : 1 - turns_[person];
    turns_[person] += change;
  }
  if (group == problem_->sizes.size()) return;
  pairs_cost_ += change * price(person, rounds_[round][group], person, change > 0 ? 0 : 1);
  for (const Point other : rounds_[round][group]) {
    if (other == person) continue;
    std::uint16_t& met = met_[person * people_ + other];
    met_[other * people_ + person] = met = static_cast<std::uint16_t>(met + change);
  }
}

void SwapSearch::add(const Seating& seating) {
  const std::size_t round = rounds_.size();
  rounds_.emplace_back(seating.size());
  seats_.emplace_back(people_);
  taboo_.emplace_back(people_);
  for (std::uint32_t group = 0; group < seating.size(); ++group) {
    for (const Point person : seating[group]) {
      seats_[round][person] = {group, static_cast<std::uint32_t>(rounds_[round][group].size())};
      rounds_[round][group].push_back(person);
      count(round, person, 1);
    }
  }
}

// Those with the fewest turns come first, and take the seats that count as a turn.
void SwapSearch::add_round() {
  Cards parties = parties_;
  random_.shuffle(parties);
  std::ranges::stable_sort(parties, {}, [&](const Card& party) { return turns_[party[0]]; });
  const std::int64_t fewest = std::ranges::min(turns_);
  const auto cost = [&](Point person, std::size_t group, const Card& members) {
    const bool is_due =
        turns_[person] == fewest || party_of_[person] >= problem_->wishes.together.size();
    if (group == problem_->sizes.size()) return is_due ? -price_of_wish : price_of_wish;
    // Among equals the emptier group is taken, which leaves the last people a choice.
    constexpr auto step = static_cast<std::int64_t>(most_people);
    return 4 * step * std::min(price(person, members, person, 0), price_of_wish) +
           std::ssize(members) + (problem_->has_turn(group) ? 0 : step);
  };
  std::optional<Seating> seating =
      seat(std::move(parties), problem_->wishes, *problem_, cost).seating;
  // If the wishes are so tight that this order fails, the one that can_keep() took does not.
  if (!seating)
    seating = seat(parties_, problem_->wishes, *problem_, [](const auto&...) { return 0; }).seating;
  add(seating.value());
}

void SwapSearch::swap(std::size_t round, Point first, Point second) {
  Seat& one = seats_[round][first];
  Seat& other = seats_[round][second];
  if (one.group == other.group) return;
  count(round, first, -1);
  count(round, second, -1);
  std::swap(rounds_[round][one.group][one.place], rounds_[round][other.group][other.place]);
  std::swap(one, other);
  count(round, first, 1);
  count(round, second, 1);
}

void SwapSearch::rename(std::uint64_t steps) {
  const std::uint64_t cost_of_one = 20 * rounds_.size() * problem_->sizes[0];
  const auto exchange = [&](Point first, Point second) {
    for (std::size_t round = 0; round < rounds_.size(); ++round) swap(round, first, second);
  };
  for (std::uint64_t spent = 0; spent < steps && pairs_cost_ > 0 && cost_of_one > 0;
       spent += cost_of_one) {
    const auto first = static_cast<Point>(random_.below(people_));
    const auto second = static_cast<Point>(random_.below(people_));
    const std::int64_t before = cost();
    exchange(first, second);
    if (cost() > before) exchange(first, second);
  }
}

// What turn_pairs_ would be if each turn had gone to someone with the fewest.
std::int64_t SwapSearch::least_turn_pairs() const {
  const std::vector<std::uint32_t>& earlier = problem_->earlier_turns;
  std::priority_queue<std::int64_t, std::vector<std::int64_t>, std::greater<>> turns(
      earlier.begin(), earlier.end());
  std::int64_t pairs = 0;
  for (std::int64_t left = std::accumulate(turns_.begin(), turns_.end(), std::int64_t{0}) -
                           std::accumulate(earlier.begin(), earlier.end(), std::int64_t{0});
       left > 0; --left) {
    pairs += turns.top();
    turns.push(turns.top() + 1);
    turns.pop();
  }
  return pairs;
}

Faults SwapSearch::faults() const {
  const std::int64_t uneven = turn_pairs_ - least_turn_pairs_;
  const bool has_rests = problem_->resting() > 0;
  return {pairs_cost_ / price_of_wish, has_rests ? uneven : 0, pairs_cost_ % price_of_wish,
          has_rests ? 0 : uneven};
}

bool SwapSearch::is_in_clash(std::size_t round, Point person, std::uint32_t most_meetings) const {
  const std::size_t group = seats_[round][person].group;
  if (problem_->has_turn(group) && turn_pairs_ > least_turn_pairs_ &&
      turns_[person] > fewest_turns_ + 1)
    return true;
  if (group == problem_->sizes.size()) return false;
  const std::uint16_t* const met = &met_[std::size_t{person} * people_];
  return std::ranges::any_of(rounds_[round][group], [&](Point other) {
    return met[other] > most_meetings && prices_[met[other]] > 0;
  });
}

bool SwapSearch::is_taboo(std::size_t round, Point person, std::size_t group) const {
  const auto [left, until] = taboo_[round][person];
  return left == group && until > step_;
}

void SwapSearch::try_person(std::size_t round, Point person, Swap& best) {
  const Seating& seating = rounds_[round];
  const std::size_t home = seats_[round][person].group;
  const Card nobody;
  const auto members_of = [&](std::size_t group) -> const Card& {
    return group + 1 == seating.size() ? nobody : seating[group];
  };
  const Card& own = members_of(home);
  const std::int64_t leaving = price(person, own, person, 1);
  for (std::size_t i = 0, offset = random_.below(seating.size()); i < seating.size(); ++i) {
    const std::size_t group = (i + offset) % seating.size();
    if (group == home || is_taboo(round, person, group)) continue;
    const Card& members = members_of(group);
    const std::int64_t joining = price(person, members, person, 0) - leaving;
    const int turn = int{problem_->has_turn(group)} - int{problem_->has_turn(home)};
    for (const Point other : seating[group]) {
      if (party_of_[other] < problem_->wishes.together.size() || is_taboo(round, other, home))
        continue;
      const std::int64_t pairs = joining -
                                 (members.empty() ? 0 : prices_[met_[person * people_ + other]]) +
                                 price(other, own, person, 0) - price(other, members, other, 1);
      const std::int64_t cost =
          pair_price * pairs + turn_price_ * turn * (turns_[person] - turns_[other] + turn);
      if (cost >= best.cost) continue;
      std::tie(best.cost, best.round) = std::pair(cost, round);
      best.first.assign(1, person);
      best.second.assign(1, other);
    }
  }
  effort_.spend(people_ * (8 + 3 * problem_->sizes[0]));
}

// A party changes places with parties of as many people in all, which are drawn from each other
// group.
void SwapSearch::try_party(std::size_t round, const Card& party, Swap& best) {
  for (std::size_t group = 0; group < rounds_[round].size(); ++group) {
    if (group == seats_[round][party[0]].group || is_taboo(round, party[0], group)) continue;
    Card members = rounds_[round][group];
    random_.shuffle(members);
    Card others;
    for (const Point member : members) {
      const Card& own = parties_[party_of_[member]];
      if (own[0] == member && others.size() + own.size() <= party.size())
        others.insert(others.end(), own.begin(), own.end());
    }
    effort_.spend(100 + 40 * party.size() * problem_->sizes[0]);
    if (others.size() < party.size()) continue;
    const std::int64_t before = cost();
    for (std::size_t i = 0; i < party.size(); ++i) swap(round, party[i], others[i]);
    if (cost() - before < best.cost) best = {cost() - before, round, party, others};
    for (std::size_t i = 0; i < party.size(); ++i) swap(round, party[i], others[i]);
  }
}

void SwapSearch::step(std::uint32_t most_meetings) {
  // Tuning values: the work that a step is to take, and for how long a swap is not undone.
  constexpr std::uint64_t wanted_work = 8000;
  constexpr std::uint64_t longest_taboo = 12;
  ++step_;
  fewest_turns_ = std::ranges::min(turns_);
  Swap best;
  const auto try_seat = [&](std::uint64_t seat) {
    const auto person = static_cast<Point>(seat % people_);
    const Card& party = parties_[party_of_[person]];
    party.size() == 1 ? try_person(seat / people_, person, best)
                      : try_party(seat / people_, party, best);
  };
  // A stride with no factor in common with the number of seats passes each of them once.
  const std::uint64_t seats = rounds_.size() * people_;
  std::uint64_t stride = 1 + random_.below(seats);
  while (std::gcd(stride, seats) > 1) ++stride;
  const std::uint64_t last = effort_.spent() + wanted_work;
  std::uint64_t looked = 0;
  for (std::uint64_t seat = random_.below(seats); looked < seats && effort_.spent() < last;
       ++looked) {
    if (is_in_clash(seat / people_, static_cast<Point>(seat % people_), most_meetings))
      try_seat(seat);
    seat = (seat + stride) % seats;
  }
  effort_.spend(100 + looked * (12 + problem_->sizes[0]));
  // A party that fills its group is in no clash, and yet the others may need its seats.
  if (const Cards& parties = problem_->wishes.together; !parties.empty() && step_ % 4 == 0) {
    const std::size_t round = random_.below(rounds_.size());
    try_party(round, parties[random_.below(parties.size())], best);
  }
  if (best.first.empty()) try_seat(random_.below(seats));
  for (std::size_t i = 0; i < best.first.size(); ++i) {
    for (const Point person : {best.first[i], best.second[i]})
      taboo_[best.round][person] = {seats_[best.round][person].group,
                                    step_ + 2 + random_.below(longest_taboo)};
    swap(best.round, best.first[i], best.second[i]);
    since_best_.emplace_back(best.round, best.first[i], best.second[i]);
  }
}

void SwapSearch::improve(const Faults& enough, std::uint64_t steps) {
  // Where all pairs meet, only those who do so more than the average are in a clash.
  std::uint64_t meetings = 0;
  for (const std::uint32_t size : problem_->sizes) meetings += pairs_among(size);
  const std::uint64_t average =
      meetings * (rounds_.size() + problem_->earlier_rounds) / pairs_among(people_);
  const auto most_meetings = static_cast<std::uint32_t>(
      problem_->wants_fewest_repeats ? 1 : std::max<std::uint64_t>(average, 1));
  least_turn_pairs_ = least_turn_pairs();
  Faults best = faults();
  until_stopped([&] {
    for (const std::uint64_t last = effort_.spent() + steps;
         best > enough && effort_.spent() < last;) {
      step(most_meetings);
      if (faults() > best) continue;
      best = faults();
      since_best_.clear();
    }
  });
  for (; !since_best_.empty(); since_best_.pop_back())
    std::apply([&](auto... parts) { swap(parts...); }, since_best_.back());
}

}  // namespace fano::detail::schedules
