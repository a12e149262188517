// The states of the puzzle as numbers. A state is a number in base `pegs`, with a digit for each
// disc and the largest disc leading. To find its moves, it is unpacked into a set of discs for each
// peg.
#pragma once

#include <array>
#include <bit>

#include "fano/core/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

using Index = std::uint64_t;
/// For each peg, a bit for each disc on it.
using Stacks = std::array<std::uint32_t, most_pegs>;
/// A new number for each peg.
using PegLabels = std::array<Peg, most_pegs>;

inline constexpr Index no_state = ~Index{0};

/// The stacks of `count` discs of the state, from `first` on, which get the bits from 0.
[[nodiscard]] Stacks stacks_of(const State& state, std::size_t first, std::size_t count);

inline void play(Move move, Stacks& stacks) {
  stacks[move.from] ^= 1U << move.disc;
  stacks[move.to] ^= 1U << move.disc;
}

/// Whether the first peg and some other are both among the `free` ones, which have a bit each.
[[nodiscard]] inline bool is_clearing(std::uint32_t free) { return free % 2 == 1 && free > 1; }

class StateSpace {
 public:
  /// With `is_symmetric`, states that differ only by a permutation of the pegs after the first
  /// count as one. The one that stands for them has those pegs in the order of their largest discs,
  /// with the empty pegs last. There must be fewer than 32 discs, and fewer than 2^64 states.
  StateSpace(unsigned pegs, std::size_t discs, bool is_symmetric);

  [[nodiscard]] unsigned pegs() const { return pegs_; }
  [[nodiscard]] Index size() const { return powers_.back(); }

  /// The peg that each one becomes in the state that stands for this one.
  [[nodiscard]] PegLabels labels_of(const Stacks& stacks) const {
    PegLabels labels{};
    for (unsigned peg = 1; peg < pegs_; ++peg) {
      unsigned rank = 1;
      for (unsigned other = 1; is_symmetric_ && other < pegs_; ++other)
        rank += stacks[other] + (other < peg ? 1 : 0) > stacks[peg] ? 1 : 0;
      labels[peg] = static_cast<Peg>(is_symmetric_ ? rank : peg);
    }
    return labels;
  }

  [[nodiscard]] Index index_of(const Stacks& stacks) const {
    const PegLabels labels = labels_of(stacks);
    Index index = 0;
    for (unsigned peg = 1; peg < pegs_; ++peg) {
      for (std::size_t byte = 0; 8 * byte < discs_; ++byte)
        index += labels[peg] * weights_[byte][stacks[peg] >> 8 * byte & 255];
    }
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

  /// A bit for each empty peg.
  [[nodiscard]] std::uint32_t free_pegs(const Stacks& stacks) const {
    std::uint32_t free = 0;
    for (unsigned peg = 0; peg < pegs_; ++peg) free |= (stacks[peg] == 0 ? 1U : 0U) << peg;
    return free;
  }

  /// Whether a state is the `goal`. If that is no_state, any clearing is one.
  [[nodiscard]] bool is_goal(Index index, const Stacks& stacks, Index goal) const {
    return goal == no_state ? is_clearing(free_pegs(stacks)) : index == goal;
  }

  /// Calls `visit` with each legal move.
  template <typename Visit>
  void for_each_move(const Stacks& stacks, Visit visit) const {
    for (unsigned from = 0; from < pegs_; ++from) {
      if (stacks[from] == 0) continue;
      const auto disc = static_cast<std::uint32_t>(std::countr_zero(stacks[from]));
      for (unsigned to = 0; to < pegs_; ++to) {
        // Skip a peg that has a smaller disc, or this one.
        if ((stacks[to] & ((2U << disc) - 1)) == 0)
          visit(Move{disc, static_cast<Peg>(from), static_cast<Peg>(to)});
      }
    }
  }

  /// The state that a move leads to. `stacks` must be those that `index` unpacks to.
  [[nodiscard]] Index after(Index index, const Stacks& stacks, Move move) const {
    // The order of the pegs can change only if a peg's largest disc does.
    if (!is_symmetric_ || (stacks[move.from] != 1U << move.disc && stacks[move.to] != 0))
      return index - move.from * powers_[move.disc] + move.to * powers_[move.disc];
    Stacks next = stacks;
    play(move, next);
    return index_of(next);
  }

 private:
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

}  // namespace fano::detail::hanoi
