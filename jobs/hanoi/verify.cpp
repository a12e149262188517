// The verdict on a list of moves, and the words that report it. detail/understood_list.hpp has the
// steps before that.
#include "fano/jobs/hanoi/detail/understood_list.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {
namespace {

using namespace detail;
using namespace detail::hanoi;

using ListOutcome = HanoiReport::Outcome;

void conclude(HanoiReport& report, ListOutcome outcome) {
  report.outcome = outcome;
  report.status = status_of(outcome == ListOutcome::optimal || outcome == ListOutcome::solved);
}

std::vector<Message> guesses_about(const MoveText& text, const PegPlaces& places,
                                   Numbering numbering) {
  const MoveList& list = text.list;
  std::vector<Message> notes;
  if (list.is_order_guessed)
    notes.push_back(
        {"its words are unknown, so it is read by the pattern of {row}; {option} says which peg "
         "comes first",
         in_quotes(list.first_row), option_name("peg-order")});
  if (places.in_order.empty() && std::ranges::any_of(places.used, text::is_digits) &&
      numbering.first_peg == 0)
    notes.emplace_back("pegs count from 0");
  if (numbering.first_disc == 0) notes.emplace_back("discs count from 0");
  if (text.earlier_lists > 0) {
    notes.push_back({"of {count} lists of moves, the one from line {line} counts",
                     text.earlier_lists + 1, list.moves.first_line()});
  }
  if (text.skipped_lines > 0)
    notes.push_back({"skipped {count|line} with none of the moves", text.skipped_lines});
  if (text.declared && *text.declared != list.moves.size()) {
    notes.push_back({"it starts with the number {number}, but has {count|move}", *text.declared,
                     list.moves.size()});
  }
  return notes;
}

Message move_count(const Bounds& bounds) {
  if (bounds.is_exact()) return Message::verbatim(briefly(bounds.lower.moves));
  return {"{least} to {most}", briefly(bounds.lower.moves), briefly(bounds.upper.moves)};
}

Message on_next_line(Message message) { return Message::verbatim("\n  ") + std::move(message); }

void add_set_aside(const MoveText& text, bool strict, HanoiReport& report) {
  const MoveList& list = text.list;
  report.set_aside = text.set_aside;
  for (const SetAside& part : report.set_aside) {
    if (strict && part.reason > SetAside::Reason::header) {
      refuse_input(
          text.file, part.line,
          fmt::format("with {} every line counts, but {} is not used ({})", option_name("strict"),
                      in_quotes(part.text), text::reason_name(part.reason)));
    }
  }
  std::vector<Message> warnings = text::warnings_of(report.set_aside);
  if (list.flaw) warnings.emplace_back("line {line}: {message}", list.flaw->line, list.flaw->cause);
  for (const Message& warning : warnings) report.notes.push_back(warning_on(text.file, warning));
}

// Says which name was taken for which peg. It is part of the summary, since the verdict holds only
// for these pegs.
Message legend_of(const PegPlaces& places) {
  if (places.in_order.empty()) return {};
  std::vector<Message> pegs;
  for (unsigned peg = 0; peg < places.in_order.size(); ++peg) {
    if (!places.in_order[peg].empty())
      pegs.push_back(
          {"{peg} is {name}", std::string(1, letter_of(peg)), in_quotes(places.in_order[peg])});
  }
  Message legend = on_next_line({"peg {names}", list_of(std::move(pegs))});
  if (!places.is_inferred) return legend;
  return legend +
         on_next_line(
             {"the start {start} and the goal {goal} are taken from the moves; {option} overrides",
              in_quotes(places.in_order.front()), in_quotes(places.in_order.back()),
              option_name("peg-names")});
}

// Returns the first line of the summary.
Message judge_legal(Replay& replay, const Puzzle& puzzle, HanoiReport& report) {
  const Bounds& optimum = replay.optimum();
  if (replay.state() != puzzle.to) {
    const Bounds remaining = replay.remaining();
    conclude(report, ListOutcome::unsolved);
    if (remaining.is_exact()) report.remaining = digits(remaining.lower.moves);
    return {"unsolved: {count|move}, all legal, and {remaining} more needed", report.moves,
            move_count(remaining)};
  }
  report.remaining = "0";
  if (optimum.is_exact()) report.excess = digits(report.moves - optimum.lower.moves);
  conclude(report,
           report.moves == optimum.lower.moves ? ListOutcome::optimal : ListOutcome::solved);
  if (report.outcome == ListOutcome::optimal) {
    report.excess = "0";
    return {"optimal: {count|move}, and no list is shorter ({source})", report.moves,
            optimum.lower.source};
  }
  if (report.excess)
    return {"solved: {count|move}, {excess} more than the optimum of {optimum}", report.moves,
            *report.excess, move_count(optimum)};
  if (report.moves > optimum.upper.moves)
    return {"solved: {count|move}, which is not optimal: the optimum is from {range} ({source})",
            report.moves, move_count(optimum), optimum.upper.source};
  return {"solved: {count|move}, not proved optimal: the optimum is from {range} ({source})",
          report.moves, move_count(optimum), optimum.upper.source};
}

}  // namespace

HanoiReport hanoi_verify(const HanoiVerifyRequest& asked, const Execution& execution) {
  const UnderstoodList list(asked, execution);
  const auto& [request, text, places, numbering, are_discs_given, puzzle] = list;
  const std::string& name = text.file;
  HanoiReport report{.file = request.moves.name,
                     .moves = text.list.moves.size(),
                     .skipped_lines = text.skipped_lines};
  for (const Message& guess : guesses_about(text, places, numbering))
    report.notes.push_back(note_on(name, guess));
  add_set_aside(text, request.reading.strict, report);

  Replay replay(puzzle, numbering, {request.puzzle.search, request.puzzle.megabytes}, execution);
  replay_beyond_doubt(list, replay, execution);
  report.peg_names = places.in_order;
  report.pegs_inferred = places.is_inferred;
  report.discs_inferred = !are_discs_given && report.moves > 0;
  Message scope = legend_of(places);
  if (report.discs_inferred) {
    scope += on_next_line(
        {"this is for {count|disc}, as the moves show; if the task had more, give {option}",
         puzzle.to.size(), option_name("discs")});
  }
  report.optimum = in_decimal(replay.optimum(), puzzle);
  report.state = letters_of(replay.state());
  const Message state = list.pegs_of(replay.state());
  if (const auto& illegal = replay.illegal()) {
    conclude(report, ListOutcome::illegal);
    report.first_illegal = illegal->number;
    report.illegal_line = illegal->line;
    report.reason = illegal->reason;
    report.summary =
        message_at(name, illegal->line,
                   {"illegal: move {move}: {reason}", illegal->number, illegal->reason}) +
        on_next_line({"the state before it is {state}", state}) + scope;
    return report;
  }
  report.summary = message_at(name, 0, judge_legal(replay, puzzle, report));
  if (report.outcome == ListOutcome::unsolved)
    report.summary += on_next_line({"the state is {state}", state});
  if (const auto wasted =
          report.outcome == ListOutcome::optimal ? std::nullopt : replay.first_wasted()) {
    report.first_wasted = wasted->number;
    report.wasted_line = wasted->line;
    report.summary +=
        Message::verbatim("\n") +
        message_at(name, wasted->line, {"move {move} is the first wasted one", wasted->number});
  }
  report.summary += scope;
  if (report.optimum.obstacle != Obstacle::none) {
    report.summary += on_next_line({"undecided: {reason}", report.optimum.reason});
    if (report.outcome == ListOutcome::solved) report.status = Status::undecided;
  }
  return report;
}

}  // namespace fano
