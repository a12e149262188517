// The symmetry of a translation plane, from its spread alone, which is far smaller than the plane.
//
// The group of a translation plane that is not Desarguesian is its translations, times the linear
// maps that keep its spread. Once two components are chosen as the axes, a tree search gives a
// canonical form of the spread for those axes, and the maps that fix both. It remains to choose the
// axes canonically among the (q + 1) q ordered pairs.
//
// Each pair gets a cheap invariant. The canonical form is the least form among the pairs with the
// least invariant. Two pairs with the same form give an automorphism, which spares all the pairs
// that it maps to earlier ones. The order of the linear group is that of the best pair's
// stabiliser, times the size of the pair's orbit.

#include "fano/verifiers/symmetry/detail/methods.hpp"
#include "fano/verifiers/symmetry/detail/spread_colouring.hpp"

namespace fano::detail::symmetry {
namespace {

// The permutation that takes each point to the one that has, in `others`, the number that it has in
// `numbers`.
Permutation between(const Permutation& numbers, const Permutation& others) {
  return followed_by(numbers, inverse_of(others));
}

// The search over pairs of axes, which runs in the constructor. A pair is numbered vertical * (q +
// 1) + horizontal.
class AxesSearch {
 public:
  struct Axes {
    std::uint32_t pair;
    plane_geometry::Spread form{};
    Permutation numbering{};
    /// The search with these axes. Its group is the pair's stabiliser.
    SearchedTree tree{};
  };

  AxesSearch(const SpreadSpace& space, const Execution& execution)
      : effort_(execution, "searching"),
        colouring_(space, effort_),
        count_(static_cast<std::uint32_t>(space.order() + 1)),
        pairs_(std::size_t{count_} * count_) {
    for (std::uint32_t pair = 0; pair < count_ * count_; ++pair) {
      if (pair / count_ != pair % count_ && pairs_.find(pair) == pair) visit(pair);
    }
    // Search every pair with the least invariant that is not yet known to be like another.
    std::vector<Axes> least;
    for (Axes& axes : by_invariant_.begin()->second) {
      const auto is_alike = [&](const Axes& kept) {
        return pairs_.find(kept.pair) == pairs_.find(axes.pair);
      };
      if (std::ranges::none_of(least, is_alike) && !is_repeat(axes, least))
        least.push_back(std::move(axes));
    }
    best = *std::ranges::min_element(
        least, {}, [](const Axes& axes) -> const Elements& { return axes.form.products; });
  }

  [[nodiscard]] std::uint64_t orbit_of_best() {
    std::uint64_t size = 0;
    for (std::uint32_t pair = 0; pair < count_ * count_; ++pair)
      size += pairs_.find(pair) == pairs_.find(best.pair) ? 1 : 0;
    return size;
  }

  /// Generators of the linear group: maps that move the best pair around its orbit, and then those
  /// that fix it.
  [[nodiscard]] std::vector<Permutation> linear_generators() {
    std::vector<Permutation> maps = moves_;
    turn_to(best.pair);
    for (const Elements& generator : best.tree.generators) maps.push_back(as_map(best, generator));
    return maps;
  }

  Axes best{};

 private:
  // Makes the pair the colouring's axes.
  void turn_to(std::uint32_t pair) {
    if (std::exchange(vertical_, pair / count_) != pair / count_)
      colouring_.take_vertical(static_cast<Element>(pair / count_));
    colouring_.take_horizontal(static_cast<Element>(pair % count_));
  }

  // Turns a generator from the tree search, which permutes components and vectors, into a
  // permutation of the points. The colouring must have been turned to these axes.
  [[nodiscard]] Permutation as_map(const Axes& axes, const Elements& generator) const {
    const std::vector<std::uint64_t>& colours = axes.tree.canonical_leaf.colours;
    std::vector<std::uint64_t> moved(colours.size());
    for (std::size_t i = 0; i < moved.size(); ++i) moved[generator[i]] = colours[i];
    return between(axes.numbering, colouring_.numbering(moved));
  }

  // Merges the orbits of pairs under a map of the components. Returns true if that merged any. The
  // caller must then keep the map in moves_, or those would not generate enough to give the orbits.
  template <typename Map>
  bool join_pairs(Map image) {
    bool joins_any = false;
    for (std::uint32_t pair = 0; pair < count_ * count_; ++pair) {
      const std::uint32_t other = image(pair / count_) * count_ + image(pair % count_);
      joins_any = joins_any || pairs_.find(pair) != pairs_.find(other);
      pairs_.join(pair, other);
    }
    return joins_any;
  }

  // Runs the tree search for these axes, unless that has been done.
  void search(Axes& axes) {
    if (!axes.numbering.empty()) return;
    credit_ -= count_;
    turn_to(axes.pair);
    axes.tree = search_tree(colouring_, colouring_.root());
    axes.form = colouring_.form(axes.tree.canonical_leaf.colours);
    axes.numbering = colouring_.numbering(axes.tree.canonical_leaf.colours);
    for (const Elements& generator : axes.tree.generators) {
      if (join_pairs([&](std::uint32_t component) { return generator[component]; }))
        moves_.push_back(as_map(axes, generator));
    }
  }

  // Whether `axes` has the same form as one of `others`. If so, the automorphism between them is
  // kept.
  bool is_repeat(Axes& axes, std::span<Axes> others) {
    search(axes);
    for (Axes& earlier : others) {
      search(earlier);
      if (earlier.form.products != axes.form.products) continue;
      const Permutation& move = moves_.emplace_back(between(earlier.numbering, axes.numbering));
      // The last q + 1 points are those at infinity, one for each component.
      const auto first = static_cast<Point>(move.size() - count_);
      join_pairs([&](std::uint32_t component) { return move[first + component] - first; });
      credit_ += searches_earned_by_repeat * count_;
      return true;
    }
    return false;
  }

  // Files a pair under its invariant. Only the pairs with the least invariant must be searched.
  // But searching others can find automorphisms early, which spares many invariants, so that is
  // done for as long as it pays. The account is credit_, in invariants: each one adds 1, a search
  // costs q + 1, and an automorphism earns several searches.
  void visit(std::uint32_t pair) {
    turn_to(pair);
    std::vector<Axes>& alike = by_invariant_[colouring_.invariant()];
    Axes axes{pair};
    const auto latest = std::span(alike).last(std::min(alike.size(), most_compared));
    ++credit_;
    if (credit_ <= 0 || alike.empty() || !is_repeat(axes, latest)) alike.push_back(std::move(axes));
  }

  static constexpr std::int64_t searches_at_start = 6;
  static constexpr std::int64_t searches_earned_by_repeat = 4;
  static constexpr std::size_t most_compared = 3;

  Effort effort_;
  SpreadColouring colouring_;
  std::uint32_t count_;  // of components: q + 1
  std::int64_t credit_ = searches_at_start * count_;
  std::optional<std::uint32_t> vertical_;
  Orbits pairs_;
  std::map<std::uint64_t, std::vector<Axes>> by_invariant_;
  std::vector<Permutation> moves_;
};

// Generators of the translations, one for each basis vector, as permutations of the points'
// numbers.
std::vector<Permutation> translations_in(const SpreadSpace& space) {
  const std::size_t q = space.order();
  std::vector<Permutation> maps;
  for (std::size_t step = 1; step < q * q; step *= space.prime()) {
    Permutation& map = maps.emplace_back(identity_on(plane_size(q)));
    const auto sum = [&](std::size_t left, std::size_t right) {
      return space.plus(static_cast<Element>(left), static_cast<Element>(right));
    };
    for (std::size_t point = 0; point < q * q; ++point)
      map[point] = static_cast<Point>(sum(point / q, step / q) * q + sum(point % q, step % q));
  }
  return maps;
}

// The lines of a translation plane, each by its slope and one of its finite points.
class SlopedLines {
 public:
  SlopedLines(const Design& plane, const plane_geometry::TranslationPlane& found,
              const SpreadSpace& space)
      : space_(&space),
        q_(found.spread.order),
        lines_(plane.block_count()),
        line_at_(lines_.size()) {
    for (Point line = 0; line < lines_.size(); ++line) {
      for (const Point point : plane[line]) {
        const Point number = found.numbers[point];
        (number < q_ * q_ ? lines_[line].finite : lines_[line].infinite) = number;
      }
      line_at_[line == found.axis ? lines_.size() - 1 : number_of(lines_[line])] = line;
    }
  }

  // The permutation of the lines that goes with `map`, a collineation of the points' numbers.
  [[nodiscard]] Permutation moved_by(const Permutation& map) const {
    Permutation images(lines_.size(), line_at_.back());
    for (Point line = 0; line < lines_.size(); ++line) {
      if (line != line_at_.back())
        images[line] = line_at_[number_of({map[lines_[line].finite], map[lines_[line].infinite]})];
    }
    return images;
  }

  // Each line's number as in ProjectivePlane, after `numbering` has taken the points into the
  // coordinates of `target`.
  [[nodiscard]] Permutation numbered(const Permutation& numbering,
                                     const SpreadSpace& target) const {
    Permutation numbers(lines_.size(), static_cast<Point>(lines_.size() - 1));
    for (Point line = 0; line < lines_.size(); ++line) {
      if (line != line_at_.back())
        numbers[line] =
            number_in(target, {numbering[lines_[line].finite], numbering[lines_[line].infinite]});
    }
    return numbers;
  }

 private:
  struct Line {
    Point finite = 0, infinite = 0;
  };

  [[nodiscard]] Point number_in(const SpreadSpace& space, Line line) const {
    const Point slope = line.infinite - q_ * q_;
    return slope * q_ + space.along(slope, static_cast<Element>(line.finite / q_),
                                    static_cast<Element>(line.finite % q_));
  }
  [[nodiscard]] Point number_of(Line line) const { return number_in(*space_, line); }

  const SpreadSpace* space_;
  Point q_;
  std::vector<Line> lines_;
  std::vector<Point> line_at_;
};

}  // namespace

std::optional<Symmetry> translation_symmetry(const plane_geometry::PlaneView& plane,
                                             const Execution& execution) {
  const Design& projective = plane.projective();
  const Design pencils = dual(projective);
  auto found = plane_geometry::as_translation_plane(projective, pencils, execution);
  if (plane.is_affine() && (!found || found->axis + 1 != projective.block_count()))
    return std::nullopt;
  // The dual of a translation plane has the same group, with points and lines exchanged.
  const bool is_dual = !found;
  if (is_dual) found = plane_geometry::as_translation_plane(pencils, projective, execution);
  if (!found) return std::nullopt;

  const SpreadSpace space(found->spread);
  AxesSearch search(space, execution);
  const SlopedLines lines(is_dual ? pencils : projective, *found, space);
  Symmetry symmetry{
      .method = "spread1",
      .canonical = is_dual ? lines.numbered(search.best.numbering, SpreadSpace(search.best.form))
                           : followed_by(found->numbers, search.best.numbering),
      .factors = search.best.tree.factors};
  symmetry.factors.insert(symmetry.factors.end(),
                          {search.orbit_of_best(), space.order() * space.order()});
  const std::uint64_t points = plane.original().point_count();
  symmetry.canonical.resize(points);
  Orbits point_orbits(projective.point_count());
  Orbits block_orbits(projective.block_count());
  for (const auto& maps : {translations_in(space), search.linear_generators()}) {
    for (const Permutation& map : maps) {
      std::array images{between(followed_by(found->numbers, map), found->numbers),
                        lines.moved_by(map)};
      if (is_dual) std::swap(images[0], images[1]);
      point_orbits.join_along(std::span(images).first(1));
      block_orbits.join_along(std::span(images).last(1));
      symmetry.generators.emplace_back(std::move(images[0])).resize(points);
    }
  }
  symmetry.point_orbits = point_orbits.sizes(0, points);
  symmetry.block_orbits = block_orbits.sizes(0, plane.original().block_count());
  return symmetry;
}

}  // namespace fano::detail::symmetry
