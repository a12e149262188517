#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace fano::detail {

__extension__ using Wide = unsigned __int128;

/// SplitMix64, with our own reductions: the standard distributions differ between libraries, and a
/// seed must give the same output everywhere.
class Random {
 public:
  /// Each `stream` of a seed is a sequence of its own, for work that runs in parallel.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept
      : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() noexcept { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// In 0..bound; the bias is below bound / 2^64.
  std::uint64_t below(std::uint64_t bound) noexcept {
    return static_cast<std::uint64_t>((static_cast<Wide>(next()) * bound) >> 64);
  }

  double between(double low, double high) noexcept {
    return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53);
  }

  template <typename Items>
  void shuffle(Items& items) {
    for (auto left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  std::vector<std::uint32_t> permutation(std::uint64_t size) {
    std::vector<std::uint32_t> items(size);
    std::iota(items.begin(), items.end(), 0);
    shuffle(items);
    return items;
  }

  static constexpr std::uint64_t mix(std::uint64_t bits) noexcept {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

 private:
  std::uint64_t state_;
};

}  // namespace fano::detail
