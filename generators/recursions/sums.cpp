// For a simple design, each part is renumbered at random. Then a point of a block that an earlier
// part has is exchanged with another, unless that makes more such blocks.
#include <unordered_set>

#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/recursions/detail/rules.hpp"

namespace fano::detail::recursions {
namespace {

class DisjointParts {
 public:
  explicit DisjointParts(const Execution& execution) : effort_(execution, "") {}

  Permutation names_for(const Design& part) {
    constexpr std::uint64_t patience = 20'000;
    Permutation names =
        taken_.empty() ? identity_on(part.point_count()) : random_.permutation(part.point_count());
    const Design pencils = dual(part);
    const auto hash_of = [&](std::uint64_t block) {
      std::uint64_t hash = 0;
      for (const Point point : part[block]) hash += Random::mix(names[point] + 1);
      return hash;
    };
    const auto shared_on = [&](Point one, Point other) {
      std::vector<Point> blocks;
      for (const Point point : {one, other})
        std::ranges::copy_if(pencils[point], std::back_inserter(blocks),
                             [&](Point block) { return taken_.contains(hash_of(block)); });
      effort_.spend(50 * pencils[one].size());
      return blocks;
    };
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
