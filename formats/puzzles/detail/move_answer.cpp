// The rules for when one list of moves replaces another, and when words around a list spoil it.
//
// Taking the wrong part of a text for its answer could give a wrong verdict. So in doubt the list
// gets a flaw, and is not judged past it. That happens if the last list is much shorter than an
// earlier one, and if a step moves several discs at once.
#include "fano/formats/puzzles/detail/move_answer.hpp"

#include <bit>
#include <map>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::hanoi {
namespace {

using Reason = SetAside::Reason;

constexpr std::string_view several_at_once =
    "this speaks of moving several discs, but a move takes one; write out the moves, or make it a "
    "# comment";

// The one move that leads from a state to the next, if there is one.
std::optional<WrittenMove> move_between(const PegContents& before, const PegContents& after) {
  const auto named = [](Place peg) {
    return is_given(peg) ? peg : Place{Place::Kind::peg_letter, peg.value};
  };
  std::map<std::uint32_t, Place> pegs;
  for (const PegContents::Pile& pile : before.piles) {
    for (const std::uint32_t disc : pile.discs) pegs[disc] = pile.peg;
  }
  std::optional<WrittenMove> move;
  for (const PegContents::Pile& pile : after.piles) {
    for (const std::uint32_t disc : pile.discs) {
      const auto was = pegs.extract(disc);
      if (was.empty() || (move && was.mapped().value != pile.peg.value)) return std::nullopt;
      if (was.mapped().value != pile.peg.value)
        move = {after.line, {Place::Kind::disc, disc}, named(was.mapped()), named(pile.peg)};
    }
  }
  return pegs.empty() && before.piles.size() == after.piles.size() ? move : std::nullopt;
}

// Whether the line says that a new list follows. Among the words of a move, "short" or "corrected"
// announces nothing, so there such a word must stand in a heading before a colon.
bool announces_list(Tokens tokens, const Row& row) {
  if (row.moves.empty()) return row.flaw.empty() && has_any(tokens, set_of(Type::afresh));
  const Tokens heading(tokens.begin(), std::ranges::find(tokens, Type::colon, &Token::type));
  return has_any(heading, set_of(Type::afresh)) && !has_any(heading, links);
}

}  // namespace

void Answer::set_aside(Reason reason) {
  has_other_text_ |= reason > Reason::header;
  std::vector<SetAside>& parts = text_.set_aside;
  if (!parts.empty() && parts.back().line == here_.line && parts.back().reason == reason) return;
  if (listed_.at(static_cast<std::size_t>(reason))++ < most_set_aside)
    parts.push_back(text::set_aside_as(reason, here_.line, here_.text));
}

void Answer::spoil(std::string_view cause) {
  if (is_empty()) start_ = text::set_aside_as(Reason::earlier_list, here_.line, here_.text);
  if (!text_.list.flaw)
    text_.list.flaw = {here_.line,
                       fmt::format("{}: {}", in_quotes(text::trimmed(here_.text)), cause), moves()};
}

// Sets the current list aside, and starts an empty one. That must reach `least_moves` to count.
void Answer::replace(std::uint64_t least_moves) {
  if (!is_empty()) {
    const auto here = std::exchange(here_, {start_.line, start_.text});
    set_aside(moves() > 0 ? Reason::earlier_list : Reason::prose);
    here_ = here;
  }
  if (least_moves > least_moves_) {
    least_moves_ = least_moves;
    rival_line_ = text_.list.moves.first_line();
  }
  text_.earlier_lists += moves() > 0 ? 1 : 0;
  text_.declared.reset();
  // What the words before the first list say of the goal holds for any list.
  std::vector<StatedGoal> goals;
  if (is_empty()) goals = std::move(text_.list.stated_goals);
  std::erase_if(goals, [](const StatedGoal& goal) { return goal.part == 0; });
  text_.list = {.stated_goals = std::move(goals)};
  title_.reset();
  promise_line_ = 0;
  is_bracketed_ = is_announced_ = follows_heading_ = false;
}

// A much shorter list after a long one may be an excerpt, or an example. Half is the line, since a
// tower of one disc fewer takes just under half the moves.
void Answer::begin_list() {
  replace((moves() + 1) / 2);
  is_bracketed_ = true;
}

void Answer::add_row(const Row& row) {
  if (is_empty() && !row.moves.empty()) {
    start_ = text::set_aside_as(Reason::earlier_list, here_.line, here_.text);
    text_.list.first_row = start_.text;
  }
  for (WrittenMove move : row.moves) {
    move.line = here_.line;
    text_.list.moves.add(move);
  }
  text_.list.is_order_guessed |= row.is_order_guessed;
  text_.list.is_untitled &= row.is_untitled || row.moves.empty();
  if (row.piles.empty()) return;
  text_.list.moves.add(PegContents{here_.line, row.piles});
  if (moves() > 0) return;
  const auto is_shown = [&](auto& pile) { return pile.peg.value == row.piles[0].peg.value; };
  if (std::ranges::any_of(state_.piles, is_shown)) end_state();
  if (state_.piles.empty()) state_.line = here_.line;
  state_.piles.insert(state_.piles.end(), row.piles.begin(), row.piles.end());
}

// Takes a line on moving several discs. It may state the task or its result, if it turns out to be
// about all the discs and their goal. Two such lines around one move outline the recursion, and the
// list comes after them.
void Answer::add_several(const Row::Several& several) {
  std::vector<StatedGoal>& goals = text_.list.stated_goals;
  if (several.is_heading) {
    if (several.is_order) promise_line_ = here_.line;
    if (moves() == 0 && several.discs > 0 && goals.size() < most_set_aside)
      goals.push_back({here_.line, several.to, several.discs});
  } else if (title_ && title_->moves_before == 0 && several.discs != 0 && moves() == 1) {
    spoil(several_at_once);
    text_.list.flaw->moves_before = 0;
    is_announced_ = true;
  } else if ((moves() > 0 && several.is_order) || goals.size() == most_set_aside) {
    spoil(several_at_once);
  } else {
    goals.push_back({here_.line, several.to});
    if (several.discs != 0 && (!title_ || several.discs < title_->discs))
      title_ = {here_.line, several.discs, moves()};
  }
}

bool Answer::add_count(Tokens tokens) {
  constexpr std::uint32_t largest_peg = 3;  // up to here it may be a row that was cut off
  if (tokens.size() != 1 || tokens[0].type != Type::number) return false;
  if (moves() == 0 && !text_.declared) {
    text_.declared = tokens[0].value;
    text_.declared_line = here_.line;
    return true;
  }
  if (tokens[0].value != moves() || tokens[0].value <= largest_peg) return false;
  set_aside(Reason::footer);
  return true;
}

void Answer::add_line(const Row& row, Tokens tokens) {
  is_announced_ |= announces_list(tokens, row);
  if (moves() == 0)
    text_.stated_discs = std::max<std::uint64_t>(text_.stated_discs, row.stated_discs);
  if (!row.moves.empty()) {
    // Under a heading, moves in another notation say it all again. After a list in brackets, fewer
    // moves than it has may be meant to go on with it.
    const bool is_retold = follows_heading_ && moves() > 0 && row.is_bare != has_bare_rows_;
    if (!is_empty() && (is_announced_ || is_bracketed_ || is_retold))
      replace(is_bracketed_ && !is_announced_ ? moves() : (moves() + 1) / 2);
    is_announced_ = follows_heading_ = is_bracketed_ = false;
    promise_line_ = 0;
    has_bare_rows_ = row.is_bare;
  }
  add_row(row);
  if (row.several) add_several(*row.several);
  if (!row.flaw.empty()) {
    // A damaged first move belongs to the list that was announced.
    if (std::exchange(is_announced_, false) && !is_empty()) replace((moves() + 1) / 2);
    return spoil(row.flaw);
  }
  if (!row.moves.empty() || !row.piles.empty())
    return row.has_remark ? set_aside(Reason::remark) : void();
  follows_heading_ |= tokens.back().type == Type::colon || row.is_header || promise_line_ != 0;
  set_aside(row.is_header || (tokens[0].type == Type::bar && is_empty()) ? Reason::header
                                                                         : Reason::prose);
  // A statement on several discs is held against the replay, and all else goes to the audit.
  if (row.several || (row.is_header && moves() == 0)) return;
  text_.list.moves.add_prose(here_.line, here_.text);
  if (moves() == 0) between_states_.moves.add_prose(here_.line, here_.text);
}

// The state that was being shown is whole. Adds the move that leads to it from the one before.
void Answer::end_state() {
  if (state_.piles.empty()) return;
  const std::optional<WrittenMove> move = move_between(last_state_, state_);
  if (move) between_states_.moves.add(*move);
  if (!move && !last_state_.piles.empty() && !between_states_.flaw)
    between_states_.flaw = {
        state_.line,
        fmt::format("no single move leads from the state on line {} to this one", last_state_.line),
        between_states_.moves.size()};
  last_state_ = std::exchange(state_, {});
  between_states_.moves.add(last_state_);
}

MoveText Answer::finish() {
  end_state();
  std::optional<Flaw>& flaw = text_.list.flaw;
  if (moves() == 0 && text_.earlier_lists == 0 && between_states_.moves.lines() > 0) {
    if (flaw) between_states_.flaw = flaw;
    text_.list = std::move(between_states_);
    text_.list.is_untitled = false;
  }
  if (promise_line_ != 0 && !flaw) flaw = {promise_line_, std::string(several_at_once), moves()};
  // If no disc is named, their number is estimated from the 2^n - 1 moves of a tower.
  const auto [least, greatest] = text_.list.moves.disc_range();
  const std::uint64_t discs =
      least <= greatest ? greatest + (least == 0 ? 1 : 0) : std::bit_width(moves());
  if (title_ && title_->discs < discs && !(flaw && flaw->line < title_->line))
    flaw = {title_->line, std::string(several_at_once), title_->moves_before};
  if (moves() < least_moves_ && !(flaw && moves() == 0)) {
    flaw = {
        text_.list.moves.first_line(),
        fmt::format("the last list has {}, far fewer than the one from line {}, so it may be an "
                    "excerpt; keep only the answer",
                    counted(moves(), "move"), rival_line_)};
  }
  std::ranges::sort(text_.set_aside, {},
                    [](const SetAside& part) { return std::pair(part.line, part.reason); });
  return std::move(text_);
}

}  // namespace fano::detail::hanoi
