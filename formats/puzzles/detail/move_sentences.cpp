// Moves in words or with arrows. A move has three slots: the disc, where it comes from, and where
// it goes. Each name fills one, and a name whose slot is full starts the next move. A name that
// fits no slot, or a move that is left incomplete, is a flaw.
#include <algorithm>
#include <utility>

#include "fano/formats/puzzles/detail/move_phrases.hpp"

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;
using Kind = Place::Kind;

constexpr TypeSet disc_words = set_of(Type::disc, Type::disc_name);

bool is_given(Place place) { return place.kind != Kind::none; }

std::size_t count_of(Tokens tokens, TypeSet types) {
  return std::ranges::count_if(tokens,
                               [&](Token token) { return (set_of(token.type) & types) != 0; });
}

bool has_token(Tokens tokens, Type type, std::uint32_t value) {
  return std::ranges::any_of(
      tokens, [&](Token token) { return token.type == type && token.value == value; });
}

// The nearest token on that side that is no bracket; beyond the end if there is none.
std::size_t beside(Tokens tokens, std::size_t i, int side) {
  for (i += side; is_at(tokens, i, brackets | set_of(Type::peg));) i += side;
  return i;
}

// Where the tokens first send something; Kind::none if nowhere.
Place target_in(Tokens tokens) {
  const TypeSet targets = has_any(tokens, set_of(Type::from)) ? links | set_of(Type::on) : links;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!is_at(tokens, i, targets)) continue;
    const std::size_t source = beside(tokens, i, -1);
    const std::size_t target = beside(tokens, i, 1);
    const bool is_sure =
        tokens[i].type == Type::arrow || is_at(tokens, source - 1, set_of(Type::from));
    const bool is_formula = tokens[i].type == Type::dash && !is_at(tokens, source, peg_names);
    if (is_at(tokens, target, is_sure ? peg_values : peg_names) && !is_formula)
      return tokens[target].as_peg();
  }
  return {};
}

// "n = 3".
bool is_setting(Tokens tokens) {
  return is_at(tokens, 1, set_of(Type::colon)) && tokens[0].is_rare_letter();
}

// Whether words in which no move was found could be a damaged one.
bool could_be_move(Tokens tokens) {
  const TypeSet present = types_in(tokens);
  const auto has = [&](TypeSet types) { return (present & types) != 0; };
  const std::size_t words = count_of(tokens, prose_words);
  const std::size_t rare = std::ranges::count_if(tokens, &Token::is_rare_letter);
  const std::size_t pegs = count_of(tokens, peg_names) - rare;
  const std::size_t values = count_of(tokens, peg_values | set_of(Type::odd)) - rare;
  if (has(set_of(Type::disc_name)) &&
      (values > 0 || has(links | set_of(Type::from, Type::peg)) || words <= 2))
    return true;
  if (has(disc_words) && pegs > 0) return true;
  if (has(summaries)) return false;
  if (is_at(tokens, 0, set_of(Type::move)) && tokens[0].value == 0 &&
      !has(separators | set_of(Type::colon)))
    return true;
  if (words == 0) return values > (is_setting(tokens) ? 1 : 0) || has(set_of(Type::arrow));
  return pegs > 1 || is_given(target_in(tokens)) ||
         (words <= 2 && (values > 1 || (values == 1 && has(links | set_of(Type::from))))) ||
         (is_at(tokens, 0, peg_values) &&
          is_at(tokens, 1, peg_values | links | set_of(Type::comma)));
}

class SlotFiller {
 public:
  SlotFiller(Tokens tokens, Place label, Phrase& phrase)
      : tokens_(tokens), phrase_(&phrase), words_(count_of(tokens, prose_words)), label_(label) {
    for (std::size_t i = 0; i < tokens.size(); ++i)
      last_link_ = is_at(tokens, i, links) ? i : last_link_;
  }

  // False if something is left over.
  bool fill() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Type type = tokens_[i].type;
      depth_ += type == Type::open ? 1 : type == Type::close ? -1 : 0;
      if (type == Type::disc_name) {
        take_disc(i);
      } else if (is_at(tokens_, i, peg_values)) {
        take_value(i);
      } else if (type == Type::arrow) {
        is_whole_ &= is_at(tokens_, beside(tokens_, i, 1), peg_values) || i + 1 == tokens_.size();
      } else if (is_at(tokens_, i, set_of(Type::comma, Type::stop, Type::move))) {
        if (is_complete() && i < last_link_) close();
      }
      is_whole_ &= type != Type::odd;
    }
    close();
    return is_whole_ && !is_given(label_);
  }

 private:
  [[nodiscard]] bool is_complete() const {
    constexpr std::size_t most_words = 2;  // "we must get disc 3 to C" is a plan, and no move
    return is_given(move_.to) &&
           (is_given(move_.from) || (is_given(move_.disc) && words_ <= most_words));
  }
  [[nodiscard]] bool has_begun() const {
    return is_given(move_.disc) || is_given(move_.from) || is_given(move_.to);
  }

  void put(Place WrittenMove::* slot, Place place) {
    if (is_given(move_.*slot)) close();
    if (!has_begun()) style_.first = depth_;
    move_.*slot = place;
  }

  void take_disc(std::size_t i) {
    const Place disc{Kind::disc, tokens_[i].value};
    const bool is_below = is_at(tokens_, i - 1, set_of(Type::on, Type::to)) ||
                          is_at(tokens_, i - 3, set_of(Type::on));  // "on top of disc 2"
    if (is_below && is_given(move_.disc) && is_given(move_.to) && !is_given(move_.to_below)) {
      move_.to_below = disc;
    } else if (move_.disc.value == Place::last && depth_ > style_.first) {
      move_.disc = disc;
    } else if (move_.disc.value != disc.value || !is_given(move_.disc) || is_complete()) {
      put(&WrittenMove::disc, disc);
    }
  }

  void take_value(std::size_t i) {
    const Token value = tokens_[i];
    const std::size_t before = beside(tokens_, i, -1);
    const std::size_t after = beside(tokens_, i, 1);
    const bool leads =
        is_at(tokens_, after, links) && is_at(tokens_, beside(tokens_, after, 1), peg_values);
    const bool has_source = is_given(move_.from) && !is_given(move_.to);
    // In prose, "1 to 3" and "1-3" are ranges.
    const bool is_range = leads && words_ > 0 && tokens_[after].type != Type::arrow &&
                          (value.type == Type::number || tokens_[after].type == Type::dash);
    if (is_at(tokens_, before, set_of(Type::to, Type::arrow)) ||
        (has_source && is_at(tokens_, before, set_of(Type::dash, Type::on)))) {
      put(&WrittenMove::to, value.as_peg());
      style_.second = tokens_[before].type;
      is_whole_ &= !leads || tokens_[after].type == Type::dash;
    } else if (is_at(tokens_, before, set_of(Type::from)) ||
               (leads && !is_range && !is_label(i, after))) {
      put(&WrittenMove::from, value.as_peg());
    } else if (value.type == Type::number) {
      take_number(i);
    } else {
      is_whole_ &= value.type == Type::peg_role;  // "left" and "right" are also plain words
    }
  }

  // The "1" of "1 - A -> C".
  [[nodiscard]] bool is_label(std::size_t i, std::size_t link) const {
    return tokens_[i].type == Type::number && tokens_[link].type == Type::dash &&
           is_at(tokens_, link + 2, set_of(Type::arrow, Type::to));
  }

  // A number before a move counts the moves or is the disc; of two, the second is the disc.
  void take_number(std::size_t i) {
    const std::uint32_t number = tokens_[i].value;
    const bool follows_verb = is_at(tokens_, i - 1, set_of(Type::move));
    if (follows_verb && is_at(tokens_, i + 1, set_of(Type::from, Type::to)))
      return put(&WrittenMove::disc, {Kind::disc, number});
    const bool is_count =
        is_at(tokens_, i - 1, set_of(Type::step)) ||
        (follows_verb && is_at(tokens_, i + 1, set_of(Type::colon, Type::close))) ||
        (i < last_link_ && is_at(tokens_, i + 1, set_of(Type::stop, Type::close)));
    if (is_count && (!has_begun() || is_complete())) return;
    if (is_complete()) close();
    is_whole_ &=
        !has_begun() && label_.kind != Kind::disc && !is_at(tokens_, i - 1, set_of(Type::word));
    label_ = {is_given(label_) ? Kind::disc : Kind::peg_number, number};
  }

  // A part of the move before, or all of it in another notation.
  bool restates(WrittenMove& before, const WrittenMove& move, bool is_whole_move) const {
    const auto agree = [](Place left, Place right) {
      return !is_given(left) || !is_given(right) || may_be_same_peg(left, right);
    };
    const bool names_another = before.disc.kind == Kind::disc && move.disc.kind == Kind::disc &&
                               before.disc.value != move.disc.value;
    if ((style_ == last_style_ && (is_whole_move || depth_ == 0)) || names_another ||
        !agree(before.from, move.from) || !agree(before.to, move.to))
      return false;
    if (move.disc.kind == Kind::disc) before.disc = move.disc;
    if (!is_given(before.from)) before.from = move.from;
    return true;
  }

  void close() {
    if (!has_begun()) return;
    const bool is_whole_move = is_complete();
    WrittenMove move = std::exchange(move_, {});
    const Place label = std::exchange(label_, {});
    move.line = phrase_->line;
    is_whole_ &= !is_given(move.disc) || label.kind != Kind::disc || label.value == move.disc.value;
    if (!is_given(move.disc)) move.disc = label;
    const bool is_first = !std::exchange(has_move_, true);
    if (!is_first && !phrase_->moves.empty() &&
        restates(phrase_->moves.back(), move, is_whole_move))
      return;
    is_whole_ &= is_whole_move && (is_first || style_.first <= last_style_.first);
    if (is_whole_move) phrase_->moves.push_back(move);
    last_style_ = style_;
  }

  Tokens tokens_;
  Phrase* phrase_;
  std::size_t words_;
  std::size_t last_link_ = 0;
  Place label_;
  WrittenMove move_;
  int depth_ = 0;
  // How deep in brackets a move is, and its kind of link.
  std::pair<int, Type> style_{}, last_style_{};
  bool has_move_ = false;
  bool is_whole_ = true;
};

// "Move 2 discs from A to B" and "all discs are on C" are no moves. Before a colon they are a
// heading; otherwise it depends on where they stand.
void read_summary(Tokens clause, bool is_heading, Phrase& phrase) {
  std::uint32_t count = 0;
  bool names_discs = false;
  for (std::size_t i = 0; i < clause.size(); ++i) {
    if (clause[i].type != Type::discs) continue;
    if (is_at(clause, i - 1, set_of(Type::number, Type::size))) count = clause[i - 1].value;
    names_discs |=
        is_at(clause, i + 1, set_of(Type::number, Type::size)) && !is_at(clause, i + 2, summaries);
  }
  if (phrase.stated_discs == 0 && count != Place::last) phrase.stated_discs = count;
  const Place to = target_in(clause);
  const bool has_discs = has_any(clause, set_of(Type::discs));
  phrase.promises_moves |=
      is_heading && has_discs && is_given(to) && is_at(clause, 0, set_of(Type::move));
  if (is_heading && (has_discs || !has_any(clause, disc_words))) return;
  const bool starts_as_move = is_at(clause, 0, peg_values) && is_at(clause, 1, links | peg_values);
  if (starts_as_move || could_be_move(clause) ||
      (names_discs && has_any(clause, peg_names | links)) ||
      (is_given(to) && !has_discs && has_any(clause, disc_words | set_of(Type::arrow)))) {
    phrase.flaw = garbled_move;
  } else if (is_given(to)) {
    phrase.several = {count, to,
                      has_token(clause, Type::move, 0) || has_any(clause, set_of(Type::arrow))};
  }
}

// "Move the tower from A to C" names no disc.
bool is_summary(Tokens clause) {
  for (std::size_t i = 0; i < clause.size(); ++i) {
    if (is_at(clause, i, set_of(Type::peg)) && is_at(clause, i + 1, set_of(Type::from)) &&
        !is_at(clause, i - 1, peg_values))
      return !has_any(clause, disc_words);
  }
  return has_any(clause, set_of(Type::discs)) || has_token(clause, Type::summary, 1) ||
         (has_any(clause, summaries) && !has_any(clause, set_of(Type::disc_name)));
}

// Drops a last aside that says why: "(so that disc 3 is free)".
bool take_reason(Tokens& tokens) {
  const auto open = std::ranges::find(tokens.rbegin(), tokens.rend(), Type::open, &Token::type);
  if (open == tokens.rend()) return false;
  const std::size_t start = tokens.rend() - open;
  const Tokens aside = tokens.subspan(start);
  const std::size_t close = std::ranges::find(aside, Type::close, &Token::type) - aside.begin();
  const bool says_why =
      is_at(aside, 0, set_of(Type::purpose)) || is_at(aside, 1, set_of(Type::purpose));
  if (!says_why || close + 2 < aside.size() || close == aside.size()) return false;
  tokens = tokens.first(start - 1);
  return true;
}

void read_clause(Tokens clause, Place label, bool is_heading, Phrase& phrase) {
  if (is_summary(clause)) return read_summary(clause, is_heading, phrase);
  const std::size_t had = phrase.moves.size();
  const bool is_whole = SlotFiller(clause, label, phrase).fill();
  const bool has_moves = phrase.moves.size() > had;
  if (has_moves ? !is_whole : could_be_move(clause)) phrase.flaw = garbled_move;
}

}  // namespace

void read_sentences(Tokens tokens, Phrase& phrase) {
  const bool is_called_move =
      is_at(tokens, 0, set_of(Type::move)) && is_at(tokens, 1, set_of(Type::number));
  Place label = take_label(tokens);
  phrase.has_remark |= take_reason(tokens);
  bool follows_summary = false;
  for (std::size_t start = 0, end = 0; start < tokens.size(); start = ++end) {
    // A clause ends at a full stop, and "To move 3 discs from A to C:" at its colon.
    const auto clause = [&] { return tokens.subspan(start, end - start); };
    while (end < tokens.size() && tokens[end].type != Type::stop) {
      if (tokens[end].type == Type::colon && end - start < 64 && is_summary(clause())) break;
      ++end;
    }
    const bool is_heading = is_at(tokens, end, set_of(Type::colon));
    // In "1. A->C 2. A->B" a number before a full stop belongs to the next clause.
    const bool has_label =
        !is_heading && end + 1 < tokens.size() && end > start &&
        is_at(tokens, end - 1, set_of(Type::number)) &&
        (end == start + 1 || is_at(tokens, end - 2, peg_names | set_of(Type::comma)));
    // What follows "Total moves:" is its value, unless it has a move.
    const bool is_value =
        follows_summary && !is_given(target_in(clause())) && !has_any(clause(), disc_words);
    if (!is_value)
      read_clause(clause().first(end - start - (has_label ? 1 : 0)), std::exchange(label, {}),
                  is_heading, phrase);
    follows_summary = is_heading;
  }
  if (is_called_move && phrase.moves.empty() && !tokens.empty() && !phrase.several)
    phrase.flaw = garbled_move;
  const bool starts_with_gap =
      has_any(tokens.first(std::min<std::size_t>(tokens.size(), 2)), set_of(Type::ellipsis));
  if (phrase.flaw.empty() &&
      (starts_with_gap || (!phrase.moves.empty() && has_any(tokens, set_of(Type::ellipsis))))) {
    if (starts_with_gap || tokens.back().type != Type::ellipsis) phrase.moves.clear();
    phrase.flaw = cut_short;
  }
}

}  // namespace fano::detail::hanoi
