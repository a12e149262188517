// Designs that are one step from another: its complement, its residual, its derived design, its
// extension, and the like.
//
// Each rule works backwards. From the wanted parameters it works out those of the "parent" that the
// step would start from, and asks the planner for that. The first rule whose parent has a plan
// wins.
#include <set>

#include "fano/core/groups/groups.hpp"
#include "fano/core/operations.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

// Extends a 2-design on 2 k + 1 points with blocks of k to a 3-design (W. O. Alltop, 1972). Each
// block gets a new point, and is followed by its complement. The two make a parallel class.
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

// Doubles a Steiner quadruple system (H. Hanani, 1960). Each half of the points has a copy of it,
// which covers the triples within that half. `rounds` splits the pairs of a half into the rounds of
// a tournament. Each pair of one half makes a block with each pair of the same round in the other,
// which covers the remaining triples.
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

// All sets of k points that are not blocks of the design.
Design sets_not_in(const Design& design, const Execution& execution) {
  const Design all = all_sets(static_cast<Point>(design.point_count()),
                              static_cast<Point>(design[0].size()), execution);
  const Cards listed = cards_of(with_sorted_blocks(design, execution));
  const std::set<Card> taken(listed.begin(), listed.end());
  // With repeated blocks, the other sets would be no design. We return the design itself, whose
  // repeats make the caller try another way.
  if (taken.size() < listed.size()) return design;
  return blocks_where(all, [&](std::uint64_t i) { return !taken.contains(all.block(i)); });
}

class Relatives {
 public:
  Relatives(const DesignParameters& wanted, DesignPlanner& planner)
      : wanted_(wanted), planner_(&planner) {}

  void try_complements() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    // A design that is all sets but a few is found from those few.
    if (const std::uint64_t most = binomial(v - t, k - t);
        simple && 2 * lambda > most && plan_parent({v, k, most - lambda, t, true}))
      take("supplement", {"the sets that are no blocks of {design}", parent_->words}, sets_not_in);
    // Blocks of more than half of the points are the complements of smaller ones. `other` is the
    // lambda of those.
    if (2 * k <= v || v - k < t) return;
    Wide other = *existence::blocks_through(wanted_, 0);
    for (std::uint64_t s = 0; s < t; ++s) other = other * (v - k - s) / (v - s);
    if (t == 2) other = existence::complement_lambda(v, k, lambda);
    if (plan_parent({v, v - k, static_cast<std::uint64_t>(other), t, simple}))
      take("complement", {"the complement of {design}", parent_->words},
           [](const Design& design, const Execution& execution) {
             return complement(design, execution);
           });
  }

  // The parents are symmetric designs, in which any two blocks meet in lambda points. Taking one
  // block's points out of the others leaves the residual design. Keeping only those points gives
  // the derived design.
  void try_symmetric_parents() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    if (const std::uint64_t r = k + lambda;
        existence::blocks_through(wanted_, 1) == r && plan_parent({v + r, r, lambda}))
      take("residual", {"the residual of {design}", parent_->words},
           [](const Design& design, const Execution&) { return residual(design, 0); });
    if (lambda + 1 == k && v * (v - 1) % k == 0 && plan_parent({v * (v - 1) / k + 1, v, k}))
      take("derived", {"the blocks' meets with one block of {design}", parent_->words},
           [](const Design& design, const Execution&) { return dual(derived(design, 0)); });
  }

  // The extension is a 3-design, and so a 2-design too, with a larger lambda. `inner` is the lambda
  // of the parent.
  void try_extension() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    if (v != 2 * k || t > 3) return;
    const std::uint64_t inner = t == 3 ? lambda : lambda * (k - 2) / (v - 2);
    if ((t == 3 || inner * (v - 2) == lambda * (k - 2)) &&
        plan_parent({v - 1, k - 1, inner, 2, simple}))
      take("extension", {"the extension of {design}", parent_->words}, extended);
  }

  void try_doubling() {
    const PlanPointer rounds = planner_->plan({.v = wanted_.v / 2, .k = 2, .resolvable = true});
    if (wanted_.t != 3 || wanted_.k != 4 || wanted_.lambda != 1 || !rounds) return;
    if (!plan_parent({wanted_.v / 2, 4, 1, 3})) return;
    take("doubling", {"the double of {design}", parent_->words},
         [wanted = wanted_, rounds](const Design& half, const Execution& execution) {
           return doubled(wanted, half, rounds->build(execution));
         });
  }

  // The parents are (t + 1)-designs. One gives a t-design by its blocks through a point, by all its
  // blocks, or by those that miss a point. Only direct constructions are looked at, or the strength
  // would rise without end.
  void try_stronger_parents() {
    const auto [v, k, lambda, t, simple, resolvable] = wanted_;
    const auto direct = [&](const DesignParameters& parent) {
      return parent.k >= parent.t && parent.k < parent.v && parent.v >> 32 == 0 &&
             direct_plans(parent, planner_->transversals).contains(parent.lambda) &&
             plan_parent(parent);
    };
    if (direct({v + 1, k + 1, lambda, t + 1}))
      take("derived", {"the design derived at a point from {design}", parent_->words},
           [](const Design& design, const Execution&) { return derived(design, 0); });
    if (lambda * (k - t) % (v - t) == 0 && direct({v, k, lambda * (k - t) / (v - t), t + 1}))
      take("stronger", {"the blocks of {design}", parent_->words},
           [](Design design, const Execution&) { return design; });
    if (lambda * (k - t) % (v + 1 - k) == 0 &&
        direct({v + 1, k, lambda * (k - t) / (v + 1 - k), t + 1}))
      take("residual", {"the blocks that miss a point of {design}", parent_->words},
           [](const Design& design, const Execution& execution) {
             return complement(derived(complement(design, execution), 0), execution);
           });
  }

  PlanPointer found;

 private:
  // Whether the parent has a plan. None is sought once an earlier rule has succeeded.
  bool plan_parent(const DesignParameters& parent) {
    parent_ = found ? nullptr : planner_->plan(parent);
    return parent_ != nullptr;
  }

  // Plans the wanted design as `step` applied to that parent.
  template <typename Step>
  void take(const char* name, Message words, const Step& step) {
    found = make_plan(name, std::move(words), [plan = parent_, step](const Execution& execution) {
      return step(plan->build(execution), execution);
    });
  }

  DesignParameters wanted_;
  DesignPlanner* planner_;
  PlanPointer parent_;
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
