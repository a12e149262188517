// Reads moves that are written in English, with arrows or with keys, by filling slots.
//
// There is no grammar of sentences. A move has three slots: the disc, the peg that it comes from,
// and the peg that it goes to. We go through the names in a clause, and the word or sign before
// each says which slot it fills. A name whose slot is full already starts the next move. So all of
// these read alike:
//
//   Move disc 1 from A to C
//   From A, take disc 1 to C
//   disc 1: A -> C
//   {"disc": 1, "from": "A", "to": "C"}
//
// A name that fits no slot, or a move that is left incomplete, is a flaw. A clause in which no move
// is found is prose, unless could_be_move() takes it for a damaged one.
//
// Two kinds of clause name pegs and are no moves, so they are taken out first. A legend says what
// the pegs are for, as "A is the source" does. A summary speaks of several discs at once, as "Move
// 3 discs from A to C" does.
#include <utility>

#include "fano/formats/puzzles/detail/move_rows.hpp"

namespace fano::detail::hanoi {
namespace {

using Kind = Place::Kind;

constexpr TypeSet disc_words = set_of(Type::disc, Type::disc_name);
// A line with more words than this is prose, unless it clearly is a move.
constexpr std::size_t few_words = 2;

// The tokens that may stand between a name and the word that governs it, as in "to: peg (B)".
constexpr TypeSet name_padding = brackets | set_of(Type::peg, Type::colon);

// The place of the nearest token before `i` that is not padding, or npos if there is none.
std::size_t neighbour_before(Tokens tokens, std::size_t i) {
  while (has_before(tokens, i, name_padding)) --i;
  return i > 0 ? i - 1 : text::npos;
}

// The same after `i`. The place is past the end if there is none.
std::size_t neighbour_after(Tokens tokens, std::size_t i) {
  while (is_at(tokens, i + 1, name_padding)) ++i;
  return i + 1;
}

// The first peg that the tokens send something to, after "to", an arrow or the like. It has
// Kind::none if there is none. A bare number counts only after an arrow, or if a source is given.
Place target_in(Tokens tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t source = neighbour_before(tokens, i);
    const bool has_source = has_before(tokens, source, set_of(Type::from));
    const bool is_link =
        is_at(tokens, i, set_of(Type::to, Type::arrow)) ||
        (tokens[i].type == Type::dash && is_at(tokens, source, peg_names)) ||
        (tokens[i].type == Type::on && has_any(tokens.first(i), set_of(Type::from)));
    const std::size_t target = neighbour_after(tokens, i);
    if (is_link &&
        is_at(tokens, target, has_source || tokens[i].type == Type::arrow ? peg_values : peg_names))
      return tokens[target].as_peg();
  }
  return {};
}

// Whether a clause in which no move was found could be a damaged one, and so must not pass as
// prose. What does pass is looked at again by the audit, which knows the list's own names.
bool could_be_move(Tokens tokens) {
  const auto has = [&](TypeSet types) { return has_any(tokens, types); };
  const std::size_t words = count_of(tokens, prose_words);
  // Letters after H are more often variables or units, as in "n = 3".
  const std::size_t rare = std::ranges::count_if(tokens, [](Token token) {
    return token.type == Type::peg_name && token.value > 'H' - 'A' && token.value < most_pegs;
  });
  const std::size_t pegs = count_of(tokens, peg_names) - rare;
  const std::size_t values = count_of(tokens, peg_values | set_of(Type::odd)) - rare;
  // It names a disc, and has a value, a link or hardly any other words; or it has a disc and a peg.
  if (has(set_of(Type::disc_name)) &&
      (values + rare > 0 || has(links | set_of(Type::from, Type::peg)) || words <= few_words))
    return true;
  if (has(disc_words) && pegs > 0) return true;
  // Otherwise a word such as "moves" or "all" shows that no single move is meant.
  if (has(summaries)) return false;
  // It starts with an order such as "Move", and is one plain phrase, or goes on with a number.
  if (is_at(tokens, 0, set_of(Type::move)) && tokens[0].value == 0 &&
      (!has(separators | set_of(Type::colon)) || is_at(tokens, 1, set_of(Type::number))))
    return true;
  // With no words, any value or arrow is suspect, but for the one value of a setting like "n = 3".
  const bool is_setting = rare > 0 && is_at(tokens, 1, set_of(Type::colon));
  if (words == 0) return values > (is_setting ? 1 : 0) || has(set_of(Type::arrow));
  // With words, it takes two pegs or a target, or values among few words, or the start of a row.
  return pegs > 1 || is_given(target_in(tokens)) ||
         (words <= few_words && (values > 1 || (values == 1 && has(links | set_of(Type::from))))) ||
         (is_at(tokens, 0, peg_values) &&
          is_at(tokens, 1, peg_values | links | set_of(Type::comma)));
}

// Fills the slots of moves from one clause, and adds each finished move to the row.
class SlotFiller {
 public:
  SlotFiller(Tokens tokens, Place label, Row& row)
      : tokens_(tokens), row_(&row), words_(count_of(tokens, prose_words)), label_(label) {}

  // Returns false if a name was left over, or a move was left incomplete.
  bool fill() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Type type = tokens_[i].type;
      depth_ += type == Type::open ? 1 : type == Type::close ? -1 : 0;
      if (type == Type::disc_name) take_disc(i);
      if (is_at(tokens_, i, peg_values)) take_value(i);
      if (type == Type::arrow || type == Type::from)
        is_all_used_ &= is_at(tokens_, neighbour_after(tokens_, i), peg_values);
      is_all_used_ &= type != Type::odd;
      // A comma ends a move, unless just its disc is still to come.
      if (is_at(tokens_, i, set_of(Type::comma, Type::move)) && is_complete() &&
          std::ranges::any_of(tokens_.subspan(i), [](Token t) { return is_at({&t, 1}, 0, links); }))
        close();
    }
    close();
    return is_all_used_ && !is_given(label_);
  }

 private:
  // A move needs its target, and its source or its disc. Without the source it must be terse: "We
  // must get disc 3 to C" is a plan, and no move.
  [[nodiscard]] bool is_complete() const {
    return is_given(move_.to) &&
           (is_given(move_.from) || (is_given(move_.disc) && words_ <= few_words));
  }
  [[nodiscard]] bool has_begun() const {
    return is_given(move_.disc) || is_given(move_.from) || is_given(move_.to);
  }

  // Fills a slot. If that is full already, the move so far is closed, and this starts the next.
  void put(Place WrittenMove::* slot, Place place) {
    if (is_given(move_.*slot)) close();
    if (!has_begun()) style_.first = depth_;
    move_.*slot = place;
  }

  // A named disc is the one that moves, or the one that it lands on. The moving disc may be named
  // twice.
  void take_disc(std::size_t i) {
    const Place disc{Kind::disc, tokens_[i].value};
    const bool is_below = has_before(tokens_, i, set_of(Type::on, Type::to)) ||
                          has_before(tokens_, i, set_of(Type::on), 3);  // "on top of disc 2"
    if (is_below && is_given(move_.disc) && is_given(move_.to) && !is_given(move_.to_below)) {
      move_.to_below = disc;
    } else if (move_.disc.value != disc.value || !is_given(move_.disc) || is_complete()) {
      put(&WrittenMove::disc, disc);
    }
  }

  // Takes a name or a number that could be a peg. It is the target if a link comes before it, and
  // the source if "from" does, or if it "leads": a link and another peg follow it.
  void take_value(std::size_t i) {
    const Token value = tokens_[i];
    const std::size_t before = neighbour_before(tokens_, i);
    const std::size_t after = neighbour_after(tokens_, i);
    const bool leads = is_at(tokens_, after, links) &&
                       !is_at(tokens_, i + 1, set_of(Type::colon)) &&
                       is_at(tokens_, neighbour_after(tokens_, after), peg_values);
    // As keys, "source" and "target" are "from" and "to".
    std::optional<std::uint32_t> key;
    if (is_at(tokens_, before, set_of(Type::peg_role)) && tokens_[i - 1].type == Type::colon)
      key = role_of(tokens_[before].text);
    // In prose "1 to 3" and "1-3" are ranges, and the 1 of "1 - A -> C" counts the moves.
    const bool is_number = value.type == Type::number;
    const bool is_range = leads && tokens_[after].type != Type::arrow &&
                          ((words_ > 0 && (is_number || tokens_[after].type == Type::dash)) ||
                           (is_number && is_at(tokens_, after + 2, set_of(Type::arrow, Type::to))));
    const bool has_source = is_given(move_.from) && !is_given(move_.to);
    if (is_at(tokens_, before, set_of(Type::to, Type::arrow)) || key == Place::last ||
        (has_source && is_at(tokens_, before, set_of(Type::dash, Type::on)))) {
      put(&WrittenMove::to, value.as_peg());
      style_.second = tokens_[before].type;
      is_all_used_ &= !leads || tokens_[after].type == Type::dash ||
                      is_at(tokens_, after + 1, set_of(Type::colon));
    } else if (is_at(tokens_, before, set_of(Type::from)) || key == 0U || (leads && !is_range)) {
      put(&WrittenMove::from, value.as_peg());
    } else if (is_number) {
      take_number(i, before);
    } else {
      is_all_used_ &= value.type == Type::peg_role;  // "left" and "right" are also plain words
    }
  }

  // Takes a number that is no peg. In "move 2 from A" it is the disc. In "step 2", "move 2:" or the
  // value of some other key it is passed over. Otherwise it must come before a move, and is kept as
  // its label, which counts the moves or is the disc. Of two labels, the second is the disc.
  void take_number(std::size_t i, std::size_t before) {
    const std::uint32_t number = tokens_[i].value;
    const bool follows_verb = is_at(tokens_, before, set_of(Type::move));
    if (follows_verb && is_at(tokens_, i + 1, set_of(Type::from, Type::to)))
      return put(&WrittenMove::disc, {Kind::disc, number});
    const bool is_key = has_before(tokens_, i, set_of(Type::colon)) && depth_ > 0;
    if (is_at(tokens_, before, set_of(Type::step)) || is_key ||
        (follows_verb && is_at(tokens_, i + 1, set_of(Type::colon, Type::close))))
      return;
    if (is_complete()) close();
    is_all_used_ &=
        !has_begun() && label_.kind != Kind::disc && !has_before(tokens_, i, set_of(Type::word));
    label_ = {is_given(label_) ? Kind::disc : Kind::peg_number, number};
  }

  // Ends the move so far, and adds it to the row. A line may say its move again in another style,
  // as "from A to C (A->C)" does. If this one agrees with the last in that way, it only fills in
  // what the last one lacked.
  void close() {
    if (!has_begun()) return;
    const bool is_whole_move = is_complete();
    WrittenMove move = std::exchange(move_, {});
    const Place label = std::exchange(label_, {});
    is_all_used_ &=
        !is_given(move.disc) || label.kind != Kind::disc || label.value == move.disc.value;
    if (!is_given(move.disc)) move.disc = label;
    // Numbers of pegs count from 1 here, and letters from 0.
    const auto agree = [](Place left, Place right) {
      if (left.kind == Kind::peg_number && right.kind == Kind::peg_letter) --left.value;
      return !is_given(left) || !is_given(right) || left.value == right.value;
    };
    if (last_style_ && (style_ != last_style_ || !is_whole_move)) {
      WrittenMove& said = row_->moves.back();
      if (agree(said.from, move.from) && agree(said.to, move.to) &&
          (said.disc.kind != Kind::disc || agree(said.disc, move.disc))) {
        if (move.disc.kind == Kind::disc) said.disc = move.disc;
        if (!is_given(said.from)) said.from = move.from;
        return;
      }
    }
    // A different move that is deeper in brackets than the last is an aside, and makes a flaw.
    is_all_used_ &= is_whole_move && (!last_style_ || style_.first <= last_style_->first);
    if (!is_whole_move) return;
    row_->moves.push_back(move);
    last_style_ = style_;
  }

  Tokens tokens_;
  Row* row_;
  std::size_t words_;
  // The number that came before the move, if any.
  Place label_;
  WrittenMove move_;
  int depth_ = 0;
  // The style of a move: how deep in brackets it starts, and the kind of link before its target.
  std::pair<int, Type> style_{};
  std::optional<std::pair<int, Type>> last_style_;
  bool is_all_used_ = true;
};

// Reads a summary, such as "Move 2 discs from A to B" or "all discs are on C", into `row.several`.
// What it means depends on where it stands, which move_answer.cpp judges. If it could also be a
// damaged move, it is a flaw.
void read_summary(Tokens clause, bool is_heading, Row& row) {
  constexpr TypeSet numbers = set_of(Type::number, Type::size);
  std::uint32_t count = 0;
  bool names_discs = false;
  for (std::size_t i = 0; i < clause.size(); ++i) {
    if (clause[i].type != Type::discs) continue;
    if (has_before(clause, i, numbers)) count = clause[i - 1].value;
    names_discs |= is_at(clause, i + 1, numbers) && !is_at(clause, i + 2, summaries);
  }
  const Place to = target_in(clause);
  const bool has_discs = has_any(clause, set_of(Type::discs));
  const bool is_order = std::ranges::any_of(clause, [](Token token) {
    return (token.type == Type::move && token.value == 0) || token.type == Type::arrow;
  });
  const bool starts_as_move = is_at(clause, 0, peg_values) && is_at(clause, 1, links | peg_values);
  const bool is_flawed =
      starts_as_move || could_be_move(clause) ||
      (names_discs && has_any(clause, peg_names | links)) ||
      (is_given(to) && !has_discs && has_any(clause, disc_words | set_of(Type::arrow)));
  if (is_flawed && !(is_heading && (has_discs || !has_any(clause, disc_words)))) {
    row.flaw = garbled_move;
  } else if (is_given(to)) {
    row.several = {count, to, is_order && (has_discs || !is_heading), is_heading};
  }
}

// Whether the clause is about no single move. It speaks of discs, of a whole tower as in "Move the
// tower from A to C", or of "all" or "moves"; or it denies something.
bool is_summary(Tokens clause) {
  for (std::size_t i = 0; i < clause.size(); ++i) {
    if (is_at(clause, i, set_of(Type::peg)) && is_at(clause, i + 1, set_of(Type::from)) &&
        !has_before(clause, i, peg_values))
      return !has_any(clause, disc_words);
  }
  return has_any(clause, set_of(Type::discs, Type::denial)) ||
         (has_any(clause, summaries) && !has_any(clause, set_of(Type::disc_name)));
}

// Whether the line says what the pegs are for, as "A is the source", "source: A, spare: B, target:
// C" and "A -> source, C -> target" do.
bool is_legend(Tokens tokens) {
  constexpr TypeSet of_moves =
      disc_words | set_of(Type::from, Type::to, Type::on, Type::move, Type::number, Type::odd);
  const std::size_t roles = count_of(tokens, set_of(Type::peg_role));
  if (has_any(tokens, of_moves)) return false;
  if (has_any(tokens, links))
    return roles > 1 && count_of(tokens, peg_names) == roles && count_of(tokens, links) == roles;
  return (roles > 2 || (roles > 0 && has_any(tokens, set_of(Type::word)) &&
                        has_any(tokens, peg_names) && !has_any(tokens, set_of(Type::colon))));
}

// Drops a last aside that says why: "(so that disc 3 is free)".
bool take_reason(Tokens& tokens) {
  const std::size_t start =
      tokens.rend() - std::ranges::find(tokens.rbegin(), tokens.rend(), Type::open, &Token::type);
  const Tokens aside = tokens.subspan(start);
  const std::size_t close = std::ranges::find(aside, Type::close, &Token::type) - aside.begin();
  const bool says_why =
      is_at(aside, 0, set_of(Type::purpose)) || is_at(aside, 1, set_of(Type::purpose));
  if (start == 0 || !says_why || close + 2 < aside.size() || close == aside.size()) return false;
  tokens = tokens.first(start - 1);
  return true;
}

// The first number of discs that the words give, as in "3 discs" or "Discs: 3"; 0 if there is none.
std::uint32_t stated_discs(Tokens tokens) {
  constexpr TypeSet numbers = set_of(Type::number, Type::size);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].type != Type::discs) continue;
    const std::size_t count = has_before(tokens, i, numbers) ? i - 1 : neighbour_after(tokens, i);
    if (is_at(tokens, count, numbers) && tokens[count].value != Place::last)
      return tokens[count].value;
  }
  return 0;
}

// Reads one clause: a summary, perhaps with moves after its colon, or else moves or prose.
void read_clause(Tokens clause, Place label, Row& row) {
  if (is_summary(clause)) {
    // "To move 3 discs from A to C:" ends at its colon, and so does "Total moves:".
    const Tokens heading(clause.begin(), std::ranges::find(clause, Type::colon, &Token::type));
    const bool is_heading = heading.size() < clause.size() && is_summary(heading);
    read_summary(is_heading ? heading : clause, is_heading, row);
    if (!is_heading) return;
    clause = clause.subspan(heading.size() + 1);
    if (!is_given(target_in(clause)) && !has_any(clause, disc_words)) return;
    if (is_summary(clause)) return read_summary(clause, false, row);
  }
  const std::size_t had = row.moves.size();
  const bool is_whole = SlotFiller(clause, label, row).fill();
  if (row.moves.size() > had ? !is_whole : could_be_move(clause)) row.flaw = garbled_move;
}

}  // namespace

void read_sentences(Tokens tokens, Row& row) {
  if (is_legend(tokens)) {
    // All that we keep of a legend is the goal: the C of "target: C", or of "C -> target".
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool is_key = is_at(tokens, i + 1, set_of(Type::colon));
      if (!is_key && i < 2) continue;
      const std::size_t name = is_key ? i + 2 : i - 2;
      if (role_of(tokens[i].text) == Place::last && is_at(tokens, name, peg_names))
        row.several = {.to = tokens[name].as_peg()};
    }
    return;
  }
  const bool is_called_move =
      is_at(tokens, 0, set_of(Type::move)) && is_at(tokens, 1, set_of(Type::number));
  Place label = take_label(tokens);
  row.has_remark |= take_reason(tokens);
  row.stated_discs = stated_discs(tokens);
  for (std::size_t start = 0, end = 0; start < tokens.size(); start = ++end) {
    while (end < tokens.size() && tokens[end].type != Type::stop) ++end;
    // In "1. A->C 2. A->B" a number before a full stop belongs to the next clause.
    const bool has_label =
        end + 1 < tokens.size() && end > start && has_before(tokens, end, set_of(Type::number)) &&
        (end == start + 1 || has_before(tokens, end, peg_names | set_of(Type::comma), 2));
    read_clause(tokens.subspan(start, end - start - (has_label ? 1 : 0)), std::exchange(label, {}),
                row);
  }
  // A line that starts as "Move 7" does must have a move.
  if (is_called_move && row.moves.empty() && !row.several) row.flaw = garbled_move;
  // Dots stand for moves that are left out. Moves before dots that end the line are still good.
  const bool starts_with_gap =
      is_at(tokens, 0, set_of(Type::ellipsis)) || is_at(tokens, 1, set_of(Type::ellipsis));
  if (starts_with_gap ||
      (row.flaw.empty() && !row.moves.empty() && has_any(tokens, set_of(Type::ellipsis)))) {
    if (starts_with_gap || tokens.back().type != Type::ellipsis) row.moves.clear();
    row.flaw = cut_short;
  }
}

}  // namespace fano::detail::hanoi
