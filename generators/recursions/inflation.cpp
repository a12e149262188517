// R. M. Wilson's fundamental construction (1972). Each point of a master becomes `weight` points.
// Each of its blocks becomes a design on those that joins no two copies of one point, and each of
// its groups, with a few points that all share, is filled with a smaller design.
#include <fmt/core.h>

#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

/// By the size of a block, or of a group, of the master.
using PlansBySize = std::map<std::uint64_t, PlanPointer>;

struct Inflation {
  PlanPointer master{};
  /// Its groups are so many points in a row, and the points from `points` on are left out.
  Point group_size = 1, points = 0;
  Point weight = 1;
  /// With k of them, they are one block, which each filling has.
  Point shared = 0;
  PlansBySize ingredients{}, fillings{};
};

// The block's points come last, and the block itself is left out.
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

// The blocks through the last point become the groups.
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
  for (std::uint64_t block = 0; block < master.block_count(); ++block, names.clear()) {
    if (block % 256 == 0) check_stop(execution);
    std::ranges::for_each(master[block], add_copies);
    append_renamed(flat, designs.at(names.size() / way.weight), names);
  }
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

  // The master is a design that we have directly, or with blocks of k.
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

  // The master is a transversal design, with part of its last group left out.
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
  static constexpr Point most_master_block = 32;
  static constexpr Point most_more_groups = 5;

  [[nodiscard]] Point v() const { return static_cast<Point>(wanted_.v); }
  [[nodiscard]] Point k() const { return static_cast<Point>(wanted_.k); }

  bool can_fill(Inflation& way, Point size) {
    const Point points = size * way.weight + way.shared;
    if (size == 0 || points == 1) return true;
    return (way.fillings[size] =
                planner_->plan({points, k(), wanted_.lambda, 2, wanted_.simple})) != nullptr;
  }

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
      once = make_plan("", "", [whole](const Execution& execution) {
        return without_last_point(whole->build(execution));
      });
    } else if (way.weight == 2 && k() == 5 && size <= 6 && lambda % 2 == 0) {
      once = make_plan("", "", [size](const Execution& execution) {
        return small_group_divisible(size, 2, 0, 5, 2, execution);
      });
      copies = lambda / 2;
    }
    if (!once || (wanted_.simple && copies > 1)) return false;
    way.ingredients[size] = make_plan("", "", [once, copies](const Execution& execution) {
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
        fmt::format("Wilson's construction, with weight {}, on {}", way.weight, way.master->words),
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
