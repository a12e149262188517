// Transversal designs TD(k, n), and with them sets of k - 2 orthogonal Latin squares of order n.
//
// A field gives every k up to n + 1 when n is a prime power. Other orders come from MacNeish's
// product of two designs, or from Wilson's construction for n = m t + u, which reaches orders that
// have no useful factors. Two squares of orders 10 and 14 come from a small search.
// Where those give too few groups, a published matrix or a part of a plane may give more.
#include "fano/core/field.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

// Collects the blocks of a TD(k, n). Each is given by a function from a group to the block's place
// in it, from 0 to n - 1.
class OrthogonalArray {
 public:
  OrthogonalArray(std::uint64_t k, std::uint64_t n)
      : k_(static_cast<Point>(k)),
        n_(static_cast<Point>(n)),
        flat_(designs::room_for(static_cast<double>(k * n), static_cast<double>(n * n),
                                static_cast<double>(k))) {}

  template <typename Place>
  void add(Place place_in) {
    for (Point group = 0; group < k_; ++group)
      flat_.points.push_back(group * n_ + static_cast<Point>(place_in(group)));
    flat_.end_block();
  }

  [[nodiscard]] Design finish() { return Design(std::move(flat_)); }

 private:
  Point k_, n_;
  FlatBlocks flat_;
};

// The place of a block's point within its group.
Point place_of(const Design& transversal, std::uint64_t block, Point group) {
  return static_cast<Point>(transversal[block][group] -
                            group * (transversal.point_count() / transversal[0].size()));
}

// The block for x and y has x in the first group, and a x + y in the group of each element a. Up to
// three groups need no field, since a is then 0 or 1, and sums modulo n will do.
Design linear(std::uint64_t k, Point n) {
  const std::optional<Field> field = field_size(n) ? std::optional(Field(n)) : std::nullopt;
  OrthogonalArray array(k, n);
  for (Point cell = 0; cell < n * n; ++cell) {
    array.add([&, x = cell / n, y = cell % n](Point group) {
      return group == 0 ? x
             : field    ? field->add(field->multiply(group - 1, x), y)
                        : ((group - 1) * x + y) % n;
    });
  }
  return array.finish();
}

// The product of a TD(k, m) and a TD(k, n) is a TD(k, m n), with a block for each pair of their
// blocks (H. F. MacNeish, 1922).
Design product(std::uint64_t k, const Design& first, const Design& second) {
  const std::uint64_t size = second.point_count() / k;
  OrthogonalArray array(k, first.point_count() / k * size);
  for (std::uint64_t i = 0; i < first.block_count(); ++i) {
    for (std::uint64_t j = 0; j < second.block_count(); ++j)
      array.add([&](Point group) {
        return place_of(first, i, group) * size + place_of(second, j, group);
      });
  }
  return array.finish();
}

// A TD(4, n), after E. T. Parker (1959). A search covers all pairs but those among the last three
// points of each group, and a TD(4, 3) covers those.
Design with_three_fixed(Point n, const Execution& execution) {
  Cards blocks = cards_of(small_group_divisible(4, n, 3, 4, 1, execution));
  for (Card block : cards_of(linear(4, 3))) {
    for (Point& point : block) point = point / 3 * n + n - 3 + point % 3;
    blocks.push_back(block);
  }
  return {std::uint64_t{4} * n, blocks};
}

// The design without `holes` disjoint blocks, with each other block as its places in the groups.
// The groups are renumbered so that the blocks left out had the last places.
Cards with_holes(const Design& transversal, Point holes) {
  const auto k = static_cast<Point>(transversal[0].size());
  const auto n = static_cast<Point>(transversal.point_count() / k);
  // The new place of each point, where n means none yet.
  Permutation places(transversal.point_count(), n);
  Cards kept;
  Point found = 0;
  for (Card& block : cards_of(transversal)) {
    if (found == holes ||
        std::ranges::any_of(block, [&](Point point) { return places[point] != n; })) {
      kept.push_back(std::move(block));
      continue;
    }
    for (const Point point : block) places[point] = n - holes + found;
    ++found;
  }
  for (Point point = 0, next = 0; point < places.size(); ++point) {
    if (places[point] == n) places[point] = next++ % (n - holes);
  }
  for (Card& block : kept) {
    for (Point& point : block) point = places[point];
  }
  return kept;
}

// A TD(k, m t + u), by R. M. Wilson's construction (1974). The master is a transversal design of
// order t, with k groups and one or two further ones. Each point of its first k groups becomes m
// points. Of the further groups only u points are kept in all, and each of those adds one point to
// every group of the result.
//
// A block of the master with j kept points becomes a TD(k, m + j), less j disjoint blocks. Those
// would join the added points of one kept point, as every other block through it would again. The
// pairs among the points added for one further group are covered by a design of their own.
struct WilsonSquares {
  Point k, m, t;
  PlanPointer master;
  /// The TD(k, m + j), for j = 0, 1 and perhaps 2.
  std::vector<PlanPointer> ingredients;
  /// For each further group, how many of its points are kept, and the design on those.
  std::vector<std::pair<Point, PlanPointer>> extras;

  Design operator()(const Execution& execution) const {
    // The first place of the points that each further group adds. The last entry is the order.
    std::vector<Point> starts{m * t};
    for (const auto& extra : extras) starts.push_back(starts.back() + extra.first);
    OrthogonalArray array(k, starts.back());
    const Design whole = master->build(execution);
    std::vector<Cards> parts;
    for (Point holes = 0; holes < ingredients.size(); ++holes)
      parts.push_back(with_holes(ingredients[holes]->build(execution), holes));
    for (std::uint64_t block = 0; block < whole.block_count(); ++block) {
      if (block % 64 == 0) check_stop(execution);
      Card met;
      for (Point i = 0; i < extras.size(); ++i) {
        if (const Point place = place_of(whole, block, k + i); place < extras[i].first)
          met.push_back(starts[i] + place);
      }
      for (const Card& places : parts[met.size()])
        array.add([&](Point group) {
          return places[group] < m ? place_of(whole, block, group) * m + places[group]
                                   : met[places[group] - m];
        });
    }
    for (std::size_t i = 0; i < extras.size(); ++i) {
      const Design own = extras[i].second->build(execution);
      for (std::uint64_t block = 0; block < own.block_count(); ++block)
        array.add([&](Point group) { return starts[i] + place_of(own, block, group); });
    }
    return array.finish();
  }
};

// The lines of the plane of order q, affine or projective, without `lost` points of the parabola
// y = x^2. No line has three of those. The other points are numbered from 0.
Cards plane_less_an_arc(Point q, bool is_projective, Point lost) {
  const Field field(q);
  // The finite points come first, and (x, y) has the number x q + y.
  Card kept = identity_on(is_projective ? plane_size(q) : std::uint64_t{q} * q);
  for (Point x = 0; x < lost; ++x) std::erase(kept, x * q + field.multiply(x, x));
  Cards lines = cards_of(restricted_to(Design(ProjectivePlane(q)), kept));
  std::erase(lines, Card());
  return lines;
}

// A TD(k, n) from lines that join every two of n points once (Bose, Shrikhande and Parker, 1960).
// The size of each line must be a prime power of at least k, so that its points can be taken for a
// field. Different points x and y of a line give the block with x + a (y - x) in group a. That
// leaves each point to be joined with itself in the other groups, which one more block does.
Design from_lines(std::uint64_t k, Point n, const Cards& lines) {
  OrthogonalArray array(k, n);
  for (const Card& line : lines) {
    const Field field(line.size());
    for (Point x = 0; x < line.size(); ++x) {
      for (Point step = 1; step < line.size(); ++step)
        array.add([&](Point group) { return line[field.add(x, field.multiply(group, step))]; });
    }
  }
  for (Point point = 0; point < n; ++point) array.add([&](Point) { return point; });
  return array.finish();
}

// Lines of 9 points that lose up to two have 7, 8 or 9, which are all prime powers. The projective
// plane of order 8 and the affine plane of order 9 have such lines, and both give up to 7 groups.
PlanPointer from_plane(std::uint64_t k, Point n, const Message& words) {
  constexpr Point shortest_line = 7;
  for (const auto& [order, size] : {std::pair<Point, Point>(8, 73), {9, 81}}) {
    if (k > shortest_line || n > size || n + order < size) continue;
    return make_plan("plane", words, [k, n, q = order, points = size](const Execution&) {
      return from_lines(k, n, plane_less_an_arc(q, points > q * q, points - n));
    });
  }
  return nullptr;
}

}  // namespace

PlanPointer TransversalPlanner::plan(std::uint64_t k, std::uint64_t n) {
  // No TD(k, n) with n above 1 has more than n + 1 groups.
  if (n == 0 || (n > 1 && k > n + 1)) return nullptr;
  if (const auto known = plans_.find({k, n}); known != plans_.end()) return known->second;
  return plans_[{k, n}] = first_plan(k, n);
}

PlanPointer TransversalPlanner::first_plan(std::uint64_t k, std::uint64_t n) {
  const Message words("a transversal design TD({k},{n})", k, n);
  const auto size = static_cast<Point>(n);
  if (k <= 3 || n == 1 || field_size(n))
    return make_plan(field_size(n) ? "field" : "cyclic", words,
                     [k, size](const Execution&) { return linear(k, size); });
  if (k == 4 && (n == 10 || n == 14))
    return make_plan("parker", words, [size](const Execution& execution) {
      return with_three_fixed(size, execution);
    });
  for (std::uint64_t factor = 2; factor * factor <= n; ++factor) {
    const PlanPointer first = n % factor == 0 ? plan(k, factor) : nullptr;
    if (const PlanPointer second = first ? plan(k, n / factor) : nullptr)
      return make_plan("macneish", words, [=](const Execution& execution) {
        return product(k, first->build(execution), second->build(execution));
      });
  }
  for (std::uint64_t m = k - 1; m * k < n; ++m) {
    if (!plan(k, m) || !plan(k, m + 1)) continue;
    for (std::uint64_t t = (n - 1) / m; t >= k && (m + 2) * t >= n; --t) {
      if (const PlanPointer found = by_wilson(k, m, t, n - m * t))
        return make_plan("wilson", words, found->build);
    }
  }
  const PlanPointer stored = stored_transversal(static_cast<Point>(k), size, words, *this);
  return stored ? stored : from_plane(k, size, words);
}

// Plans Wilson's construction for n = m t + rest. It takes the rest from one further group if it
// can, and otherwise tries to split it between two.
PlanPointer TransversalPlanner::by_wilson(std::uint64_t k, std::uint64_t m, std::uint64_t t,
                                          std::uint64_t rest) {
  const auto narrow = [](std::uint64_t number) { return static_cast<Point>(number); };
  WilsonSquares way{narrow(k), narrow(m), narrow(t), plan(k + 1, t), {plan(k, m), plan(k, m + 1)},
                    {}};
  if (way.master && rest <= t && plan(k, rest)) {
    way.extras = {{narrow(rest), plan(k, rest)}};
    return make_plan("", {}, way);
  }
  if (!way.master || !plan(k, m + 2) || !plan(k + 2, t)) return nullptr;
  way.master = plan(k + 2, t);
  way.ingredients.push_back(plan(k, m + 2));
  for (std::uint64_t first = std::min(t, rest - 1); 2 * first >= rest; --first) {
    way.extras = {{narrow(first), plan(k, first)}, {narrow(rest - first), plan(k, rest - first)}};
    if (way.extras[0].second && way.extras[1].second) return make_plan("", {}, way);
  }
  return nullptr;
}

Design squares_of(const Design& transversal) {
  const auto k = static_cast<Point>(transversal[0].size());
  const std::uint64_t n = transversal.point_count() / k;
  FlatBlocks flat{.point_count = n};
  flat.points.resize((k - 2) * n * n);
  for (std::uint64_t row = 1; row <= (k - 2) * n; ++row) flat.offsets.push_back(row * n);
  for (std::uint64_t block = 0; block < n * n; ++block) {
    for (Point group = 2; group < k; ++group)
      flat.points[((group - 2) * n + place_of(transversal, block, 0)) * n +
                  place_of(transversal, block, 1)] = place_of(transversal, block, group);
  }
  return Design(std::move(flat));
}

}  // namespace fano::detail::recursions
