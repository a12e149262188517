// The kernel for a few huge blocks, the hubs, as when one symbol is on every card. Marking their
// pairs would be quadratic. But points that lie in the same hubs are alike, so the hubs' part of a
// row is known a class at a time, and only the other blocks are marked.
#include <bit>
#include <map>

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

  // Rows are taken in order, each after its marks.
  void finish_row(Point point, PairFaults& faults) {
    const auto in_hubs = [&](HubSet others) {
      return static_cast<std::uint32_t>(std::popcount(hubs_of_[point] & others));
    };
    later_[hubs_of_[point]].pop_back();
    const bool lists = faults.listed.size() < PairFaults::max_listed;
    std::vector<Point> suspects;
    for (const auto& [hubs, members] : later_) {
      if (in_hubs(hubs) == lambda_) continue;
      faults.count += members.size();
      if (lists) suspects.insert(suspects.end(), members.begin(), members.end());
    }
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
  // The points of each class that have not had their row, the next one last.
  std::map<HubSet, std::vector<Point>> later_;
  std::vector<std::uint32_t> marks_;
  std::vector<Point> marked_;
};

}  // namespace

std::optional<PairFaults> count_pairs_around_hubs(const Design& design, std::uint64_t lambda,
                                                  const Execution& execution) {
  constexpr std::size_t least_hub = 1024;
  constexpr std::size_t most_hubs = 64;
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
