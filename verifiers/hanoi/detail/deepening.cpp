// The last search is both the proof and its control. It allows as many moves as the list that it
// finds, or more, and it goes layer by layer, so it has shown that no list is shorter. And since it
// does find a list, which is then replayed, it cannot have come up empty by some fault.
#include "fano/verifiers/hanoi/detail/deepening.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/hanoi/detail/pattern_search.hpp"
#include "fano/verifiers/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {
namespace {

// Each search should have about so many times the states of the one before. With less, too much is
// done again; with more, the last one overshoots further.
constexpr double wanted_growth = 4;

// It was measured, and grows with a state's moves.
double work_a_state(unsigned pegs) { return 2.0 * pegs * pegs; }

void replay(const Deepening& puzzle, const std::vector<Move>& list, const Execution& execution) {
  std::vector<WrittenMove> written;
  for (const Move move : list)
    written.push_back(
        {.from = {Place::Kind::peg_letter, move.from}, .to = {Place::Kind::peg_letter, move.to}});
  Replay player({puzzle.pegs, puzzle.start, puzzle.start}, {}, {}, execution);
  const bool is_legal = player.play(written);
  std::uint32_t free = (1U << puzzle.pegs) - 1;
  for (const Peg peg : player.state()) free &= ~(1U << peg);
  if (!is_legal || !(puzzle.goal ? player.state() == *puzzle.goal : is_clearing(free)))
    fail_own_check("the list that a search found does not solve the puzzle");
}

// How many more moves to allow next, if the last `step` multiplied the states by `growth`.
std::uint64_t next_step(std::uint64_t step, double growth) {
  if (growth * growth < wanted_growth) return 2 * step;
  return growth > 2 * wanted_growth ? (step + 1) / 2 : step;
}

}  // namespace

std::optional<std::vector<Move>> Deepening::search(Allowance& allowance,
                                                   const Execution& execution) {
  std::optional<PatternSearch> search;
  Estimate::Plan plan;
  std::uint64_t length = least;
  std::uint64_t step = 1;
  for (double states = 1;;) {
    // Larger tables are built once they would cost less than the next search.
    const double worth = std::min(wanted_growth * states * work_a_state(pegs), allowance.work / 2);
    const Estimate::Plan next =
        Estimate::plan_for(pegs, start.size(), !goal, worth, allowance.bytes / 2);
    if (!search || next.small_discs < plan.small_discs) {
      plan = next;
      if (plan.work > allowance.work || plan.bytes > allowance.bytes) return std::nullopt;
      allowance.work -= plan.work;
      search.emplace(pegs, start, goal, plan, execution);
      least = std::max<std::uint64_t>(least, search->least_moves());
      length = std::max(length, least);
    }
    const double room = std::min((allowance.bytes - plan.bytes) / sizeof(Index),
                                 allowance.work / work_a_state(pegs));
    PatternSearch::Outcome outcome =
        search->within(static_cast<unsigned>(length), static_cast<std::uint64_t>(room), execution);
    const auto searched = static_cast<double>(outcome.states);
    allowance.states += outcome.states;
    allowance.work = std::max(allowance.work - searched * work_a_state(pegs), 0.0);
    if (outcome.list) {
      replay(*this, *outcome.list, execution);
      if (outcome.list->size() < least) fail_own_check("a search contradicts a bound");
      least = outcome.list->size();
      return std::move(outcome.list);
    }
    // A search that was too large may still fit with fewer moves allowed.
    if (!outcome.is_finished && length == least) return std::nullopt;
    if (outcome.is_finished && length >= most)
      fail_own_check("a search missed a list that is known");
    if (outcome.is_finished) least = length + 1;
    step = outcome.is_finished ? next_step(step, searched / states) : 1;
    states = searched;
    // A search that stops just short of the known list would only be done again.
    length = least + step + step / 2 > most ? most : least + step - 1;
  }
}

}  // namespace fano::detail::hanoi
