// Classifies small partial spreads, breadth first.
//
// They grow by one component at a time, from three to six. A spread must cover every point, so it
// is enough to try the components through one point that is not yet covered. Of the results, one of
// each isomorphism class is kept, which a canonical form decides.
//
// A spread contains partial spreads of many classes, and would be found again from each. To cut
// that down, we number the classes of each size, and let a spread belong to the first class that it
// contains. So a partial spread drops any candidate that would give it a part in an earlier class
// than its own. The spreads with such a part are found from that earlier class.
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

// The components of a starter, if a spread has so many.
constexpr std::uint32_t starter_components = 6;

// Canonical forms for partial spreads of four to six components.
class PartialForms {
 public:
  explicit PartialForms(const LinearGroup& group)
      : group_(&group), minus_one_(group.minus(group.minus(some_other(), 0), some_other())) {}

  // A list of maps that is equal for two partial spreads exactly when they are isomorphic. A change
  // of basis can make any three components x = 0, y = 0 and y = x. The others are then maps, which
  // are determined up to conjugating them all alike. We take the least list over all those choices.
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
  // A map M that differs from the identity by an invertible one. The constructor gets -1 as (M - 1)
  // - M, since the tables have no map 0 to subtract from.
  [[nodiscard]] Map some_other() const {
    Map map = 1;
    while (group_->minus(map, 0) == LinearGroup::singular) ++map;
    return map;
  }

  // Take a linear function on the plane whose kernel is the component `kernel`: y - K x, or x for
  // the y axis. This is that function on the points of the component `from`, as a map. Two such
  // functions are the coordinates in which their kernels are the axes.
  [[nodiscard]] Map across(Map from, Map kernel) const {
    if (from == y_axis || kernel == y_axis) return 0;
    if (kernel == x_axis) return from;
    return from == x_axis ? group_->times(minus_one_, kernel) : group_->minus(from, kernel);
  }

  // Lowers `best` to the least form in which `unit`, one of `others`, becomes the identity.
  void lower(Maps& best, const Maps& others, Map unit) const {
    std::array<Map, 3> ratios{};
    std::size_t count = 0;
    for (const Map one : others) {
      if (one != unit) ratios.at(count++) = group_->times(group_->inverse(unit), one);
    }
    // The form starts with the least conjugate of one ratio, and only that map's centraliser is
    // then left to try. So a ratio with the smallest centraliser leads.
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

  // Replaces the partial spreads by those with one more component, one of each class.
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

  // The components to try next: the candidates through the uncovered point that has the fewest, one
  // for each class that they lead to. The commonest classes come first, since an early class rules
  // out candidates for all later ones.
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

  // Whether the candidate, with some of the node's components, makes a part of four or five whose
  // class is earlier than the node's own. At a size that the parent has tested already, only the
  // parts with the newest component are new.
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
  // The place of each class in its level, by its canonical form.
  std::map<Maps, std::size_t> ranks_;
};

}  // namespace

std::vector<Starter> starters_in(const LinearGroup& group, const Execution& execution) {
  if (group.field().order() == 2) return {{{0}, {}}};
  StarterLevels levels(group);
  for (std::uint32_t size = 3; size < std::min(group.field().order() + 1, starter_components);
       ++size)
    levels.grow(execution);
  return levels.starters();
}

}  // namespace fano::detail::spreads
