// The symmetry of any design, from Traces on its incidence graph. That graph has a vertex for each
// point and each block, and an edge where a block holds a point.
//
// Points that lie in the same blocks are twins, and so are equal blocks. Each set of twins becomes
// one vertex, coloured by its size. That spares Traces the permutations within the sets, and leaves
// a group that acts faithfully on the points. The vertices are also coloured by invariants, where
// that helps Traces to tell them apart.
#include <cmath>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/symmetry/detail/methods.hpp"

namespace fano::detail::symmetry {
namespace {

// Sorts the rows of a design into sets of equal rows, numbered in the order of their first members.
// firsts() has the first member of every set, and several() the sets with more than one.
class Twins {
 public:
  explicit Twins(const Design& rows) {
    const auto copies = repeated_blocks(rows);
    auto copy = copies.begin();
    for (Point row = 0; row < rows.block_count(); ++row) {
      if (copy == copies.end() || copy->first != row) {
        firsts_.push_back(row);
        continue;
      }
      const auto first = static_cast<Point>((copy++)->second);
      std::vector<Point>& members = several_[first];
      if (members.empty()) members.push_back(first);
      members.push_back(row);
    }
  }

  [[nodiscard]] const std::vector<Point>& firsts() const { return firsts_; }
  [[nodiscard]] const std::map<Point, std::vector<Point>>& several() const { return several_; }
  [[nodiscard]] std::span<const Point> operator[](std::size_t set) const {
    const auto found = several_.find(firsts_[set]);
    return found == several_.end() ? std::span(&firsts_[set], 1) : std::span(found->second);
  }

 private:
  std::vector<Point> firsts_;
  std::map<Point, std::vector<Point>> several_;
};

traces::TracesResult search_coloured(const Design& design, const Design& blocks_on,
                                     const std::vector<VertexColour>& colours,
                                     const Execution& execution) {
  if (colours.empty()) return {};
  std::vector<std::uint32_t> order = identity_on(colours.size());
  std::ranges::stable_sort(order, {}, [&](std::uint32_t vertex) { return colours[vertex]; });
  std::vector<bool> ends(order.size(), true);
  for (std::size_t i = 0; i + 1 < order.size(); ++i)
    ends[i] = colours[order[i]] != colours[order[i + 1]];
  return traces::run_traces(design, blocks_on, order, ends, execution);
}

// Traces gives a large order only as a floating-point number.
std::vector<std::uint64_t> factors_of(const traces::TracesResult& found,
                                      const Execution& execution) {
  if (found.exponent == 0) return {static_cast<std::uint64_t>(std::llround(found.mantissa))};
  const Group group(found.generators[0].size(), found.generators, execution,
                    std::log10(found.mantissa) + found.exponent);
  return {group.factors().begin(), group.factors().end()};
}

// An invariant of each point and of each block. A list is empty if it gives them all one colour.
struct Colouring {
  std::vector<std::uint64_t> points{}, blocks{};
};

// Runs Traces. A vertex's colour is its sort, then the size of its set of twins, then its
// invariant.
traces::TracesResult search(const Design& design, const Design& blocks_on, const Twins& points,
                            const Twins& blocks, const Colouring& colouring,
                            const Execution& execution) {
  std::vector<VertexColour> colours;
  for (Point point = 0; point < design.point_count(); ++point)
    colours.push_back(
        {0, points[point].size(), colouring.points.empty() ? 0 : colouring.points[point]});
  for (Point block = 0; block < design.block_count(); ++block)
    colours.push_back(
        {1, blocks[block].size(), colouring.blocks.empty() ? 0 : colouring.blocks[block]});
  return search_coloured(design, blocks_on, colours, execution);
}

// A sample of blocks, to see cheaply whether their colours differ. The blocks on one point reach
// every point, and so any local change. That point may be special, so a few random blocks come too.
std::vector<Point> sample_of_blocks(const Design& design, const Design& blocks_on) {
  std::vector<Point> blocks = blocks_on.block(0);
  Random random(0);
  constexpr int random_blocks = 32;
  for (int i = 0; i < random_blocks; ++i)
    blocks.push_back(static_cast<Point>(random.below(design.block_count())));
  return blocks;
}

// Chooses the invariants, and searches with them. Each choice gives other canonical forms, and so
// has its own name in certificates, which is returned with the result.
std::pair<std::string, traces::TracesResult> colour_and_search(
    const Design& design, const Design& blocks_on,
    const std::function<traces::TracesResult(const Colouring&)>& search_with,
    const Execution& execution) {
  for (const bool is_dual : {false, true}) {
    const Design& system = is_dual ? blocks_on : design;
    const Design& on = is_dual ? design : blocks_on;
    if (system.point_count() == 0 || system.block_count() == 0) break;
    const auto sample = steiner_colours(system, on, sample_of_blocks(system, on), execution);
    if (!sample) continue;
    // If the group is transitive on the blocks, as in a geometry, colours would cost time and say
    // nothing. So where the sample is all alike, search without them, and keep that result if the
    // points are one orbit and the blocks another. Such a design's sample is always alike, so the
    // choice of method does not depend on the numbering.
    if (std::ranges::adjacent_find(*sample, std::not_equal_to()) == sample->end()) {
      traces::TracesResult found = search_with({});
      if (std::set(found.orbits.begin(), found.orbits.end()).size() == 2)
        return {"traces", std::move(found)};
    }
    const auto all = steiner_colours(system, on, identity_on(system.block_count()), execution);
    return {"steiner",
            search_with(is_dual ? Colouring{.points = *all} : Colouring{.blocks = *all})};
  }
  return {"traces", search_with({block_colours(blocks_on, design, execution),
                                 block_colours(design, blocks_on, execution)})};
}

std::vector<std::uint64_t> orbit_sizes(const traces::TracesResult& found, std::size_t first_vertex,
                                       const Twins& twins) {
  std::vector<std::uint64_t> sizes(found.orbits.size(), 0);
  for (std::size_t set = 0; set < twins.firsts().size(); ++set)
    sizes[found.orbits[first_vertex + set]] += twins[set].size();
  std::erase(sizes, 0);
  std::ranges::sort(sizes);
  return sizes;
}

}  // namespace

CanonicalForm coloured_form(const std::string& name, const Design& design,
                            const std::vector<VertexColour>& colours, const Execution& execution) {
  const traces::TracesResult found = search_coloured(design, dual(design), colours, execution);
  const std::size_t points = design.point_count();
  Orbits orbits(colours.size(), std::array{found.orbits});
  Symmetry symmetry{.method = name + traces::nauty_version() + "-1",
                    .canonical = inverse_of(found.order),
                    .factors = factors_of(found, execution),
                    .generators = found.generators,
                    .point_orbits = orbits.sizes(0, points),
                    .block_orbits = orbits.sizes(points, colours.size())};
  symmetry.canonical.resize(points);
  return form_with(std::move(symmetry), design);
}

Symmetry graph_symmetry(const Design& design, const Execution& execution) {
  Design blocks_on = dual(design);
  const Twins points(blocks_on);
  const Twins blocks(design);
  std::optional<Design> reduced;
  if (!points.several().empty() || !blocks.several().empty()) {
    reduced = restricted_to(dual(restricted_to(blocks_on, blocks.firsts())), points.firsts());
    blocks_on = dual(*reduced);
  }
  const Design& simple = reduced ? *reduced : design;
  const auto search_with = [&](const Colouring& colouring) {
    return search(simple, blocks_on, points, blocks, colouring, execution);
  };
  const auto [method, found] = colour_and_search(simple, blocks_on, search_with, execution);
  const std::size_t sets = points.firsts().size();
  Symmetry symmetry{.method = method + traces::nauty_version() + "-1",
                    .canonical = Permutation(design.point_count()),
                    .factors = factors_of(found, execution),
                    .point_orbits = orbit_sizes(found, 0, points),
                    .block_orbits = orbit_sizes(found, sets, blocks)};
  // Carry the numbering and the generators over from the sets of twins to their members.
  Point next = 0;
  for (std::size_t place = 0; place < sets; ++place) {
    for (const Point point : points[found.order[place]]) symmetry.canonical[point] = next++;
  }
  for (const Permutation& of_sets : found.generators) {
    Permutation& generator = symmetry.generators.emplace_back(design.point_count());
    for (std::size_t set = 0; set < sets; ++set) {
      const Point* image = points[of_sets[set]].data();
      for (const Point point : points[set]) generator[point] = *image++;
    }
  }
  // A set of n twins multiplies the order by n!.
  for (const auto& [first, members] : points.several()) {
    symmetry.twins.push_back(members);
    for (std::uint64_t factor = 2; factor <= members.size(); ++factor)
      symmetry.factors.push_back(factor);
  }
  return symmetry;
}

}  // namespace fano::detail::symmetry
