// The general kernel. For each point, the later points of its blocks are marked in an array that
// stays in cache, and the array is scanned. With sorted blocks, the later points are a block's
// tail. Tails are indexed for one band of points at a time, which keeps the index small.
#include <numeric>

#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

struct Tail {
  const Point* first;
  const Point* last;

  [[nodiscard]] const Point* begin() const { return first; }
  [[nodiscard]] const Point* end() const { return last; }
};

// Only its start: the processor picks up a longer run by itself.
void prefetch(Tail tail) {
  constexpr std::ptrdiff_t cache_line = 64 / sizeof(Point);
  const std::ptrdiff_t length = std::min(tail.last - tail.first, 8 * cache_line);
  for (std::ptrdiff_t at = 0; at < length; at += cache_line) __builtin_prefetch(tail.first + at);
}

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
    const std::uint64_t room = std::max<std::uint64_t>(sorted_->incidence_count() / 32, 1 << 17);
    ++last_;
    while (last_ < sorted_->point_count() && starts_[last_ + 1] - starts_[first_] <= room) ++last_;
    tails_.resize(starts_[last_] - starts_[first_]);
    std::vector<std::uint64_t> next(starts_.begin() + first_, starts_.begin() + last_);
    for (std::uint64_t block = 0; block < passed_.size(); ++block) {
      const std::span<const Point> points = (*sorted_)[block];
      for (auto& at = passed_[block]; at < points.size() && points[at] < last_; ++at) {
        tails_[next[points[at] - first_]++ - starts_[first_]] = {points.data() + at + 1,
                                                                 points.data() + points.size()};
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
  std::vector<std::uint64_t> starts_;
  std::vector<std::uint32_t> passed_;
  Buffer<Tail> tails_;
  Point first_ = 0;
  Point last_ = 0;
};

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
    // Most of the row is untouched, and so faulty. Scanning it would make sparse input quadratic.
    faults.count += later;
    for (const Tail tail : tails) {
      for (const Point other : tail) faults.count -= std::exchange(counts_[other], 0) == lambda_;
    }
  }

 private:
  // As many marks as places, and none missed: then none was marked twice, and plain stores do.
  bool covers_all(Point point, std::span<const Tail> tails) {
    marked_.resize(points_);
    char* const marked = marked_.data();
    const std::size_t later = points_ - point - 1;
    std::memset(marked + point + 1, 0, later);
    for (std::size_t i = 0; i < tails.size(); ++i) {
      if (i + 3 < tails.size()) prefetch(tails[i + 3]);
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
          const double left =
              1 - static_cast<double>(bands.first() + last) / static_cast<double>(points);
          report_progress(execution, "counting pairs", 1 - left * left);
        });
  }
  return merged(std::move(found));
}

}  // namespace fano::detail::axioms
