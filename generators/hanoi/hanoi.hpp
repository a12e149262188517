// Lists of moves that solve a Tower of Hanoi.
//
// A solution can have 2^64 moves and more, so it is never stored. It is kept as a short stack of
// transfers of whole towers, which are split into smaller ones only when their moves are asked for.
// The length of a transfer is known without playing it, so any part of the list can be reached at
// once. Discs are numbered from the smallest, which is 0.
#pragma once

#include <span>
#include <vector>

#include "fano/core/numbers/numbers.hpp"
#include "fano/core/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

/// The task of moving a tower of `discs` discs, of which `first` is the smallest, by Frame and
/// Stewart's method.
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
  /// A solution of the puzzle, which is a shortest one on three pegs. On more pegs it is Frame and
  /// Stewart's, and the discs that are out of place must go from one tower to one tower.
  explicit Solution(const Puzzle& puzzle);
  /// The given moves, to be played from that state.
  Solution(State from, const std::vector<Move>& moves);

  /// The number of moves that are left.
  [[nodiscard]] Big length() const;
  /// The state after the moves that were skipped or taken.
  [[nodiscard]] const State& state() const { return state_; }

  /// Passes over so many moves, which must be left. The time grows with the discs, and not with the
  /// moves.
  void skip(Big moves);
  /// Fills the span with the next moves, which must be left.
  void take(std::span<Move> moves);

 private:
  void split_next();

  State state_;
  // The transfers that are still to be played, with the next one last.
  std::vector<Transfer> pending_;
};

/// Moves a tower on three pegs by a rule that a person can follow, and remembers only the last disc
/// that it moved. Each move takes constant time.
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
