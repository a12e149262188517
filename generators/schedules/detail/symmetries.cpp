// Chooses the symmetries under which starters are searched for, and shares the time among them.
//
// We do not know which symmetries a schedule can have, but counting gives a hint. Treat the pairs
// of a random starter as falling into random orbits. The chance that no two fall into one then says
// how hard the search is, and times the number of starters, whether any is to be expected. The
// easiest that give more rounds than we have go first, and each failure moves an arrangement back.
#include <cmath>
#include <map>

#include "fano/core/field.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/schedules/detail/equal_groups.hpp"
#include "fano/generators/schedules/detail/starter.hpp"

namespace fano::detail::schedules {
namespace {

using families::AffineGroup;

struct Candidate {
  Arrangement arrangement;
  /// Minus the logarithm of the chance that a random starter has no clash.
  double hardness = 0;
  int failures = 0;
};

double log_factorial(double number) {
  // Stirling's formula, which is near enough from 1 on.
  return number < 1 ? 0 : (number + 0.5) * std::log(number) - number + 0.92;
}

// A unit of each order that a ring has.
std::map<std::uint32_t, std::uint32_t> units_by_order(AffineGroup::Ring ring) {
  const std::optional<Field> field =
      ring.is_field ? std::optional(Field(ring.order)) : std::nullopt;
  std::map<std::uint32_t, std::uint32_t> units;
  for (std::uint32_t unit = 1; unit < ring.order; ++unit) {
    if (!field && std::gcd(unit, ring.order) > 1) continue;
    std::uint32_t order = 1;
    for (std::uint32_t x = unit; x != 1; ++order)
      x = field ? field->multiply(x, unit) : x * unit % ring.order;
    units.try_emplace(order, unit);
  }
  return units;
}

class Candidates {
 public:
  Candidates(Point people, Point size, std::size_t had, std::size_t enough)
      : people_(people), size_(size), had_(had), enough_(enough) {
    for (Point in_copy = 2; in_copy <= people; ++in_copy) {
      // A person who is fixed meets one of each of size - 1 copies, and no other such person.
      for (Point copies = people / in_copy;
           copies > 0 && people - copies * in_copy <= people / size; --copies) {
        AffineGroup group{.copies = copies, .fixed = people - copies * in_copy};
        if (group.fixed == 0 || in_copy <= most_rounds() * size)
          add_rings(group, factorise(in_copy));
      }
    }
  }

  std::vector<Candidate> all;

 private:
  [[nodiscard]] std::uint32_t most_rounds() const { return (people_ - 1) / (size_ - 1); }

  // Each prime power that is left becomes the numbers modulo it, or its field, or two rings.
  void add_rings(AffineGroup& group, std::vector<PrimePower> left) {
    if (left.empty()) return add_multipliers(group, {}, 1);
    const auto [prime, exponent] = left.back();
    left.pop_back();
    for (std::uint32_t taken = exponent; 2 * taken >= exponent; --taken) {
      for (const bool is_field : {false, true}) {
        if (is_field && taken == 1) continue;
        const std::size_t had = group.rings.size();
        group.rings.push_back({static_cast<std::uint32_t>(power(prime, taken)), is_field});
        if (taken < exponent)
          group.rings.push_back(
              {static_cast<std::uint32_t>(power(prime, exponent - taken)), is_field});
        add_rings(group, left);
        group.rings.resize(had);
      }
    }
  }

  // Chooses a unit for each ring, and then how the multiplier moves the copies.
  void add_multipliers(const AffineGroup& group, AffineGroup::Multiplier multiplier,
                       std::uint32_t order) {
    if (multiplier.units.size() < group.rings.size()) {
      const AffineGroup::Ring ring = group.rings[multiplier.units.size()];
      auto& units = units_[{ring.order, ring.is_field}];
      if (units.empty()) units = units_by_order(ring);
      multiplier.units.emplace_back();
      for (const auto& [own, unit] : units) {
        multiplier.units.back() = unit;
        add_multipliers(group, multiplier, std::lcm(order, own));
      }
      return;
    }
    for (multiplier.length = 1; multiplier.length <= group.copies; ++multiplier.length) {
      if (group.copies % multiplier.length > 1) continue;
      multiplier.cycles = multiplier.length > 1 ? group.copies / multiplier.length : 0;
      const std::uint32_t whole = std::lcm(order, multiplier.length);
      for (unsigned kept = 0; kept < 1U << group.rings.size(); ++kept) {
        add(group, multiplier, whole, kept, false);
        if (whole > 1) add(group, multiplier, whole, kept, true);
      }
    }
  }

  void add(const AffineGroup& group, const AffineGroup::Multiplier& multiplier,
           std::uint32_t multiples, unsigned kept_rings, bool keeps_multiplier) {
    // Tuning values: the least logarithm of the number of starters that we expect, and the most
    // hardness.
    constexpr double least_expected = -6;
    constexpr double most_hardness = 200;
    Arrangement next{{},
                     kept_rings,
                     keeps_multiplier,
                     group.size() * multiples,
                     keeps_multiplier ? multiples : 1};
    for (std::size_t ring = 0; ring < group.rings.size(); ++ring)
      next.kept_order *= (kept_rings >> ring & 1) != 0 ? group.rings[ring].order : 1;
    const std::uint32_t images = next.rounds();
    // Over all its rounds, a fixed person's groups have each person at most once.
    if (group.fixed > 0 && (kept_rings != 0 || group.copies + 1 < size_) &&
        next.kept_order + 1 != size_)
      return;
    for (next.starters = static_cast<std::uint32_t>(had_ / images + 1);
         next.rounds() <= most_rounds() && next.rounds() - images < enough_; ++next.starters) {
      const double seats = static_cast<double>(people_) / next.kept_order;
      const double orbits =
          static_cast<double>(pairs_among(people_) - pairs_among(group.fixed)) / next.order;
      const double used = next.starters * seats * (size_ - 1) / 2;
      const double groups = seats / size_;
      const double starters = log_factorial(seats) - groups * log_factorial(size_) -
                              log_factorial(groups) + (seats - groups) * std::log(next.kept_order);
      const double hardness =
          used * std::log(orbits) - log_factorial(orbits) + log_factorial(orbits - used);
      if (used > orbits || hardness > most_hardness ||
          next.starters * starters - hardness < least_expected)
        return;
      next.group = group;
      if (multiples > 1) next.group.multipliers = {multiplier};
      all.push_back({next, hardness});
    }
  }

  Point people_, size_;
  std::size_t had_, enough_;
  std::map<std::pair<std::uint32_t, bool>, std::map<std::uint32_t, std::uint32_t>> units_;
};

}  // namespace

void improve_by_symmetry(Schedule& best, Point people, Point size, std::size_t enough,
                         std::uint64_t steps, std::uint64_t seed, const Execution& execution) {
  // Above so many people, the table of pairs takes most of a trial's time.
  constexpr Point most_searched_people = 400;
  constexpr std::size_t trials_at_once = 8;
  // Tuning values: a trial's steps for each unit of hardness, and how far a failure moves it back.
  constexpr double steps_a_hardness = 5e4;
  constexpr double setback = 10;
  if (people > most_searched_people || best.rounds.size() >= enough) return;
  std::vector<Candidate> candidates = Candidates(people, size, best.rounds.size(), enough).all;
  Random random(seed);
  for (std::uint64_t spent = 0;
       spent < steps && !candidates.empty() && best.rounds.size() < enough;) {
    // The hardness is rounded, so that the last digits of a logarithm do not decide.
    std::vector<std::pair<long, std::size_t>> order;
    for (std::size_t i = 0; i < candidates.size(); ++i)
      order.emplace_back(std::lround(candidates[i].hardness + setback * candidates[i].failures), i);
    const std::size_t count = std::min(trials_at_once, order.size());
    std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count),
                      order.end());
    std::vector<StarterTrial> trials(count);
    Loop(execution, count, 1).each([&, round = random.next()](std::uint64_t i) {
      const Candidate& candidate = candidates[order[i].second];
      const double own =
          steps_a_hardness * std::ceil(candidate.hardness) * (1 + candidate.failures);
      trials[i] = find_starters(candidate.arrangement, size, static_cast<std::uint64_t>(own),
                                round + i, execution);
    });
    for (std::size_t i = 0; i < count; ++i) {
      Candidate& candidate = candidates[order[i].second];
      spent += trials[i].steps + candidates.size();
      ++candidate.failures;
      if (trials[i].family && candidate.arrangement.rounds() > best.rounds.size())
        best = {rounds_of(developed(*trials[i].family)), "symmetry", text_of(*trials[i].family)};
      if (trials[i].is_hopeless) candidate.arrangement.starters = 0;
    }
    std::erase_if(candidates, [&](const Candidate& one) {
      return one.arrangement.rounds() <= best.rounds.size();
    });
  }
}

}  // namespace fano::detail::schedules
