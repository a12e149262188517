// Permutation groups that are given by generators: their orbits and their exact orders.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/execution.hpp"

namespace fano::detail {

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

/// Factors whose product is the exact order of the group, which is known to be about 10^`digits`.
[[nodiscard]] std::vector<std::uint64_t> exact_order(const std::vector<Permutation>& generators,
                                                     double digits, const Execution& execution);

}  // namespace fano::detail
