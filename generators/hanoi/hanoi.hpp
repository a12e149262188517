// Lists of moves that solve a Tower of Hanoi. They are made as they are asked for, so any part of
// one with 2^64 moves can be had at once.
#pragma once

#include <span>
#include <vector>

#include "fano/core/numbers/numbers.hpp"
#include "fano/core/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

/// Moves the stack of the discs from `first` on, by Frame and Stewart's method.
struct Transfer {
  std::uint32_t first = 0;
  std::uint32_t discs = 1;
  Peg from = 0;
  Peg to = 0;
  /// A bit for each peg that it may use.
  std::uint32_t pegs = 0b111;
};

/// A list of moves that is never held whole: it takes memory for each disc, and none for a move.
class Solution {
 public:
  /// Shortest on three pegs. On more, the discs that are out of place must go from tower to tower.
  explicit Solution(const Puzzle& puzzle);
  Solution(State from, const std::vector<Move>& moves);

  /// Of the moves that are left.
  [[nodiscard]] Big length() const;
  /// After the moves that were skipped or taken.
  [[nodiscard]] const State& state() const { return state_; }

  /// In time that grows with the discs, and not with the moves.
  void skip(Big moves);
  /// There must be as many left.
  void take(std::span<Move> moves);

 private:
  void split_next();

  State state_;
  // The next is last.
  std::vector<Transfer> pending_;
};

/// Plays a tower of three pegs by hand, with no memory but the last disc moved.
class ParityPlayer {
 public:
  explicit ParityPlayer(const Puzzle& puzzle);
  /// Goes on from the state after `last`.
  void resume(const State& state, Move last);
  void take(std::span<Move> moves);

 private:
  void stack(const State& state);
  [[nodiscard]] Move choose() const;

  std::vector<std::vector<std::uint32_t>> stacks_;
  Move first_;
  std::optional<std::uint32_t> last_disc_;
};

}  // namespace fano::detail::hanoi
