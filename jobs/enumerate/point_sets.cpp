// The arcs and the unitals of a projective plane, up to the plane's group.
//
// That is the whole group, so each class is met exactly once. Nothing that the search says is taken
// on trust. The verifier counts a set's points on every line, and a search by colour refinement
// finds its stabiliser again, whose order must fit the length of the orbit.
#include "fano/generators/point_sets/point_sets.hpp"

#include <cmath>

#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/jobs/enumerate/detail/class_search.hpp"

namespace fano::detail::enumerating {
namespace {

// A plane with its group, and what is needed to make a class of a set of its points.
class PlaneSearch {
 public:
  PlaneSearch(const LabelledDesign& plane, Enumeration& result, ClassSearch& search,
              const Execution& execution)
      : plane_(&plane),
        search_(&search),
        symmetry_(symmetry::symmetry_of(plane.design, execution)),
        order_(symmetry::group_order(symmetry_)) {
    result.account.symmetries = order_.get_str();
    // A count needs no forms, and so spares the costlier tables.
    if (result.is_count) {
      forms_.links = std::make_shared<const plane_geometry::PlaneLinks>(plane.design);
    } else {
      forms_ = symmetry::point_set_forms(plane.design, execution);
    }
  }

  [[nodiscard]] const plane_geometry::PlaneLinks& links() const { return *forms_.links; }

  // The plane's group, which acts on the lines too if `with_lines` is set.
  [[nodiscard]] Group group(bool with_lines, const Execution& execution) const {
    const std::size_t size = with_lines ? links().size() : links().side();
    std::vector<Permutation> generators;
    for (const Permutation& generator : symmetry_.generators) {
      const Elements images = links().with_lines(generator);
      generators.emplace_back(images.data(), images.data() + size);
    }
    return {size, std::move(generators), execution, digits_of(symmetry_.factors)};
  }

  // `blocks` makes the member's blocks, on the set's points numbered from 0.
  void keep(const covers::Leaf& leaf, std::optional<bool> is_complete,
            const std::function<Cards()>& blocks) const {
    const Big length = length_of(leaf.orbit);
    if (forms_.of) {
      symmetry::CanonicalForm form = forms_.of(leaf.columns, search_->alone);
      search_->compare_counts(length * Big(form.automorphisms), order_, "the sets in each class");
      FoundClass found{.automorphisms = std::move(form.automorphisms),
                       .certificate = std::move(form.certificate),
                       .member = std::make_shared<const Design>(leaf.columns.size(), blocks()),
                       .is_complete = is_complete};
      for (const Point point : leaf.columns) found.points.push_back(plane_->labels.points[point]);
      if (!search_->add(found)) fail_own_check("a class was met twice");
    }
    search_->count(length);
  }

 private:
  const LabelledDesign* plane_;
  ClassSearch* search_;
  symmetry::Symmetry symmetry_;
  Big order_;
  symmetry::PointSetForms forms_;
};

// The lines with two or more points of the set, each as the sorted places of those in the set.
Cards secants_of(const Design& plane, std::span<const Point> set) {
  Cards secants = cards_of(with_sorted_blocks(restricted_to(plane, set), {.threads = 1}));
  std::erase_if(secants, [](const Card& line) { return line.size() < 2; });
  return secants;
}

Enumeration inside(const LabelledDesign& plane, Message noun, const SearchOptions& options,
                   const Execution& execution) {
  searching::require_projective_plane(plane, execution);
  return {.noun = std::move(noun),
          .qualifier = searching::with_reading("in", plane),
          .shard = options.shard,
          .notes = notes_on(plane),
          .solutions = "0",
          .is_count = options.count_only,
          .equivalence = "the plane's collineations",
          .is_of_plane = true,
          .rows = plane.rows};
}

// Counts the arcs of each size. Any thread may add to it.
class ArcTally {
 public:
  void add(const covers::Leaf& arc, std::uint64_t free_points, bool is_asked_for) {
    const Big length = length_of(arc.orbit);
    const std::scoped_lock lock(mutex_);
    const std::uint64_t size = arc.columns.size();
    Counts& counts = by_size_[size];
    counts.surplus += length * size;
    by_size_[size + 1].surplus -= length * free_points;
    if (!is_asked_for) return;
    ++counts.classes;
    counts.complete += free_points == 0 ? 1 : 0;
    counts.arcs += length;
  }

  // An arc of k + 1 points arises in k + 1 ways from an arc of k points and a point on none of its
  // secants. Unlike the check of each class, this one notices a class that was missed.
  void check_extensions(std::uint64_t points, ClassSearch& search) {
    // The arcs of one point arise from the empty arc, which the search does not visit.
    by_size_[1].surplus -= points;
    for (const auto& [size, counts] : by_size_)
      search.compare_counts(counts.surplus, 0, "the arcs of each size");
  }

  [[nodiscard]] std::vector<ArcCount> table() const {
    std::vector<ArcCount> rows;
    for (const auto& [size, counts] : by_size_) {
      if (counts.classes > 0)
        rows.push_back({size, counts.classes, counts.complete, counts.arcs.get_str()});
    }
    return rows;
  }

 private:
  struct Counts {
    // The ways to take a point off an arc of this size, less the ways to make one by adding a
    // point.
    Big surplus = 0;
    // The others count only the arcs that were asked for.
    Big arcs = 0;
    std::uint64_t classes = 0, complete = 0;
  };

  std::mutex mutex_;
  std::map<std::uint64_t, Counts> by_size_;
};

}  // namespace
}  // namespace fano::detail::enumerating

namespace fano {

Enumeration enumerate_arcs(const LabelledDesign& plane, const ArcKind& kind,
                           const SearchOptions& options, const Execution& execution) {
  using namespace detail;
  using namespace detail::enumerating;

  Enumeration result =
      inside(plane, kind.complete ? Message("complete arc") : Message("arc"), options, execution);
  if (kind.size > 0)
    result.qualifier =
        Message::verbatim(fmt::format("of {}{}{}", counted(kind.size, "point"),
                                      result.qualifier.empty() ? "" : " ", result.qualifier));
  ClassSearch search(result, options.on_class, execution);
  ArcTally tally;
  search.run([&] {
    const PlaneSearch arcs(plane, result, search, execution);
    const auto size = static_cast<std::uint32_t>(std::min(kind.size, plane.design.point_count()));
    const auto tree = point_sets::arc_tree(arcs.links(), arcs.group(false, execution), size);
    search.walk(tree, [&](const covers::Leaf& leaf) {
      const auto [lines, free_points] = plane_geometry::intersections(plane.design, leaf.columns);
      if (lines.rbegin()->first > 2 || (size > 0 && leaf.columns.size() != size))
        fail_own_check("what was found is not the arc that was asked for");
      const bool is_asked_for = !kind.complete || free_points == 0;
      if (is_asked_for)
        arcs.keep(leaf, free_points == 0, [&] { return Cards{identity_on(leaf.columns.size())}; });
      tally.add(leaf, free_points, is_asked_for);
    });
    if (size == 0 && options.shard.count == 1) tally.check_extensions(arcs.links().side(), search);
  });
  result.sizes = tally.table();
  return result;
}

Enumeration enumerate_unitals(const LabelledDesign& plane, const SearchOptions& options,
                              const Execution& execution) {
  using namespace detail;
  using namespace detail::enumerating;

  Enumeration result = inside(plane, "unital", options, execution);
  ClassSearch search(result, options.on_class, execution);
  search.run([&] {
    const std::uint64_t order = plane.design[0].size() - 1;
    const auto root = static_cast<std::uint64_t>(std::lround(std::sqrt(order)));
    if (root * root != order) {
      result.reason = {"only a plane of square order has any, and {order} is no square", order};
      return;
    }
    const std::uint64_t size = root * order + 1;
    const std::map<std::size_t, std::uint64_t> expected{{1, size},
                                                        {root + 1, plane_size(order) - size}};
    const PlaneSearch unitals(plane, result, search, execution);
    const auto tree = point_sets::unital_tree(unitals.links(), unitals.group(true, execution));
    search.walk(tree, [&](const covers::Leaf& leaf) {
      if (leaf.columns.size() != size ||
          plane_geometry::intersections(plane.design, leaf.columns).lines != expected)
        fail_own_check("what was found is no unital");
      unitals.keep(leaf, std::nullopt, [&] { return secants_of(plane.design, leaf.columns); });
    });
  });
  return result;
}

}  // namespace fano
