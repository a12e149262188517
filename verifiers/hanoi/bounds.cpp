// Lower and upper bounds on the number of moves. docs/hanoi.md proves each.
//
// An upper bound is the length of a list that we know how to make. The lower bounds rest on two
// facts. First, leaving out the moves of some discs keeps the other moves legal, so the discs can
// be cut into groups, each small enough to search, and the groups' distances added. Second, a tower
// takes 2 c + 1 moves, where c is the fewest that clear the smaller discs off two pegs.
#include "fano/core/memory/memory.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

// The size of a search that is made without being asked for, and the most such searches for one
// bound.
constexpr std::uint64_t unasked_states = 1 << 21;
constexpr std::size_t most_searched_groups = 8;

Bounds exactly(const Big& moves, const Message& source) {
  return {{moves, source}, {moves, source}};
}

void raise(Bound& lower, const Big& moves, Message source) {
  if (moves > lower.moves) lower = {moves, std::move(source)};
}

// Why a search of so many bytes cannot be made; empty if it can.
Message memory_refusal(const Big& bytes, std::uint64_t megabytes) {
  constexpr std::uint64_t largest_table = std::uint64_t{1} << 46;
  const Big needed = rounded_up(bytes, 1'000'000);
  if (bytes > largest_table) return "the search would take more memory than any machine has";
  if (needed > megabytes) {
    return {"the search would take {needed} MB, past the limit of {limit}; see {option}",
            digits(needed), megabytes, option_name("megabytes")};
  }
  try {
    require_memory(bytes.get_ui(), "the search");
  } catch (const Error& error) {
    return Message::verbatim(error.what());
  }
  return {};
}

void search_all_states(Bounds& bounds, const Puzzle& puzzle, bool are_towers,
                       const Execution& execution) {
  std::vector<Move> list = are_towers ? std::vector<Move>() : shortest_list(puzzle, execution);
  const Big moves = are_towers
                        ? 2 * clearing_distance(puzzle.pegs, puzzle.from.size() - 1, execution) + 1
                        : list.size();
  if (moves < bounds.lower.moves || moves > bounds.upper.moves)
    fail_own_check("a search contradicts a bound");
  bounds = exactly(moves, bounds.is_exact() ? Message("{source}; confirmed by exhaustive search",
                                                      bounds.lower.source)
                                            : Message("exhaustive search"));
  bounds.is_searched = true;
  bounds.list = std::move(list);
}

// On three pegs, the fewest moves that stack the smallest `discs` on `peg`. Go down from the
// largest. A disc that is not on its goal needs the smaller ones on the third peg, which becomes
// their goal. Its own move, and bringing those back on top of it, take 2^disc moves.
Big gathering(const State& state, std::size_t discs, unsigned peg) {
  Big moves;
  for (std::size_t disc = discs; disc-- > 0;) {
    if (state[disc] == peg) continue;
    mpz_setbit(moves.get_mpz_t(), disc);
    peg = 3 - peg - state[disc];  // the pegs are 0, 1 and 2, so this is the third
  }
  return moves;
}

// The largest disc, which must be out of place, goes either straight to its goal, or by way of the
// spare peg, with the other discs crossing over as a tower in between.
Big three_peg_distance(const Puzzle& puzzle) {
  const std::size_t rest = puzzle.from.size() - 1;
  const unsigned from = puzzle.from.back();
  const unsigned to = puzzle.to.back();
  const unsigned spare = 3 - from - to;
  const Big once = gathering(puzzle.from, rest, spare) + 1 + gathering(puzzle.to, rest, spare);
  const Big twice =
      gathering(puzzle.from, rest, to) + power_of_two(rest) + 1 + gathering(puzzle.to, rest, from);
  return std::min(once, twice);
}

// The most discs that are searched unasked. A tower's search counts up to (pegs - 1)! states as
// one, and is needed only from five pegs on, so it is allowed 4! times as many.
std::size_t small_group(unsigned pegs, bool is_tower) {
  constexpr std::uint64_t most_saved = 24;
  std::size_t discs = 0;
  for (std::uint64_t states = pegs; states <= unasked_states * (is_tower ? most_saved : 1);
       states *= pegs)
    ++discs;
  return discs;
}

// A lower bound on any list that moves every disc, by Szegedy's halving argument. At the start of
// each round, moving each of needed[p] discs on p pegs takes at least 2^exponent moves. Twice as
// many are then taken by needed[p] + 2 needed[p - 1] discs, and of course by 2^(exponent + 1)
// discs.
Big moving_every_disc(std::uint64_t discs, unsigned pegs) {
  std::vector<Big> needed(pegs + 1, 1);
  for (unsigned long exponent = 0;; ++exponent) {
    for (unsigned p = pegs; p > 3; --p)
      needed[p] = std::min<Big>(needed[p] + 2 * needed[p - 1], power_of_two(exponent + 1));
    needed[3] = exponent + 3;
    if (needed[pegs] > discs) return power_of_two(exponent);
  }
}

// The bounds for a tower that need no search. A shortest list is a clearing of the smaller discs,
// one move, and that clearing backwards.
Bounds of_tower(std::uint64_t discs, unsigned pegs) {
  const Big upper = frame_stewart(discs, pegs);
  if (pegs == 3) return exactly(upper, {"2^{discs} - 1, by induction", discs});
  if (pegs == 4) return exactly(upper, "Frame-Stewart, which Bousch's theorem proves optimal");
  Bounds bounds{{2 * discs - 1, "every disc but the largest moves at least twice"},
                {upper, Message::verbatim("Frame-Stewart")}};
  raise(bounds.lower, Big(4 * discs + 1) - 2 * pegs,
        {"all but {count} discs move at least four times", pegs - 1});
  if (discs > 1)
    raise(bounds.lower, 2 * moving_every_disc(discs - 1, pegs) + 1, "Szegedy's halving argument");
  return bounds;
}

void search_groups_of_tower(Bounds& bounds, std::uint64_t discs, unsigned pegs,
                            const Execution& execution) {
  const std::uint64_t group = std::min(small_group(pegs, true), discs - 1);
  const Big cleared = Big((discs - 1) / group) * clearing_distance(pegs, group, execution) +
                      clearing_distance(pegs, (discs - 1) % group, execution);
  bounds.is_searched = group == discs - 1 && 2 * cleared + 1 > bounds.lower.moves;
  raise(bounds.lower, 2 * cleared + 1,
        group == discs - 1 ? Message("exhaustive search")
                           : Message("the sum over groups of {count} discs, each searched", group));
}

// The length of one way to make a tower of the discs: from the smallest up, move the stack so far
// onto the next disc.
Big stacking(const State& state, std::size_t discs, unsigned pegs) {
  Big moves;
  for (std::size_t disc = 1; disc < discs; ++disc) {
    if (state[disc] != state[disc - 1]) moves += frame_stewart(disc, pegs);
  }
  return moves;
}

Bounds between_states(const Puzzle& puzzle) {
  const std::size_t discs = puzzle.from.size();
  std::uint64_t misplaced = 0;
  for (std::size_t disc = 0; disc < discs; ++disc)
    misplaced += puzzle.from[disc] != puzzle.to[disc] ? 1 : 0;
  const Big stacked = stacking(puzzle.from, discs, puzzle.pegs) +
                      frame_stewart(discs, puzzle.pegs) + stacking(puzzle.to, discs, puzzle.pegs);
  return {{misplaced, "every misplaced disc moves"},
          stacked < power_of_two(discs)
              ? Bound{stacked, "stacking the discs, moving the tower and spreading it again"}
              : Bound{power_of_two(discs) - 1, "no two states are further apart"}};
}

// Searches the whole puzzle if it is small. Otherwise searches groups of discs from the largest
// down, and counts one move for each misplaced disc that is left over.
void search_groups(Bounds& bounds, const Puzzle& puzzle, const Execution& execution) {
  const std::size_t discs = puzzle.from.size();
  const std::size_t group = small_group(puzzle.pegs, false);
  if (discs <= group) return search_all_states(bounds, puzzle, false, execution);
  std::uint64_t sum = 0;
  std::size_t end = discs;
  for (std::size_t count = 0; end > 0 && count < most_searched_groups; ++count) {
    const std::size_t start = end - std::min(end, group);
    sum += shortest_list({puzzle.pegs, State(&puzzle.from[start], puzzle.from.data() + end),
                          State(&puzzle.to[start], puzzle.to.data() + end)},
                         execution)
               .size();
    end = start;
  }
  for (std::size_t disc = 0; disc < end; ++disc)
    sum += puzzle.from[disc] != puzzle.to[disc] ? 1 : 0;
  raise(bounds.lower, sum, {"the sum over groups of {count} discs, each searched", group});
}

void search_if_it_fits(Bounds& bounds, const Puzzle& puzzle, bool are_towers,
                       std::uint64_t megabytes, const Execution& execution) {
  const std::size_t discs = puzzle.from.size();
  bounds.reason = memory_refusal(
      are_towers ? table_bytes(puzzle.pegs, discs - 1) : Big(2 * table_bytes(puzzle.pegs, discs)),
      megabytes);
  if (bounds.reason.empty()) return search_all_states(bounds, puzzle, are_towers, execution);
  bounds.obstacle = Obstacle::memory;
}

}  // namespace

// In closed form: each further disc adds a power of two, and 2^t is added C(t + pegs - 3, t) times.
Big frame_stewart(std::uint64_t discs, unsigned pegs) {
  if (pegs == 3) return power_of_two(discs) - 1;
  Big moves;
  std::uint64_t times = 1;
  for (std::uint64_t t = 0; discs > 0; ++t, times = times * (t + pegs - 3) / t) {
    moves += Big(std::min(times, discs)) << t;
    discs -= std::min(times, discs);
  }
  return moves;
}

Bounds bounds_of(const Puzzle& given, const SearchLimits& limits, const Execution& execution) {
  const Puzzle puzzle = without_settled_discs(given);
  const std::size_t discs = puzzle.from.size();
  if (discs == 0) return exactly(0, "nothing needs to move");
  const bool are_towers = is_tower(puzzle.from) && is_tower(puzzle.to);
  Bounds bounds = are_towers ? of_tower(discs, puzzle.pegs)
                  : puzzle.pegs == 3
                      ? exactly(three_peg_distance(puzzle),
                                "the better of moving the largest misplaced disc once or twice")
                      : between_states(puzzle);
  try {
    if (!bounds.is_exact()) {
      are_towers ? search_groups_of_tower(bounds, discs, puzzle.pegs, execution)
                 : search_groups(bounds, puzzle, execution);
    }
    if (limits.is_asked_for && !bounds.is_searched)
      search_if_it_fits(bounds, puzzle, are_towers, limits.megabytes, execution);
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::stopped) throw;
    bounds.obstacle = Obstacle::time;
    bounds.reason = "the search passed the time limit";
  } catch (const std::bad_alloc&) {
    bounds.obstacle = Obstacle::memory;
    bounds.reason = "the search ran out of memory";
  }
  if (are_towers && !bounds.is_exact())
    bounds.upper.source = {"{source}, conjectured to be optimal", bounds.upper.source};
  return bounds;
}

}  // namespace fano::detail::hanoi
