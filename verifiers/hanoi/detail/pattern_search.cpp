// Breadth-first heuristic search (R. Zhou and E. Hansen, 2006). A layer has the states at one
// depth, less those whose depth and estimate add up to more than the length that is allowed. The
// estimate is a lower bound, so no state on a list within that length is lost, and the first layer
// that has a goal gives a shortest list.
//
// Layers are sorted lists. That makes repeats easy to drop, and it brings together the states that
// differ only in their small discs, which can share the costly look-ups for the large ones.
#include "fano/verifiers/hanoi/detail/pattern_search.hpp"

#include <atomic>
#include <cmath>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::hanoi {
namespace {

// The states of a sorted list from `first` up to `last`.
std::span<const Index> between(std::span<const Index> states, Index first, Index last) {
  return {std::ranges::lower_bound(states, first), std::ranges::lower_bound(states, last)};
}

// Joins the sorted pieces into one layer. Moves can be taken back, so a state that was met before
// is in one of the `last_two` layers. Each thread takes the states between two of the `cuts`.
std::vector<Index> joined(std::vector<std::vector<Index>> pieces, std::span<const Index> cuts,
                          std::span<const std::vector<Index>> last_two,
                          const Execution& execution) {
  std::vector<std::vector<Index>> parts(cuts.size() - 1);
  Loop(execution, parts.size(), 1).each([&](Index i) {
    std::vector<Index> part;
    for (const std::vector<Index>& piece : pieces) {
      const std::span own = between(piece, cuts[i], cuts[i + 1]);
      part.insert(part.end(), own.begin(), own.end());
    }
    sort_without_repeats(part);
    for (const std::vector<Index>& layer : last_two) {
      std::vector<Index> fresh;
      std::ranges::set_difference(part, between(layer, cuts[i], cuts[i + 1]),
                                  std::back_inserter(fresh));
      part = std::move(fresh);
    }
    parts[i].assign(part.begin(), part.end());
  });
  pieces.clear();
  std::size_t size = 0;
  for (const std::vector<Index>& part : parts) size += part.size();
  std::vector<Index> layer;
  layer.reserve(size);
  for (const std::vector<Index>& part : parts) layer.insert(layer.end(), part.begin(), part.end());
  return layer;
}

}  // namespace

bool PatternSearch::takes(unsigned pegs, std::size_t discs) {
  return pegs > 3 && discs < 32 && std::pow(pegs, discs) < 0x1p64;
}

PatternSearch::PatternSearch(unsigned pegs, const State& start, const std::optional<State>& goal,
                             const Estimate::Plan& plan, const Execution& execution)
    : space_(pegs, start.size(), !goal),
      start_(stacks_of(start, 0, start.size())),
      goal_(goal ? space_.index_of(stacks_of(*goal, 0, goal->size())) : no_state),
      estimate_(pegs, start.size(), goal, plan, execution) {}

unsigned PatternSearch::least_moves() const {
  return estimate_.moves_left(estimate_.large_costs(start_, far),
                              space_.index_of(start_) % estimate_.small().size());
}

// Lists the neighbours that may be within `moves_left` of a goal. Returns the first of the states
// that is a goal itself, if any is.
Index PatternSearch::expand(std::span<const Index> states, unsigned moves_left,
                            Layer& found) const {
  const StateSpace& small = estimate_.small();
  // While the large discs stay as they are: their costs, and those after each of their moves.
  Index large = no_state;
  Costs own{};
  std::vector<std::optional<Costs>> after(space_.pegs() * space_.pegs());
  Stacks stacks{};
  for (const Index index : states) {
    space_.unpack(index, stacks);
    if (space_.is_goal(index, stacks, goal_)) return index;
    if (index / small.size() != large) {
      large = index / small.size();
      own = estimate_.large_costs(stacks, moves_left);
      std::ranges::fill(after, std::nullopt);
    }
    const Index place = index % small.size();
    const auto estimate_after = [&](Move move) {
      if (move.disc < estimate_.small_discs())
        return estimate_.moves_left(own, small.after(place, stacks, move));
      std::optional<Costs>& costs = after[move.from * space_.pegs() + move.to];
      if (!costs) {
        Stacks next = stacks;
        play(move, next);
        costs = estimate_.large_costs(next, moves_left);
      }
      return estimate_.moves_left(*costs, place);
    };
    space_.for_each_move(stacks, [&](Move move) {
      if (estimate_after(move) <= moves_left) found.push_back(space_.after(index, stacks, move));
    });
  }
  sort_without_repeats(found);
  found.shrink_to_fit();
  return no_state;
}

PatternSearch::Outcome PatternSearch::within(unsigned length, std::uint64_t most_states,
                                             const Execution& execution) const {
  constexpr std::size_t least_piece = 2048;
  constexpr std::size_t most_pieces = 1024;
  std::vector<Layer> layers{{space_.index_of(start_)}};
  Outcome outcome{.states = 1};
  for (unsigned depth = 0; depth <= length && !layers.back().empty(); ++depth) {
    const std::span<const Index> last = layers.back();
    const std::size_t grain = std::max(least_piece, last.size() / most_pieces);
    std::vector<Layer> pieces((last.size() - 1) / grain + 1);
    std::vector<Index> goals(pieces.size(), no_state);
    // Joining the pieces holds each of their states up to twice.
    std::atomic<std::uint64_t> held = outcome.states;
    Loop(execution, last.size(), grain).run([&](Index first, Index end, unsigned) {
      if (held > most_states) return;
      Layer& piece = pieces[first / grain];
      goals[first / grain] =
          expand(last.subspan(first, end - first), std::max(length - depth, 1U) - 1, piece);
      held += 2 * piece.size();
    });
    if (held > most_states) return outcome;
    if (const Index goal = std::ranges::min(goals); goal != no_state) {
      outcome.list = list_to(goal, std::span(layers).first(depth));
      break;
    }
    std::vector<Index> cuts{0};
    for (std::size_t first = grain; first < last.size(); first += grain)
      cuts.push_back(last[first]);
    cuts.push_back(no_state);
    layers.push_back(joined(std::move(pieces), cuts,
                            std::span(layers).last(std::min(depth + 1, 2U)), execution));
    outcome.states += layers.back().size();
    report_progress(execution, "searching", static_cast<double>(depth) / (length + 1));
  }
  outcome.is_finished = true;
  return outcome;
}

// Walks back from the goal through the layers before it. Those states may have their pegs in other
// orders, so the moves are then found by walking forward from the start itself.
std::vector<Move> PatternSearch::list_to(Index goal, std::span<const Layer> layers) const {
  std::vector<Index> path(layers.size() + 1, goal);
  Stacks stacks{};
  for (std::size_t depth = layers.size(); depth-- > 0;) {
    space_.unpack(path[depth + 1], stacks);
    space_.for_each_move(stacks, [&](Move move) {
      const Index before = space_.after(path[depth + 1], stacks, move);
      if (std::ranges::binary_search(layers[depth], before)) path[depth] = before;
    });
  }
  std::vector<Move> moves(layers.size());
  stacks = start_;
  for (std::size_t depth = 0; depth < moves.size(); play(moves[depth++], stacks)) {
    space_.for_each_move(stacks, [&](Move move) {
      Stacks next = stacks;
      play(move, next);
      if (space_.index_of(next) == path[depth + 1]) moves[depth] = move;
    });
  }
  return moves;
}

}  // namespace fano::detail::hanoi
