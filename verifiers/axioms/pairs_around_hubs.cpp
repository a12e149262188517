// Counts pairs where a few blocks are huge, as in the dual of a deck with one symbol on every card.
//
// Marking the pairs in those blocks, the hubs, would take quadratic time. So the points are put
// into classes by the set of hubs that they lie in. A point shares the same number of hubs with
// every member of a class, so a row is first counted a class at a time, as if there were no other
// blocks. The other blocks are then marked as usual, and the count is corrected for each marked
// point.
#include <bit>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

// A bit for each hub.
using HubSet = std::uint64_t;

class HubRows {
 public:
  HubRows(const Design& design, std::span<const std::uint64_t> hubs, std::uint64_t lambda)
      : lambda_(lambda), hubs_of_(design.point_count(), 0), marks_(design.point_count(), 0) {
    for (std::size_t hub = 0; hub < hubs.size(); ++hub) {
      for (const Point point : design[hubs[hub]]) hubs_of_[point] |= HubSet{1} << hub;
    }
    for (auto point = static_cast<Point>(hubs_of_.size()); point-- > 0;)
      later_[hubs_of_[point]].push_back(point);
  }

  [[nodiscard]] std::size_t classes() const { return later_.size(); }

  void mark(Point other) {
    if (marks_[other]++ == 0) marked_.push_back(other);
  }

  // Records the faults between `point` and the later points, and clears the marks. It must be
  // called for each point in order, after mark() has been called for the pairs in its other blocks.
  void finish_row(Point point, PairFaults& faults) {
    const auto in_hubs = [&](HubSet others) {
      return static_cast<std::uint32_t>(std::popcount(hubs_of_[point] & others));
    };
    later_[hubs_of_[point]].pop_back();
    const bool lists = faults.listed.size() < PairFaults::max_listed;
    std::vector<Point> suspects;
    // By the hubs alone, a class is all right or all faulty.
    for (const auto& [hubs, members] : later_) {
      if (in_hubs(hubs) == lambda_) continue;
      faults.count += members.size();
      if (lists) suspects.insert(suspects.end(), members.begin(), members.end());
    }
    // The marks mend a pair that the hubs left short, and spoil one that they got right.
    for (const Point other : marked_) {
      const std::uint32_t shared = in_hubs(hubs_of_[other]);
      if (shared + marks_[other] == lambda_) --faults.count;
      if (shared == lambda_) ++faults.count;
      if (shared == lambda_ && lists) suspects.push_back(other);
    }
    std::ranges::sort(suspects);
    for (const Point other : suspects) {
      const std::uint32_t found = in_hubs(hubs_of_[other]) + marks_[other];
      if (found != lambda_ && faults.listed.size() < PairFaults::max_listed)
        faults.listed.push_back({point, other, found});
    }
    for (const Point other : marked_) marks_[other] = 0;
    marked_.clear();
  }

 private:
  std::uint64_t lambda_;
  std::vector<HubSet> hubs_of_;
  // For each class, the points whose rows are still to come, in decreasing order.
  std::map<HubSet, std::vector<Point>> later_;
  std::vector<std::uint32_t> marks_;
  std::vector<Point> marked_;
};

}  // namespace

std::optional<PairFaults> count_pairs_around_hubs(const Design& design, std::uint64_t lambda,
                                                  const Execution& execution) {
  // Smaller blocks are cheap enough to mark.
  constexpr std::size_t least_hub = 1024;
  constexpr std::size_t most_hubs = 64;  // the bits of a HubSet
  // This kernel has one thread and no tricks, so it must save most of the marks to win.
  constexpr double least_gain = 8;
  const auto marks_of = [&](std::uint64_t block) {
    return static_cast<double>(pairs_among(design[block].size()));
  };
  std::vector<std::uint64_t> hubs;
  double marks = 0;
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    marks += marks_of(block);
    if (design[block].size() >= least_hub) hubs.push_back(block);
  }
  std::ranges::stable_sort(hubs, std::greater(), marks_of);
  hubs.resize(std::min(hubs.size(), most_hubs));
  double steps = marks;
  for (const std::uint64_t hub : hubs) steps -= marks_of(hub);
  if (least_gain * steps >= marks) return std::nullopt;
  std::ranges::sort(hubs);
  HubRows rows(design, hubs, lambda);
  // Each row also goes through all the classes, and there may be too many of those.
  steps += static_cast<double>(rows.classes() * design.point_count());
  if (least_gain * steps >= marks) return std::nullopt;

  const Design blocks_on = dual(design);
  Effort effort(execution, "counting pairs");
  PairFaults faults;
  for (Point point = 0; point < design.point_count(); ++point) {
    for (const Point block : blocks_on[point]) {
      if (std::ranges::binary_search(hubs, block)) continue;
      for (const Point other : design[block]) {
        if (other > point) rows.mark(other);
      }
      effort.spend(design[block].size());
    }
    rows.finish_row(point, faults);
    effort.spend(rows.classes());
  }
  return faults;
}

}  // namespace fano::detail::axioms
