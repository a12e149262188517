// Arithmetic in machine words: prime powers, seeded random numbers that are the same on every
// machine, and matrices of bits. Numbers of any size are in core/numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// Compiles a plain loop once for each instruction set; the loader picks the best that the
// processor has. Arm64 always has NEON, so one version serves there. Such a function must not
// throw, since GCC ends the program if an exception leaves it.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__)
#define FANO_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define FANO_VECTORISED
#endif

namespace fano::detail::inline arithmetic {

// take_real() and take_integer() read a number from the start of `text`, and remove it from there.
// If there is none, or it is not finite or does not fit, they return nothing and leave `text`
// alone.

[[nodiscard]] std::optional<double> take_real(std::string_view& text);

template <typename Integer>
[[nodiscard]] std::optional<Integer> take_integer(std::string_view& text, int base) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

struct PrimePower {
  std::uint32_t prime;
  std::uint32_t exponent;
};

/// The prime factors, smallest first; none for 0 and 1. Trial division, in O(sqrt(number)) time.
[[nodiscard]] std::vector<PrimePower> factorise(std::uint32_t number);

/// The prime and the exponent, if the number is a power of one prime. O(sqrt(number)).
[[nodiscard]] std::optional<PrimePower> as_prime_power(std::uint32_t number);

/// The prime and the exponent, if a Field can have this many elements.
[[nodiscard]] std::optional<PrimePower> field_size(std::uint64_t size);
/// The q for which `size` is q^degree. Returns 0 if there is none, or no Field has that size.
[[nodiscard]] std::uint32_t subfield_size(std::uint64_t size, std::uint32_t degree);

/// `base` to the power `exponent`, which must fit in 64 bits. O(exponent).
[[nodiscard]] std::uint64_t power(std::uint64_t base, std::uint32_t exponent);

/// The number of pairs among fewer than 2^32 things.
[[nodiscard]] constexpr std::uint64_t pairs_among(std::uint64_t count) {
  return count * (count - 1) / 2;
}

/// The number of ways to choose `chosen` of `count` things, or 2^64 - 1 if it would overflow.
[[nodiscard]] std::uint64_t binomial(std::uint64_t count, std::uint64_t chosen);

/// The number of points, and of lines, in a projective plane.
[[nodiscard]] constexpr std::uint64_t plane_size(std::uint64_t order) {
  return order * order + order + 1;
}

/// The nearest prime power below `order`, and the nearest above. `order` must be from 3 to 65520.
[[nodiscard]] inline std::vector<std::uint64_t> nearest_orders(std::uint64_t order) {
  auto below = static_cast<std::uint32_t>(order - 1);
  auto above = static_cast<std::uint32_t>(order + 1);
  while (!as_prime_power(below)) --below;
  while (!as_prime_power(above)) ++above;
  return {below, above};
}

__extension__ using Wide = unsigned __int128;

/// SplitMix64, with our own reductions: the standard distributions differ between libraries, and a
/// seed must give the same output everywhere.
class Random {
 public:
  /// Each `stream` of a seed is a sequence of its own, for work that runs in parallel.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept
      : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() noexcept { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// A number from 0 to bound - 1: the high word of a 128-bit product, which needs no division. The
  /// bias is below bound / 2^64.
  std::uint64_t below(std::uint64_t bound) noexcept {
    return static_cast<std::uint64_t>((static_cast<Wide>(next()) * bound) >> 64);
  }

  /// A uniform real number from `low` to `high`, made from 53 random bits, as many as a double
  /// holds.
  double between(double low, double high) noexcept {
    return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53);
  }

  /// The Fisher-Yates shuffle.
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

  /// SplitMix64's scrambling step, which also serves as a hash of one word. It is a bijection.
  static constexpr std::uint64_t mix(std::uint64_t bits) noexcept {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

 private:
  std::uint64_t state_;
};

/// Sorts the items, and keeps one of each value.
template <typename Item>
void sort_without_repeats(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// A matrix of bits, all 0 at first, with each row in whole words.
class BitRows {
 public:
  BitRows() = default;
  BitRows(std::size_t rows, std::size_t columns)
      : words_((columns + 63) / 64), bits_(rows * words_, 0) {}

  [[nodiscard]] std::size_t words() const { return words_; }
  std::span<std::uint64_t> operator[](std::size_t row) {
    return {bits_.data() + row * words_, words_};
  }
  std::span<const std::uint64_t> operator[](std::size_t row) const {
    return {bits_.data() + row * words_, words_};
  }

  [[nodiscard]] bool test(std::size_t row, std::size_t column) const {
    return (bits_[row * words_ + column / 64] >> column % 64 & 1) != 0;
  }
  void set(std::size_t row, std::size_t column) {
    bits_[row * words_ + column / 64] |= std::uint64_t{1} << column % 64;
  }
  void flip(std::size_t row, std::size_t column) {
    bits_[row * words_ + column / 64] ^= std::uint64_t{1} << column % 64;
  }

 private:
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;
};

/// Calls `visit` with the index of each bit that is set, in increasing order.
template <typename Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit visit) {
  for (std::size_t word = 0; word < words.size(); ++word) {
    for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
      visit(static_cast<std::uint32_t>(64 * word + std::countr_zero(bits)));
    }
  }
}

}  // namespace fano::detail::inline arithmetic
