// Completes each starter: every point of the projective space off the axes must be covered once.
// The search branches on the point with the fewest candidates.
#include <array>

#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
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
    // Of a vector's multiples, the least stands for all.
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

// Part `index` of `count`. The parts divide the branches among them, from the top down.
struct TreePart {
  std::uint64_t index, count;

  [[nodiscard]] std::optional<TreePart> of_branch(std::uint64_t branch,
                                                  std::uint64_t branches) const {
    if (count < branches)
      return branch % count == index ? std::optional(TreePart{0, 1}) : std::nullopt;
    if (index % branches != branch) return std::nullopt;
    return TreePart{index / branches, (count - branch + branches - 1) / branches};
  }
};

class Completer {
 public:
  Completer(const LinearGroup& group, const ComponentPoints& points, const Starter& starter,
            const Execution& execution,
            const std::function<void(const plane_geometry::Spread&)>& visit)
      : group_(&group),
        points_(&points),
        visit_(&visit),
        effort_(execution, ""),
        q_(group.field().order()),
        chosen_(starter.maps),
        candidates_(q_ + 1) {
    candidates_[chosen_.size()] = starter.candidates;
  }

  void search(TreePart part) {
    const std::vector<LinearGroup::Map>& candidates = candidates_[chosen_.size()];
    const std::size_t wanted = q_ - 1 - chosen_.size();
    if (wanted == 0 && part.index == 0) report();
    if (wanted == 0 || !cover_all(candidates, wanted)) return;
    effort_.spend(candidates.size());
    const auto [point, branches] = scarcest(candidates);
    std::uint64_t branch = 0;
    for (const LinearGroup::Map map : candidates) {
      if (!points_->bits.test(map, point)) continue;
      const std::optional<TreePart> own = part.of_branch(branch++, branches);
      if (!own) continue;
      chosen_.push_back(map);
      keep_disjoint(candidates, map, candidates_[chosen_.size()]);
      search(*own);
      chosen_.pop_back();
    }
  }

 private:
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

  // Most branches end here.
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

  std::pair<std::size_t, std::uint64_t> scarcest(const std::vector<LinearGroup::Map>& candidates) {
    // Those that are covered already stay at the largest value.
    counts_.assign(points_->count, 0xffff);
    for (const LinearGroup::Map map : candidates) {
      for (const Element point : points_->of(map)) ++counts_[point];
    }
    Element least = 0xffff;
    for (const Element count : counts_) least = std::min(least, count);
    return {std::ranges::find(counts_, least) - counts_.begin(), least + 1};
  }

  void report() const {
    plane_geometry::Spread spread{static_cast<std::uint32_t>(q_), Elements(q_, 0)};
    for (const LinearGroup::Map map : chosen_)
      std::ranges::copy(group_->images(map), std::back_inserter(spread.products));
    (*visit_)(spread);
  }

  const LinearGroup* group_;
  const ComponentPoints* points_;
  const std::function<void(const plane_geometry::Spread&)>* visit_;
  Effort effort_;
  std::size_t q_;
  std::vector<LinearGroup::Map> chosen_;
  std::vector<std::vector<LinearGroup::Map>> candidates_;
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
  // The first starters have far the most to do, so each shard has a part of every one.
  Loop(execution, starters.size(), 1, "completing partial spreads")
      .run([&](std::uint64_t i, std::uint64_t, unsigned) {
        Completer(group, points, starters[i], execution, visit)
            .search({(shard + Random::mix(i) % shards) % shards, shards});
      });
}

}  // namespace fano::detail::spreads
