// The resolutions of a design, as two covering problems.
//
// A parallel class is a set of blocks that covers each point exactly once, so an exact cover search
// lists them all. A resolution is a set of classes that covers each block as often as the design
// has it. Equal blocks share one row, so that exchanging them does not count as another resolution.
#include <mutex>

#include "fano/generators/enumeration/enumeration.hpp"

namespace fano::detail::enumeration {
namespace {

void add_ones(covers::Equations& equations, std::span<const std::uint32_t> rows) {
  std::vector<covers::Equations::Term> terms;
  for (const std::uint32_t row : rows) terms.push_back({row, 1});
  equations.add(terms);
}

}  // namespace

ResolutionEquations resolution_equations(const Design& design, const Execution& execution) {
  std::map<Card, std::uint32_t> repeats;
  for (const Card& block : cards_of(with_sorted_blocks(design, execution))) ++repeats[block];
  covers::Equations partition(std::vector<std::uint32_t>(design.point_count(), 1), true);
  Cards blocks;
  std::vector<std::uint32_t> wanted;
  for (const auto& [block, times] : repeats) {
    add_ones(partition, blocks.emplace_back(block));
    wanted.push_back(times);
  }
  ResolutionEquations found{std::move(blocks), {}, {std::move(wanted), false}};
  LoopMutex mutex;
  covers::for_each_solution(
      covers::cover_tree(partition), 0, 1, execution, [&](covers::Solution rows) {
        const std::scoped_lock lock(mutex);
        if (found.classes.size() == found.classes.capacity())
          require_memory(found.classes.size() * (100 + 24 * rows.size()), "the parallel classes");
        found.classes.push_back(std::move(rows));
      });
  // The threads find the classes in any order. Sorting makes the result the same for every run.
  std::ranges::sort(found.classes);
  for (const covers::Solution& rows : found.classes) add_ones(found.equations, rows);
  return found;
}

}  // namespace fano::detail::enumeration
