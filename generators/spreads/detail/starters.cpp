// Partial spreads grow a component at a time, through a point that is not yet covered, and one of
// each isomorphism class is kept. A spread belongs to the first class of each size that it
// contains. So a later partial spread takes no component that would give it a part in an earlier
// class.
#include "fano/generators/spreads/detail/starters.hpp"

#include <map>

#include "fano/core/threads/threads.hpp"

namespace fano::detail::spreads {
namespace {

using Map = LinearGroup::Map;
using Maps = std::vector<Map>;

// A component is a map, or one of these.
constexpr Map y_axis = 0xfffe;
constexpr Map x_axis = 0xfffd;

class PartialForms {
 public:
  explicit PartialForms(const LinearGroup& group)
      : group_(&group), minus_one_(group.minus(group.minus(some_other(), 0), some_other())) {}

  // The least list of maps that is left when three of the components become the axes and y = x.
  [[nodiscard]] Maps canonical(const Maps& components) const {
    Maps best;
    Maps others;
    for (const Map vertical : components) {
      for (const Map horizontal : components) {
        if (vertical == horizontal) continue;
        others.clear();
        for (const Map one : components) {
          if (one != vertical && one != horizontal)
            others.push_back(
                group_->times(across(one, horizontal), group_->inverse(across(one, vertical))));
        }
        for (const Map unit : others) lower(best, others, unit);
      }
    }
    return best;
  }

 private:
  // A map that differs from the identity by an invertible one.
  [[nodiscard]] Map some_other() const {
    Map map = 1;
    while (group_->minus(map, 0) == LinearGroup::singular) ++map;
    return map;
  }

  // From the points of one component, by a map that has the other as its kernel.
  [[nodiscard]] Map across(Map from, Map kernel) const {
    if (from == y_axis || kernel == y_axis) return 0;
    if (kernel == x_axis) return from;
    return from == x_axis ? group_->times(minus_one_, kernel) : group_->minus(from, kernel);
  }

  void lower(Maps& best, const Maps& others, Map unit) const {
    std::array<Map, 3> ratios{};
    std::size_t count = 0;
    for (const Map one : others) {
      if (one != unit) ratios.at(count++) = group_->times(group_->inverse(unit), one);
    }
    // One with a small centraliser leads.
    const auto key_of = [&](Map map) {
      return std::pair(group_->centraliser(group_->least(map)).size(), group_->least(map));
    };
    const Map leader = group_->least(std::ranges::min(std::span(ratios).first(count), {}, key_of));
    if (!best.empty() && key_of(best[0]) < key_of(leader)) return;
    if (best.empty() || best[0] != leader) best.assign(count, LinearGroup::singular);
    for (std::size_t i = 0; i < count; ++i) {
      if (group_->least(ratios.at(i)) != leader) continue;
      for (const Map fixing : std::span(group_->centraliser(leader))
                                  .first(count == 1 ? 1 : group_->centraliser(leader).size())) {
        const Map by = group_->times(fixing, group_->to_least(ratios.at(i)));
        std::array<Map, 3> form{leader};
        for (std::size_t j = 1; j < count; ++j)
          form.at(j) = group_->conjugate(ratios.at((i + j) % count), by);
        if (count == 3 && form[2] < form[1]) std::swap(form[1], form[2]);
        if (std::ranges::lexicographical_compare(std::span(form).first(count), best))
          std::copy_n(form.begin(), count, best.begin());
      }
    }
  }

  const LinearGroup* group_;
  Map minus_one_;
};

class StarterLevels {
 public:
  explicit StarterLevels(const LinearGroup& group) : group_(&group), forms_(group) {
    Starter& root = nodes_.emplace_back(Node{{{0}, {}}}).starter;
    for (std::size_t map = 0; map < group.size(); ++map) {
      if (group.minus(static_cast<Map>(map), 0) != LinearGroup::singular)
        root.candidates.push_back(static_cast<Map>(map));
    }
  }

  void grow(const Execution& execution) {
    std::vector<Node> children;
    for (const Node& parent : nodes_) {
      check_stop(execution);
      for (const Map added : branches_of(parent)) {
        Node child = parent;
        child.starter.maps.push_back(added);
        child.ranks.push_back(children.size());
        if (ranks_.emplace(forms_.canonical(components_of(child)), children.size()).second)
          children.push_back(std::move(child));
      }
    }
    Loop(execution, children.size(), 1, "classifying partial spreads")
        .run([&](std::uint64_t i, std::uint64_t, unsigned) {
          Node& child = children[i];
          std::erase_if(child.starter.candidates, [&](Map candidate) {
            return group_->minus(candidate, child.starter.maps.back()) == LinearGroup::singular ||
                   is_ruled_out(child, candidate);
          });
        });
    nodes_ = std::move(children);
  }

  [[nodiscard]] std::vector<Starter> starters() {
    std::vector<Starter> all;
    for (Node& node : nodes_) all.push_back(std::move(node.starter));
    return all;
  }

 private:
  struct Node {
    Starter starter;
    /// The places, in their levels, of its first four components, its first five, and so on.
    std::vector<std::size_t> ranks{};
  };

  static Maps components_of(const Node& node) {
    Maps components = node.starter.maps;
    components.insert(components.begin(), {y_axis, x_axis});
    return components;
  }

  // The candidates through the point that has fewest. Those of the commonest classes come first,
  // since they rule out most.
  [[nodiscard]] Maps branches_of(const Node& node) const {
    const std::size_t q = group_->field().order();
    std::vector<Maps> through(q * q);
    for (const Map candidate : node.starter.candidates) {
      for (std::size_t x = 1; x < q; ++x)
        through[x * q + group_->images(candidate)[x]].push_back(candidate);
    }
    const Maps* fewest = nullptr;
    for (std::size_t point = q; point < q * q; ++point) {
      const auto covers = [&](Map map) { return group_->images(map)[point / q] == point % q; };
      if (point % q != 0 && std::ranges::none_of(node.starter.maps, covers) &&
          (fewest == nullptr || through[point].size() < fewest->size()))
        fewest = &through[point];
    }
    std::map<Maps, Maps> classes;
    Maps components = components_of(node);
    components.emplace_back();
    for (const Map candidate : *fewest) {
      components.back() = candidate;
      classes[forms_.canonical(components)].push_back(candidate);
    }
    std::multimap<std::size_t, Map, std::greater<>> by_count;
    for (const auto& [form, members] : classes) by_count.emplace(members.size(), members[0]);
    Maps branches;
    for (const auto& [count, member] : by_count) branches.push_back(member);
    return branches;
  }

  // Parts of four and five are tried; the parent has tried those that lack the last component.
  [[nodiscard]] bool is_ruled_out(const Node& node, Map candidate) const {
    const Maps components = components_of(node);
    const std::size_t size = components.size();
    for (std::size_t level = 0; level < std::min<std::size_t>(node.ranks.size(), 2); ++level) {
      const bool is_new_level = level + 1 == node.ranks.size();
      for (unsigned subset = is_new_level ? 0 : 1U << (size - 1);
           subset < 1U << size && node.ranks[level] > 0; ++subset) {
        if (static_cast<std::size_t>(std::popcount(subset)) != level + 3) continue;
        Maps part{candidate};
        for (std::size_t i = 0; i < size; ++i) {
          if ((subset >> i & 1) != 0) part.push_back(components[i]);
        }
        const auto found = ranks_.find(forms_.canonical(part));
        if (found != ranks_.end() && found->second < node.ranks[level]) return true;
      }
    }
    return false;
  }

  const LinearGroup* group_;
  PartialForms forms_;
  std::vector<Node> nodes_;
  std::map<Maps, std::size_t> ranks_;
};

}  // namespace

std::vector<Starter> starters_in(const LinearGroup& group, const Execution& execution) {
  if (group.field().order() == 2) return {{{0}, {}}};
  StarterLevels levels(group);
  for (std::uint32_t size = 3; size < std::min(group.field().order() + 1, 6U); ++size)
    levels.grow(execution);
  return levels.starters();
}

}  // namespace fano::detail::spreads
