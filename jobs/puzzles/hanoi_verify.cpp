
#include <bit>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/formats/puzzles/puzzles.hpp"
#include "fano/jobs/puzzles/puzzles.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {
namespace {

using namespace detail;
using namespace detail::hanoi;

using ListOutcome = HanoiReport::Outcome;

void conclude(HanoiReport& report, ListOutcome outcome) {
  constexpr std::array names{"optimal", "solved", "unsolved", "illegal"};
  report.outcome = outcome;
  report.verdict = names.at(static_cast<std::size_t>(outcome));
  report.status = status_of(outcome == ListOutcome::optimal || outcome == ListOutcome::solved);
}

// The largest disc that is named, or else the most that are ever off the first peg at once.
std::uint64_t discs_shown(const MoveSpool& moves, Numbering numbering, Peg start) {
  const auto [least, greatest] = moves.disc_range();
  const std::int64_t named = least <= greatest ? greatest + 1 - numbering.first_disc : 0;
  if (named > 0 && !moves.has_unnamed_discs()) return named;
  const auto is_start = [&](Place place) {
    return place.kind != Place::Kind::none &&
           place.value == start + (place.kind == Place::Kind::peg_number ? numbering.first_peg : 0);
  };
  std::int64_t off = 0;
  std::int64_t most = std::max<std::int64_t>(named, 1);
  moves.for_each([&](std::span<const WrittenMove> some) {
    for (const WrittenMove& move : some) {
      off += (is_start(move.from) ? 1 : 0) - (is_start(move.to) ? 1 : 0);
      most = std::max(most, off);
    }
    return true;
  });
  return most;
}

Puzzle puzzle_for(HanoiPuzzle asked, const MoveList& list, Numbering numbering,
                  const std::string& name, std::vector<std::string>& notes) {
  const bool has_states = !asked.from.empty() || !asked.to.empty();
  const bool is_known = asked.discs || asked.from.size() > 1 || asked.to.size() > 1;
  if (is_known || (has_states && list.moves.size() == 0)) return puzzle_of(asked);
  if (list.moves.size() == 0)
    refuse_input(name, 0, "has no moves to count the discs by; give " + option_name("discs"));
  asked.discs = 1;
  asked.discs = discs_shown(list.moves, numbering, puzzle_of(asked).from[0]);
  // A list that is shorter than its count line says may have stopped at a smaller tower.
  if (list.declared > list.moves.size() && asked.pegs == 3 &&
      std::has_single_bit(*list.declared + 1))
    asked.discs = std::max<std::uint64_t>(*asked.discs, std::bit_width(*list.declared));
  if (*asked.discs > most_discs) {
    refuse_input(name, 0, fmt::format("shows more discs than the limit of {}", most_discs));
  }
  notes.push_back(fmt::format("it shows {}; {} overrides", counted(*asked.discs, "disc"),
                              option_name("discs")));
  return puzzle_of(asked);
}

void add_notes(const MoveList& list, Numbering numbering, std::vector<std::string>& notes) {
  if (list.moves.has_peg_numbers() && numbering.first_peg == 0)
    notes.emplace_back("pegs count from 0");
  if (numbering.first_disc == 0) notes.emplace_back("discs count from 0");
  if (list.lists > 1) {
    notes.push_back(fmt::format("of {} lists of moves, the one from line {} counts", list.lists,
                                list.moves.first_line()));
  }
  if (list.skipped_lines > 0)
    notes.push_back(
        fmt::format("skipped {} with none of the moves", counted(list.skipped_lines, "line")));
  if (list.declared && *list.declared != list.moves.size()) {
    notes.push_back(fmt::format("it starts with the number {}, but has {}", *list.declared,
                                counted(list.moves.size(), "move")));
  }
}

std::string move_count(const Bounds& bounds) {
  return bounds.is_exact() ? briefly(bounds.lower.moves)
                           : briefly(bounds.lower.moves) + " to " + briefly(bounds.upper.moves);
}

// Each peg's discs from the bottom up, as the list numbers them.
std::string pegs_of(const State& state, unsigned pegs, Numbering numbering) {
  constexpr std::size_t most_shown = 64;
  if (state.size() > most_shown) return in_quotes(letters_of(state));
  std::string text;
  for (unsigned peg = 0; peg < pegs; ++peg) {
    std::string discs;
    for (std::size_t disc = state.size(); disc-- > 0;) {
      if (state[disc] == peg) discs += fmt::format(" {}", disc + numbering.first_disc);
    }
    text += fmt::format("{}{}:{}", peg == 0 ? "" : "; ", letter_of(peg),
                        discs.empty() ? " empty" : discs);
  }
  return fmt::format("{} ({})", letters_of(state), text);
}

// Returns what follows the verdict in the summary.
std::string judge_legal(Replay& replay, const Puzzle& puzzle, HanoiReport& report) {
  const Bounds& optimum = replay.optimum();
  const std::string moves = counted(report.moves, "move");
  if (replay.state() != puzzle.to) {
    const Bounds remaining = replay.remaining();
    conclude(report, ListOutcome::unsolved);
    if (remaining.is_exact()) report.remaining = digits(remaining.lower.moves);
    return fmt::format("{}, all legal, and {} more needed", moves, move_count(remaining));
  }
  report.remaining = "0";
  if (optimum.is_exact()) report.excess = digits(report.moves - optimum.lower.moves);
  conclude(report,
           report.moves == optimum.lower.moves ? ListOutcome::optimal : ListOutcome::solved);
  if (report.outcome == ListOutcome::optimal) {
    report.excess = "0";
    return fmt::format("{}, and no list is shorter ({})", moves, optimum.lower.source);
  }
  if (report.excess)
    return fmt::format("{}, {} more than the optimum of {}", moves, *report.excess,
                       move_count(optimum));
  return fmt::format(
      "{}, {}: the optimum is from {} ({})", moves,
      report.moves > optimum.upper.moves ? "which is not optimal" : "not proved optimal",
      move_count(optimum), optimum.upper.source);
}

}  // namespace

HanoiReport hanoi_verify(const HanoiVerifyRequest& request, const Execution& execution) {
  if (request.first_peg > 1U) refuse_usage("pegs count from 0 or from 1");
  const Scratch scratch = temporary_file();
  MoveList list;
  std::string name;
  with_unpacked_text(request.file, request.reading.encoding, [&](Input& text) {
    name = text.name();
    list = read_move_list(text, scratch, execution);
  });
  const Numbering numbering{
      static_cast<std::uint32_t>(request.first_peg.value_or(list.moves.has_peg_zero() ? 0 : 1)),
      list.moves.disc_range().first == 0 ? 0U : 1U};
  HanoiReport report{
      .file = request.file, .moves = list.moves.size(), .skipped_lines = list.skipped_lines};
  const Puzzle puzzle = puzzle_for(request.puzzle, list, numbering, name, report.notes);
  add_notes(list, numbering, report.notes);
  for (std::string& note : report.notes) note = located(name, 0, "note: " + note);

  Replay replay(puzzle, numbering, {request.puzzle.search, request.puzzle.megabytes}, execution);
  list.moves.for_each([&](std::span<const WrittenMove> moves) {
    check_stop(execution);
    return replay.play(moves);
  });
  report.optimum = in_decimal(replay.optimum(), puzzle);
  report.state = letters_of(replay.state());
  const std::string state = pegs_of(replay.state(), puzzle.pegs, numbering);
  if (const auto& illegal = replay.illegal()) {
    conclude(report, ListOutcome::illegal);
    report.first_illegal = illegal->number;
    report.illegal_line = illegal->line;
    report.reason = illegal->reason;
    report.summary = located(name, illegal->line,
                             fmt::format("illegal: move {}: {}\n  the state before it is {}",
                                         illegal->number, illegal->reason, state));
    return report;
  }
  const std::string detail = judge_legal(replay, puzzle, report);
  report.summary = located(name, 0, report.verdict + ": " + detail);
  if (report.outcome == ListOutcome::unsolved) report.summary += "\n  the state is " + state;
  if (const auto wasted =
          report.outcome == ListOutcome::optimal ? std::nullopt : replay.first_wasted()) {
    report.first_wasted = wasted->number;
    report.wasted_line = wasted->line;
    report.summary +=
        '\n' +
        located(name, wasted->line, fmt::format("move {} is the first wasted one", wasted->number));
  }
  if (report.optimum.obstacle != Obstacle::none) {
    report.summary += "\n  undecided: " + report.optimum.reason;
    if (report.outcome == ListOutcome::solved) report.status = Status::undecided;
  }
  return report;
}

}  // namespace fano
