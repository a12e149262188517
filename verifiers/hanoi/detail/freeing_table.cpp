// What it costs the small discs to make room for the large ones.
//
// This is a breadth-first search back from the goal, on pairs of a state and a set of pegs that are
// still to be freed. A state's pairs are the bits of one word, so all sets are searched at once. As
// with the other tables, a pass of its own then checks that the result is a lower bound.
#include <atomic>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/hanoi/detail/estimate.hpp"

namespace fano::detail::hanoi {
namespace {

class FreeingSearch {
 public:
  FreeingSearch(const StateSpace& space, TrackedPegs tracked, const Goal& goal,
                const Execution& execution)
      : space_(&space),
        tracked_(tracked),
        goal_(goal ? space.index_of(*goal) : no_state),
        loop_(execution, space.size(), 1 << 13),
        table(space.size() * tracked.sets()) {}

  void search() {
    // For each state: the sets whose cost is known, and those that its neighbours have offered. The
    // offers for one depth are kept apart from those for the next.
    std::vector<std::uint64_t> known(space_->size(), 0);
    std::vector<std::uint64_t> offered = known;
    std::vector<std::uint64_t> next = known;
    std::ranges::fill(table, far);
    for_each_state([&](Index index, const Stacks& stacks) {
      offered[index] = space_->is_goal(index, stacks, goal_) ? 1 : 0;
    });
    std::atomic<bool> has_grown = true;
    for (Distance depth = 0; depth < far && has_grown.exchange(false);
         ++depth, offered.swap(next)) {
      loop_.each([&](Index index) {
        if ((offered[index] & ~known[index]) == 0) return;
        settle(index, offered[index], depth, known[index], next);
        if (!has_grown) has_grown = true;
      });
    }
  }

  void check() const {
    const unsigned sets = tracked_.sets();
    for_each_state([&](Index index, const Stacks& stacks) {
      const Distance* const own = &table[index * sets];
      const unsigned freed = freed_by(stacks);
      unsigned faults = space_->is_goal(index, stacks, goal_) ? own[0] : 0;
      for (unsigned set = 0; set < sets; ++set) faults += own[set] > own[set & ~freed] ? 1 : 0;
      space_->for_each_move(stacks, [&](Move move) {
        const Distance* const other = &table[space_->after(index, stacks, move) * sets];
        for (unsigned set = 0; set < sets; ++set) faults += own[set] > other[set] + 1 ? 1 : 0;
      });
      if (faults > 0) fail_own_check("a table of distances is no lower bound");
    });
  }

 private:
  template <typename Visit>
  void for_each_state(Visit visit) const {
    loop_.run([&](Index first, Index last, unsigned) {
      Stacks stacks{};
      for (Index index = first; index < last; ++index) {
        space_->unpack(index, stacks);
        visit(index, stacks);
      }
    });
  }

  // A large disc needs two free pegs for a move, so one alone does not count.
  [[nodiscard]] unsigned freed_by(const Stacks& stacks) const {
    const std::uint32_t free = space_->free_pegs(stacks);
    return std::has_single_bit(free) ? 0 : tracked_.among(free);
  }

  // Gives the state this depth for the `sets` that are new to it, and offers them to its
  // neighbours.
  void settle(Index index, std::uint64_t sets, Distance depth, std::uint64_t& known,
              std::vector<std::uint64_t>& offers) {
    // For each peg, a bit for each set that lacks it.
    static constexpr std::array<std::uint64_t, most_tracked_pegs> without{
        0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
        0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    Stacks stacks;
    space_->unpack(index, stacks);
    // A peg that is free here can be added to any set at no cost.
    const std::uint64_t freed = freed_by(stacks);
    for_each_bit({&freed, 1}, [&](unsigned peg) { sets |= (sets & without[peg]) << (1U << peg); });
    sets &= ~known;
    known |= sets;
    for_each_bit({&sets, 1}, [&](unsigned set) { table[index * tracked_.sets() + set] = depth; });
    space_->for_each_move(stacks, [&](Move move) {
      const std::atomic_ref offer(offers[space_->after(index, stacks, move)]);
      if ((sets & ~offer.load(std::memory_order_relaxed)) != 0)
        offer.fetch_or(sets, std::memory_order_relaxed);
    });
  }

  const StateSpace* space_;
  TrackedPegs tracked_;
  Index goal_;
  Loop loop_;

 public:
  Buffer<Distance> table;
};

}  // namespace

Buffer<Distance> freeing_table(const StateSpace& space, TrackedPegs tracked, const Goal& goal,
                               const Execution& execution) {
  FreeingSearch search(space, tracked, goal, execution);
  search.search();
  search.check();
  return std::move(search.table);
}

}  // namespace fano::detail::hanoi
