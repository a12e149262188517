// Breadth-first search over all states of the puzzle, in four bits a state.
//
// A state is a number in base `pegs`, with a digit for each disc, and that number is its place in
// the table. Two bits hold its depth modulo 3, or 0 if it has not been seen. Neighbours differ in
// depth by at most 1, so that is enough to walk back to the start. The other two bits say whether
// it is in the current layer or the next, so there is no queue. Layers are scanned in order, so the
// moves of small discs stay in the cache.
#include <array>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

using Index = std::uint64_t;
/// For each peg, a bit for each disc on it.
using Stacks = std::array<std::uint32_t, most_pegs>;

constexpr Index nothing = ~Index{0};

class StateSpace {
 public:
  // With `is_symmetric`, states that differ only by a permutation of the pegs after the first count
  // as one. The one that stands for them has those pegs in the order of their largest discs, with
  // the empty pegs last.
  StateSpace(unsigned pegs, std::size_t discs, bool is_symmetric)
      : pegs_(pegs), discs_(discs), is_symmetric_(is_symmetric) {
    for (std::size_t disc = 0; disc < discs; ++disc) powers_.push_back(powers_.back() * pegs);
    constexpr Index most_group_states = 1024;  // keeps groups_ small enough for the cache
    for (; group_ * pegs <= most_group_states; group_ *= pegs) ++group_discs_;
    groups_.resize(group_ * pegs);
    for (Index value = 0; value < group_; ++value) {
      for (Index disc = 0, rest = value; disc < group_discs_; ++disc, rest /= pegs)
        groups_[value * pegs + rest % pegs] |= 1U << disc;
    }
    for (std::size_t disc = 0; disc < discs; ++disc) {
      for (unsigned byte = 0; byte < 256; ++byte)
        weights_[disc / 8][byte] += (byte >> disc % 8 & 1) * powers_[disc];
    }
  }

  [[nodiscard]] Index size() const { return powers_.back(); }

  [[nodiscard]] Index index_of(const State& state) const {
    Index index = 0;
    for (std::size_t disc = 0; disc < discs_; ++disc) index += state[disc] * powers_[disc];
    return index;
  }

  void unpack(Index index, Stacks& stacks) const {
    std::fill_n(stacks.begin(), pegs_, 0);
    for (std::size_t first = 0; first < discs_; first += group_discs_, index /= group_) {
      const std::uint32_t* const group = &groups_[index % group_ * pegs_];
      for (unsigned peg = 0; peg < pegs_; ++peg) stacks[peg] |= group[peg] << first;
    }
    // The last group may reach past the last disc, and its leading zeros look like discs on peg 0.
    stacks[0] &= (1U << discs_) - 1;
  }

  // Calls `visit` with the state that each legal move leads to, and the move.
  template <typename Visit>
  void for_each_move(Index index, const Stacks& stacks, Visit visit) const {
    for (unsigned from = 0; from < pegs_; ++from) {
      if (stacks[from] == 0) continue;
      const auto disc = static_cast<std::uint32_t>(std::countr_zero(stacks[from]));
      const std::uint32_t bit = 1U << disc;
      const Index without_disc = index - from * powers_[disc];
      for (unsigned to = 0; to < pegs_; ++to) {
        // Skip a peg that has a smaller disc, or this one.
        if ((stacks[to] & (2 * bit - 1)) != 0) continue;
        const Move move{disc, static_cast<Peg>(from), static_cast<Peg>(to)};
        // The order of the pegs can change only if a peg's largest disc does.
        const bool reorders = is_symmetric_ && (stacks[from] == bit || stacks[to] == 0);
        visit(reorders ? sorted_after(stacks, move) : without_disc + to * powers_[disc], move);
      }
    }
  }

 private:
  // The index of the state after the move, with the pegs after the first put in order.
  [[nodiscard]] Index sorted_after(Stacks stacks, Move move) const {
    stacks[move.from] ^= 1U << move.disc;
    stacks[move.to] ^= 1U << move.disc;
    Index index = 0;
    for (unsigned peg = 1; peg < pegs_; ++peg) {
      Index rank = 1;
      for (unsigned other = 1; other < pegs_; ++other) rank += stacks[other] > stacks[peg] ? 1 : 0;
      for (std::size_t byte = 0; 8 * byte < discs_; ++byte)
        index += rank * weights_[byte][stacks[peg] >> 8 * byte & 255];
    }
    return index;
  }

  unsigned pegs_;
  std::size_t discs_;
  bool is_symmetric_;
  std::vector<Index> powers_{1};
  // Tables that convert several discs at a time. For each value of `group_discs_` digits, of which
  // there are `group_`, groups_ has the discs on each peg. For each byte of a peg's discs, weights_
  // has the sum of their powers.
  Index group_ = 1;
  std::size_t group_discs_ = 0;
  std::vector<std::uint32_t> groups_;
  std::array<std::array<Index, 256>, 4> weights_{};
};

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
      space_->for_each_move(index, stacks, [&](Index next, Move) { reach(next); });
    });
    settle(execution);
  }

  // The least state of the layer for which `is_wanted` holds.
  template <typename Test>
  [[nodiscard]] Index find(const Execution& execution, Test is_wanted) const {
    std::atomic<Index> least = nothing;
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
      space_->for_each_move(Index{index}, stacks, [&](Index next, Move move) {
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
  while (layers.find(execution, is_cleared) == nothing) {
    layers.advance(execution);
    report_depth(execution, layers.depth(), discs);
  }
  return layers.depth();
}

std::vector<Move> shortest_list(const Puzzle& puzzle, const Execution& execution) {
  const StateSpace space(puzzle.pegs, puzzle.from.size(), false);
  Layers forward(space, space.index_of(puzzle.from));
  Layers backward(space, space.index_of(puzzle.to));
  Index meeting = puzzle.from == puzzle.to ? space.index_of(puzzle.to) : nothing;
  // Advance the narrower side, until its newest layer has a state that the other side has seen.
  while (meeting == nothing) {
    const bool goes_forward = forward.width() <= backward.width();
    Layers& near = goes_forward ? forward : backward;
    const Layers& far = goes_forward ? backward : forward;
    near.advance(execution);
    meeting = near.find(execution, [&](Index index, Stacks&) { return far.has_seen(index); });
    report_depth(execution, forward.depth() + backward.depth(), 2 * puzzle.from.size());
  }
  std::vector<Move> moves = forward.way_back(meeting);
  std::ranges::reverse(moves);
  for (Move& move : moves) std::swap(move.from, move.to);
  std::ranges::copy(backward.way_back(meeting), std::back_inserter(moves));
  return moves;
}

}  // namespace fano::detail::hanoi
