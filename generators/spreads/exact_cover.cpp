// Completes each starter, a partial spread, to spreads in every possible way.
//
// The components of a spread cover each point of a projective space once. Apart from the two axes,
// each is the graph y = M x of an invertible map M. So this is an exact cover of the points off the
// axes. The idea is to branch on the point that has the fewest candidates. Every completion has
// exactly one component through that point, so each is found once.
//
// The tree is walked, and divided among threads and shards, by covers::for_each_solution(). It is
// not a covers::cover_tree(), because here a component is a row of bits, and a few operations on
// words tell whether two of them meet.
#include <algorithm>

#include "fano/generators/covers/covers.hpp"
#include "fano/generators/spreads/detail/starters.hpp"
#include "fano/generators/spreads/spreads.hpp"

namespace fano::detail::spreads {
namespace {

// The points of each map's component, as a list and as bits.
class ComponentPoints {
 public:
  explicit ComponentPoints(const LinearGroup& group) {
    const Field& field = group.field();
    const Point q = field.order();
    // A point is a vector up to its multiples, so only those x with a leading digit of 1 are used.
    for (Point x = 1; x < q; ++x) {
      Point leading = x;
      while (leading >= field.characteristic()) leading /= field.characteristic();
      if (leading == 1) xs_.push_back(x);
    }
    count = xs_.size() * (q - 1);
    bits = BitRows(group.size(), count);
    for (std::size_t map = 0; map < group.size(); ++map) {
      for (std::size_t i = 0; i < xs_.size(); ++i) {
        lists_.push_back(static_cast<Element>(
            i * (q - 1) + group.images(static_cast<LinearGroup::Map>(map))[xs_[i]] - 1));
        bits.set(map, lists_.back());
      }
    }
  }

  [[nodiscard]] std::span<const Element> of(std::size_t map) const {
    return {&lists_[map * xs_.size()], xs_.size()};
  }

  std::size_t count = 0;
  BitRows bits;

 private:
  std::vector<Point> xs_;
  Elements lists_;
};

// The root has a branch for each starter, and every later branch adds one map. A solution is the
// maps of a spread, less the zero map.
class SpreadTree final : public covers::SearchTree {
 public:
  SpreadTree(const ComponentPoints& points, const std::vector<Starter>& starters, std::size_t order)
      : points_(&points), starters_(&starters), nodes_(order + 1), maps_in_spread_(order - 1) {}

  std::size_t open(std::size_t depth, std::size_t branch, Effort& effort) override {
    if (depth == 0) return starters_->size();
    Node& node = nodes_[depth];
    if (depth == 1) {
      starter_ = &(*starters_)[branch];
      node.candidates = starter_->candidates;
    } else {
      const Node& parent = nodes_[depth - 1];
      node.added = parent.branches[branch];
      keep_disjoint(parent.candidates, node.added, node.candidates);
    }
    const std::size_t wanted = maps_wanted(depth);
    if (wanted == 0 || !cover_all(node.candidates, wanted)) return 0;
    effort.spend(node.candidates.size());
    const std::size_t point = scarcest_point(node.candidates);
    node.branches.clear();
    std::ranges::copy_if(node.candidates, std::back_inserter(node.branches),
                         [&](LinearGroup::Map map) { return points_->bits.test(map, point); });
    return node.branches.size();
  }

  [[nodiscard]] std::optional<covers::Solution> solution(std::size_t depth) const override {
    if (depth == 0 || maps_wanted(depth) > 0) return std::nullopt;
    covers::Solution maps(starter_->maps.begin(), starter_->maps.end());
    for (std::size_t i = 2; i <= depth; ++i) maps.push_back(nodes_[i].added);
    std::ranges::sort(maps);
    return maps;
  }

 private:
  struct Node {
    LinearGroup::Map added = 0;
    // The maps that may still be added, and those of them that cover the scarcest point.
    std::vector<LinearGroup::Map> candidates, branches;
  };

  [[nodiscard]] std::size_t maps_wanted(std::size_t depth) const {
    return maps_in_spread_ - starter_->maps.size() - (depth - 1);
  }

  void keep_disjoint(const std::vector<LinearGroup::Map>& all, LinearGroup::Map map,
                     std::vector<LinearGroup::Map>& kept) const {
    const auto taken = points_->bits[map];
    kept.resize(all.size());
    std::size_t count = 0;
    for (const LinearGroup::Map other : all) {
      const std::uint64_t* const bits = points_->bits[other].data();
      std::uint64_t common = 0;
      for (std::size_t word = 0; word < taken.size(); ++word) common |= taken[word] & bits[word];
      kept[count] = other;
      count += common == 0 ? 1 : 0;
    }
    kept.resize(count);
  }

  // Whether the candidates reach every point that is left. Most branches end here.
  bool cover_all(const std::vector<LinearGroup::Map>& candidates, std::size_t wanted) {
    if (candidates.size() < wanted) return false;
    covered_.assign(points_->bits.words(), 0);
    for (const LinearGroup::Map map : candidates) {
      const std::uint64_t* const bits = points_->bits[map].data();
      for (std::size_t word = 0; word < covered_.size(); ++word) covered_[word] |= bits[word];
    }
    std::size_t count = 0;
    for (const std::uint64_t word : covered_) count += std::popcount(word);
    return count == wanted * points_->of(0).size();
  }

  std::size_t scarcest_point(const std::vector<LinearGroup::Map>& candidates) {
    // The counts start at the largest value and wrap round to 0 at a point's first candidate. So a
    // point that is covered already, and has no candidate, is never the least.
    counts_.assign(points_->count, 0xffff);
    for (const LinearGroup::Map map : candidates) {
      for (const Element point : points_->of(map)) ++counts_[point];
    }
    Element least = 0xffff;
    for (const Element count : counts_) least = std::min(least, count);
    return std::ranges::find(counts_, least) - counts_.begin();
  }

  const ComponentPoints* points_;
  const std::vector<Starter>* starters_;
  const Starter* starter_ = nullptr;
  std::vector<Node> nodes_;
  std::size_t maps_in_spread_;
  std::vector<std::uint64_t> covered_;
  Elements counts_;
};

}  // namespace

bool can_list_spreads(std::uint64_t order) {
  const auto size = order < 128 ? field_size(order) : std::nullopt;
  return size && (size->exponent <= 2 || order <= 27);
}

void for_each_spread(std::uint32_t order, std::uint64_t shard, std::uint64_t shards,
                     const Execution& execution,
                     const std::function<void(const plane_geometry::Spread&)>& visit) {
  const LinearGroup group(order);
  const ComponentPoints points(group);
  const std::vector<Starter> starters = starters_in(group, execution);
  const auto tree = [&] { return std::make_unique<SpreadTree>(points, starters, order); };
  covers::for_each_solution(tree, shard, shards, execution, [&](const covers::Solution& maps) {
    plane_geometry::Spread spread{order, Elements(order, 0)};
    for (const std::uint32_t map : maps)
      std::ranges::copy(group.images(static_cast<LinearGroup::Map>(map)),
                        std::back_inserter(spread.products));
    visit(spread);
  });
}

}  // namespace fano::detail::spreads
