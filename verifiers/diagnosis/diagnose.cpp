// Finds likely causes by a greedy local search.
//
// One wrong point spoils many pairs, and all of them go when it is put right. So we first set aside
// what is wrong as a whole (a repeated or stray block, a missing one), and then make the single
// change that mends the most pairs, again and again until none helps. Changes are reported block by
// block, and only if they explain at least half of the faulty pairs.
//
// One mistake is of another sort, and is recognised by its pattern: building a deck with arithmetic
// modulo a number that is not a prime.
//
// The thresholds in this file are rules of thumb.
#include <numeric>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/diagnosis/detail/trial_changes.hpp"
#include "fano/verifiers/diagnosis/diagnosis.hpp"

namespace fano::detail::diagnosis {
namespace {

// A structure that needs more changes than this has no short explanation.
constexpr std::size_t most_flips = 400;

// Whether the faulty pairs of cards look like those of lines y = m x + b modulo n, for an n that is
// not a prime. If two slopes differ by a number that has the greatest common divisor d > 1 with n,
// their lines meet in d points or in none, and at least half of the pairs in none. On average they
// still meet once. That pattern does not depend on how the points are named.
bool looks_modular(const axioms::Census& census, const axioms::PairFaults& faults) {
  const std::uint64_t n = census.usual_size() - 1;
  constexpr std::uint64_t least_modulus = 4;  // the first that is not a prime
  constexpr std::uint64_t largest_modulus = 1000;
  if (census.usual_size() <= least_modulus || n > largest_modulus ||
      census.points() > plane_size(n) || census.blocks() > plane_size(n) ||
      census.blocks() < 3 * n) {
    return false;
  }
  std::uint64_t clashing_slopes = 0;
  for (std::uint64_t difference = 1; difference < n; ++difference) {
    if (std::gcd(difference, n) > 1) clashing_slopes += n - difference;
  }
  // The share of all pairs of cards that such a deck gets wrong, and the share that this one does.
  const double expected = static_cast<double>(clashing_slopes * n * n) /
                          static_cast<double>(pairs_among(plane_size(n)));
  const double found =
      static_cast<double>(faults.count) / static_cast<double>(pairs_among(census.blocks()));
  // The faulty pairs that share no symbol, or a divisor of n.
  const auto fitting = std::ranges::count_if(faults.listed, [&](axioms::FaultyPair pair) {
    return pair.found == 0 || (pair.found < n && n % pair.found == 0);
  });
  const auto apart = std::ranges::count(faults.listed, 0U, &axioms::FaultyPair::found);
  const auto listed = std::ssize(faults.listed);
  const bool has_right_share = found > 0.7 * expected && found < 1.3 * expected;
  // One pair in fifty may misfit, from a typing mistake on top.
  const bool has_right_sizes = 50 * fitting >= 49 * listed;
  const bool has_enough_apart = 2 * apart >= listed - listed / 8 && apart < listed;
  return has_right_share && has_right_sizes && has_enough_apart &&
         std::abs(census.mean_meeting() - 1) < 0.05;
}

// Whether no block is in more than twice the median number of faulty pairs. Wrong arithmetic spoils
// the blocks evenly, while a few slips leave most of them in few faulty pairs.
bool is_spread_evenly(const axioms::Census& census, const axioms::PairFaults& faults) {
  if (faults.count > faults.listed.size()) return true;
  std::vector<std::uint64_t> involved(census.blocks(), 0);
  for (const axioms::FaultyPair pair : faults.listed) {
    ++involved[pair.first];
    ++involved[pair.second];
  }
  std::ranges::sort(involved);
  return involved.back() <= 2 * involved[involved.size() / 2];
}

// With `of_cards`, the faulty pairs are pairs of blocks, and otherwise pairs of points.
class Diagnosis {
 public:
  Diagnosis(axioms::ExactEvidence& evidence, const axioms::PairFaults& faults, std::uint64_t lambda,
            bool of_cards)
      : design_(&evidence.sets()),
        census_(&evidence.census()),
        of_cards_(of_cards),
        trial_(of_cards ? evidence.sets() : evidence.dual_sets(),
               of_cards ? evidence.dual_sets() : evidence.sets(), faults, lambda) {}

  void report_to(Verdict& verdict) {
    drop_repeated_blocks();
    const std::vector<Cause> certain = causes_;
    const std::uint64_t before = trial_.faulty_pairs();
    if (of_cards_) {
      drop_stray_cards();
    } else {
      drop_stray_points();
      add_missing_blocks();
    }
    for (std::size_t flips = 0; flips < most_flips; ++flips) {
      const auto best = trial_.best_flip();
      if (!best) break;
      trial_.flip(best->item, best->group);
      touched_.insert(of_cards_ ? best->item : best->group);
    }
    const std::size_t wholly_wrong = causes_.size();
    for (const Point block : touched_) list_changes(block);
    const std::size_t blamed = causes_.size() - wholly_wrong;
    // Changes that mend under half of the pairs, or touch over half of the blocks, explain nothing.
    const bool convincing = 2 * trial_.faulty_pairs() <= before &&
                            blamed <= std::max<std::size_t>(census_->blocks() / 2, 1);
    verdict.causes = convincing ? causes_ : certain;
    verdict.unexplained = convincing ? trial_.faulty_pairs() : before;
  }

 private:
  [[nodiscard]] std::span<const Point> points_now(Point block) const {
    return of_cards_ ? trial_.groups_of(block) : trial_.items_in(block);
  }

  void drop_repeated_blocks() {
    for (const auto& [copy, first] : repeated_blocks(*design_)) {
      const auto block = static_cast<Point>(copy);
      const std::span<const Point> points = (*design_)[block];
      // A design may repeat blocks; this one is a slip only if its pairs are over-full.
      const auto over_full = [&](Point point) { return trial_.error(points[0], point) > 0; };
      if (of_cards_) {
        if (trial_.error(block, static_cast<Point>(first)) == 0) continue;
        trial_.drop_item(block);
      } else {
        if (points.size() < 2 || !std::ranges::all_of(points.subspan(1), over_full)) continue;
        trial_.drop_group(block);
      }
      causes_.push_back({Cause::Type::repeated_block, block, first});
    }
  }

  // Drops the cards that seem not to belong to the deck. Such a card is at fault with over a third
  // of the others, and either has no symbol that another card has, or is of full size and has more
  // faults than a few wrong symbols would give.
  void drop_stray_cards() {
    std::vector<Point> strays;
    for (const auto& [card, partners] : trial_.errors()) {
      const auto known = std::ranges::count_if(
          (*design_)[card], [&](Point point) { return census_->degree(point) > 1; });
      const bool is_short = (*design_)[card].size() < census_->usual_size();
      if (3 * partners.size() > census_->blocks() &&
          (known == 0 || (!is_short && partners.size() > 6 * census_->usual_size()))) {
        strays.push_back(card);
      }
    }
    // If over a quarter of the cards look stray, something else is wrong.
    if (4 * strays.size() > census_->blocks()) return;
    for (const Point card : strays) {
      trial_.drop_item(card);
      causes_.push_back({Cause::Type::stray_block, card});
    }
  }

  // Drops the points that have at most a third of the usual degree. A misspelling makes such a
  // point, and the flips can then put the right one in its place.
  void drop_stray_points() {
    const std::uint64_t usual = census_->usual_degree();
    Cause unused{Cause::Type::unused_point};
    for (Point point = 0; point < census_->points(); ++point) {
      const std::uint64_t degree = census_->degree(point);
      if (degree > 0 && 3 * degree > usual) continue;
      if (degree == 0) unused.remove.push_back(point);
      touched_.insert(trial_.groups_of(point).begin(), trial_.groups_of(point).end());
      trial_.drop_item(point);
    }
    if (!unused.remove.empty()) causes_.push_back(std::move(unused));
  }

  // Looks greedily for k points of which every two lie in too few blocks, and adds them as a block.
  void add_missing_blocks() {
    const std::uint64_t k = census_->usual_size();
    for (Point point = 0; point < census_->points() && causes_.size() < most_flips;) {
      std::vector<Point> block{point};
      if (const auto row = trial_.errors().find(point); row != trial_.errors().end()) {
        for (const auto& [other, excess] : row->second) {
          const auto is_short = [&, from = other](Point to) { return trial_.error(from, to) < 0; };
          if (std::ranges::all_of(block, is_short)) block.push_back(other);
        }
      }
      if (k < 3 || block.size() != k) {
        ++point;
        continue;
      }
      trial_.shift_pairs(block, 1);
      causes_.push_back({.type = Cause::Type::missing_block, .add = std::move(block)});
    }
  }

  // Adds a cause for the difference between the block as it was given and as the trial has it now.
  void list_changes(Point block) {
    const Card before = sorted_card((*design_)[block]);
    Card after = sorted_card(points_now(block));
    // A misspelt symbol is on this card alone, so it spoils no pair and no flip removes it. If the
    // card has the usual size without such symbols, they are the ones to go.
    const auto is_private = [&](Point point) { return trial_.items_in(point).size() == 1; };
    if (of_cards_ &&
        after.size() - std::ranges::count_if(after, is_private) == census_->usual_size()) {
      std::erase_if(after, is_private);
    }
    Cause cause{Cause::Type::wrong_points, block};
    std::ranges::set_difference(before, after, std::back_inserter(cause.remove));
    std::ranges::set_difference(after, before, std::back_inserter(cause.add));
    if (before != after) causes_.push_back(std::move(cause));
  }

  const Design* design_;
  const axioms::Census* census_;
  bool of_cards_;
  TrialChanges trial_;
  std::set<Point> touched_;
  std::vector<Cause> causes_;
};

}  // namespace

void diagnose(axioms::ExactEvidence& evidence, Verdict& verdict) {
  const bool of_cards = verdict.kind == Kind::deck || verdict.kind == Kind::projective_plane;
  const auto broken = std::ranges::find(verdict.violations,
                                        of_cards ? Rule::meeting : Rule::joining, &Violation::rule);
  if (broken == verdict.violations.end()) return;
  const Fault& example = broken->examples.front();
  if (!of_cards && example.points.size() != 2) return;
  const std::uint64_t lambda = example.expected;
  const axioms::PairFaults& faults =
      of_cards ? evidence.block_pairs(lambda) : evidence.point_pairs(lambda);
  const axioms::Census& census = evidence.census();
  if (of_cards && lambda == 1 && looks_modular(census, faults) &&
      is_spread_evenly(census, faults)) {
    verdict.causes = {{.type = Cause::Type::modular_arithmetic, .other = census.usual_size() - 1}};
  } else if (faults.count == faults.listed.size()) {  // trying changes needs the whole list
    Diagnosis(evidence, faults, lambda, of_cards).report_to(verdict);
  }
}

}  // namespace fano::detail::diagnosis
