// Reads a list of moves, replays it, and holds what else the file says against the replay.
#include <algorithm>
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

bool gives_discs(const HanoiPuzzle& asked) {
  return asked.discs || asked.from.size() > 1 || asked.to.size() > 1;
}

Puzzle puzzle_for(HanoiPuzzle asked, const MoveList& list, Numbering numbering,
                  const std::string& name, std::vector<std::string>& notes) {
  const bool has_states = !asked.from.empty() || !asked.to.empty();
  if (gives_discs(asked) || (has_states && list.moves.size() == 0)) return puzzle_of(asked);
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

std::uint32_t peg_named(Place place, const Puzzle& puzzle, Numbering numbering) {
  if (place.value == Place::last) return puzzle.pegs - 1;
  return place.value - (place.kind == Place::Kind::peg_number ? numbering.first_peg : 0);
}

// Compares what a list says that the pegs hold with what they do hold.
class ContentsCheck {
 public:
  ContentsCheck(const Puzzle& puzzle, Numbering numbering)
      : puzzle_(&puzzle), numbering_(numbering) {}

  // Before the first move, the goal may be shown too.
  void check(const PegContents& contents, const State& state, std::uint64_t played) {
    if (flaw || agrees(contents, state) || (played == 0 && agrees(contents, puzzle_->to))) return;
    const std::string pegs = pegs_of(state, puzzle_->pegs, numbering_);
    flaw = {contents.line,
            played == 0 ? fmt::format("these contents of the pegs are not the start, {}; see {}",
                                      pegs, option_name("from"))
                        : fmt::format("these contents of the pegs do not agree with the moves: "
                                      "after move {} the state is {}",
                                      played, pegs),
            played == 0 ? 0 : ~std::uint64_t{0}};
  }

  std::optional<Flaw> flaw;

 private:
  bool agrees(const PegContents& contents, const State& state) {
    return std::ranges::all_of(contents.piles, [&](const PegContents::Pile& pile) {
      const std::uint32_t peg = peg_named(pile.peg, *puzzle_, numbering_);
      std::vector<std::uint32_t> discs;
      for (std::uint32_t disc = 0; disc < state.size(); ++disc) {
        if (state[disc] == peg) discs.push_back(disc + numbering_.first_disc);
      }
      // The first pile of two discs shows which way up all are written.
      if (discs.size() > 1 && !is_top_first_) is_top_first_ = discs == pile.discs;
      if (is_top_first_ != true) std::ranges::reverse(discs);
      return discs == pile.discs;
    });
  }

  const Puzzle* puzzle_;
  Numbering numbering_;
  std::optional<bool> is_top_first_;
};

// An illegal move settles the verdict, whatever cannot be read after it.
void replay_list(const MoveList& list, const std::string& name, ContentsCheck contents,
                 Replay& replay, const Execution& execution) {
  std::uint64_t played = 0;
  list.moves.for_each(
      [&](std::span<const WrittenMove> moves) {
        check_stop(execution);
        played += moves.size();
        return replay.play(moves);
      },
      [&](const PegContents& shown) { contents.check(shown, replay.state(), played); });
  for (const std::optional<Flaw>& flaw : {list.flaw, contents.flaw}) {
    if (flaw && !(replay.illegal() && replay.illegal()->number <= flaw->moves_before))
      refuse_input(name, flaw->line, flaw->cause);
  }
}

// A list that solves the puzzle must be all that the file says it is.
void check_claims(const MoveList& list, const HanoiPuzzle& asked, const Puzzle& puzzle,
                  Numbering numbering, const std::string& name) {
  const std::uint64_t discs = puzzle.to.size();
  for (const auto& [line, goal] : list.stated_goals) {
    if (std::ranges::count(puzzle.to, peg_named(goal, puzzle, numbering)) == 0)
      refuse_input(name, line,
                   "this sends discs to a peg where none ends up; make it a # comment, or see " +
                       option_name("to"));
  }
  if (list.declared && *list.declared != list.moves.size() && *list.declared != discs) {
    refuse_input(
        name, list.declared_line,
        fmt::format("{} is not the number of moves, {}, nor of discs; correct it or remove it",
                    *list.declared, list.moves.size()));
  }
  if (gives_discs(asked)) return;
  if (list.stated_discs > discs) {
    refuse_input(name, 0,
                 fmt::format("speaks of {} discs, but moves {}, so it may be an excerpt; give {}",
                             list.stated_discs, discs, option_name("discs")));
  }
  // Without the one move of its largest disc, a shortest list still moves the other discs.
  if (puzzle.pegs == 3 && discs > 1 && discs < 63 && list.stated_discs != discs &&
      list.moves.size() + 2 == std::uint64_t{2} << discs) {
    refuse_input(name, 0,
                 fmt::format("moves {} discs, but is just one move short of a list for {}; give {}",
                             discs, discs + 1, option_name("discs")));
  }
}

void add_set_aside(MoveList& list, const std::string& name, bool strict, HanoiReport& report) {
  report.set_aside = std::move(list.set_aside);
  for (const SetAside& part : report.set_aside) {
    if (strict && part.reason > SetAside::Reason::header) {
      refuse_input(
          name, part.line,
          fmt::format("with {} every line counts, but {} is not used ({})", option_name("strict"),
                      in_quotes(part.text), reason_name(part.reason)));
    }
  }
  std::vector<std::string> warnings = warnings_of(report.set_aside);
  if (list.flaw) warnings.push_back(fmt::format("line {}: {}", list.flaw->line, list.flaw->cause));
  for (const std::string& warning : warnings) {
    report.warnings.push_back(located(name, 0, "warning: " + warning));
    report.notes.push_back(report.warnings.back());
  }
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
  with_unpacked_text(request.file, request.reading.encoding, execution, [&](Input& text) {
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
  add_set_aside(list, name, request.reading.strict, report);

  Replay replay(puzzle, numbering, {request.puzzle.search, request.puzzle.megabytes}, execution);
  replay_list(list, name, ContentsCheck(puzzle, numbering), replay, execution);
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
  if (replay.state() == puzzle.to) check_claims(list, request.puzzle, puzzle, numbering, name);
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
