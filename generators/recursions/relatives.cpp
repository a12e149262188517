// Designs that are one step from another.
#include <set>

#include "fano/core/groups/groups.hpp"
#include "fano/core/operations.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

// Each block, with a new point, is followed by its complement (W. O. Alltop, 1972).
Design extended(const Design& design, const Execution& execution) {
  const Design others = complement(design, execution);
  FlatBlocks flat{.point_count = design.point_count() + 1};
  for (std::uint64_t i = 0; i < design.block_count(); ++i) {
    flat.points.append(design[i]);
    flat.points.push_back(static_cast<Point>(design.point_count()));
    flat.end_block();
    flat.add_block(others[i]);
  }
  return Design(std::move(flat));
}

// H. Hanani, 1960: two copies of a quadruple system, and a pair from each that are in one round.
Design doubled(const DesignParameters& wanted, const Design& half, const Design& rounds) {
  FlatBlocks flat = room_for(wanted);
  const auto size = static_cast<Point>(half.point_count());
  const Permutation all = identity_on(wanted.v);
  append_renamed(flat, half, all);
  append_renamed(flat, half, std::span(all).subspan(size));
  for (std::uint64_t one = 0; one < rounds.block_count(); ++one) {
    for (std::uint64_t i = 0; i < size / 2; ++i) {
      const auto other = rounds[one - one % (size / 2) + i];
      flat.add_block(std::array{rounds[one][0], rounds[one][1], size + other[0], size + other[1]});
    }
  }
  return Design(std::move(flat));
}

Design sets_not_in(const Design& design, const Execution& execution) {
  const Design all = all_sets(static_cast<Point>(design.point_count()),
                              static_cast<Point>(design[0].size()), execution);
  const Cards listed = cards_of(with_sorted_blocks(design, execution));
  const std::set<Card> taken(listed.begin(), listed.end());
  // It is no design then, and the repeats send the caller on to another way.
  if (taken.size() < listed.size()) return design;
  FlatBlocks flat{.point_count = design.point_count()};
  for (std::uint64_t i = 0; i < all.block_count(); ++i) {
    if (!taken.contains(all.block(i))) flat.add_block(all[i]);
  }
  return Design(std::move(flat));
}

class Relatives {
 public:
  Relatives(const DesignParameters& wanted, DesignPlanner& planner)
      : wanted_(wanted), planner_(&planner) {}

  void try_complements() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    // A design that is all sets but a few is found from those few.
    if (const std::uint64_t most = binomial(v - t, k - t); simple && 2 * lambda > most)
      from({v, k, most - lambda, t, true}, "supplement", "the sets that are no blocks of",
           sets_not_in);
    if (2 * k <= v || v - k < t) return;
    Wide other = *existence::blocks_through(wanted_, 0);
    for (std::uint64_t s = 0; s < t; ++s) other = other * (v - k - s) / (v - s);
    from({v, v - k,
          t == 2 ? existence::complement_lambda(v, k, lambda) : static_cast<std::uint64_t>(other),
          t, simple},
         "complement", "the complement of", [](const Design& design, const Execution& execution) {
           return complement(design, execution);
         });
  }

  void try_symmetric_parents() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    if (const std::uint64_t r = k + lambda; existence::blocks_through(wanted_, 1) == r)
      from({v + r, r, lambda}, "residual", "the residual of",
           [](const Design& design, const Execution&) { return residual(design, 0); });
    if (lambda + 1 == k && v * (v - 1) % k == 0)
      from({v * (v - 1) / k + 1, v, k}, "derived", "the blocks' meets with one block of",
           [](const Design& design, const Execution&) { return dual(derived(design, 0)); });
  }

  void try_extension() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    if (v != 2 * k || t > 3) return;
    const std::uint64_t inner = t == 3 ? lambda : lambda * (k - 2) / (v - 2);
    if (t == 3 || inner * (v - 2) == lambda * (k - 2))
      from({v - 1, k - 1, inner, 2, simple}, "extension", "the extension of", extended);
  }

  void try_doubling() {
    const PlanPointer rounds = planner_->plan({.v = wanted_.v / 2, .k = 2, .resolvable = true});
    if (wanted_.t != 3 || wanted_.k != 4 || wanted_.lambda != 1 || !rounds) return;
    from({wanted_.v / 2, 4, 1, 3}, "doubling", "the double of",
         [wanted = wanted_, rounds](const Design& half, const Execution& execution) {
           return doubled(wanted, half, rounds->build(execution));
         });
  }

  // Only direct constructions are looked at, or the strength would rise without end.
  void try_stronger_parents() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    const auto direct = [&](const DesignParameters& parent) {
      return parent.k >= parent.t && parent.k < parent.v && parent.v >> 32 == 0 &&
             direct_plans(parent, planner_->transversals).contains(parent.lambda);
    };
    if (const DesignParameters parent{v + 1, k + 1, lambda, t + 1}; direct(parent))
      from(parent, "derived", "the design derived at a point from",
           [](const Design& design, const Execution&) { return derived(design, 0); });
    if (const DesignParameters parent{v, k, lambda * (k - t) / (v - t), t + 1};
        lambda * (k - t) % (v - t) == 0 && direct(parent))
      from(parent, "stronger", "the blocks of",
           [](Design design, const Execution&) { return design; });
    if (const DesignParameters parent{v + 1, k, lambda * (k - t) / (v + 1 - k), t + 1};
        lambda * (k - t) % (v + 1 - k) == 0 && direct(parent))
      from(parent, "residual", "the blocks that miss a point of",
           [](const Design& design, const Execution& execution) {
             return complement(derived(complement(design, execution), 0), execution);
           });
  }

  PlanPointer found;

 private:
  template <typename Step>
  void from(const DesignParameters& parent, const char* name, const std::string& words,
            const Step& step) {
    const PlanPointer plan = found ? nullptr : planner_->plan(parent);
    if (!plan) return;
    found = make_plan(name, words + ' ' + plan->words, [plan, step](const Execution& execution) {
      return step(plan->build(execution), execution);
    });
  }

  DesignParameters wanted_;
  DesignPlanner* planner_;
};

}  // namespace

PlanPointer from_relative(const DesignParameters& wanted, DesignPlanner& planner) {
  if (wanted.v == wanted.k) return nullptr;
  Relatives relatives(wanted, planner);
  if (!wanted.resolvable) {
    relatives.try_complements();
    if (wanted.t == 2) relatives.try_symmetric_parents();
    if (wanted.t == 3) relatives.try_doubling();
    relatives.try_stronger_parents();
  }
  relatives.try_extension();
  return relatives.found;
}

}  // namespace fano::detail::recursions
