// Adds up designs on the same points. Their blocks together are a design whose lambda is the sum of
// theirs, however each part is renumbered.
//
// For a simple design we use that freedom to avoid repeated blocks, by a local search. Each part
// after the first is renumbered at random. While it has a block that an earlier part has too, a
// point of that block is exchanged with a random other point, unless that makes more such blocks.
// The search may give up, so the result may still have repeats.
#include <unordered_set>

#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

class DisjointParts {
 public:
  explicit DisjointParts(const Execution& execution) : effort_(execution, "") {}

  // New names for the part's points, under which it shares few blocks with the earlier parts, or
  // none. Its blocks then count as taken.
  Permutation names_for(const Design& part) {
    // The search gives up after so many exchanges that gain nothing. It is a tuning value.
    constexpr std::uint64_t patience = 20'000;
    Permutation names =
        taken_.empty() ? identity_on(part.point_count()) : random_.permutation(part.point_count());
    const Design pencils = dual(part);
    // A block is known by a hash that does not depend on the order of its points. A collision only
    // makes us avoid a block that was free.
    const auto hash_of = [&](std::uint64_t block) {
      std::uint64_t hash = 0;
      for (const Point point : part[block]) hash += Random::mix(names[point] + 1);
      return hash;
    };
    // The blocks through either point that an earlier part has too.
    const auto shared_on = [&](Point one, Point other) {
      std::vector<Point> blocks;
      for (const Point point : {one, other})
        std::ranges::copy_if(pencils[point], std::back_inserter(blocks),
                             [&](Point block) { return taken_.contains(hash_of(block)); });
      effort_.spend(50 * pencils[one].size());
      return blocks;
    };
    // The blocks that may still be repeats.
    std::vector<Point> suspects = identity_on(part.block_count());
    for (std::uint64_t idle = 0; !suspects.empty() && idle < patience && !has_failed_;) {
      std::swap(suspects[random_.below(suspects.size())], suspects.back());
      if (!taken_.contains(hash_of(suspects.back()))) {
        suspects.pop_back();
        continue;
      }
      const Point one = part[suspects.back()][random_.below(part[0].size())];
      const auto other = static_cast<Point>(random_.below(names.size()));
      const std::size_t before = shared_on(one, other).size();
      std::swap(names[one], names[other]);
      const std::vector<Point> after = shared_on(one, other);
      if (after.size() > before)
        std::swap(names[one], names[other]);
      else
        suspects.insert(suspects.end(), after.begin(), after.end());
      idle = after.size() < before ? idle : idle + 1;
    }
    has_failed_ = !suspects.empty();
    for (std::uint64_t block = 0; block < part.block_count(); ++block)
      taken_.insert(hash_of(block));
    return names;
  }

 private:
  Effort effort_;
  Random random_{0};
  std::unordered_set<std::uint64_t> taken_;
  // Once one part has kept a repeat the sum cannot be simple, so later parts are not searched.
  bool has_failed_ = false;
};

}  // namespace

Design sum_of(const DesignParameters& wanted,
              const std::vector<std::pair<PlanPointer, std::uint64_t>>& parts,
              const Execution& execution) {
  FlatBlocks flat = room_for(wanted);
  DisjointParts disjoint(execution);
  const Permutation same = identity_on(wanted.v);
  for (const auto& [plan, count] : parts) {
    const Design part = plan->build(execution);
    for (std::uint64_t copy = 0; copy < count; ++copy) {
      check_stop(execution);
      append_renamed(flat, part, wanted.simple ? disjoint.names_for(part) : same);
    }
  }
  return Design(std::move(flat));
}

}  // namespace fano::detail::recursions
