// Permutation groups that are given by generators: their orbits, stabilisers, exact orders and
// involutions.
//
// A group may have far too many elements to list. Orbits need only the generators. Orders,
// membership and stabilisers come from a stabiliser chain, which detail/chain.hpp explains.
// PathStabilisers is a cheaper tool for pruning a search, where missing part of a stabiliser costs
// only time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/blocks.hpp"
#include "fano/core/execution.hpp"

namespace fano::detail::inline groups {

/// The image of each point.
using Permutation = std::vector<Point>;

[[nodiscard]] inline Permutation identity_on(std::size_t points) {
  Permutation same(points);
  std::iota(same.begin(), same.end(), 0);
  return same;
}

/// A partition into orbits, kept as a union-find forest with path halving. Each item starts alone,
/// and an orbit is named by its least member.
class Orbits {
 public:
  explicit Orbits(std::size_t size) : parents_(identity_on(size)) {}

  /// The orbits of the group that the maps generate.
  template <typename Maps>
  Orbits(std::size_t size, const Maps& maps) : Orbits(size) {
    join_along(maps);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) {
      parents_[item] = parents_[parents_[item]];
      item = parents_[item];
    }
    return item;
  }

  void join(std::uint32_t first, std::uint32_t second) {
    const auto [low, high] = std::minmax({find(first), find(second)});
    parents_[high] = low;
  }

  /// Joins each item with its image under each of the maps.
  template <typename Maps>
  void join_along(const Maps& maps) {
    for (const auto& map : maps) {
      for (std::uint32_t item = 0; item < map.size(); ++item) join(item, map[item]);
    }
  }

  /// The sizes of the orbits of the items from `first` up to `last`, in increasing order. Only
  /// those items are counted.
  std::vector<std::uint64_t> sizes(std::uint64_t first, std::uint64_t last) {
    std::vector<std::uint64_t> counts(parents_.size(), 0);
    for (auto item = static_cast<std::uint32_t>(first); item < last; ++item) ++counts[find(item)];
    std::erase(counts, 0);
    std::ranges::sort(counts);
    return counts;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

/// The image of a set under `map`, sorted.
[[nodiscard]] std::vector<Point> image_of(std::vector<Point> set, const Permutation& map);

/// All images of a sorted set under the group, itself first, by breadth-first search. `on_each` is
/// called once for each image, and may throw to end the search.
[[nodiscard]] std::vector<std::vector<Point>> orbit_of(
    const std::vector<Point>& set, std::span<const Permutation> generators,
    const std::function<void()>& on_each = nullptr);

/// The permutation that applies `first` and then `second`.
[[nodiscard]] Permutation followed_by(Permutation first, const Permutation& second);
[[nodiscard]] Permutation inverse_of(const Permutation& map);

/// The logarithm to base 10 of the product of the factors. That is how the order of a group is
/// given where it need only be right to within rounding, since it may be far too large for a word.
template <typename Factors>
[[nodiscard]] double digits_of(const Factors& factors) {
  double digits = 0;
  for (const auto factor : factors) digits += std::log10(static_cast<double>(factor));
  return digits;
}

class StabiliserChain;

/// A permutation group with its stabiliser chain, built by the Schreier-Sims algorithm. Building
/// one, or a stabiliser, throws Error when stopped or when memory runs short.
class Group {
 public:
  /// It is far quicker if the order is known, and is given as 10^`digits`.
  Group(std::size_t points, std::vector<Permutation> generators, const Execution& execution,
        std::optional<double> digits = std::nullopt);

  [[nodiscard]] std::size_t points() const { return generators_[0].size(); }
  /// There is always at least one generator, if only the identity.
  [[nodiscard]] const std::vector<Permutation>& generators() const { return generators_; }
  /// The number of elements, which is exact if it is below 2^53.
  [[nodiscard]] double order() const;
  /// Numbers whose product is the exact order.
  [[nodiscard]] const std::vector<std::size_t>& factors() const { return lengths_; }
  [[nodiscard]] bool is_trivial() const { return lengths_.empty(); }
  [[nodiscard]] bool contains(const Permutation& element) const;
  /// The subgroup that fixes something whose orbit has this `length`. `lead_home` must multiply an
  /// element, on the right, by one that takes its image of that thing back to it.
  [[nodiscard]] Group stabiliser(std::size_t length,
                                 const std::function<void(Permutation&)>& lead_home,
                                 const Execution& execution) const;

 private:
  Group() = default;

  std::vector<Permutation> generators_;
  /// The lengths of the chain's orbits. Their product is the order, and none is 1.
  std::vector<std::size_t> lengths_;
  std::shared_ptr<const StabiliserChain> chain_;
};

/// A point or line in a search on planes, where there are few enough to number in 16 bits.
using Element = std::uint16_t;
using Elements = std::vector<Element>;

/// Keeps the automorphisms that a tree search has found so far, and derives from them some that fix
/// every element on the path to a node. The search need try only one child from each of their
/// orbits.
class PathStabilisers {
 public:
  void add(Elements generator);
  [[nodiscard]] const std::vector<Elements>& generators() const { return levels_[0]; }

  /// Automorphisms that fix each element of `path`: every generator that does, and a few random
  /// products. They may generate less than the whole stabiliser. The result lasts until the next
  /// call.
  const std::vector<Elements>& fixing(const Elements& path);

 private:
  std::vector<Elements> stabiliser(const std::vector<Elements>& group, Element fixed);

  // levels_[i] fixes the first i elements of `path_`. A call of fixing() keeps the levels for as
  // far as its path agrees with the last one.
  std::vector<std::vector<Elements>> levels_{1};
  Elements path_;
  Random random_{0};
};

/// Elements of order 2: at least one from each conjugacy class, and seldom many more. The product
/// of `factors` must be the order of the group.
[[nodiscard]] std::vector<Permutation> involutions_of(std::vector<Permutation> generators,
                                                      std::span<const std::uint64_t> factors,
                                                      const Execution& execution);

}  // namespace fano::detail::inline groups
