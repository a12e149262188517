// Replays a list of moves, and holds what else its file says against the replay.
//
// The puzzle was inferred, and a wrong inference must not become a verdict. So "illegal" is
// withheld if the list is legal with its columns in another order, and "solved" if the file claims
// another goal or more discs. The file is then refused, with advice on how to settle the doubt.
#include "fano/core/threads/threads.hpp"
#include "fano/formats/audit/audit.hpp"
#include "fano/jobs/hanoi/detail/understood_list.hpp"

namespace fano::detail::hanoi {
namespace {

std::uint32_t peg_named(Place place, Numbering numbering) {
  return place.value - (place.kind == Place::Kind::peg_number ? numbering.first_peg : 0);
}

// Compares what a list says that the pegs hold with what they do hold.
class ContentsCheck {
 public:
  explicit ContentsCheck(const UnderstoodList& list) : list_(&list) {}

  // Before the first move, the goal may be shown too.
  void check(const PegContents& contents, const State& state, std::uint64_t played) {
    if (flaw || agrees(contents, state) || (played == 0 && agrees(contents, list_->puzzle.to)))
      return;
    const Message pegs = list_->pegs_of(state);
    flaw = {contents.line,
            played == 0 ? fmt::format("these contents of the pegs are not the start, {}; see {}",
                                      pegs, option_name("from"))
                        : fmt::format("these contents of the pegs do not agree with the moves: "
                                      "after move {} the state is {}",
                                      played, pegs),
            // Any illegal move outranks contents that disagree later, but none outranks a wrong
            // start.
            played == 0 ? 0 : ~std::uint64_t{0}};
  }

  std::optional<Flaw> flaw;

 private:
  bool agrees(const PegContents& contents, const State& state) {
    return std::ranges::all_of(contents.piles, [&](const PegContents::Pile& pile) {
      const std::uint32_t peg = peg_named(list_->places.placed(pile.peg), list_->numbering);
      std::vector<std::uint32_t> discs;
      for (std::uint32_t disc = 0; disc < state.size(); ++disc) {
        if (state[disc] == peg) discs.push_back(disc + list_->numbering.first_disc);
      }
      // The first pile of two discs shows which way up all are written.
      if (discs.size() > 1 && !is_top_first_) is_top_first_ = discs == pile.discs;
      if (is_top_first_ != true) std::ranges::reverse(discs);
      return discs == pile.discs;
    });
  }

  const UnderstoodList* list_;
  std::optional<bool> is_top_first_;
};

// An illegal move settles the verdict, whatever cannot be read after it. But it does so only if the
// audit accepts how the moves before it were read, and all that was set aside before it.
void replay_list(const UnderstoodList& understood, Replay& replay, const Execution& execution) {
  using audit::Whereabouts;
  const MoveList& list = understood.text.list;
  const PegPlaces& places = understood.places;
  ContentsCheck contents(understood);
  std::uint64_t played = 0;
  const auto play = [&](std::span<WrittenMove> moves) {
    check_stop(execution);
    places.apply(moves);
    played += moves.size();
    return replay.play(moves);
  };
  const auto compare = [&](PegContents& shown) { contents.check(shown, replay.state(), played); };
  const auto audit_prose = [&](std::uint64_t line, std::string_view prose) {
    const Whereabouts outside =
        places.is_inferred ? Whereabouts::outside : Whereabouts::may_introduce;
    const bool is_inside = played > 0 && played < list.moves.size();
    if (!(list.flaw && list.flaw->line < line) &&
        audit::could_be_move(prose, is_inside ? Whereabouts::inside : outside, list.first_row,
                             places.used))
      understood.refuse(line, fmt::format("{}: {}", in_quotes(text::trimmed(prose)), garbled_move));
  };
  for (const SetAside& part : understood.text.set_aside) {
    if (part.reason == SetAside::Reason::header &&
        audit::could_be_move(part.text, Whereabouts::as_titles, list.first_row, places.used))
      understood.refuse(
          part.line,
          fmt::format("{} may be a move or the titles of the columns; write the moves as "
                      "\"A->C\", or make it a # comment",
                      in_quotes(part.text)));
  }
  list.moves.for_each({play, compare, audit_prose});
  for (const std::optional<Flaw>& flaw : {list.flaw, contents.flaw}) {
    if (flaw && !(replay.illegal() && replay.illegal()->number <= flaw->moves_before))
      understood.refuse(flaw->line, flaw->cause);
  }
  if (replay.illegal() && !places.order_makes_sense)
    understood.refuse(
        replay.illegal()->line,
        "this move would be illegal, but the list's words are unknown, and it may name "
        "each move's pegs the other way round; " +
            as_read(understood.text));
}

// For the disc, the source and the target: which of the three values of a row it is.
using ColumnOrder = std::array<std::size_t, 3>;

bool is_legal_as(ColumnOrder order, Numbering numbering, const UnderstoodList& understood,
                 audit::Rehearsal rehearsal) {
  const auto peg_of = [&](Place value) {
    if (value.kind == Place::Kind::disc) value.kind = Place::Kind::peg_number;
    return peg_named(understood.places.placed(value), numbering);
  };
  const auto play = [&](const WrittenMove& move) {
    const std::array values{move.disc, move.from, move.to};
    const Place disc = values.at(order[0]);
    const bool has_disc = move.disc.kind != Place::Kind::none;
    if (has_disc ? disc.kind == Place::Kind::peg_letter : order[0] != 0) return false;
    return rehearsal.play(
        has_disc ? std::optional(disc.value - numbering.first_disc) : std::nullopt,
        peg_of(values.at(order[1])), peg_of(values.at(order[2])));
  };
  bool is_legal = true;
  understood.text.list.moves.for_each(
      {[&](std::span<WrittenMove> some) { return is_legal = std::ranges::all_of(some, play); }});
  return is_legal;
}

// Rows with no titles are illegal only if no other order of their columns makes them all legal.
void check_column_order(const UnderstoodList& understood) {
  const MoveList& list = understood.text.list;
  const HanoiVerifyRequest& request = understood.request;
  if (!list.is_untitled || request.is_to_first) return;
  State from = understood.puzzle.from;
  // The number of discs came from the reading that is in doubt.
  if (!understood.are_discs_given)
    from.resize(std::min<std::uint64_t>(list.moves.size(), most_discs), from[0]);
  const audit::Rehearsal start(from, understood.puzzle.pegs);
  for (ColumnOrder order{0, 1, 2}; std::ranges::next_permutation(order).found;) {
    const auto is_legal = [&](Numbering numbering) {
      return request.first_peg.value_or(numbering.first_peg) == numbering.first_peg &&
             is_legal_as(order, numbering, understood, start);
    };
    // Pegs and discs may each count from 1 or from 0.
    if (std::ranges::none_of(std::array<Numbering, 4>{{{1, 1}, {0, 1}, {1, 0}, {0, 0}}}, is_legal))
      continue;
    std::array<std::string_view, 3> titles;
    titles.at(order[0]) = "disc";
    titles.at(order[1]) = "from";
    titles.at(order[2]) = "to";
    const std::string advice =
        order[0] == 0 ? fmt::format("each row names its target first; {} to-from says so",
                                    option_name("peg-order"))
                      : fmt::format(
                            "its columns are \"{} {} {}\"; put those titles on a line above rows "
                            "with no brackets, or write each row as disc, from, to",
                            titles[0], titles[1], titles[2]);
    understood.refuse(list.moves.first_line(),
                      fmt::format("the list is illegal as it was read, but legal if {} ({} from-to "
                                  "keeps the usual order)",
                                  advice, option_name("peg-order")));
  }
}

// A list that solves the puzzle must be all that the file says it is.
void check_claims(const UnderstoodList& understood) {
  const MoveText& text = understood.text;
  const Puzzle& puzzle = understood.puzzle;
  const std::uint64_t discs = puzzle.to.size();
  const MoveList& list = text.list;
  for (const auto& [line, goal, part] : list.stated_goals) {
    if ((part == 0 || part == discs) &&
        std::ranges::count(puzzle.to,
                           peg_named(understood.places.placed(goal), understood.numbering)) == 0)
      understood.refuse(
          line, "this sends discs to a peg where none ends up; make it a # comment, or see " +
                    option_name(understood.places.is_inferred ? "peg-names" : "to"));
  }
  if (text.declared && *text.declared != list.moves.size() && *text.declared != discs) {
    understood.refuse(
        text.declared_line,
        fmt::format("{} is not the number of moves, {}, nor of discs; correct it or remove it",
                    *text.declared, list.moves.size()));
  }
  if (understood.are_discs_given) return;
  if (text.stated_discs > discs) {
    understood.refuse(
        0, fmt::format("speaks of {} discs, but moves {}, so it may be an excerpt; give {}",
                       text.stated_discs, discs, option_name("discs")));
  }
  // A shortest list for n + 1 discs that lacks the one move of the largest has 2^(n + 1) - 2 moves,
  // and legally moves a tower of n. Such a list is more likely that than a wasteful solution. The
  // bound of 63 keeps the shift within 64 bits.
  if (puzzle.pegs == 3 && discs > 1 && discs < 63 && text.stated_discs != discs &&
      list.moves.size() + 2 == std::uint64_t{2} << discs) {
    understood.refuse(
        0, fmt::format("moves {} discs, but is just one move short of a list for {}; give {}",
                       discs, discs + 1, option_name("discs")));
  }
}

}  // namespace

void replay_beyond_doubt(const UnderstoodList& list, Replay& replay, const Execution& execution) {
  replay_list(list, replay, execution);
  if (replay.illegal()) return check_column_order(list);
  if (replay.state() == list.puzzle.to) check_claims(list);
}

}  // namespace fano::detail::hanoi
