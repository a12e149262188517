// Resolvable designs from smaller ones, by two constructions of D. K. Ray-Chaudhuri and R. M.
// Wilson (1971).
//
// Both replace each point of a master design by several copies, and each of its blocks by an
// ingredient, as inflation.cpp does. The extra work is to join the parallel classes of the small
// parts into classes that cover all points. Every design here is listed class by class, so a
// block's class follows from its index.
#include <set>

#include "fano/core/field.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

Design listed_in_turn(const DesignParameters& wanted, const std::vector<Cards>& classes) {
  FlatBlocks flat = room_for(wanted);
  for (const Cards& blocks : classes) {
    for (const Card& block : blocks) flat.add_block(block);
  }
  return Design(std::move(flat));
}

// A. E. Brouwer, 1979: 34 points in blocks of 4, and one of 7. In AG(3,3), the shifts of a
// tetrahedron take the place of the lines in its six directions. The other seven directions keep
// their lines, and their points at infinity make the long block.
Design space_with_tetrahedra() {
  const Field space(27);
  const Card corners{0, 1, 3, 9};
  Cards blocks;
  std::set<Point> taken;
  for (const Point left : corners) {
    for (const Point right : corners) taken.insert(space.subtract(left, right));
  }
  for (Point shift = 0; shift < space.order(); ++shift) {
    for (Point& point : blocks.emplace_back(corners)) point = space.add(point, shift);
  }
  Card infinity;
  for (Point step = 1; step < space.order(); ++step) {
    if (taken.contains(step) || space.subtract(0, step) < step) continue;
    infinity.push_back(static_cast<Point>(space.order() + infinity.size()));
    for (Point point = 0; point < space.order(); ++point) {
      const Card line{point, space.add(point, step), space.subtract(point, step), infinity.back()};
      if (point == std::ranges::min(line)) blocks.push_back(line);
    }
  }
  blocks.push_back(infinity);
  return {space.order() + infinity.size(), blocks};
}

// The master has lambda = 1, and need not be resolvable. Each of its points becomes k - 1 copies,
// and one point at infinity is added. Each point of the master has a class, which starts with the
// block of its copies and infinity.
//
// A block of the master becomes a resolvable design on its points' copies and infinity. That has
// one class for each of those points: the class in which the point's copies are with infinity. Its
// other blocks join that point's class. The master's blocks through a point hold each other point
// once, so the class covers everything once.
Design by_frames(const DesignParameters& wanted, const Design& master,
                 const std::map<std::size_t, PlanPointer>& plans, const Execution& execution) {
  const auto weight = static_cast<Point>(wanted.k - 1);
  std::map<std::size_t, Design> ingredients;
  for (const auto& [size, plan] : plans)
    ingredients.emplace(size, with_sorted_blocks(plan->build(execution), execution));
  std::vector<Cards> classes(master.point_count());
  for (Point point = 0; point < classes.size(); ++point) {
    Card& block = classes[point].emplace_back(weight);
    std::iota(block.begin(), block.end(), point * weight);
    block.push_back(static_cast<Point>(wanted.v - 1));
  }
  for (std::uint64_t line = 0; line < master.block_count(); ++line) {
    const Design& ingredient = ingredients.at(master[line].size());
    const auto last = static_cast<Point>(ingredient.point_count() - 1);
    const std::uint64_t in_class = ingredient.point_count() / wanted.k;
    // The ingredient's last point is infinity. Its block in class c names the copies of the line's
    // point number c.
    Permutation names(last);
    for (std::uint64_t i = 0; i < ingredient.block_count(); ++i) {
      for (Point copy = 0; ingredient[i].back() == last && copy < weight; ++copy)
        names[ingredient[i][copy]] = master[line][i / in_class] * weight + copy;
    }
    for (std::uint64_t i = 0; i < ingredient.block_count(); ++i) {
      if (ingredient[i].back() != last)
        classes[master[line][i / in_class]].push_back(image_of(ingredient.block(i), names));
    }
  }
  return listed_in_turn(wanted, classes);
}

// The product of two resolvable designs. Each point of the master becomes a copy of the filling,
// and class c of all those copies together is one class of the result.
//
// Each block of the master becomes a TD(k + 1, weight) without its last group. The blocks through
// one point of that group are a parallel class of the rest. So each class of the master gives
// `weight` more classes.
Design by_product(const DesignParameters& wanted, const Design& master, const Design& transversal,
                  const Design& filling) {
  const auto weight = static_cast<Point>(filling.point_count());
  // The number of the filling's classes, which come first.
  const std::uint64_t first = filling.block_count() * wanted.k / weight;
  std::vector<Cards> classes(*existence::blocks_through(wanted, 1));
  for (Point point = 0; point < master.point_count(); ++point) {
    for (std::uint64_t i = 0; i < filling.block_count(); ++i) {
      for (Point& member : classes[i * wanted.k / weight].emplace_back(filling.block(i)))
        member += point * weight;
    }
  }
  for (std::uint64_t line = 0; line < master.block_count(); ++line) {
    for (std::uint64_t i = 0; i < transversal.block_count(); ++i) {
      const std::uint64_t master_class = line * wanted.k / master.point_count();
      const Point transversal_class = transversal[i].back() % weight;
      Card& block = classes[first + master_class * weight + transversal_class].emplace_back();
      for (std::size_t j = 0; j < wanted.k; ++j)
        block.push_back(master[line][j] * weight + transversal[i][j] % weight);
    }
  }
  return listed_in_turn(wanted, classes);
}

}  // namespace

PlanPointer by_resolvable_inflation(const DesignParameters& wanted, DesignPlanner& planner) {
  const auto smaller = [&](std::uint64_t v) {
    return planner.plan({v, wanted.k, wanted.lambda, 2, wanted.simple, true});
  };
  for (std::uint64_t weight = wanted.k; weight * wanted.k <= wanted.v; weight += wanted.k) {
    const PlanPointer master = wanted.v % weight == 0 ? smaller(wanted.v / weight) : nullptr;
    const PlanPointer filling = master ? smaller(weight) : nullptr;
    if (const PlanPointer transversal =
            filling ? planner.transversals.plan(wanted.k + 1, weight) : nullptr) {
      return make_plan("product",
                       {"a product of resolvable designs on {first} and {second} points",
                        wanted.v / weight, weight},
                       [=](const Execution& execution) {
                         return by_product(wanted, master->build(execution),
                                           transversal->build(execution),
                                           filling->build(execution));
                       });
    }
  }
  const std::uint64_t points = (wanted.v - 1) / (wanted.k - 1);
  for (std::uint64_t size = wanted.k + 1; wanted.lambda == 1 && size * (size - 1) < points;
       size += wanted.k) {
    const PlanPointer ingredient = smaller(size * (wanted.k - 1) + 1);
    if (const PlanPointer master = ingredient ? planner.plan({points, size}) : nullptr) {
      return make_plan(
          "wilson", {"Ray-Chaudhuri and Wilson's construction on {design}", master->words},
          [=](const Execution& execution) {
            return by_frames(wanted, master->build(execution), {{size, ingredient}}, execution);
          });
    }
  }
  // The Kirkman triple system on 69 points has a master of its own, with two sizes of block.
  if (wanted.v != 69 || wanted.k != 3 || wanted.lambda != 1) return nullptr;
  return make_plan("wilson", "Ray-Chaudhuri and Wilson's construction on Brouwer's 34 points",
                   [wanted, small = smaller(9), large = smaller(15)](const Execution& execution) {
                     return by_frames(wanted, space_with_tetrahedra(), {{4, small}, {7, large}},
                                      execution);
                   });
}

}  // namespace fano::detail::recursions
