// A base block is a union of orbits of its stabiliser, which is one of a sample of subgroups. It
// grows only while no set of t points would be in too many of its images.
//
// For a resolvable design the multipliers, and perhaps a shift, keep each base class. Their orbits
// on the points are further rows, once for each base class. Where there are k copies, a block with
// a point in each also has a parallel class as its shifts.
#include "fano/generators/families/detail/trial.hpp"

#include <cmath>
#include <set>
#include <unordered_set>

#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::families {
namespace {

// A word in the generators, raised to a power that leaves it a random order.
Permutation any_element(const std::vector<Permutation>& generators, Random& random) {
  Permutation word = generators[random.below(generators.size())];
  for (std::uint64_t left = random.below(8 * generators.size()); left > 0; --left)
    word = followed_by(std::move(word), generators[random.below(generators.size())]);
  std::vector<Permutation> powers{word};
  while (!std::ranges::is_sorted(powers.back())) powers.push_back(followed_by(powers.back(), word));
  std::size_t exponent = 1 + random.below(powers.size());
  while (powers.size() % exponent != 0 || (exponent == powers.size() && exponent > 1))
    exponent = 1 + random.below(powers.size());
  return powers[exponent - 1];
}

Cards point_orbits(const std::vector<Permutation>& generators) {
  Orbits orbits(generators[0].size());
  orbits.join_along(generators);
  Cards members(generators[0].size());
  for (Point point = 0; point < members.size(); ++point)
    members[orbits.find(point)].push_back(point);
  std::erase(members, Card());
  return members;
}

struct Stabiliser {
  std::uint64_t order = 1;
  /// Those that fit a block.
  Cards orbits{};
  bool is_sampled_out = false;
};

class Trial {
 public:
  Trial(const DesignParameters& design, const AffineGroup& affine, std::uint64_t seed,
        const Execution& execution)
      : design_(design),
        affine_(&affine),
        effort_(execution, ""),
        random_(seed),
        group_(design.v, affine.generators(), execution),
        order_(std::llround(group_.order())),
        rows_(group_, design.t, execution),
        counts_(rows_.sizes().size(), 0),
        equations_({}, design.simple) {}

  TrialResult run(std::uint64_t steps) {
    if (design_.resolvable && !plan_classes()) return {.is_hopeless = true};
    std::vector<std::uint32_t> wanted(counts_.size(), static_cast<std::uint32_t>(design_.lambda));
    wanted.resize(wanted.size() + base_classes_ * class_rows_.size(), 1);
    equations_ = covers::Equations(std::move(wanted), design_.simple);
    const bool is_whole = sample(steps);
    constexpr std::uint64_t restarts = 4;
    for (std::uint64_t i = 0; i < restarts; ++i) {
      const covers::Attempt attempt = covers::first_solution(
          *covers::cover_tree(equations_, random_.next())(), steps / 2, effort_);
      if (attempt.is_exhausted) return {.is_hopeless = is_whole && !design_.resolvable};
      if (!attempt.solution) continue;
      Family family = family_of(*attempt.solution);
      const Design made = developed(family);
      // A block may have a larger stabiliser than it was made for.
      if (made.block_count() == existence::blocks_through(design_, 0) &&
          (!design_.simple || repeated_blocks(made).empty()))
        return {std::move(family)};
    }
    return {};
  }

 private:
  static constexpr std::uint32_t no_class = ~std::uint32_t{0};
  struct Column {
    Card block;
    std::uint64_t length;
    std::uint32_t base_class;
  };

  bool plan_classes() {
    constexpr std::uint64_t most_base_classes = 4;
    std::vector<Permutation> keeping = affine_->multiplications();
    if (random_.below(3) == 0) keeping.push_back(any_element(affine_->shifts(), random_));
    keeper_.emplace(design_.v, std::move(keeping), effort_.execution());
    class_rows_ = point_orbits(keeper_->generators());
    const std::uint64_t length = order_ / std::llround(keeper_->order());
    const std::uint64_t classes = *existence::blocks_through(design_, 1);
    base_classes_ = classes / length;
    has_transversals_ = affine_->copies == design_.k && affine_->fixed == 0;
    class_row_of_.resize(design_.v);
    for (std::uint32_t row = 0; row < class_rows_.size(); ++row) {
      for (const Point point : class_rows_[row]) class_row_of_[point] = row;
    }
    return base_classes_ <= most_base_classes && (has_transversals_ || classes % length == 0);
  }

  // Conjugates have one signature, and few others do.
  std::uint64_t signature_of(const Cards& orbits) {
    std::uint64_t sum = 0;
    for (const Card& orbit : orbits) {
      std::uint64_t own = orbit.size() + design_.v * Random::mix(orbit[0] / affine_->size());
      covered_.clear();
      for (std::size_t i = 1; i < orbit.size() && orbit.size() <= design_.k; ++i)
        rows_.append(std::span(orbit).first(i), orbit[i], covered_);
      for (const std::uint32_t row : covered_) own += Random::mix(row + 1);
      sum += Random::mix(own);
    }
    covered_.clear();
    return sum;
  }

  std::vector<Stabiliser> stabilisers() {
    constexpr int draws = 40;
    const std::vector<Permutation>& all = (keeper_ ? *keeper_ : group_).generators();
    const std::vector<Permutation> shifts = keeper_ ? all : affine_->shifts();
    const std::vector<Permutation> multiplications =
        affine_->multipliers.empty() ? all : affine_->multiplications();
    std::vector<std::vector<Permutation>> drawn{
        {identity_on(design_.v)}, all, shifts, multiplications};
    for (int i = 0; i < draws; ++i) {
      std::vector<Permutation>& generators = drawn.emplace_back();
      for (int left = i % 4 / 2 + (i % 8 == 7 ? 2 : 1); left > 0; --left)
        generators.push_back(any_element(
            *std::array{&all, &shifts, &multiplications}.at(random_.below(3)), random_));
    }
    std::set<std::uint64_t> seen;
    std::vector<Stabiliser> found;
    for (const std::vector<Permutation>& generators : drawn) {
      Cards orbits = point_orbits(generators);
      if (!seen.insert(signature_of(orbits)).second) continue;
      std::erase_if(orbits, [&](const Card& orbit) { return orbit.size() > design_.k; });
      if (orbits.empty()) continue;
      const std::uint64_t order =
          std::llround(Group(design_.v, generators, effort_.execution()).order());
      if (order_ / order <= *existence::blocks_through(design_, 0))
        found.push_back({order, std::move(orbits)});
    }
    return found;
  }

  // True if it seems to have found all.
  bool sample(std::uint64_t steps) {
    constexpr std::uint64_t burst = 4000;
    constexpr int patience = 20;
    std::vector<Stabiliser> all = stabilisers();
    const std::uint64_t last = effort_.spent() + steps;
    std::vector<int> idle(all.size(), 0);
    while (effort_.spent() < last && !std::ranges::all_of(all, &Stabiliser::is_sampled_out)) {
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].is_sampled_out) continue;
        stabiliser_ = &all[i];
        random_.shuffle(all[i].orbits);
        last_step_ = effort_.spent() + burst + all[i].orbits.size() * design_.k * design_.k;
        const std::size_t had = columns_.size();
        grow(0);
        idle[i] = columns_.size() > had ? 0 : idle[i] + 1;
        all[i].is_sampled_out =
            effort_.spent() < last_step_ || (idle[i] > patience && has_any_.contains(&all[i]));
      }
    }
    return effort_.spent() < last;
  }

  void grow(std::size_t first) {
    if (block_.size() == design_.k) return add_columns();
    const std::uint64_t length = order_ / stabiliser_->order;
    const std::size_t had = covered_.size();
    for (std::size_t i = first; i < stabiliser_->orbits.size() && effort_.spent() < last_step_;
         ++i) {
      const Card& orbit = stabiliser_->orbits[i];
      effort_.spend(2);
      if (block_.size() + orbit.size() > design_.k) continue;
      for (const Point point : orbit) {
        rows_.append(block_, point, covered_);
        block_.insert(std::ranges::lower_bound(block_, point), point);
      }
      bool fits = true;
      const std::span added = std::span(covered_).subspan(had);
      for (const std::uint32_t row : added)
        fits = ++counts_[row] * length <= design_.lambda * rows_.sizes()[row] && fits;
      effort_.spend(10 + 2 * added.size());
      if (fits) grow(i + 1);
      for (; covered_.size() > had; covered_.pop_back()) --counts_[covered_.back()];
      for (const Point point : orbit) block_.erase(std::ranges::lower_bound(block_, point));
    }
  }

  void add_column(std::uint32_t base_class) {
    std::uint64_t hash = 0;
    for (const auto [row, value] : terms_) hash += Random::mix(std::uint64_t{row} << 32 | value);
    effort_.spend(50 + 4 * terms_.size());
    has_any_.insert(stabiliser_);
    if (seen_.insert(hash).second && equations_.add(terms_))
      columns_.push_back({block_, order_ / stabiliser_->order, base_class});
  }

  void add_columns() {
    terms_.clear();
    for (const std::uint32_t row : covered_) {
      if (std::ranges::count(terms_, row, &covers::Equations::Term::row) == 0)
        terms_.push_back(
            {row, static_cast<std::uint32_t>(counts_[row] * (order_ / stabiliser_->order) /
                                             rows_.sizes()[row])});
    }
    bool is_transversal = has_transversals_;
    for (Point i = 0; is_transversal && i < design_.k; ++i)
      is_transversal = block_[i] / affine_->size() == i;
    if (!keeper_ || is_transversal) add_column(no_class);
    const std::size_t pairs = terms_.size();
    std::map<std::uint32_t, std::uint64_t> met;
    for (const Point point : base_classes_ > 0 ? block_ : Card())
      met[class_row_of_[point]] += std::llround(keeper_->order()) / stabiliser_->order;
    for (std::uint32_t base = 0; base < base_classes_; ++base, terms_.resize(pairs)) {
      for (const auto& [row, count] : met)
        terms_.push_back(
            {static_cast<std::uint32_t>(counts_.size() + base * class_rows_.size() + row),
             static_cast<std::uint32_t>(count / class_rows_[row].size())});
      add_column(base);
    }
  }

  [[nodiscard]] Family family_of(const covers::Solution& solution) const {
    Family family{*affine_, std::vector<Cards>(base_classes_)};
    for (const std::uint32_t column : solution) {
      const auto& [block, length, base_class] = columns_[column];
      if (base_class != no_class) {
        std::ranges::move(orbit_of(block, keeper_->generators()),
                          std::back_inserter(family.bases[base_class]));
      } else if (keeper_) {
        family.bases.push_back(orbit_of(block, affine_->shifts()));
      } else {
        family.bases.insert(family.bases.end(),
                            length / orbit_of(block, group_.generators()).size(), {block});
      }
    }
    return family;
  }

  DesignParameters design_;
  const AffineGroup* affine_;
  Effort effort_;
  Random random_;
  Group group_;
  std::uint64_t order_;
  enumeration::SetOrbits rows_;

  // Of each base class.
  std::optional<Group> keeper_;
  Cards class_rows_;
  std::vector<std::uint32_t> class_row_of_;
  std::uint64_t base_classes_ = 0;
  bool has_transversals_ = false;

  const Stabiliser* stabiliser_ = nullptr;
  std::set<const Stabiliser*> has_any_;
  std::uint64_t last_step_ = 0;
  Card block_;
  std::vector<std::uint32_t> covered_, counts_;
  std::vector<covers::Equations::Term> terms_;

  std::unordered_set<std::uint64_t> seen_;
  covers::Equations equations_;
  std::vector<Column> columns_;
};

}  // namespace

TrialResult try_group(const DesignParameters& design, const AffineGroup& group, std::uint64_t steps,
                      std::uint64_t seed, const Execution& execution) {
  return Trial(design, group, seed, execution).run(steps);
}

}  // namespace fano::detail::families
