// R. M. Wilson's fundamental construction (1972), followed by filling in the groups.
//
// It starts from a "master" design, whose points fall into groups, and whose blocks join the points
// of different groups. An ordinary design is a master with groups of one point. Each point of the
// master becomes `weight` copies. Each of its blocks is replaced by an "ingredient": a design with
// blocks of k on the copies of its points, which joins all pairs but the copies of one point. That
// covers the pairs from different groups. The pairs within a group are covered by a "filling": a
// smaller design on the group's copies, and on a few extra points that all fillings share.
#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

/// By the size of a block, or of a group, of the master.
using PlansBySize = std::map<std::uint64_t, PlanPointer>;

// All that is needed to build a design in this way.
struct Inflation {
  PlanPointer master{};
  /// The master's groups are runs of `group_size` points. Its points from `points` on are left out,
  /// which shortens the last group and some blocks.
  Point group_size = 1, points = 0;
  Point weight = 1;
  /// The number of extra points: 0, 1 or k. If k, they are a block of every filling, and the result
  /// has that block once.
  Point shared = 0;
  PlansBySize ingredients{}, fillings{};
};

// The design without its first block, renumbered so that the points of that block come last.
Design around_first_block(const Design& design) {
  Permutation names(design.point_count());
  auto last = static_cast<Point>(names.size());
  for (Point point = 0, next = 0; point < names.size(); ++point)
    names[point] = std::ranges::count(design[0], point) > 0 ? --last : next++;
  Cards blocks = cards_of(design);
  blocks.erase(blocks.begin());
  for (Card& block : blocks) block = image_of(std::move(block), names);
  return {names.size(), blocks};
}

// Deletes the last point of a design with lambda = 1. The rests of the blocks through it become
// groups, and the points are renumbered so that each group is a run.
Design without_last_point(const Design& design) {
  Permutation names(design.point_count());
  Cards blocks;
  Point next = 0;
  for (Card& block : cards_of(design)) {
    if (std::erase(block, names.size() - 1) == 0) {
      blocks.push_back(std::move(block));
      continue;
    }
    for (const Point point : block) names[point] = next++;
  }
  for (Card& block : blocks) block = image_of(std::move(block), names);
  return {next, blocks};
}

Design inflated(const DesignParameters& wanted, const Inflation& way, const Execution& execution) {
  FlatBlocks flat = room_for(wanted);
  const auto built = [&](const PlansBySize& plans) {
    std::map<std::uint64_t, Design> designs;
    for (const auto& [size, plan] : plans) designs[size] = plan->build(execution);
    return designs;
  };
  const Design master = way.master->build(execution);
  auto designs = built(way.ingredients);
  Card names;
  const auto add_copies = [&](Point point) {
    for (Point copy = 0; copy < way.weight && point < way.points; ++copy)
      names.push_back(point * way.weight + copy);
  };
  // Replace each block of the master by its ingredient.
  for (std::uint64_t block = 0; block < master.block_count(); ++block, names.clear()) {
    if (block % 256 == 0) check_stop(execution);
    std::ranges::for_each(master[block], add_copies);
    append_renamed(flat, designs.at(names.size() / way.weight), names);
  }
  // Fill each group. One that is a single point needs no filling, and has none.
  designs = built(way.fillings);
  Card shared(way.shared);
  std::iota(shared.begin(), shared.end(), way.points * way.weight);
  if (way.shared > 1) {
    flat.add_block(shared);
    for (auto& [size, design] : designs) design = around_first_block(design);
  }
  for (Point first = 0; first < way.points; first += way.group_size, names.clear()) {
    for (Point i = 0; i < way.group_size; ++i) add_copies(first + i);
    const auto filling = designs.find(names.size() / way.weight);
    names.insert(names.end(), shared.begin(), shared.end());
    if (filling != designs.end()) append_renamed(flat, filling->second, names);
  }
  return Design(std::move(flat));
}

class InflationPlanner {
 public:
  InflationPlanner(const DesignParameters& wanted, DesignPlanner& planner)
      : wanted_(wanted), planner_(&planner) {}

  // Tries a 2-design as the master. With weight 1, it is a direct one with larger blocks, which are
  // broken up. With more weight, it is any that can be planned with lambda = 1.
  PlanPointer of_design(Point weight, Point shared) {
    const Point points = (v() - shared) / weight;
    Inflation way{.points = points, .weight = weight, .shared = shared};
    if (points <= k() || !can_fill(way, 1)) return nullptr;
    for (Point size = weight == 1 ? k() + 1 : k(); size < points && size <= most_master_block;
         ++size) {
      const DesignParameters master{points, size, 1, 2, wanted_.simple};
      for (const auto& [lambda, plan] : weight == 1 ? direct_plans(master, planner_->transversals)
                                                    : PlansBySize{{1, planner_->plan(master)}}) {
        way.master = plan;
        if (plan && wanted_.lambda % lambda == 0 && can_replace(way, size, wanted_.lambda / lambda))
          return plan_of(way);
      }
    }
    return nullptr;
  }

  // Tries a transversal design as the master, with `groups` whole groups of `size` points, and
  // `rest` points of one more.
  PlanPointer of_transversal(Point weight, Point shared) {
    const Point points = (v() - shared) / weight;
    for (Point groups = k(); groups <= k() + most_more_groups; ++groups) {
      for (Point size = points / groups; size > 1 && size * (groups + 1) > points; --size) {
        const Point rest = points - groups * size;
        Inflation way{nullptr, size, points, weight, shared};
        if (can_replace(way, groups, wanted_.lambda) &&
            (rest == 0 || can_replace(way, groups + 1, wanted_.lambda)) && size + 1 >= groups &&
            can_fill(way, rest) && can_fill(way, size)) {
          way.master = planner_->transversals.plan(rest == 0 ? groups : groups + 1, size);
        }
        if (way.master) return plan_of(way);
      }
    }
    return nullptr;
  }

 private:
  // Limits on the time for planning: the largest block of a master design, and how many more groups
  // than k a transversal master may have.
  static constexpr Point most_master_block = 32;
  static constexpr Point most_more_groups = 5;

  [[nodiscard]] Point v() const { return static_cast<Point>(wanted_.v); }
  [[nodiscard]] Point k() const { return static_cast<Point>(wanted_.k); }

  // Plans the filling for a group of `size` points of the master. Returns whether there is one, or
  // none is needed.
  bool can_fill(Inflation& way, Point size) {
    const Point points = size * way.weight + way.shared;
    if (size == 0 || points == 1) return true;
    return (way.fillings[size] =
                planner_->plan({points, k(), wanted_.lambda, 2, wanted_.simple})) != nullptr;
  }

  // Plans the ingredient for a block of `size` points of the master, and returns whether there is
  // one. It is a group divisible design with `size` groups of `weight`. We know four sources: a
  // plain design if the weight is 1, a transversal design, a design with a point deleted, and a
  // small search. Copies of it make up lambda.
  bool can_replace(Inflation& way, Point size, std::uint64_t lambda) {
    PlanPointer once;
    std::uint64_t copies = lambda;
    if (way.weight == 1) {
      once = planner_->plan({size, k(), lambda, 2, wanted_.simple});
      copies = 1;
    } else if (size == k() && planner_->transversals.plan(size, way.weight)) {
      once = planner_->transversals.plan(size, way.weight);
    } else if (const PlanPointer whole =
                   way.weight + 1 == k() ? planner_->plan({size * way.weight + 1, k()}) : nullptr) {
      once = make_plan("", {}, [whole](const Execution& execution) {
        return without_last_point(whole->build(execution));
      });
    } else if (way.weight == 2 && k() == 5 && size <= 6 && lambda % 2 == 0) {
      once = make_plan("", {}, [size](const Execution& execution) {
        return small_group_divisible(size, 2, 0, 5, 2, execution);
      });
      copies = lambda / 2;
    }
    if (!once || (wanted_.simple && copies > 1)) return false;
    way.ingredients[size] = make_plan("", {}, [once, copies](const Execution& execution) {
      const Design design = once->build(execution);
      FlatBlocks flat{.point_count = design.point_count()};
      for (std::uint64_t copy = 0; copy < copies; ++copy)
        append_renamed(flat, design, identity_on(design.point_count()));
      return Design(std::move(flat));
    });
    return true;
  }

  [[nodiscard]] PlanPointer plan_of(const Inflation& way) const {
    return make_plan(
        "wilson",
        {"Wilson's construction, with weight {weight}, on {design}", way.weight, way.master->words},
        [wanted = wanted_, way](const Execution& execution) {
          return inflated(wanted, way, execution);
        });
  }

  DesignParameters wanted_;
  DesignPlanner* planner_;
};

}  // namespace

PlanPointer by_inflation(const DesignParameters& wanted, DesignPlanner& planner) {
  const auto k = static_cast<Point>(wanted.k);
  InflationPlanner inflations(wanted, planner);
  for (const Point shared : {0U, 1U, k}) {
    const auto points = static_cast<Point>(wanted.v - shared);
    for (Point weight = 1; weight * k <= points && (shared < k || wanted.lambda == 1); ++weight) {
      if (points % weight != 0) continue;
      if (PlanPointer plan = weight < k ? inflations.of_transversal(weight, shared) : nullptr)
        return plan;
      if (PlanPointer plan = inflations.of_design(weight, shared)) return plan;
    }
  }
  return nullptr;
}

}  // namespace fano::detail::recursions
