// Permutation groups that are given by generators: their orbits, stabilisers, exact orders and
// involutions.
#pragma once

#include <algorithm>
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

/// Union and find; an orbit is named by its least member.
class Orbits {
 public:
  explicit Orbits(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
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

  /// Of the orbits of the items from `first` up to `last`, in increasing order.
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

/// In increasing order.
[[nodiscard]] std::vector<Point> image_of(std::vector<Point> set, const Permutation& map);

/// The images of a sorted set, itself first. `on_each` hears of each, and may throw.
[[nodiscard]] std::vector<std::vector<Point>> orbit_of(
    const std::vector<Point>& set, std::span<const Permutation> generators,
    const std::function<void()>& on_each = nullptr);

/// First one, and then the other.
[[nodiscard]] Permutation followed_by(Permutation first, const Permutation& second);
[[nodiscard]] Permutation inverse_of(const Permutation& map);

class StabiliserChain;

/// A group whose order is known, by the method of Schreier and Sims.
class Group {
 public:
  Group(std::size_t points, std::vector<Permutation> generators, const Execution& execution);

  [[nodiscard]] std::size_t points() const { return generators_[0].size(); }
  /// There is at least one.
  [[nodiscard]] const std::vector<Permutation>& generators() const { return generators_; }
  /// Exact below 2^53.
  [[nodiscard]] double order() const;
  [[nodiscard]] bool is_trivial() const { return lengths_.empty(); }
  [[nodiscard]] bool contains(const Permutation& element) const;
  [[nodiscard]] Group stabiliser(Point point, const Execution& execution) const;

 private:
  Group() = default;

  std::vector<Permutation> generators_;
  /// Their product is the order, and none is 1.
  std::vector<std::size_t> lengths_;
  std::shared_ptr<const StabiliserChain> chain_;
  /// The levels of the chain that belong to larger groups.
  std::size_t skipped_ = 0;
};

/// What a search on planes permutes: there are few enough for 16 bits.
using Element = std::uint16_t;
using Elements = std::vector<Element>;

/// The automorphisms found so far, and from them some that fix each element of a path.
class PathStabilisers {
 public:
  void add(Elements generator);
  [[nodiscard]] const std::vector<Elements>& generators() const { return levels_[0]; }

  /// Every generator that fixes the path, and a few random products that do. The result lasts until
  /// the next call.
  const std::vector<Elements>& fixing(const Elements& path);

 private:
  std::vector<Elements> stabiliser(const std::vector<Elements>& group, Element fixed);

  // For each start of `path_`, the empty one first.
  std::vector<std::vector<Elements>> levels_{1};
  Elements path_;
  Random random_{0};
};

/// At least one of each conjugacy class, and few more. The factors multiply to the order.
[[nodiscard]] std::vector<Permutation> involutions_of(std::vector<Permutation> generators,
                                                      std::span<const std::uint64_t> factors,
                                                      const Execution& execution);

/// Factors whose product is the exact order of the group, which is known to be about 10^`digits`.
[[nodiscard]] std::vector<std::uint64_t> exact_order(const std::vector<Permutation>& generators,
                                                     double digits, const Execution& execution);

}  // namespace fano::detail::inline groups
