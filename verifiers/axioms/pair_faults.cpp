// Chooses how to count the blocks through each pair of points.
//
// There is never a table of all pairs. Every kernel takes one row of it at a time, a point with all
// later points, and keeps only the faults. count_pairs() picks the kernel that should be quickest.
//
// find_faulty_pairs() first narrows the search. Both points of a faulty pair almost surely fail the
// random check, so it is enough to count among the points that fail. Every fault found so is real,
// and if none is found, all pairs are counted after all.
//
// The random check is Fingerprint: in one pass it compares, for each point, a sum of random numbers
// with what that sum would be in a valid design. A point that fails certainly has a faulty pair. A
// faulty point passes with a tiny probability, and the count of faults is then too low, but not 0.
//
// A "mark" is one step of the plainest kernel, which adds 1 to the counter of a pair. It serves
// here as the unit of cost.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/axioms/detail/fingerprint.hpp"

namespace fano::detail::axioms {
namespace {

// The number of pairs inside blocks, which is the number of marks that counting them takes.
double pairs_within(const Design& design) {
  double pairs = 0;
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    pairs += static_cast<double>(pairs_among(design[block].size()));
  return pairs;
}

// Finds the first line that meets an earlier one twice. last_met[other] is the latest line that was
// seen to meet `other`. `lines_on` is the dual, whose lists are sorted.
std::optional<std::array<std::uint64_t, 2>> first_to_meet_twice(const Design& lines,
                                                                const Design& lines_on) {
  std::vector<std::uint64_t> last_met(lines.block_count(), lines.block_count());
  for (std::uint64_t line = 0; line < lines.block_count(); ++line) {
    for (const Point point : lines[line]) {
      for (const std::uint64_t other : lines_on[point]) {
        if (other >= line) break;
        if (std::exchange(last_met[other], line) == line) return std::array{other, line};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void PairFaults::add_row(Point point, std::span<const std::uint32_t> counts, std::uint64_t lambda) {
  const auto faulty = static_cast<std::uint64_t>(
      std::ranges::count_if(counts, [&](std::uint32_t found) { return found != lambda; }));
  if (faulty == 0) return;
  count += faulty;
  for (Point i = 0; i < counts.size() && listed.size() < max_listed; ++i) {
    if (counts[i] != lambda) listed.push_back({point, point + 1 + i, counts[i]});
  }
}

Violation PairFaults::as_violation(std::uint64_t lambda) const {
  Violation violation{Rule::joining, count};
  for (const FaultyPair pair :
       std::span(listed).first(std::min(listed.size(), Violation::max_examples)))
    violation.examples.push_back({{pair.first, pair.second}, {}, pair.found, lambda});
  return violation;
}

// There must be at least one part. Each part's list must be sorted, and no pair may be in two
// parts.
PairFaults merged(std::vector<PairFaults> parts) {
  PairFaults all = std::move(parts.front());
  for (const PairFaults& part : std::span(parts).subspan(1)) {
    all.count += part.count;
    const auto middle = all.listed.insert(all.listed.end(), part.listed.begin(), part.listed.end());
    std::inplace_merge(all.listed.begin(), middle, all.listed.end());
    all.listed.resize(std::min(all.listed.size(), PairFaults::max_listed));
  }
  return all;
}

PairFaults count_pairs(const Design& design, std::uint64_t lambda, const Execution& execution) {
  // Hubs are a few huge blocks that hold nearly all the pairs. That kernel declines if there are
  // none.
  if (auto faults = count_pairs_around_hubs(design, lambda, execution)) return *std::move(faults);
  // A word of bits costs about as much as a mark, and covers 64 blocks. For v points and b blocks
  // of size k, bits take about v^2 b / 128 steps and marks k^2 b / 2, so bits win if 8 k > v.
  const std::uint64_t blocks = design.block_count();
  const bool dense = blocks >= 64 && design.incidence_count() / blocks * 8 > design.point_count();
  return dense ? count_pairs_by_bits(design, lambda, execution)
               : count_pairs_by_marks(design, lambda, execution);
}

PairFaults find_faulty_pairs(const Design& design, std::uint64_t lambda,
                             const Execution& execution) {
  // The random check is taken to cost as much as this many marks for each incidence. Where counting
  // all pairs costs no more, it is skipped. The value affects only the speed.
  constexpr double break_even = 32;
  if (pairs_within(design) <= break_even * static_cast<double>(design.incidence_count())) {
    return count_pairs(design, lambda, execution);
  }
  const std::vector<Point> suspects = Fingerprint(design, execution).suspects(lambda);
  // With no suspect, only a full count is a proof. With most points suspect, little would be saved.
  if (suspects.empty() || 2 * suspects.size() > design.point_count()) {
    return count_pairs(design, lambda, execution);
  }
  PairFaults faults = count_pairs(restricted_to(design, suspects), lambda, execution);
  // A suspect has a faulty pair, but its partner escapes suspicion with a tiny probability.
  if (faults.count == 0) return count_pairs(design, lambda, execution);
  for (FaultyPair& pair : faults.listed) {
    pair = {suspects[pair.first], suspects[pair.second], pair.found};
  }
  return faults;
}

// Two lines share two points exactly if two points share two lines, so the search can run on the
// dual instead. Either way finds such a pair if there is one, though perhaps not the same pair.
std::optional<std::array<std::uint64_t, 2>> doubly_joined(const Design& lines) {
  // The direct search names the earliest faulty line. It is given up only if the dual is cheaper by
  // more than this factor.
  constexpr double least_saving_by_dual = 8;
  const Design lines_on = dual(lines);
  if (pairs_within(lines_on) <= least_saving_by_dual * pairs_within(lines))
    return first_to_meet_twice(lines, lines_on);
  const auto points = first_to_meet_twice(lines_on, lines);
  if (!points) return std::nullopt;
  std::vector<Point> both;
  std::ranges::set_intersection(lines_on[(*points)[0]], lines_on[(*points)[1]],
                                std::back_inserter(both));
  return std::array<std::uint64_t, 2>{both[0], both[1]};
}

}  // namespace fano::detail::axioms
