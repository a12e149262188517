// The random check. It tests three polynomial identities, each at two independent random places.
// The idea is that of Freivalds, and of the Schwartz-Zippel lemma: a polynomial that is not zero is
// seldom zero at a random place.
//
// Pairs. Give each point a random x. Let s be the sum of x over a block, and y[p] the sum of s over
// the blocks through p. Then y[p] counts each x[q] once for each block that holds both p and q. So
// if p is in lambda blocks with each other point, y[p] = (degree - lambda) x[p] + lambda (sum of
// x). If not, the two sides differ by a linear form with coefficients below 2^32, which modulo 2^64
// vanishes with probability at most 2^-33 a round. These sums wrap around on purpose.
//
// Decks. Give each block a random weight w, and let z[p] be the sum of w over the blocks through p.
// The sum of z^2 is then the sum, over all blocks B and B', of w w' times the number of points that
// they share. If any two different blocks share c points, that is c ((sum of w)^2 - sum of w^2) +
// sum of w^2 |B|. Modulo the prime 2^61 - 1, a round errs with probability 2^-60.
//
// Strength t. The elementary symmetric polynomial e_t is the sum of the products of every t of its
// arguments. So in a t-design, the sum over blocks of e_t(x on the block) is lambda e_t(x). A round
// errs with probability t 2^-60.
#include "fano/verifiers/axioms/detail/fingerprint.hpp"

#include <sys/random.h>
#include <unistd.h>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/error.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::axioms {
namespace {

constexpr std::uint64_t modulus = (std::uint64_t{1} << 61) - 1;

// A partial reduction, with no division, which uses that 2^61 is 1 modulo the prime. The result is
// congruent to `value`, and below 2^61 + 8.
constexpr std::uint64_t fold(std::uint64_t value) { return (value & modulus) + (value >> 61); }

// The product, partly reduced. Both factors must be below 2^62.
constexpr std::uint64_t times(std::uint64_t left, std::uint64_t right) {
  const Wide product = static_cast<Wide>(left) * right;
  return fold(static_cast<std::uint64_t>(product >> 61) +
              (static_cast<std::uint64_t>(product) & modulus));
}

}  // namespace

Fingerprint::Fingerprint(std::uint64_t depth)
    : block_sums_(std::max<std::uint64_t>(depth, 2) + 1, Rounds{}) {}

Fingerprint::Fingerprint(const Design& design, const Execution& execution, std::uint64_t depth)
    : Fingerprint(depth) {
  widen(design.point_count());
  const std::uint64_t grain = blocks_holding(design);
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (block % grain == 0) check_stop(execution);
    add_block(design[block]);
  }
}

Fingerprint::Rounds Fingerprint::draw() {
  if (unused_draws_.empty()) {
    constexpr std::size_t most_bytes_a_call = 256;  // the limit of getentropy()
    unused_draws_.resize(most_bytes_a_call / sizeof(Rounds));
    if (getentropy(unused_draws_.data(), most_bytes_a_call) != 0) {
      throw Error(Error::Cause::input, Message("the operating system gives no random numbers"));
    }
  }
  const Rounds drawn = unused_draws_.back();
  unused_draws_.pop_back();
  return drawn;
}

void Fingerprint::widen(std::uint64_t point_count) {
  if (point_count <= sums_.size()) return;
  require_memory(point_count * sizeof(PointSums), "the random check");
  while (sums_.size() < point_count) sums_.push_back({{}, draw(), {}, {}});
}

// Takes one more argument x into the polynomials e_1, e_2, ...: e_t gains e_(t-1) x, where e_0 is
// 1. Going downwards reads each e_(t-1) before it changes. The shift cuts x to 61 bits.
void Fingerprint::multiply_in(std::vector<Rounds>& symmetric, const Rounds& x) {
  for (std::size_t t = symmetric.size() - 1; t > 0; --t) {
    for (std::size_t r = 0; r < rounds; ++r) {
      symmetric[t][r] = fold(symmetric[t][r] + times(t == 1 ? 1 : symmetric[t - 1][r], x[r] >> 3));
    }
  }
}

void Fingerprint::add_block(std::span<const Point> block) {
  PointSums* const all = sums_.data();
  // A block's points are scattered in memory, so each is prefetched this many steps before its use.
  constexpr std::size_t ahead = 24;
  for (const Point point : block.first(std::min(ahead, block.size())))
    __builtin_prefetch(all + point);
  Rounds sum{};
  for (std::size_t i = 0; i < block.size(); ++i) {
    if (i + ahead < block.size()) __builtin_prefetch(all + block[i + ahead]);
    for (std::size_t r = 0; r < rounds; ++r) sum[r] += all[block[i]].x[r];
  }
  census_.add_block(block, all);
  Rounds weight = draw();
  for (std::size_t r = 0; r < rounds; ++r) {
    weight[r] >>= 3;  // to 61 bits
    const std::uint64_t square = times(weight[r], weight[r]);
    weights_[r] = fold(weights_[r] + weight[r]);
    squared_weights_[r] = fold(squared_weights_[r] + square);
    sized_squared_weights_[r] = fold(sized_squared_weights_[r] + times(square, block.size()));
  }
  for (const Point point : block) {
    PointSums& sums = all[point];
    for (std::size_t r = 0; r < rounds; ++r) sums.y[r] += sum[r];
    for (std::size_t r = 0; r < rounds; ++r) sums.z[r] = fold(sums.z[r] + weight[r]);
  }
  if (depth() == 2) return;
  scratch_.assign(block_sums_.size(), Rounds{});
  for (const Point point : block) multiply_in(scratch_, sums_[point].x);
  for (std::size_t t = 0; t < scratch_.size(); ++t) {
    for (std::size_t r = 0; r < rounds; ++r) {
      block_sums_[t][r] = fold(block_sums_[t][r] + scratch_[t][r]);
    }
  }
}

Census Fingerprint::census() const {
  Census complete = census_;
  complete.set_degrees(sums_);
  return complete;
}

std::vector<Point> Fingerprint::suspects(std::uint64_t lambda) const {
  Rounds total{};
  for (const PointSums& sums : sums_) {
    for (std::size_t r = 0; r < rounds; ++r) total[r] += sums.x[r];
  }
  std::vector<Point> found;
  for (Point point = 0; point < sums_.size(); ++point) {
    Rounds expected{};
    for (std::size_t r = 0; r < rounds; ++r) {
      expected[r] = (sums_[point].degree - lambda) * sums_[point].x[r] + lambda * total[r];
    }
    if (sums_[point].y != expected) found.push_back(point);
  }
  return found;
}

bool Fingerprint::blocks_share(std::uint64_t shared) const {
  // The term c (sum of w^2) is moved to the left side, so that nothing is subtracted.
  for (std::size_t r = 0; r < rounds; ++r) {
    std::uint64_t found = times(shared, squared_weights_[r]);
    for (const PointSums& sums : sums_) found = fold(found + times(sums.z[r], sums.z[r]));
    const std::uint64_t expected =
        times(shared, times(weights_[r], weights_[r])) + sized_squared_weights_[r];
    if (found % modulus != expected % modulus) return false;
  }
  return true;
}

bool Fingerprint::is_balanced(std::uint64_t t, std::uint64_t lambda) const {
  std::vector<Rounds> symmetric(t + 1, Rounds{});
  for (const PointSums& sums : sums_) multiply_in(symmetric, sums.x);
  for (std::size_t r = 0; r < rounds; ++r) {
    if (block_sums_.at(t)[r] % modulus != times(lambda, symmetric[t][r]) % modulus) return false;
  }
  return true;
}

}  // namespace fano::detail::axioms
