// Lower and upper bounds on the number of moves. docs/hanoi.md proves each.
//
// An upper bound is the length of a list that we know how to make. The lower bounds rest on two
// facts. First, leaving out the moves of some discs keeps the other moves legal, so the discs can
// be cut into groups, each small enough to search, and the groups' distances added. Second, a tower
// takes 2 c + 1 moves, where c is the fewest that clear the smaller discs off two pegs.
#include <cmath>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/hanoi/detail/deepening.hpp"
#include "fano/verifiers/hanoi/detail/pattern_search.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

// The size of a plain search that is made without being asked for, and the most such searches for
// one bound.
constexpr std::uint64_t unasked_states = 1 << 21;
constexpr std::size_t most_searched_groups = 8;
// The work of an unasked search with estimates, which is a fraction of a second. A tower gets less,
// since `solve` asks for its bound even where no search could settle it.
constexpr double unasked_work = 6e7;
constexpr double unasked_work_on_tower = 2e7;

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

// Takes the fewest moves that a search has found, and their list unless the puzzle is a tower.
void settle(Bounds& bounds, const Big& moves, std::vector<Move> list = {}) {
  if (moves < bounds.lower.moves || moves > bounds.upper.moves)
    fail_own_check("a search contradicts a bound");
  bounds.lower = bounds.upper = {
      moves, bounds.is_exact()
                 ? Message("{source}; confirmed by exhaustive search", bounds.lower.source)
                 : Message("exhaustive search")};
  bounds.is_searched = true;
  bounds.list = std::move(list);
}

void search_all_states(Bounds& bounds, const Puzzle& puzzle, bool are_towers,
                       const Execution& execution) {
  if (are_towers)
    return settle(bounds,
                  2 * clearing_distance(puzzle.pegs, puzzle.from.size() - 1, execution) + 1);
  const std::vector<Move> list = shortest_list(puzzle, execution);
  settle(bounds, list.size(), list);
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

// The most discs that get a plain search unasked.
std::size_t small_group(unsigned pegs) {
  std::size_t discs = 0;
  for (std::uint64_t states = pegs; states <= unasked_states; states *= pegs) ++discs;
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

// Runs the search, and calls `keep` with the fewest moves that it has left possible, even if it is
// stopped.
template <typename Keep>
std::optional<std::vector<Move>> deepen(Deepening search, Allowance& allowance, Keep keep,
                                        const Execution& execution) {
  try {
    std::optional<std::vector<Move>> list = search.search(allowance, execution);
    if (!list) keep(search.least);
    return list;
  } catch (const Error&) {
    keep(search.least);
    throw;
  }
}

// If clearing k discs takes c moves, each further disc adds at least c / k, rounded up. For in a
// longer clearing some disc moves that often, and without that disc it is still a clearing.
Big with_more_discs(std::uint64_t moves, std::uint64_t discs, std::uint64_t more) {
  return more == 0 ? Big(moves) : moves + rounded_up(moves, discs) * more;
}

// Proves one tower after another, from the first that counting does not settle. Each costs several
// times the one before, so little is lost. And a limit stops every larger tower at the same point,
// so the bound never falls as discs are added.
void search_towers(Bounds& bounds, std::uint64_t discs, unsigned pegs, Allowance& allowance,
                   const Execution& execution) {
  const std::uint64_t last = discs - 1;
  std::uint64_t cleared = bounds.is_exact() ? last : pairs_among(pegs);
  for (std::uint64_t least = 0; PatternSearch::takes(pegs, cleared); ++cleared) {
    const auto keep = [&](std::uint64_t moves) {
      raise(bounds.lower, 2 * with_more_discs(moves, cleared, last - cleared) + 1,
            cleared == last
                ? Message("a search that rules out any clearing in {count|move}", moves - 1)
                : Message("a search with {count|disc}, and what each further one must add",
                          cleared + 1));
    };
    const std::uint64_t most = Big(frame_stewart(cleared + 1, pegs) / 2).get_ui();
    const auto list =
        deepen({pegs, State(cleared, 0), {}, least, most}, allowance, keep, execution);
    if (!list) return;
    if (cleared == last) return settle(bounds, 2 * list->size() + 1);
    keep(list->size());
    least = with_more_discs(list->size(), cleared, 1).get_ui();
  }
}

void search_between_states(Bounds& bounds, const Puzzle& puzzle, Allowance& allowance,
                           const Execution& execution) {
  if (!PatternSearch::takes(puzzle.pegs, puzzle.from.size())) return;
  const auto keep = [&](std::uint64_t moves) {
    raise(bounds.lower, moves, {"a search that rules out any list of {count|move}", moves - 1});
  };
  const auto list = deepen({puzzle.pegs, puzzle.from, puzzle.to, bounds.lower.moves.get_ui(),
                            bounds.upper.moves.get_ui()},
                           allowance, keep, execution);
  if (list) settle(bounds, list->size(), *list);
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
  const std::size_t group = small_group(puzzle.pegs);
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

// Whether a search could finish within that memory, for all that its tables show.
bool is_in_reach(const Puzzle& puzzle, bool are_towers, double bytes) {
  const std::size_t discs = puzzle.from.size() - (are_towers ? 1 : 0);
  return PatternSearch::takes(puzzle.pegs, discs) &&
         Estimate::plan_for(puzzle.pegs, discs, are_towers, 0, 0).bytes <= bytes;
}

void search_with_estimates(Bounds& bounds, const Puzzle& puzzle, bool are_towers,
                           const SearchLimits& limits, Allowance& allowance,
                           const Execution& execution) {
  allowance.work = limits.is_asked_for ? HUGE_VAL
                   : are_towers        ? unasked_work_on_tower
                                       : unasked_work;
  allowance.bytes = std::min(1e6 * static_cast<double>(limits.megabytes),
                             static_cast<double>(available_memory()));
  const bool is_hopeless = limits.is_asked_for && !is_in_reach(puzzle, are_towers, allowance.bytes);
  const auto run_short = [&] {
    bounds.obstacle = Obstacle::memory;
    bounds.reason = {"the search would take more than {limit} MB; see {option}",
                     static_cast<std::uint64_t>(allowance.bytes / 1e6), option_name("megabytes")};
  };
  // A tower that is out of reach still gains from smaller ones, but nobody should wait long for
  // that.
  if (is_hopeless) run_short();
  const Execution limited = is_hopeless ? with_default_deadline(execution) : execution;
  are_towers ? search_towers(bounds, puzzle.from.size(), puzzle.pegs, allowance, limited)
             : search_between_states(bounds, puzzle, allowance, limited);
  if (limits.is_asked_for && !bounds.is_searched) run_short();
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
  Allowance allowance;
  try {
    if (!bounds.is_exact() && !are_towers) search_groups(bounds, puzzle, execution);
    if (!bounds.is_searched && (limits.is_asked_for || !bounds.is_exact())) {
      puzzle.pegs == 3
          ? search_if_it_fits(bounds, puzzle, are_towers, limits.megabytes, execution)
          : search_with_estimates(bounds, puzzle, are_towers, limits, allowance, execution);
    }
  } catch (const Error& error) {
    if (obstacle_of(error) == Obstacle::none) throw;
    if (bounds.obstacle == Obstacle::none) {
      bounds.obstacle = obstacle_of(error);
      bounds.reason = bounds.obstacle == Obstacle::time
                          ? Message("the search passed the time limit")
                          : Message::verbatim(error.what());
    }
  } catch (const std::bad_alloc&) {
    bounds.obstacle = Obstacle::memory;
    bounds.reason = "the search ran out of memory";
  }
  bounds.states = allowance.states;
  if (are_towers && !bounds.is_exact())
    bounds.upper.source = {"{source}, conjectured to be optimal", bounds.upper.source};
  return bounds;
}

}  // namespace fano::detail::hanoi
