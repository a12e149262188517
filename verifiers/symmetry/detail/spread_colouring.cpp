// Invariants and canonical coordinates of a spread with chosen axes.
//
// Each component but the axes is an invertible linear map from X to Y. The ratio of two of them,
// one followed by the inverse of the other, maps X to itself. Other coordinates on the same axes
// change a ratio only by conjugation, which keeps its trace and the lengths of its cycles. So those
// are invariants of a pair of components, and the colours are built from them.
#include "fano/verifiers/symmetry/detail/spread_colouring.hpp"

#include <map>

#include "fano/core/field.hpp"

namespace fano::detail::symmetry {

SpreadSpace::SpreadSpace(const plane_geometry::Spread& spread)
    : spread_(&spread), q_(spread.order) {
  const Field field(q_);
  prime_ = field.characteristic();
  for (Point i = 0; i < q_ * q_; ++i)
    differences_.push_back(
        static_cast<Element>(field.subtract(i / spread.order, i % spread.order)));
  for (std::size_t unit = 1; unit < q_; unit *= prime_) {
    Elements& place = digits_.emplace_back(q_);
    for (std::size_t x = 0; x < q_; ++x) place[x] = static_cast<Element>(x / unit % prime_);
  }
}

Elements SpreadSpace::all_along(std::size_t component) const {
  Elements images((q_ + 1) * q_);
  for (std::size_t other = 0; other <= q_; ++other) {
    for (std::size_t i = 0; i < q_; ++i) {
      const auto t = static_cast<Element>(i);
      images[other * q_ + i] = other == q_ ? along(component, 0, t)
                                           : along(component, t, spread_->products[other * q_ + i]);
    }
  }
  return images;
}

SpreadColouring::SpreadColouring(const SpreadSpace& space, Effort& effort)
    : space_(&space),
      effort_(&effort),
      q_(space.order()),
      maps_((q_ + 1) * q_),
      inverses_(maps_.size()),
      traces_((q_ + 1) * (q_ + 1)) {}

void SpreadColouring::take_vertical(Element component) {
  vertical_ = component;
  xs_ = space_->all_along(component);
}

void SpreadColouring::take_horizontal(Element component) {
  horizontal_ = component;
  const Elements ys = space_->all_along(component);
  for (std::size_t start = 0; start < maps_.size(); start += q_) {
    for (std::size_t i = start; i < start + q_; ++i) {
      maps_[start + xs_[i]] = ys[i];
      inverses_[start + ys[i]] = xs_[i];
    }
  }
  take_traces();
}

// The trace of a ratio is the sum, over each basis vector i, of digit i of its image, modulo the
// prime. `columns` has every component's image of each basis vector, and `residues` spares a
// division.
void SpreadColouring::take_traces() {
  const std::size_t prime = space_->prime();
  const std::vector<Elements>& digits = space_->digits();
  Elements residues(digits.size() * prime);
  for (std::size_t sum = 0; sum < residues.size(); ++sum)
    residues[sum] = static_cast<Element>(sum % prime);
  Elements columns;
  for (std::size_t basis = 1; basis < q_; basis *= prime) {
    for (std::size_t component = 0; component <= q_; ++component)
      columns.push_back(maps_[component * q_ + basis]);
  }
  for (std::size_t unit = 0; unit <= q_; ++unit) {
    const std::span<std::uint32_t> row(&traces_[unit * (q_ + 1)], q_ + 1);
    const Element* const inverse = &inverses_[unit * q_];
    std::ranges::fill(row, 0);
    for (const Element* column = columns.data(); const Elements& digit : digits) {
      for (std::uint32_t& sum : row) sum += digit[inverse[*column++]];
    }
    for (std::uint32_t& sum : row) sum = residues[sum];
  }
  effort_->spend(traces_.size() * digits.size());
}

// Colours each component by the traces of its ratios with the others, and hashes the colours. A
// trace modulo 2 or 3 says little, so for those primes the colours are refined twice more.
std::uint64_t SpreadColouring::invariant() {
  std::vector<std::uint32_t> colours(q_ + 1, 0);
  const int rounds = space_->prime() < 5 ? 3 : 1;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<std::uint32_t> before = colours;
    for (std::size_t unit = 0; unit <= q_; ++unit) {
      const auto term = [&](std::size_t other) {
        const std::uint32_t both =
            traces_[unit * (q_ + 1) + other] << 10 | traces_[other * (q_ + 1) + unit];
        const std::uint32_t bits = (before[other] + both + 1) * 0x9e3779b1U;
        return (bits ^ bits >> 15) * (bits >> 7 | 1);
      };
      // The axes have no ratios. Their terms are taken off beforehand, modulo 2^32, so that the
      // loop needs no branch.
      std::uint32_t sum = before[unit] - term(vertical_) - term(horizontal_);
      for (std::size_t other = 0; other <= q_; ++other) sum += term(other);
      colours[unit] = sum;
    }
  }
  std::uint64_t sum = 0;
  for (std::size_t unit = 0; unit <= q_; ++unit)
    sum += is_axis(unit) ? 0 : Random::mix(colours[unit]);
  return sum;
}

// A hash of the lengths of the cycles of a ratio on the nonzero vectors.
std::uint64_t SpreadColouring::cycle_type(std::size_t component, std::size_t unit) {
  is_seen_.assign(q_, 0);
  std::uint64_t hash = 0;
  for (std::size_t start = 1; start < q_; ++start) {
    std::uint64_t length = 0;
    for (auto x = static_cast<Element>(start); is_seen_[x] == 0;
         x = ratio(component, unit, x), ++length)
      is_seen_[x] = 1;
    if (length > 0) hash += Random::mix(length);
  }
  return hash;
}

TreeColouring::Node SpreadColouring::root() {
  const std::size_t count = q_ + 1;
  ratios_.assign(count * count, 0);
  for (std::size_t unit = 0; unit < count; ++unit) {
    for (std::size_t other = 0; other < unit && !is_axis(unit); ++other) {
      if (is_axis(other)) continue;
      const std::uint64_t cycles = cycle_type(other, unit);
      const std::size_t forth = unit * count + other;
      const std::size_t back = other * count + unit;
      ratios_[forth] = combine(combine(cycles, traces_[forth]), traces_[back]);
      ratios_[back] = combine(combine(cycles, traces_[back]), traces_[forth]);
    }
    effort_->spend(q_ * q_);
  }
  Node node{.colours = std::vector<std::uint64_t>(count + q_, 0)};
  for (int round = 0; round < 2; ++round) {
    const std::vector<std::uint64_t> before = node.colours;
    for (std::size_t i = 0; i < count * count; ++i)
      node.colours[i / count] += ratios_[i] == 0 ? 0 : combine(ratios_[i], before[i % count]);
  }
  settle(node);
  return node;
}

// The part of the quasifield that the choices generate by sums and products. Each new vector joins
// the basis, and the result is in the order of the digits in that basis. Sets component_at[v] to
// the component whose ratio takes 1 to v, which is multiplication by v.
Elements SpreadColouring::generated(const Elements& chosen, Elements& component_at) const {
  const Element unit = chosen[0];
  const auto one = static_cast<Element>(chosen[1] - q_ - 1);
  component_at.resize(q_);
  for (std::size_t component = 0; component <= q_; ++component) {
    if (component != vertical_)
      component_at[ratio(component, unit, one)] = static_cast<Element>(component);
  }
  Elements span{0};
  std::vector<char> is_in(q_, 0);
  is_in[0] = 1;
  const auto include = [&](Element vector) {
    if (is_in[vector] != 0) return;
    for (std::size_t i = 0, more = span.size() * (space_->prime() - 1); i < more; ++i) {
      span.push_back(space_->plus(span[i], vector));
      is_in[span.back()] = 1;
    }
  };
  include(one);
  for (const Element component : std::span(chosen).subspan(2)) include(ratio(component, unit, one));
  // Multiply what is there by the basis, until that gives nothing new.
  for (std::size_t before = 0; before < span.size() && span.size() < q_;) {
    before = span.size();
    for (std::size_t left = 1; left < span.size() && span.size() < q_; ++left) {
      for (std::size_t basis = 1; basis < span.size(); basis *= space_->prime())
        include(ratio(component_at[span[left]], unit, span[basis]));
    }
  }
  return span;
}

// Sets the node's trace, and the cell to choose from next. If the choices generate everything, the
// node is a leaf: its colours become the final numbers, and its trace covers the table of products.
void SpreadColouring::settle(Node& node) const {
  std::vector<char> is_free(q_ + 1, 1);
  is_free[vertical_] = is_free[horizontal_] = 0;
  if (node.chosen.size() >= 2) {
    Elements component_at;
    const Elements span = generated(node.chosen, component_at);
    for (std::size_t i = 0; i < span.size(); ++i) {
      is_free[component_at[span[i]]] = 0;
      node.trace = combine(node.trace, node.colours[component_at[span[i]]]);
    }
    if (span.size() == q_) {
      for (std::size_t i = 0; i < q_; ++i) {
        node.colours[component_at[span[i]]] = i;
        node.colours[q_ + 1 + span[i]] = q_ + 1 + i;
      }
      node.colours[vertical_] = q_;
      for (std::size_t basis = 1; basis < q_; basis *= space_->prime()) {
        for (const Element left : span)
          node.trace = combine(
              node.trace,
              node.colours[q_ + 1 + ratio(component_at[left], node.chosen[0], span[basis])]);
      }
      return;
    }
  }
  // Choose next from the smallest class of the components that are not generated yet.
  std::map<std::uint64_t, Elements> classes;
  for (std::size_t component = 0; component <= q_; ++component) {
    node.trace += Random::mix(node.colours[component]);
    if (is_free[component] != 0)
      classes[node.colours[component]].push_back(static_cast<Element>(component));
  }
  node.cell = std::ranges::min_element(classes, {}, [](const auto& entry) {
                return entry.second.size();
              })->second;
  // But the second choice is the vector 1, which can be any but 0.
  if (node.chosen.size() != 1) return;
  node.cell.resize(q_ - 1);
  std::iota(node.cell.begin(), node.cell.end(), static_cast<Element>(q_ + 2));
}

TreeColouring::Node SpreadColouring::child(const Node& parent, Element chosen) {
  Node node{.colours = parent.colours, .chosen = parent.chosen};
  node.chosen.push_back(chosen);
  for (std::size_t other = 0; chosen <= q_ && other <= q_; ++other)
    node.colours[other] =
        combine(node.colours[other], other == chosen ? 1 : ratios_[chosen * (q_ + 1) + other]);
  settle(node);
  effort_->spend(16 * q_);
  return node;
}

bool SpreadColouring::is_automorphism(const Elements& map) const {
  const auto moved = [&](Element x) { return static_cast<Element>(map[q_ + 1 + x] - q_ - 1); };
  std::size_t unit = 0;
  while (is_axis(unit)) ++unit;
  // The map takes one leaf's basis to another's, so it is linear on the vectors, and it is enough
  // to test a basis.
  for (std::size_t component = 0; component <= q_; ++component) {
    for (std::size_t basis = 1; basis < q_ && !is_axis(component); basis *= space_->prime()) {
      const auto x = static_cast<Element>(basis);
      if (moved(ratio(component, unit, x)) != ratio(map[component], map[unit], moved(x)))
        return false;
    }
  }
  return true;
}

std::size_t SpreadColouring::unit_of(const std::vector<std::uint64_t>& colours) const {
  return std::ranges::find(colours, 1) - colours.begin();
}

Permutation SpreadColouring::numbering(const std::vector<std::uint64_t>& colours) const {
  const Element* const to_x = &inverses_[unit_of(colours) * q_];
  const auto coordinate = [&](Element x) { return colours[q_ + 1 + x] - q_ - 1; };
  Permutation numbers;
  for (std::size_t point = 0; point < q_ * q_; ++point) {
    const auto x = static_cast<Element>(point / q_);
    const auto y = static_cast<Element>(point % q_);
    numbers.push_back(static_cast<Point>(coordinate(space_->along(vertical_, x, y)) * q_ +
                                         coordinate(to_x[space_->along(horizontal_, x, y)])));
  }
  for (std::size_t component = 0; component <= q_; ++component)
    numbers.push_back(static_cast<Point>(q_ * q_ + colours[component]));
  return numbers;
}

plane_geometry::Spread SpreadColouring::form(const std::vector<std::uint64_t>& colours) const {
  const std::size_t unit = unit_of(colours);
  const Elements order = in_order(colours);
  plane_geometry::Spread spread{static_cast<std::uint32_t>(q_)};
  for (const Element component : std::span(order).first(q_)) {
    for (const Element x : std::span(order).last(q_)) {
      const Element y = ratio(component, unit, static_cast<Element>(x - q_ - 1));
      spread.products.push_back(static_cast<Element>(colours[q_ + 1 + y] - q_ - 1));
    }
  }
  return spread;
}

}  // namespace fano::detail::symmetry
