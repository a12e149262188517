// A starter must be kept by a subgroup, so it is a union of that subgroup's orbits on groups.
//
// People whom some of the subgroup leaves in place can only be in groups that it keeps whole. Those
// are drawn at random first. The other people fall into full orbits, and we need one person from
// each of those, in groups. A tabu search chooses these representatives and their groups: it moves
// one who is in a clash to wherever that helps most, and may not undo the move for some steps.
#include "fano/generators/schedules/detail/starter.hpp"

#include <limits>

#include "fano/core/threads/threads.hpp"

namespace fano::detail::schedules {
namespace {

std::vector<Permutation> kept_generators(const Arrangement& arrangement) {
  const families::AffineGroup& group = arrangement.group;
  std::vector<Permutation> kept;
  if (arrangement.keeps_multiplier) kept = group.multiplications();
  const std::vector<Permutation> shifts = group.shifts();
  // A field has a generator for each digit, and any other ring has one.
  for (std::size_t ring = 0, next = 0; ring < group.rings.size(); ++ring) {
    const auto [order, is_field] = group.rings[ring];
    for (auto left = is_field ? as_prime_power(order)->exponent : 1; left > 0; --left, ++next) {
      if ((arrangement.kept_rings >> ring & 1) != 0) kept.push_back(shifts[next]);
    }
  }
  return kept;
}

class StarterSearch {
 public:
  StarterSearch(const Arrangement& arrangement, Point size, std::uint64_t seed,
                const Execution& execution)
      : arrangement_(&arrangement),
        size_(size),
        people_(arrangement.group.size() * arrangement.group.copies + arrangement.group.fixed),
        kept_(kept_generators(arrangement)),
        random_(seed),
        effort_(execution, "") {
    find_pair_orbits();
    Orbits joined(people_, kept_);
    orbits_.resize(people_);
    for (Point person = 0; person < people_; ++person)
      orbits_[leader_.emplace_back(joined.find(person))].push_back(person);
  }

  StarterTrial run(std::uint64_t steps) {
    constexpr int most_draws = 20;
    int draws = 0;
    while (draws < most_draws && !draw()) ++draws;
    if (draws == most_draws) return {.is_hopeless = true, .steps = effort_.spent()};
    taboo_.assign(seats_.size() / size_ * people_, 0);
    for (step_ = 1; clashes_ > 0 && effort_.spent() < steps; ++step_) move_one();
    return {clashes_ == 0 ? std::optional(family()) : std::nullopt, false, effort_.spent()};
  }

 private:
  struct Move {
    int clashes = std::numeric_limits<int>::max();
    std::size_t seat = 0, other = 0;
    Point comes = 0, comes_to_other = 0;
  };

  void find_pair_orbits() {
    constexpr std::uint32_t unseen = ~std::uint32_t{0};
    const std::vector<Permutation> generators = arrangement_->group.generators();
    pair_orbit_.assign(std::size_t{people_} * people_, unseen);
    std::vector<std::pair<Point, Point>> orbit;
    const auto reach = [&](Point first, Point second) {
      if (pair_orbit_[first * people_ + second] != unseen) return;
      pair_orbit_[first * people_ + second] = pair_orbit_[second * people_ + first] =
          static_cast<std::uint32_t>(orbit_sizes_.size());
      orbit.emplace_back(first, second);
    };
    for (Point first = 0; first < people_; ++first) {
      for (Point second = 0; second < first; ++second, orbit.clear()) {
        reach(first, second);
        for (std::size_t i = 0; i < orbit.size(); ++i) {
          for (const Permutation& map : generators)
            reach(map[orbit[i].first], map[orbit[i].second]);
        }
        if (!orbit.empty()) orbit_sizes_.push_back(static_cast<std::uint32_t>(orbit.size()));
      }
    }
    effort_.spend(3 * pair_orbit_.size() * generators.size());
  }

  // Adds an orbit of people to a group that the subgroup keeps, unless a pair would then meet
  // twice.
  bool add_to_kept(const Card& orbit, Card& group) {
    if (group.size() + orbit.size() > size_) return false;
    std::vector<std::uint32_t> used;
    Card larger = group;
    for (const Point person : orbit) {
      for (const Point other : larger) used.push_back(pair_orbit_[person * people_ + other]);
      larger.push_back(person);
    }
    effort_.spend(100);
    const int images = static_cast<int>(arrangement_->order / arrangement_->kept_order);
    for (const std::uint32_t pairs : used) ++uses_[pairs];
    if (std::ranges::all_of(used, [&](std::uint32_t pairs) {
          return uses_[pairs] * images <= static_cast<int>(orbit_sizes_[pairs]);
        })) {
      group = std::move(larger);
      return true;
    }
    for (const std::uint32_t pairs : used) --uses_[pairs];
    return false;
  }

  // Draws the kept groups of one starter. Returns the leaders of the orbits that are left.
  std::optional<Card> draw_kept(Cards& kept) {
    const auto is_short = [&](Point leader) {
      return orbits_[leader].size() < arrangement_->kept_order;
    };
    Card left;
    std::ranges::copy_if(identity_on(people_), std::back_inserter(left),
                         [&](Point person) { return leader_[person] == person; });
    while (left.size() % size_ != 0 || std::ranges::any_of(left, is_short)) {
      random_.shuffle(left);
      // Mostly all the short orbits are offered first, but sometimes just one.
      const auto full = std::ranges::stable_partition(left, is_short);
      if (!full.empty() && random_.below(3) == 0) {
        std::span rest = std::span(left).subspan(1);
        random_.shuffle(rest);
      }
      Card& group = kept.emplace_back();
      std::erase_if(left, [&](Point leader) { return add_to_kept(orbits_[leader], group); });
      if (group.size() < size_) return std::nullopt;
    }
    return left;
  }

  // Makes a random start, and returns false if the kept groups did not fit.
  bool draw() {
    uses_.assign(orbit_sizes_.size(), 0);
    kept_groups_.assign(arrangement_->starters, {});
    seats_.clear();
    starts_.assign(1, 0);
    for (Cards& kept : kept_groups_) {
      std::optional<Card> left = draw_kept(kept);
      if (!left) return false;
      random_.shuffle(*left);
      for (const Point leader : *left)
        seats_.push_back(orbits_[leader][random_.below(orbits_[leader].size())]);
      starts_.push_back(seats_.size());
    }
    // A representative's pair has as many images as the group has elements. So a shorter orbit of
    // pairs would repeat, and counts as used.
    for (std::size_t pairs = 0; pairs < uses_.size(); ++pairs)
      uses_[pairs] = uses_[pairs] > 0 || orbit_sizes_[pairs] < arrangement_->order ? 1 : 0;
    if (static_cast<std::size_t>(std::ranges::count(uses_, 0)) < seats_.size() * (size_ - 1) / 2)
      return false;
    clashes_ = 0;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      for (std::size_t other = seat - seat % size_; other < seat; ++other)
        clashes_ += uses_[pair_orbit_[seats_[seat] * people_ + seats_[other]]]++;
    }
    return true;
  }

  // Visits the count of uses for each pair that `person` makes in the group of `seat`.
  template <typename Visit>
  void for_each_pair(std::size_t seat, Point person, Visit visit) {
    const std::uint32_t* const orbits = &pair_orbit_[person * people_];
    const std::size_t first = seat - seat % size_;
    for (std::size_t other = first; other < seat; ++other) visit(uses_[orbits[seats_[other]]]);
    for (std::size_t other = seat + 1; other < first + size_; ++other)
      visit(uses_[orbits[seats_[other]]]);
  }

  // Each returns the clashes that it adds or removes.
  int sit(std::size_t seat, Point person) {
    int clashes = 0;
    for_each_pair(seat, person, [&](int& uses) { clashes += uses++; });
    return clashes;
  }
  int rise(std::size_t seat, Point person) {
    int clashes = 0;
    for_each_pair(seat, person, [&](int& uses) { clashes += --uses; });
    return clashes;
  }

  // The one of the orbit of `person` who adds the fewest clashes at an empty seat, and their
  // number. It returns `limit` if none who may sit there adds fewer.
  std::pair<Point, int> best_for(std::size_t seat, Point person, int limit) {
    const Card& orbit = orbits_[leader_[person]];
    std::pair best(person, limit);
    for (std::size_t i = 0, place = step_ % orbit.size(); i < orbit.size(); ++i) {
      const Point one = orbit[place];
      place = place + 1 == orbit.size() ? 0 : place + 1;
      int clashes = 0;
      for_each_pair(seat, one, [&](int uses) { clashes += uses; });
      // That is a quick lower bound, which misses clashes among the new pairs.
      if (clashes >= best.second || one == seats_[seat] ||
          taboo_[seat / size_ * people_ + one] > step_)
        continue;
      clashes = sit(seat, one);
      rise(seat, one);
      if (clashes < best.second) best = {one, clashes};
    }
    effort_.spend(orbit.size() * (size_ + 4));
    return best;
  }

  // Improves `best` by the moves of one seat: to another of its orbit, or in exchange with another
  // seat.
  void try_seat(std::size_t seat, Move& best) {
    const Point own = seats_[seat];
    const int without = clashes_ - rise(seat, own);
    if (const auto [comes, added] = best_for(seat, own, best.clashes - without);
        without + added < best.clashes)
      best = {without + added, seat, seat, comes, comes};
    const auto end = std::ranges::upper_bound(starts_, seat);
    const std::size_t count = *end - end[-1];
    for (std::size_t i = 0, offset = random_.below(count); i < count; ++i) {
      const std::size_t other = end[-1] + (i + offset) % count;
      if (other / size_ == seat / size_) continue;
      const int rest = without - rise(other, seats_[other]);
      if (const auto [comes, added] = best_for(seat, seats_[other], best.clashes - rest);
          rest + added < best.clashes) {
        sit(seat, comes);
        const auto [goes, more] = best_for(other, own, best.clashes - rest - added);
        if (rest + added + more < best.clashes)
          best = {rest + added + more, seat, other, comes, goes};
        rise(seat, comes);
      }
      sit(other, seats_[other]);
      effort_.spend(4 * size_);
    }
    sit(seat, own);
  }

  void move_one() {
    // Tuning values: how many seats in a clash are tried, and for how long a move is not undone.
    constexpr std::size_t most_tried = 8;
    constexpr std::uint32_t longest_taboo = 10;
    clashing_.clear();
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      int most = 0;
      for_each_pair(seat, seats_[seat], [&](int uses) { most = std::max(most, uses); });
      if (most > 1) clashing_.push_back(seat);
    }
    effort_.spend(seats_.size() * (size_ + 6));
    random_.shuffle(clashing_);
    clashing_.resize(std::min(clashing_.size(), most_tried));
    Move best;
    for (const std::size_t seat : clashing_) try_seat(seat, best);
    if (best.clashes == Move().clashes) return;
    for (const auto& [seat, person] :
         {std::pair(best.seat, best.comes), {best.other, best.comes_to_other}}) {
      if (seats_[seat] == person) continue;
      taboo_[seat / size_ * people_ + seats_[seat]] =
          step_ + 2 + static_cast<std::uint32_t>(random_.below(longest_taboo));
      clashes_ -= rise(seat, seats_[seat]);
      clashes_ += sit(seat, seats_[seat] = person);
    }
  }

  [[nodiscard]] families::Family family() const {
    families::Family found{arrangement_->group, kept_groups_};
    for (std::size_t starter = 0; starter < found.bases.size(); ++starter) {
      for (Card& group : found.bases[starter]) std::ranges::sort(group);
      for (std::size_t first = starts_[starter]; first < starts_[starter + 1]; first += size_) {
        const Card group = sorted_card(std::span(seats_).subspan(first, size_));
        std::ranges::move(orbit_of(group, kept_), std::back_inserter(found.bases[starter]));
      }
    }
    return found;
  }

  const Arrangement* arrangement_;
  Point size_, people_;
  std::vector<Permutation> kept_;
  Random random_;
  Effort effort_;
  // The orbit of each pair under the whole group, its size, and how often the starters use it.
  std::vector<std::uint32_t> pair_orbit_, orbit_sizes_;
  std::vector<int> uses_;
  // Under the subgroup: the least of each person's orbit, and at that place the orbit.
  Card leader_;
  Cards orbits_;
  // For each starter, the groups that the subgroup keeps.
  std::vector<Cards> kept_groups_;
  // The representatives, group after group, and where each starter's begin.
  Card seats_;
  std::vector<std::size_t> starts_, clashing_;
  int clashes_ = 0;
  // For each group and person, the step until which that person may not come back.
  std::vector<std::uint32_t> taboo_;
  std::uint32_t step_ = 0;
};

}  // namespace

StarterTrial find_starters(const Arrangement& arrangement, Point size, std::uint64_t steps,
                           std::uint64_t seed, const Execution& execution) {
  return StarterSearch(arrangement, size, seed, execution).run(steps);
}

}  // namespace fano::detail::schedules
