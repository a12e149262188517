// Colour refinement for projective planes.
//
// Refinement gives each element a new colour from those of its neighbours, until no class splits.
// In a plane that tells almost nothing apart until a quadrangle is singled out, and then it tells
// apart all that the quadrangle generates. A search with nothing more would have to try nearly
// every quadrangle. Three invariants split the classes earlier:
//
// - Conway's weights of pairs of points and of pairs of lines;
// - which lines are translation lines, and which points translation points;
// - a probe, for when the singled-out elements generate only a subplane. It takes joins and meets
//   from a further element for a while, and hashes which of them coincide.
#include "fano/verifiers/symmetry/detail/plane_colouring.hpp"

#include <bit>
#include <tuple>

#include "fano/core/arithmetic/arithmetic.hpp"

namespace fano::detail::symmetry {
namespace {

// The sum of a cheap hash of each element's colour and weight. It is in 32 bits, to be vectorised.
FANO_VECTORISED std::uint32_t weighted_sum(std::span<const Element> weights,
                                           const std::uint32_t* colours) {
  std::uint32_t sum = 0;
  for (std::size_t other = 0; other < weights.size(); ++other) {
    const std::uint32_t bits = (colours[other] + weights[other]) * 0x9e3779b1U;
    sum += (bits ^ bits >> 15) * (bits >> 7 | 1);
  }
  return sum;
}

}  // namespace

PlaneColouring::PlaneColouring(const PlaneTables& plane, Effort& effort)
    : plane_(&plane),
      effort_(&effort),
      keys_(2 * std::bit_ceil(plane.size())),
      slots_(plane.size()),
      found_at_(plane.size(), 0) {}

// Returns the number of different colours. Afterwards, sizes_[slots_[element]] is the size of an
// element's class.
std::size_t PlaneColouring::count_classes(const Colours& colours) {
  sizes_.assign(keys_.size(), 0);
  const std::size_t mask = keys_.size() - 1;
  std::size_t classes = 0;
  for (std::size_t element = 0; element < colours.size(); ++element) {
    std::size_t slot = colours[element] & mask;
    while (sizes_[slot] != 0 && keys_[slot] != colours[element]) slot = (slot + 1) & mask;
    keys_[slot] = colours[element];
    classes += sizes_[slot]++ == 0 ? 1 : 0;
    slots_[element] = static_cast<std::uint32_t>(slot);
  }
  return classes;
}

// Recolours each element by its weights with all others of its sort, and their colours.
void PlaneColouring::spread_by_weights(Colours& colours) const {
  const std::vector<std::uint32_t> before(colours.begin(), colours.end());
  for (std::uint32_t element = 0; element < plane_->size(); ++element) {
    colours[element] = combine(colours[element], weighted_sum(plane_->weights(element),
                                                              &before[plane_->start_of(element)]));
    effort_->spend(plane_->side() / 4);
  }
}

// Lines take colours from their points, and then points from their lines, until nothing splits.
void PlaneColouring::refine(Colours& colours) {
  for (std::size_t classes = count_classes(colours), before = 0;
       classes > before && classes < colours.size();) {
    for (std::uint32_t element = plane_->size(); element-- > 0;) {
      std::uint64_t sum = 0;
      for (const Element other : plane_->incident(element)) sum += colours[other];
      colours[element] = combine(colours[element], sum);
    }
    effort_->spend(plane_->size() * plane_->incident(0).size());
    before = std::exchange(classes, count_classes(colours));
  }
}

// Chooses the class to branch on: the smallest with more than one element, and of those the least
// colour. There is one exception. Call a singled-out line rich if it has three singled-out points.
// While just one line is rich, a further point of it would bring no quadrangle nearer, so its
// points are chosen last; and dually.
std::vector<Element> PlaneColouring::best_cell(const Colours& colours) const {
  const auto size_of = [&](std::uint32_t element) { return sizes_[slots_[element]]; };
  const auto is_single = [&](std::uint32_t element) { return size_of(element) == 1; };
  std::array<std::vector<std::uint32_t>, 2> rich;
  for (std::uint32_t element = 0; element < plane_->size(); ++element) {
    auto& of_sort = rich.at(element / plane_->side());
    if (of_sort.size() < 2 && is_single(element) &&
        std::ranges::count_if(plane_->incident(element), is_single) > 2)
      of_sort.push_back(element);
  }
  std::vector<bool> is_idle(plane_->size(), false);
  for (const auto& of_sort : rich) {
    if (of_sort.size() != 1) continue;
    for (const Element element : plane_->incident(of_sort[0])) is_idle[element] = true;
  }
  std::optional<std::tuple<bool, std::uint16_t, std::uint64_t>> best;
  for (std::uint32_t element = 0; element < plane_->size(); ++element) {
    const std::tuple<bool, std::uint16_t, std::uint64_t> key(is_idle[element], size_of(element),
                                                             colours[element]);
    if (!is_single(element) && (!best || key < *best)) best = key;
  }
  std::vector<Element> cell;
  for (std::uint32_t element = 0; best && element < plane_->size(); ++element) {
    if (colours[element] == std::get<2>(*best)) cell.push_back(static_cast<Element>(element));
  }
  return cell;
}

// Links each element with the earlier ones of its sort, starting from the seeds, for about
// `most_links` links. Elements are numbered as they are found, and the hash is of the number that
// each link gives, so it records the coincidences and not the plane's own numbers. The first
// `closed` seeds are not linked with each other, as nothing new lies among them.
std::uint64_t PlaneColouring::probe(std::span<const Element> seeds, std::size_t closed) {
  constexpr std::size_t most_links = 200;
  std::array<Element, 2 * most_links> found;
  std::array<std::array<Element, most_links>, 2> linked;
  std::array<std::size_t, 2> linked_count{};
  std::uint16_t count = 0;
  // Returns the element's number, from 1, and gives it the next one if it is new.
  const auto note = [&](Element element) {
    const bool is_new = found_at_[element] == 0;
    found[count] = element;
    if (is_new) ++count;
    return found_at_[element] = is_new ? count : found_at_[element];
  };
  for (const Element seed : seeds) note(seed);
  std::uint64_t hash = 0;
  for (std::size_t next = 0, links = 0; next < count && links < most_links; ++next) {
    const Element element = found[next];
    const std::size_t sort = element < plane_->side() ? 0 : 1;
    const auto earlier = std::span(linked[sort]).first(next < closed ? 0 : linked_count[sort]);
    for (const Element other : earlier)
      hash = hash * 0x100000001b3 + note(plane_->link(other, element));
    links += earlier.size();
    linked[sort][linked_count[sort]++] = element;
  }
  for (const Element element : std::span(found).first(count)) found_at_[element] = 0;
  probe_size_ = count;
  effort_->spend(4 * most_links);
  return hash;
}

// A hash for each element of the cell: that of the probe from the seeds and the element, or, if
// `in_pairs`, the sum of the probes with each element of the cell as a second one.
std::vector<std::uint64_t> PlaneColouring::probes(std::vector<Element> seeds,
                                                  const std::vector<Element>& cell, bool in_pairs) {
  const std::size_t closed = seeds.size();
  seeds.resize(closed + 2);
  std::vector<std::uint64_t> hashes;
  for (const Element element : cell) {
    seeds[closed] = element;
    std::uint64_t sum = 0;
    for (const Element other : in_pairs ? std::span(cell) : std::span(&element, 1)) {
      seeds[closed + 1] = other;
      sum += Random::mix(probe(seeds, closed));
    }
    hashes.push_back(sum);
  }
  return hashes;
}

// Tries to split the node's cell, and returns whether it did. The seeds are the first few
// singled-out points and lines, in the order of their colours.
bool PlaneColouring::split_by_probes(Node& node) {
  constexpr std::size_t most_of_a_sort = 7;
  std::vector<Element> seeds;
  for (const std::uint32_t start : {0U, plane_->side()}) {
    std::vector<Element> singles;
    for (std::uint32_t element = start; element < start + plane_->side(); ++element) {
      if (sizes_[slots_[element]] == 1) singles.push_back(static_cast<Element>(element));
    }
    std::ranges::sort(singles, {}, [&](Element element) { return node.colours[element]; });
    std::copy_n(singles.begin(), std::min(singles.size(), most_of_a_sort),
                std::back_inserter(seeds));
  }
  if (seeds.size() < 4) return false;  // two more would make no quadrangle
  const auto are_alike = [](const auto& hashes) {
    return std::ranges::count(hashes, hashes[0]) == std::ssize(hashes);
  };
  std::vector<std::uint64_t> hashes = probes(seeds, node.cell, false);
  // In a translation plane, one more element often generates no more than a small subplane.
  constexpr std::size_t small_subplane = 64;
  if (are_alike(hashes) && probe_size_ < small_subplane &&
      node.cell.size() <= plane_->incident(0).size())
    hashes = probes(seeds, node.cell, true);
  if (are_alike(hashes)) return false;
  for (std::size_t i = 0; i < hashes.size(); ++i)
    node.colours[node.cell[i]] = combine(node.colours[node.cell[i]], hashes[i]);
  return true;
}

// Refines and probes until neither splits anything, and makes a node of the result.
PlaneColouring::Node PlaneColouring::settled(Colours colours) {
  Node node{std::move(colours)};
  do {
    refine(node.colours);
    node.cell = best_cell(node.colours);
  } while (!node.cell.empty() && split_by_probes(node));
  for (const std::uint64_t colour : node.colours) node.trace += Random::mix(colour);
  return node;
}

PlaneColouring::Node PlaneColouring::root(bool marks_last_line) {
  Colours colours(plane_->size());
  std::vector<std::uint32_t> axes;
  for (std::uint32_t element = 0; element < plane_->size(); ++element) {
    // Only a Desarguesian plane has more than two, and there every element is one.
    const bool is_axis = axes.size() > 2 || is_translation_element(*plane_, element);
    if (is_axis) axes.push_back(element);
    colours[element] = combine(element / plane_->side(), is_axis ? 1 : 0);
    effort_->spend(plane_->side());
  }
  if (marks_last_line) colours.back() = combine(colours.back(), 2);
  for (std::size_t classes = 1, before = 0; classes > before && classes < colours.size();) {
    spread_by_weights(colours);
    refine(colours);
    before = std::exchange(classes, count_classes(colours));
  }
  // The weights do not show the invariant subplane of some Hughes planes, and a large plane is too
  // much for the search without it.
  constexpr std::uint32_t most_without_elations = 64;
  has_elation_colours_ =
      plane_->order() > most_without_elations && axes.size() <= 2 && count_classes(colours) == 2;
  if (has_elation_colours_) {
    Loop(effort_->execution(), plane_->side(), 8, "looking for elations")
        .each([&](std::uint64_t i) {
          const auto line = static_cast<std::uint32_t>(plane_->side() + i);
          colours[line] = combine(colours[line], is_elation_axis(*plane_, line) ? 1 : 0);
        });
  }
  Node node = settled(std::move(colours));
  // With a translation line, all points off it are one orbit, so choosing one as the origin costs
  // no branching. That choice comes first, and the probes can then help with the costly ones. The
  // same holds dually.
  if (!axes.empty() && axes.size() <= 2) {
    std::vector<Element> origins;
    for (std::uint32_t element = 0; element < plane_->size(); ++element) {
      if (plane_->start_of(element) != plane_->start_of(axes.back()) &&
          !plane_->are_incident(element, axes.back()))
        origins.push_back(static_cast<Element>(element));
    }
    if (sizes_[slots_[origins[0]]] == origins.size()) node.cell = std::move(origins);
  }
  return node;
}

PlaneColouring::Node PlaneColouring::with_marked(const Node& parent,
                                                 std::span<const Point> points) {
  Colours colours = parent.colours;
  for (const Point point : points) colours[point] = combine(colours[point], 1);
  spread_by_weights(colours);
  return settled(std::move(colours));
}

PlaneColouring::Node PlaneColouring::child(const Node& parent, Element chosen) {
  Colours colours = parent.colours;
  const std::uint32_t start = plane_->start_of(chosen);
  const auto weights = plane_->weights(chosen);
  for (std::uint32_t other = 0; other < plane_->side(); ++other)
    colours[start + other] = combine(colours[start + other], weights[other]);
  colours[chosen] = combine(colours[chosen], 0);
  return settled(std::move(colours));
}

bool PlaneColouring::is_automorphism(const Elements& map) const {
  for (std::uint32_t point = 0; point < plane_->side(); ++point) {
    for (const Element line : plane_->incident(point)) {
      if (map[point] >= plane_->side() || map[line] < plane_->side() ||
          !plane_->are_incident(map[point], map[line]))
        return false;
    }
  }
  return true;
}

}  // namespace fano::detail::symmetry
