// Breadth-first search over all states of the puzzle, in four bits a state.
//
// A state's number is its place in the table. Two bits hold its depth modulo 3, or 0 if it has not
// been seen. Neighbours differ in depth by at most 1, so that is enough to walk back to the start.
// The other two bits say whether it is in the current layer or the next, so there is no queue.
// Layers are scanned in order, so the moves of small discs stay in the cache.
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/hanoi/detail/state_space.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

// One breadth-first search, which advances a layer at a time.
class Layers {
 public:
  Layers(const StateSpace& space, Index start)
      : space_(&space),
        current_(space.size() / (64 * page_words) + 1),
        next_(current_.size()),
        // Unlike a vector's, these pages cost nothing until they are touched.
        words_(
            static_cast<StateBits*>(std::calloc(current_.size() * page_words, sizeof(StateBits))),
            std::free) {
    if (!words_) throw std::bad_alloc();
    reach(start);
    settle(Execution{.threads = 1});
  }

  [[nodiscard]] std::uint64_t depth() const { return layers_ - 1; }
  [[nodiscard]] std::uint64_t width() const { return width_; }
  [[nodiscard]] bool has_seen(Index index) const { return mark_of(index) != 0; }

  void advance(const Execution& execution) {
    for_each_state(execution, [&](Index index, Stacks& stacks) {
      space_->unpack(index, stacks);
      space_->for_each_move(stacks, [&](Move move) { reach(space_->after(index, stacks, move)); });
    });
    settle(execution);
  }

  // The least state of the layer for which `is_wanted` holds.
  template <typename Test>
  [[nodiscard]] Index find(const Execution& execution, Test is_wanted) const {
    std::atomic<Index> least = no_state;
    for_each_state(execution, [&](Index index, Stacks& stacks) {
      Index known = least;
      if (index > known || !is_wanted(index, stacks)) return;
      while (index < known && !least.compare_exchange_weak(known, index)) {
      }
    });
    return least;
  }

  // The moves of a shortest way from `index`, a state of the last layer, back to the start.
  [[nodiscard]] std::vector<Move> way_back(Index index) const {
    std::vector<Move> moves(depth());
    Stacks stacks{};
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const std::uint64_t wanted = (depth() - i - 1) % 3 + 1;
      space_->unpack(index, stacks);
      space_->for_each_move(stacks, [&, here = index](Move move) {
        const Index next = space_->after(here, stacks, move);
        if (mark_of(next) != wanted) return;
        moves[i] = move;
        index = next;
      });
    }
    return moves;
  }

 private:
  // The four bits of 64 states. `low` and `high` make a state's mark: 1 + its depth modulo 3.
  struct StateBits {
    std::uint64_t low, high, current, next;
  };
  // A page is 4 KB of the table. Pages with no state in the layer are skipped.
  static constexpr std::size_t page_words = 128;
  static constexpr std::size_t pages_a_piece = 256;

  [[nodiscard]] std::uint64_t mark_of(Index index) const {
    const StateBits& word = words_.get()[index / 64];
    return (word.low >> index % 64 & 1) + 2 * (word.high >> index % 64 & 1);
  }

  // Puts a state into the next layer, unless it has been seen. Many threads call this at once. It
  // reads before it writes, since most states have been reached already.
  void reach(Index index) {
    StateBits& word = words_.get()[index / 64];
    const std::uint64_t bit = std::uint64_t{1} << index % 64;
    const std::atomic_ref next(word.next);
    const std::uint64_t queued = next.load(std::memory_order_relaxed);
    if (((word.low | word.high | queued) & bit) != 0) return;
    next.fetch_or(bit, std::memory_order_relaxed);
    const std::atomic_ref flag(next_[index / (64 * page_words)]);
    if (flag.load(std::memory_order_relaxed) == 0) flag.store(1, std::memory_order_relaxed);
  }

  template <typename Visit>
  void for_each_state(const Execution& execution, Visit visit) const {
    Loop(execution, current_.size(), pages_a_piece).run([&](Index first, Index last, unsigned) {
      Stacks stacks{};
      for (Index page = first; page < last; ++page) {
        for (Index i = page * page_words; current_[page] != 0 && i < (page + 1) * page_words; ++i) {
          for (std::uint64_t bits = words_.get()[i].current; bits != 0; bits &= bits - 1)
            visit(64 * i + std::countr_zero(bits), stacks);
        }
      }
    });
  }

  // Makes the next layer the current one, and marks its states with their depth.
  void settle(const Execution& execution) {
    const std::uint64_t mark = layers_++ % 3 + 1;
    std::atomic<std::uint64_t> width = 0;
    Loop(execution, current_.size(), pages_a_piece).run([&](Index first, Index last, unsigned) {
      std::uint64_t count = 0;
      for (Index page = first; page < last; ++page) {
        if ((current_[page] | next_[page]) == 0) continue;
        current_[page] = std::exchange(next_[page], 0);
        for (StateBits& word : std::span(words_.get() + page * page_words, page_words)) {
          word.current = std::exchange(word.next, 0);
          word.low |= (mark & 1) * word.current;
          word.high |= (mark >> 1) * word.current;
          count += word.current == 0 ? 0 : std::popcount(word.current);
        }
      }
      width += count;
    });
    width_ = width;
  }

  const StateSpace* space_;
  // Which pages have a state in this layer, and in the next.
  std::vector<std::uint8_t> current_, next_;
  std::unique_ptr<StateBits, void (*)(void*)> words_;
  std::uint64_t layers_ = 0;
  std::uint64_t width_ = 0;
};

// The final depth is what the search is there to find, so its progress is a guess that never
// reaches 1.
void report_depth(const Execution& execution, std::uint64_t depth, std::size_t discs) {
  report_progress(execution, "searching",
                  static_cast<double>(depth) / static_cast<double>(depth + 2 * discs));
}

}  // namespace

Big table_bytes(unsigned pegs, std::size_t discs) {
  Big states;
  mpz_ui_pow_ui(states.get_mpz_t(), pegs, discs);
  return states / 2;
}

std::uint64_t clearing_distance(unsigned pegs, std::size_t discs, const Execution& execution) {
  const StateSpace space(pegs, discs, true);
  Layers layers(space, 0);
  // The largest disc is the leading digit, so in states below this it is still on the first peg.
  const Index first_cleared = space.size() / pegs;
  const auto is_cleared = [&](Index index, Stacks& stacks) {
    if (index < first_cleared) return false;
    space.unpack(index, stacks);
    return stacks[0] == 0 && stacks[pegs - 1] == 0;
  };
  while (layers.find(execution, is_cleared) == no_state) {
    layers.advance(execution);
    report_depth(execution, layers.depth(), discs);
  }
  return layers.depth();
}

std::vector<Move> shortest_list(const Puzzle& puzzle, const Execution& execution) {
  const StateSpace space(puzzle.pegs, puzzle.from.size(), false);
  const Index goal = space.index_of(stacks_of(puzzle.to, 0, puzzle.to.size()));
  Layers forward(space, space.index_of(stacks_of(puzzle.from, 0, puzzle.from.size())));
  Layers backward(space, goal);
  Index meeting = puzzle.from == puzzle.to ? goal : no_state;
  // Advance the narrower side, until its newest layer has a state that the other side has seen.
  while (meeting == no_state) {
    const bool goes_forward = forward.width() <= backward.width();
    Layers& near = goes_forward ? forward : backward;
    const Layers& other = goes_forward ? backward : forward;
    near.advance(execution);
    meeting = near.find(execution, [&](Index index, Stacks&) { return other.has_seen(index); });
    report_depth(execution, forward.depth() + backward.depth(), 2 * puzzle.from.size());
  }
  std::vector<Move> moves = forward.way_back(meeting);
  std::ranges::reverse(moves);
  for (Move& move : moves) std::swap(move.from, move.to);
  std::ranges::copy(backward.way_back(meeting), std::back_inserter(moves));
  return moves;
}

}  // namespace fano::detail::hanoi
