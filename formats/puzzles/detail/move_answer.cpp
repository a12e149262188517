#include "fano/formats/puzzles/detail/move_answer.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;
using Reason = SetAside::Reason;

constexpr std::string_view several_at_once =
    "this speaks of moving several discs, but a move takes one; write out the moves, or make it a "
    "# comment";

// The one move that leads from a state to the next, if there is one.
std::optional<WrittenMove> move_between(const PegContents& before, const PegContents& after) {
  if (before.piles.size() != after.piles.size()) return std::nullopt;
  std::map<std::uint32_t, Place> pegs;
  for (const PegContents::Pile& pile : before.piles) {
    for (const std::uint32_t disc : pile.discs) pegs[disc] = pile.peg;
  }
  std::optional<WrittenMove> move;
  for (const PegContents::Pile& pile : after.piles) {
    for (const std::uint32_t disc : pile.discs) {
      const auto was = pegs.extract(disc);
      if (was.empty()) return std::nullopt;
      if (was.mapped().value == pile.peg.value) continue;
      if (move) return std::nullopt;
      move = {after.line, {Place::Kind::disc, disc}, was.mapped(), pile.peg};
    }
  }
  return pegs.empty() ? move : std::nullopt;
}

// Drops the "-> state:" between a move and the state after it.
Tokens without_lead(Tokens tokens) {
  const std::size_t length = is_at(tokens, tokens.size() - 1, set_of(Type::colon)) &&
                                     is_at(tokens, tokens.size() - 2, set_of(Type::word))
                                 ? 3
                                 : 1;
  return tokens.size() > length && tokens[tokens.size() - length].type == Type::arrow
             ? tokens.first(tokens.size() - length)
             : tokens;
}

// "moves =", "3." or the start of a JSON object, before a list or a state on the same line.
bool names_list(Tokens tokens, const Phrase& phrase) {
  if (tokens.size() <= 2 && tokens[0].type == Type::number) return true;
  return tokens.back().type == Type::colon && phrase.piles.empty() &&
         ((phrase.flaw.empty() && !phrase.several) || tokens[0].type == Type::open);
}

// A statement that is in no function or loop, and so surely runs.
bool changes_list(std::string_view text) {
  const auto has = [&](std::string_view call) { return text.find(call) != npos; };
  return !text.empty() && !is_space(text[0]) &&
         std::ranges::any_of(std::array{".append(", ".extend(", ".insert(", ".push(", ".pop(",
                                        ".remove(", ".reverse("},
                             has);
}

// Among the words of a move, "short" or "corrected" announces nothing.
bool announces_list(Tokens tokens, const Phrase& phrase) {
  if (!phrase.flaw.empty()) return false;
  if (phrase.moves.empty()) return has_any(tokens, set_of(Type::afresh));
  const auto colon = std::ranges::find(tokens, Type::colon, &Token::type);
  const Tokens heading(tokens.begin(), colon);
  return colon != tokens.end() && has_any(heading, set_of(Type::afresh)) &&
         !has_any(heading, links);
}

}  // namespace

void Answer::set_aside(Reason reason, std::uint64_t line, std::string_view text) {
  has_other_text_ |= reason > Reason::header;
  std::size_t& listed = listed_.at(static_cast<std::size_t>(reason));
  std::vector<SetAside>& parts = result_.set_aside;
  if (listed == most_set_aside ||
      (!parts.empty() && parts.back().line == line && parts.back().reason == reason))
    return;
  ++listed;
  ++events_;
  parts.push_back(set_aside_as(reason, line, text));
}

void Answer::spoil(std::uint64_t line, std::string_view cause, std::string_view text) {
  ++events_;
  if (current_.is_empty()) current_.start = set_aside_as(Reason::earlier_list, line, text);
  if (!current_.flaw) current_.spoil(line, fmt::format("{}: {}", in_quotes(trimmed(text)), cause));
}

// A much shorter list after a long one may be an excerpt, or an example. Half is the line, since a
// tower of one disc fewer takes just under half the moves.
void Answer::replace(Candidate next) {
  if (!current_.is_empty()) {
    set_aside(current_.moves.size() > 0 ? Reason::earlier_list : Reason::prose, current_.start.line,
              current_.start.text);
    result_.declared.reset();
  }
  if (const std::uint64_t half = (current_.moves.size() + 1) / 2; half > least_moves_) {
    least_moves_ = half;
    rival_line_ = current_.moves.first_line();
  }
  result_.lists += current_.moves.size() > 0 ? 1 : 0;
  ++lists_;
  current_ = std::move(next);
  title_.reset();
  result_.stated_goals.clear();
  promise_line_ = 0;
  is_bracketed_ = is_announced_ = follows_heading_ = false;
}

void Answer::add_list(Candidate list) {
  replace(std::move(list));
  result_.declared.reset();
  is_bracketed_ = true;
}

void Answer::forget() {
  Answer fresh(*scratch_);
  fresh.lists_ = context() + 1;
  fresh.events_ = events_ + 1;
  *this = std::move(fresh);
}

void Answer::add_moves(const Phrase& phrase, std::string_view text) {
  const bool has_moves = current_.moves.size() > 0;
  // Under a heading, moves in another notation say it all again.
  const bool is_retold = follows_heading_ && has_moves && phrase.is_row != has_rows_;
  if (is_bracketed_ && !is_announced_ && current_.moves.size() > least_moves_) {
    least_moves_ = current_.moves.size();  // fewer may be meant to go on with it
    rival_line_ = current_.moves.first_line();
  }
  if (!current_.is_empty() && (is_announced_ || is_bracketed_ || is_retold)) replace({});
  if (current_.is_empty()) current_.start = set_aside_as(Reason::earlier_list, phrase.line, text);
  is_announced_ = follows_heading_ = false;
  promise_line_ = 0;
  has_rows_ = phrase.is_row;
  for (const WrittenMove& move : phrase.moves) current_.moves.add(last_move_ = move, *scratch_);
}

// It may be the task or its result, if it turns out to be about all the discs and their goal. Two
// such lines around one move outline the recursion, and the list comes after them.
void Answer::add_several(const Phrase& phrase, std::string_view text) {
  const auto [discs, to, is_order] = *phrase.several;
  const std::uint64_t moves = current_.moves.size();
  ++events_;
  if (title_ && title_->moves_before == 0 && discs != 0 && moves == 1) {
    spoil(phrase.line, several_at_once, text);
    current_.flaw->moves_before = 0;
    is_announced_ = true;
  } else if (moves > 0 && (is_order || result_.stated_goals.size() == most_set_aside)) {
    spoil(phrase.line, several_at_once, text);
  } else if (result_.stated_goals.size() < most_set_aside) {
    result_.stated_goals.emplace_back(phrase.line, to);
    if (discs != 0 && (!title_ || discs < title_->discs)) title_ = {phrase.line, discs, moves};
  }
}

// A lone number counts the moves, before them or after them.
bool Answer::add_number(Tokens tokens, std::uint64_t line, std::string_view text) {
  constexpr std::uint32_t largest_peg = 3;  // up to here it may be a row that was cut off
  if (tokens.size() != 1 || tokens[0].type != Type::number) return false;
  if (current_.moves.size() == 0 && !result_.declared) {
    result_.declared = tokens[0].value;
    result_.declared_line = line;
    return true;
  }
  if (tokens[0].value != current_.moves.size() || tokens[0].value <= largest_peg) return false;
  set_aside(Reason::footer, line, text);
  return true;
}

bool Answer::is_code(Tokens tokens, std::string_view text) const {
  const bool is_indented = !text.empty() && is_space(text[0]);
  const bool has_keyword = has_any(tokens, set_of(Type::code));
  const bool could_be_move = has_any(tokens, set_of(Type::disc, Type::disc_name)) &&
                             has_any(tokens, set_of(Type::number, Type::disc_name)) &&
                             has_any(tokens, peg_names);
  if (is_in_code_ && is_indented) return has_keyword || !could_be_move;
  return (has_keyword || trimmed(text).ends_with(") {")) && !(could_be_move && !is_indented);
}

void Answer::add_line(Tokens tokens, std::uint64_t line, std::string_view text,
                      bool leads_to_list) {
  const TypeSet present = types_in(tokens);
  if ((present & ~(brackets | separators | set_of(Type::dash, Type::colon))) == 0) {
    const bool is_empty_row = tokens[0].type == Type::open && is_at(tokens, 1, set_of(Type::close));
    if (is_empty_row && current_.moves.size() > 0) spoil(line, garbled_move, text);
    if (tokens[0].type == Type::bar) set_aside(Reason::header, line, text);
    return;
  }
  if (is_code(tokens, text)) {
    if (current_.moves.size() > 0 && changes_list(text))
      return spoil(line, changed_by_program, text);
    is_in_code_ |= trimmed(text).ends_with(':') || trimmed(text).ends_with('{');
    return set_aside(Reason::code, line, text);
  }
  is_in_code_ = false;
  if (!leads_to_list && add_number(tokens, line, text)) return;
  const Phrase& phrase = phrases_.read(leads_to_list ? without_lead(tokens) : tokens, line);
  if (leads_to_list && phrase.moves.empty() && names_list(tokens, phrase)) return;
  if (announces_list(tokens, phrase)) {
    is_announced_ = true;
    ++events_;
  }
  add_phrase(phrase, tokens, text);
}

void Answer::add_phrase(const Phrase& phrase, Tokens tokens, std::string_view text) {
  if (current_.moves.size() == 0 && phrase.stated_discs > result_.stated_discs)
    result_.stated_discs = phrase.stated_discs;
  if (!phrase.moves.empty()) add_moves(phrase, text);
  if (phrase.several) add_several(phrase, text);
  if (!phrase.flaw.empty()) {
    // A damaged first move belongs to the list that was announced.
    if (is_announced_ && !current_.is_empty()) replace({});
    is_announced_ = false;
    return spoil(phrase.line, phrase.flaw, text);
  }
  if (!phrase.piles.empty()) add_contents({phrase.line, phrase.piles});
  if (!phrase.moves.empty() || !phrase.piles.empty()) {
    if (phrase.has_remark) set_aside(Reason::remark, phrase.line, text);
    return;
  }
  if (phrase.promises_moves) promise_line_ = phrase.line;
  follows_heading_ |=
      tokens.back().type == Type::colon || phrase.is_header || phrase.promises_moves;
  const bool has_titles = phrase.is_header || (tokens[0].type == Type::bar && current_.is_empty());
  set_aside(has_titles ? Reason::header : Reason::prose, phrase.line, text);
}

void Answer::add_contents(const PegContents& contents) {
  ++events_;
  current_.moves.add(contents, *scratch_);
  if (current_.moves.size() > 0) return;
  if (has_pile(state_.piles, contents.piles[0].peg)) end_state();
  if (state_.piles.empty()) state_.line = contents.line;
  state_.piles.insert(state_.piles.end(), contents.piles.begin(), contents.piles.end());
}

void Answer::end_state() {
  if (state_.piles.empty()) return;
  if (!last_state_.piles.empty()) {
    if (const std::optional<WrittenMove> move = move_between(last_state_, state_)) {
      between_states_.moves.add(*move, *scratch_);
    } else {
      between_states_.spoil(
          state_.line, fmt::format("no single move leads from the state on line {} to this one",
                                   last_state_.line));
    }
  }
  last_state_ = std::exchange(state_, {});
  between_states_.moves.add(last_state_, *scratch_);
}

void Answer::check_length() {
  const MoveSpool& moves = current_.moves;
  const auto [least, greatest] = moves.disc_range();
  const std::uint64_t discs =
      least <= greatest ? greatest + (least == 0 ? 1 : 0) : std::bit_width(moves.size());
  if (title_ && title_->discs < discs && !(current_.flaw && current_.flaw->line < title_->line))
    current_.flaw = {title_->line, std::string(several_at_once), title_->moves_before};
  if (moves.size() < least_moves_ && !(current_.flaw && moves.size() == 0)) {
    current_.flaw = {moves.first_line(),
                     fmt::format("the last list has {}, far fewer than the one from line {}, so it "
                                 "may be an excerpt; keep only the answer",
                                 counted(moves.size(), "move"), rival_line_)};
  }
}

MoveList Answer::finish() {
  end_state();
  if (current_.moves.size() == 0 && result_.lists == 0 && between_states_.moves.lines() > 0) {
    if (current_.flaw) between_states_.flaw = Flaw{current_.flaw->line, current_.flaw->cause};
    current_ = std::move(between_states_);
  }
  if (promise_line_ != 0) current_.spoil(promise_line_, several_at_once);
  check_length();
  result_.lists += current_.moves.size() > 0 ? 1 : 0;
  result_.moves = std::move(current_.moves);
  result_.flaw = std::move(current_.flaw);
  std::ranges::sort(result_.set_aside, {},
                    [](const SetAside& part) { return std::pair(part.line, part.reason); });
  return std::move(result_);
}

}  // namespace fano::detail::hanoi
