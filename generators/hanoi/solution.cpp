// Solves the Tower of Hanoi by Frame and Stewart's recursion. To move a tower, park some of its
// smaller discs on a spare peg, move the rest without using that peg, and put the parked discs back
// on top. On three pegs all but the largest disc are parked, which is the classical solution.
//
// Between any two states on three pegs, the discs that are in place under all others never move.
// The largest of the rest moves either once, or twice by way of the third peg. Each way determines
// all other moves, so we take the shorter of the two.
//
// The pegs 0, 1 and 2 add up to 3, so the third peg beside a and b is 3 - a - b.
#include <bit>

#include "fano/generators/hanoi/hanoi.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

using Transfers = std::vector<Transfer>;

Big length_of(const Transfer& transfer) {
  return frame_stewart(transfer.discs, std::popcount(transfer.pegs));
}

Big length_of(const Transfers& transfers) {
  Big moves;
  for (const Transfer& transfer : transfers) moves += length_of(transfer);
  return moves;
}

// How many of the smaller discs are best parked first.
//
// In the best solution each disc moves 2^t times for some t, and C(t + pegs - 3, t) discs can have
// that cost. A parked tower is moved twice, which doubles the cost of its discs. So we fill the
// levels t = 1, 2, ... in turn, and at each level park as many discs as have level t - 1 in a tower
// of their own.
std::uint32_t parked_discs(std::uint32_t discs, unsigned pegs) {
  if (pegs == 3) return discs - 1;
  std::uint64_t parked = 0;
  std::uint64_t times = 1;
  for (std::uint64_t t = 1, left = discs - 1; left > 0; ++t) {
    parked += std::min(left, times);
    times = times * (t + pegs - 3) / t;
    left -= std::min(left, times);
  }
  return static_cast<std::uint32_t>(parked);
}

// On three pegs, the transfers from a tower of the smallest `discs` on `peg` to their places in
// `state`. Each disc that must leave, from the largest down, first has the smaller ones moved out
// of its way.
Transfers spreading(const State& state, std::uint32_t discs, Peg peg) {
  Transfers transfers;
  for (std::uint32_t disc = discs; disc-- > 0;) {
    if (state[disc] == peg) continue;
    const auto spare = static_cast<Peg>(3 - peg - state[disc]);
    if (disc > 0) transfers.push_back({0, disc, peg, spare});
    transfers.push_back({disc, 1, peg, state[disc]});
    peg = spare;
  }
  return transfers;
}

// A solution in three parts. All discs but the largest gather on the peg `gathered`, which is a
// spreading played backwards. Then `middle` is played, and they spread from the peg `spread` to
// their targets.
Transfers around(const Puzzle& puzzle, Peg gathered, const Transfers& middle, Peg spread) {
  const auto rest = static_cast<std::uint32_t>(puzzle.from.size() - 1);
  Transfers transfers = spreading(puzzle.from, rest, gathered);
  std::ranges::reverse(transfers);
  for (Transfer& transfer : transfers) std::swap(transfer.from, transfer.to);
  std::ranges::copy_if(middle, std::back_inserter(transfers),
                       [](const Transfer& transfer) { return transfer.discs > 0; });
  std::ranges::copy(spreading(puzzle.to, rest, spread), std::back_inserter(transfers));
  return transfers;
}

// The puzzle's largest disc must be out of place.
Transfers transfers_for(const Puzzle& puzzle) {
  if (puzzle.from.empty()) return {};
  const auto largest = static_cast<std::uint32_t>(puzzle.from.size() - 1);
  const Peg from = puzzle.from.back();
  const Peg to = puzzle.to.back();
  if (is_tower(puzzle.from) && is_tower(puzzle.to))
    return {{0, largest + 1, from, to, (1U << puzzle.pegs) - 1}};
  const auto spare = static_cast<Peg>(3 - from - to);
  Transfers once = around(puzzle, spare, {{largest, 1, from, to}}, spare);
  Transfers twice =
      around(puzzle, to,
             {{largest, 1, from, spare}, {0, largest, to, from}, {largest, 1, spare, to}}, from);
  return length_of(once) <= length_of(twice) ? once : twice;
}

}  // namespace

Solution::Solution(const Puzzle& puzzle)
    : state_(puzzle.from), pending_(transfers_for(without_settled_discs(puzzle))) {
  std::ranges::reverse(pending_);
}

Solution::Solution(State from, const std::vector<Move>& moves) : state_(std::move(from)) {
  for (const Move& move : moves) pending_.push_back({move.disc, 1, move.from, move.to});
  std::ranges::reverse(pending_);
}

Big Solution::length() const { return length_of(pending_); }

// Replaces the next transfer by the three of the recursion, which are pushed in reverse order.
void Solution::split_next() {
  const auto [first, discs, from, to, pegs] = pending_.back();
  const auto spare = static_cast<Peg>(std::countr_zero(pegs & ~(1U << from | 1U << to)));
  const std::uint32_t parked = pegs == 0b111 ? discs - 1 : parked_discs(discs, std::popcount(pegs));
  pending_.back() = {first, parked, spare, to, pegs};
  pending_.push_back({first + parked, discs - parked, from, to,
                      discs - parked == 1 ? pegs : pegs & ~(1U << spare)});
  pending_.push_back({first, parked, from, spare, pegs});
}

void Solution::skip(Big moves) {
  while (moves > 0) {
    const Transfer next = pending_.back();
    const Big length = length_of(next);
    if (length > moves) {
      split_next();
      continue;
    }
    std::fill_n(&state_[next.first], next.discs, next.to);
    pending_.pop_back();
    moves -= length;
  }
}

void Solution::take(std::span<Move> moves) {
  for (Move& move : moves) {
    while (pending_.back().discs > 1) split_next();
    move = {pending_.back().first, pending_.back().from, pending_.back().to};
    state_[move.disc] = move.to;
    pending_.pop_back();
  }
}

ParityPlayer::ParityPlayer(const Puzzle& puzzle) {
  stack(puzzle.from);
  if (puzzle.from.empty()) return;
  const Peg from = puzzle.from[0];
  const Peg to = puzzle.to[0];
  // The smallest disc starts towards the target if the number of discs is odd, and otherwise
  // towards the third peg.
  first_ = {0, from, puzzle.from.size() % 2 == 1 ? to : static_cast<Peg>(3 - from - to)};
}

void ParityPlayer::stack(const State& state) {
  stacks_.assign(3, {});
  for (auto disc = static_cast<std::uint32_t>(state.size()); disc-- > 0;)
    stacks_[state[disc]].push_back(disc);
}

void ParityPlayer::resume(const State& state, Move last) {
  stack(state);
  last_disc_ = last.disc;
}

// The rule: never move the same disc twice running, never put a disc on one of equal parity, and
// use an empty peg only if there is no other move.
Move ParityPlayer::choose() const {
  Move onto_empty;
  for (Peg from = 0; from < 3; ++from) {
    if (stacks_[from].empty() || stacks_[from].back() == last_disc_) continue;
    const std::uint32_t disc = stacks_[from].back();
    for (Peg to = 0; to < 3; ++to) {
      if (stacks_[to].empty()) {
        onto_empty = {disc, from, to};
      } else if (stacks_[to].back() > disc && (stacks_[to].back() - disc) % 2 == 1) {
        return {disc, from, to};
      }
    }
  }
  return onto_empty;
}

void ParityPlayer::take(std::span<Move> moves) {
  for (Move& move : moves) {
    move = last_disc_ ? choose() : first_;
    stacks_[move.from].pop_back();
    stacks_[move.to].push_back(move.disc);
    last_disc_ = move.disc;
  }
}

}  // namespace fano::detail::hanoi
