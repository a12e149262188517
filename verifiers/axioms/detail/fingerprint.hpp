#pragma once

#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {

/// Random sums over the blocks, in one pass and O(points) memory. A "no" from it is certain, and a
/// "yes" is wrong with probability below 2^-64 whatever the input: the random numbers come fresh
/// from the operating system, and no seed fixes them. Its answers hold only where the census shows
/// no point listed twice.
class Fingerprint {
 public:
  /// Keeps what is needed to test strengths up to `depth`. Above 2, that costs `depth`
  /// multiplications for each incidence.
  explicit Fingerprint(std::uint64_t depth = 2);
  Fingerprint(const Design& design, const Execution& execution, std::uint64_t depth = 2);

  /// Makes room for the points below `point_count`. It must be called before a block lists them.
  void widen(std::uint64_t point_count);
  void add_block(std::span<const Point> block);

  /// Takes time linear in the points.
  [[nodiscard]] Census census() const;
  [[nodiscard]] std::uint64_t depth() const noexcept { return block_sums_.size() - 1; }

  /// The points that are not in exactly `lambda` blocks with each other point, in order.
  [[nodiscard]] std::vector<Point> suspects(std::uint64_t lambda) const;

  /// Whether every two blocks share exactly `shared` points.
  [[nodiscard]] bool blocks_share(std::uint64_t shared) const;

  /// Whether every t points are in exactly `lambda` blocks, for t from 3 to depth().
  [[nodiscard]] bool is_balanced(std::uint64_t t, std::uint64_t lambda) const;

 private:
  static constexpr std::size_t rounds = 2;
  using Rounds = std::array<std::uint64_t, rounds>;

  // All that is kept for one point, in one cache line.
  struct alignas(64) PointSums : PointTally {
    Rounds x;  // the point's random value
    Rounds y;  // the sum of x over all its blocks' points, modulo 2^64
    Rounds z;  // the sum of its blocks' random weights, modulo 2^61 - 1
  };

  Rounds draw();
  static void multiply_in(std::vector<Rounds>& symmetric, const Rounds& x);

  Census census_;
  Buffer<PointSums> sums_;
  std::vector<Rounds> unused_draws_;
  // Sums over the blocks of w, of w^2 and of w^2 times the block's size, for its random weight w.
  Rounds weights_{};
  Rounds squared_weights_{};
  Rounds sized_squared_weights_{};
  std::vector<Rounds> block_sums_;  // entry t: the sum over blocks of e_t(x on the block)
  std::vector<Rounds> scratch_;
};

/// The depth of fingerprint to take of blocks of this size.
[[nodiscard]] std::uint64_t fingerprint_depth(std::uint64_t block_size,
                                              const VerifyOptions& options);

/// The verdict that a fingerprint supports. Its faults name suspect points, but no pairs.
[[nodiscard]] Verdict judge_fingerprint(const Fingerprint& fingerprint,
                                        const VerifyOptions& options);

}  // namespace fano::detail::axioms
