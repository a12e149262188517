// Counts pairs in any design, in time about the number of pairs in all its blocks.
//
// For each point, the later points of its blocks are marked in an array of counters that stays in
// the cache, and the array is then scanned for counts other than lambda. Once the blocks are
// sorted, the points after a given one are a tail of the block.
//
// An index of every point's tails would be four times as large as the design. So it is built for
// one band of consecutive points at a time.
#include <numeric>

#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// The points of a sorted block that come after a given one.
struct Tail {
  const Point* first;
  const Point* last;

  [[nodiscard]] const Point* begin() const { return first; }
  [[nodiscard]] const Point* end() const { return last; }
};

// Prefetches only the start of a tail. The processor picks up a longer run by itself.
void prefetch(Tail tail) {
  constexpr std::ptrdiff_t cache_line = 64 / sizeof(Point);
  const std::ptrdiff_t length = std::min(tail.last - tail.first, 8 * cache_line);
  for (std::ptrdiff_t at = 0; at < length; at += cache_line) __builtin_prefetch(tail.first + at);
}

// The index of tails, for the points from first() up to last().
class Bands {
 public:
  explicit Bands(const Design& sorted)
      : sorted_(&sorted), starts_(sorted.point_count() + 1, 0), passed_(sorted.block_count(), 0) {
    for (const Point point : sorted.incidences()) ++starts_[point + std::uint64_t{1}];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  [[nodiscard]] Point first() const { return first_; }
  [[nodiscard]] Point last() const { return last_; }

  /// Moves on to the next band; false if there is none.
  bool advance() {
    first_ = last_;
    if (first_ == sorted_->point_count()) return false;
    // Each band costs a pass over the blocks, so there are only about this many, and none is tiny.
    constexpr std::uint64_t band_count = 32;
    constexpr std::uint64_t least_tails = 1 << 17;
    const std::uint64_t room = std::max(sorted_->incidence_count() / band_count, least_tails);
    ++last_;
    while (last_ < sorted_->point_count() && starts_[last_ + 1] - starts_[first_] <= room) ++last_;
    tails_.resize(starts_[last_] - starts_[first_]);
    std::vector<std::uint64_t> next(starts_.begin() + first_, starts_.begin() + last_);
    for (std::uint64_t block = 0; block < passed_.size(); ++block) {
      const std::span<const Point> points = (*sorted_)[block];
      for (auto& at = passed_[block]; at < points.size() && points[at] < last_; ++at) {
        const std::uint64_t place = next[points[at] - first_]++ - starts_[first_];
        tails_[place] = {points.data() + at + 1, points.data() + points.size()};
      }
    }
    return true;
  }

  [[nodiscard]] std::span<const Tail> tails_after(Point point) const {
    return {tails_.data() + (starts_[point] - starts_[first_]),
            static_cast<std::size_t>(starts_[point + 1] - starts_[point])};
  }

 private:
  const Design* sorted_;
  std::vector<std::uint64_t> starts_;  // for each point, the incidences of all earlier points
  std::vector<std::uint32_t> passed_;  // for each block, its points in the bands so far
  Buffer<Tail> tails_;
  Point first_ = 0;
  Point last_ = 0;
};

// One thread's scratch space for counting rows.
class RowCounter {
 public:
  RowCounter(std::uint64_t points, std::uint64_t lambda) : points_(points), lambda_(lambda) {}

  void count(Point point, std::span<const Tail> tails, PairFaults& faults) {
    const std::uint64_t later = points_ - point - 1;
    std::uint64_t marks = 0;
    for (const Tail tail : tails) marks += tail.last - tail.first;
    if (lambda_ == 1 && marks == later && covers_all(point, tails)) return;
    counts_.resize(points_, 0);
    for (const Tail tail : tails) {
      for (const Point other : tail) ++counts_[other];
    }
    const std::span<std::uint32_t> row = std::span(counts_).last(later);
    if (marks >= later / 8 || faults.listed.size() < PairFaults::max_listed) {
      faults.add_row(point, row, lambda_);
      std::ranges::fill(row, 0);
      return;
    }
    // Most of the row is untouched, and so faulty, and no more faults are to be listed. Scanning it
    // would make sparse input quadratic. So count all of it as faulty, and take off the marked
    // points that are right.
    faults.count += later;
    for (const Tail tail : tails) {
      for (const Point other : tail) faults.count -= std::exchange(counts_[other], 0) == lambda_;
    }
  }

 private:
  // The quick test for lambda = 1, where there are exactly as many marks as later points. If no
  // point is missed, then none was marked twice. So storing a byte for each mark does in place of
  // counting.
  bool covers_all(Point point, std::span<const Tail> tails) {
    marked_.resize(points_);
    char* const marked = marked_.data();
    const std::size_t later = points_ - point - 1;
    std::memset(marked + point + 1, 0, later);
    for (std::size_t i = 0; i < tails.size(); ++i) {
      constexpr std::size_t tails_ahead = 3;
      if (i + tails_ahead < tails.size()) prefetch(tails[i + tails_ahead]);
      // Loads go first, eight at a time: many processors hold a load back until they know where
      // every earlier store goes.
      const Tail tail = tails[i];
      const Point* at = tail.first;
      for (; tail.last - at >= 8; at += 8) {
        const std::array others{at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]};
        for (const Point other : others) marked[other] = 1;
      }
      for (; at != tail.last; ++at) marked[*at] = 1;
    }
    return std::memchr(marked + point + 1, 0, later) == nullptr;
  }

  std::uint64_t points_;
  std::uint64_t lambda_;
  Buffer<char> marked_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace

PairFaults count_pairs_by_marks(const Design& design, std::uint64_t lambda,
                                const Execution& execution) {
  const std::uint64_t points = design.point_count();
  std::optional<Design> copy;
  if (!has_sorted_blocks(design)) copy = with_sorted_blocks(design, execution);
  Bands bands(copy ? *copy : design);
  std::vector<RowCounter> counters(thread_count(execution), RowCounter(points, lambda));
  std::vector<PairFaults> found(counters.size());
  constexpr std::uint64_t marks_a_piece = 1 << 19;
  while (bands.advance()) {
    Loop(execution, bands.last() - bands.first(),
         std::max<std::uint64_t>(marks_a_piece / points, 4))
        .run([&](std::uint64_t first, std::uint64_t last, unsigned worker) {
          for (auto point = static_cast<Point>(bands.first() + first); point < bands.first() + last;
               ++point) {
            counters[worker].count(point, bands.tails_after(point), found[worker]);
          }
          if (worker != 0) return;
          // Rows get shorter, so the work that is left goes as the square of the points that are
          // left.
          const double left =
              1 - static_cast<double>(bands.first() + last) / static_cast<double>(points);
          report_progress(execution, "counting pairs", 1 - left * left);
        });
  }
  return merged(std::move(found));
}

}  // namespace fano::detail::axioms
