// McKay's search ("Practical graph isomorphism", 1981), on colourings that suit planes. Elements
// are singled out one after another until all colours differ, which orders the elements. The leaf
// with the least traces is canonical; two leaves with the same trace give an automorphism, which is
// checked, and spares the branches that it maps to earlier ones. The orbits of the choices along
// the first path multiply to the order of the group.
#include <unordered_map>

#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"
#include "fano/verifiers/symmetry/detail/path_stabilisers.hpp"
#include "fano/verifiers/symmetry/detail/plane_colouring.hpp"

namespace fano::detail {
namespace {

using Element = PlaneTables::Element;
using Elements = std::vector<Element>;
using Node = PlaneColouring::Node;

class Search {
 public:
  Search(const PlaneTables& plane, Effort& effort) : plane_(&plane), colouring_(plane, effort) {}

  void run(bool marks_last_line) { explore(colouring_.root(marks_last_line), true); }

  [[nodiscard]] Symmetry result(const Design& design) const {
    const std::uint64_t points = design.point_count();
    Symmetry symmetry{.method = "plane1", .canonical = Permutation(points), .factors = factors_};
    Point next = 0;
    for (const Element element : in_order(best_colours_)) {
      if (element < points) symmetry.canonical[element] = next++;
    }
    for (const Elements& generator : group_.generators())
      symmetry.generators.emplace_back(generator.data(), generator.data() + points);
    Orbits orbits(plane_->size());
    merge(orbits, group_.generators());
    symmetry.point_orbits = orbits.sizes(0, points);
    symmetry.block_orbits = orbits.sizes(plane_->side(), plane_->side() + design.block_count());
    symmetry.fingerprints = plane_->fingerprints();
    return symmetry;
  }

 private:
  static constexpr std::size_t go_on = ~std::size_t{0};

  static Elements in_order(const std::vector<std::uint64_t>& colours) {
    Elements order(colours.size());
    std::iota(order.begin(), order.end(), Element{0});
    std::ranges::sort(order, {}, [&](Element element) { return colours[element]; });
    return order;
  }

  static void merge(Orbits& orbits, const std::vector<Elements>& maps) {
    for (const Elements& map : maps) {
      for (std::uint32_t element = 0; element < map.size(); ++element)
        orbits.join(element, map[element]);
    }
  }

  Node along(const Elements& path, const Node& ancestor, std::size_t depth) {
    Node node = ancestor;
    for (const Element chosen : std::span(path).subspan(depth))
      node = colouring_.child(node, chosen);
    return node;
  }

  void add_generator(const Node& from, const Node& to) {
    const Elements sources = in_order(from.colours);
    const Elements targets = in_order(to.colours);
    Elements generator(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) generator[sources[i]] = targets[i];
    for (std::uint32_t point = 0; point < plane_->side(); ++point) {
      for (const Element line : plane_->incident(point)) {
        if (generator[point] >= plane_->side() || generator[line] < plane_->side() ||
            !plane_->are_incident(generator[point], generator[line]))
          fail_own_check("two different colourings of the plane have the same hash");
      }
    }
    group_.add(std::move(generator));
  }

  // Both return the depth to go back to, or go_on.
  std::size_t at_leaf(const Node& leaf) {
    if (first_traces_.empty()) first_traces_ = traces_;
    if (best_traces_.empty() || traces_ < best_traces_) {
      best_traces_ = traces_;
      best_colours_ = leaf.colours;
    }
    const auto [earlier, is_new] = leaves_.try_emplace(leaf.trace, path_);
    if (is_new) return go_on;
    // Only its path was kept, which takes far less memory.
    const Elements& path = earlier->second;
    const auto depth =
        static_cast<std::size_t>(std::ranges::mismatch(path, path_).in1 - path.begin());
    add_generator(along(path, *ancestors_[depth], depth), leaf);
    return depth;
  }

  [[nodiscard]] bool may_matter() const {
    const auto is_start_of = [&](const std::vector<std::uint64_t>& traces) {
      return std::ranges::mismatch(traces_, traces).in1 == traces_.end();
    };
    return first_traces_.empty() || is_start_of(first_traces_) || traces_ < best_traces_;
  }

  std::size_t explore(const Node& node, bool is_on_first_path) {
    traces_.push_back(node.trace);
    ancestors_.push_back(&node);
    const std::size_t back_to = node.cell.empty() ? at_leaf(node)
                                : may_matter()    ? branch(node, is_on_first_path)
                                                  : go_on;
    ancestors_.pop_back();
    traces_.pop_back();
    return back_to;
  }

  std::size_t branch(const Node& node, bool is_on_first_path) {
    Orbits orbits(plane_->size());
    std::size_t merged = 0;
    const auto orbit_of = [&](Element element) {
      if (std::exchange(merged, group_.generators().size()) != group_.generators().size())
        merge(orbits, group_.fixing(path_));
      return orbits.find(element);
    };
    for (const Element chosen : node.cell) {
      if (orbit_of(chosen) != chosen) continue;
      path_.push_back(chosen);
      const std::size_t back_to =
          explore(colouring_.child(node, chosen), is_on_first_path && chosen == node.cell[0]);
      path_.pop_back();
      if (back_to < path_.size()) return back_to;
    }
    if (is_on_first_path) {
      factors_.push_back(std::ranges::count_if(
          node.cell, [&](Element element) { return orbit_of(element) == node.cell[0]; }));
    }
    return go_on;
  }

  const PlaneTables* plane_;
  PlaneColouring colouring_;
  Elements path_;
  std::vector<const Node*> ancestors_;
  std::vector<std::uint64_t> traces_, first_traces_, best_traces_, best_colours_;
  std::unordered_map<std::uint64_t, Elements> leaves_;
  PathStabilisers group_;
  std::vector<std::uint64_t> factors_;
};

}  // namespace

Symmetry plane_symmetry(const PlaneView& plane, const Execution& execution) {
  const PlaneTables tables(plane.projective(), execution);
  Effort effort(execution, "searching");
  Search search(tables, effort);
  search.run(plane.is_affine());
  return search.result(plane.original());
}

}  // namespace fano::detail
