#include "fano/formats/puzzles/detail/move_phrases.hpp"

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;
using Kind = Place::Kind;

// In "source peg A", "A (source)" and "A -> source" the role only describes the peg.
bool describes_peg(Tokens tokens, std::size_t role) {
  constexpr TypeSet names = peg_names | set_of(Type::number);
  std::size_t next = role + 1;
  while (is_at(tokens, next, set_of(Type::peg, Type::filler))) ++next;
  if (next > role + 1 && is_at(tokens, next, set_of(Type::open))) ++next;
  return is_at(tokens, next, names) || (is_at(tokens, role - 1, set_of(Type::open, Type::arrow)) &&
                                        is_at(tokens, role - 2, names));
}

// "A is the source" and "source: A, spare: B, target: C" say what the pegs are for.
bool is_legend(Tokens tokens) {
  constexpr TypeSet of_moves = links | set_of(Type::from, Type::on, Type::move, Type::disc,
                                              Type::disc_name, Type::number, Type::odd);
  const auto roles = std::ranges::count(tokens, Type::peg_role, &Token::type);
  return roles > 0 && !has_any(tokens, of_moves) && has_any(tokens, peg_names) &&
         (roles > 2 ||
          (has_any(tokens, set_of(Type::word)) && !has_any(tokens, set_of(Type::colon))));
}

// Joins `token` to the word before it, where the two are one name.
bool join_name(std::vector<Token>& names, Token token, bool is_count) {
  if (names.empty() || is_count) return false;
  Token& last = names.back();
  const bool is_number = token.type == Type::number || token.type == Type::size;
  if (last.type == Type::disc && is_number) {
    last = {Type::disc_name, token.value};
  } else if (last.type == Type::peg && is_number) {
    last = {Type::peg_number, token.value};
  } else if (last.type == Type::peg && is_at({&token, 1}, 0, peg_values)) {
    last = token;
  } else {
    return false;
  }
  return true;
}

// "the smallest disc" has a number, "the second smallest" or "the bottom disc" none that is sure.
void name_by_size(std::vector<Token>& names, Tokens tokens, std::size_t disc) {
  const auto is_rank = [&](std::size_t i) {
    return is_at(tokens, i, set_of(Type::word)) && tokens[i].value != 0 &&
           (tokens[i].value == 1 || i + 1 < disc);
  };
  const bool has_size = is_at(tokens, disc - 1, set_of(Type::size));
  if (is_at(tokens, disc + 1, set_of(Type::number))) return;
  const bool has_two_sizes = has_size && is_at(tokens, disc - 3, set_of(Type::size));
  if (has_two_sizes || is_rank(has_size ? disc - 2 : disc - 1)) {
    names.back() = {Type::odd};
  } else if (has_size && (is_at(tokens, disc - 2, set_of(Type::filler)) ||
                          tokens[disc - 1].value != 1)) {  // "move one disc" names none
    names.pop_back();
    names.back() = {Type::disc_name, tokens[disc - 1].value};
  }
}

}  // namespace

bool may_be_same_peg(Place left, Place right) {
  if (left.value == Place::last || right.value == Place::last)
    return std::min(left.value, right.value) >= 2;
  if (left.kind == right.kind) return left.value == right.value;
  if (left.kind == Kind::peg_number) std::swap(left, right);
  return right.value == left.value || right.value == left.value + 1;
}

Place take_label(Tokens& tokens) {
  constexpr TypeSet marks = set_of(Type::colon, Type::stop, Type::dash);
  if (is_at(tokens, 0, set_of(Type::step, Type::move)) && is_at(tokens, 1, set_of(Type::number))) {
    std::size_t end = 2;  // past "of 7", if a colon follows that
    while (end < 4 && is_at(tokens, end, set_of(Type::word, Type::number))) ++end;
    if (is_at(tokens, end, set_of(Type::colon))) {
      tokens = tokens.subspan(end + 1);
    } else if (tokens[0].type == Type::step || is_at(tokens, 2, set_of(Type::stop))) {
      tokens = tokens.subspan(is_at(tokens, 2, marks) ? 3 : 2);
    }
  } else if (is_at(tokens, 0, set_of(Type::odd)) && is_at(tokens, 1, set_of(Type::move))) {
    tokens = tokens.subspan(1);
  } else if (is_at(tokens, 0, set_of(Type::number)) && tokens.size() > 2 &&
             is_at(tokens, 1, set_of(Type::stop, Type::close, Type::colon))) {
    const Place label{tokens[1].type == Type::colon ? Kind::peg_number : Kind::none,
                      tokens[0].value};
    tokens = tokens.subspan(2);
    return label;
  }
  return {};
}

// Makes one token of each name, and drops the words that only introduce or describe one.
Tokens PhraseReader::with_plain_names(Tokens tokens) {
  renamed_.clear();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    if (token.type == Type::peg_role && describes_peg(tokens, i)) {
      if (is_at(tokens, i - 1, set_of(Type::arrow)) && is_at(tokens, i - 2, peg_names))
        renamed_.back() = {Type::summary};
    } else if (token.type == Type::filler) {
      // Before a separator it is a title, such as "no".
      if (is_at(tokens, i + 1, separators)) renamed_.push_back({Type::word});
    } else if ((token.type == Type::dash && is_at(tokens, i - 1, set_of(Type::peg)) &&
                !is_at(tokens, i - 2, peg_values)) ||
               (token.type == Type::empty && is_at(tokens, i + 1, set_of(Type::peg)) &&
                is_at(tokens, i - 1, set_of(Type::filler)))) {
      continue;  // "tower-2", "the empty peg"
    } else if (token.type == Type::disc) {
      renamed_.push_back(token);
      name_by_size(renamed_, tokens, i);
    } else if (!join_name(renamed_, token, is_at(tokens, i + 1, set_of(Type::discs)))) {
      renamed_.push_back(token);
    }
  }
  return renamed_;
}

bool PhraseReader::read_pddl(Tokens tokens) {
  const auto place = [](Token token) {
    return token.type == Type::disc_name ? Place{Kind::disc, token.value} : token.as_peg();
  };
  constexpr TypeSet objects = peg_values | set_of(Type::disc_name);
  bool has_others = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    has_others |= is_at(tokens, i, peg_names | set_of(Type::disc_name, Type::move, Type::ellipsis));
    if (tokens[i].type != Type::open || !is_at(tokens, i + 1, set_of(Type::move))) continue;
    std::size_t first = i + 2;
    while (is_at(tokens, first, set_of(Type::dash, Type::disc, Type::word))) ++first;
    std::size_t end = first;
    while (is_at(tokens, end, objects)) ++end;
    const Tokens named = tokens.subspan(first, end - first);
    if (!is_at(named, 0, set_of(Type::disc_name)) || !is_at(tokens, end, set_of(Type::close)))
      continue;
    if (named.size() == 3) {
      phrase_.moves.push_back(
          {phrase_.line, place(named[0]), {}, {}, place(named[1]), place(named[2])});
    } else if (named.size() == 5) {
      phrase_.moves.push_back({phrase_.line, place(named[0]), place(named[2]), place(named[4]),
                               place(named[1]), place(named[3])});
    } else {
      continue;
    }
    i = end;
  }
  if (phrase_.moves.empty()) return false;
  if (has_others) phrase_.flaw = garbled_move;
  return true;
}

// Keeps the room of the lists.
void PhraseReader::clear() {
  phrase_.moves.clear();
  phrase_.piles.clear();
  phrase_ = {phrase_.line, std::move(phrase_.moves), std::move(phrase_.piles)};
}

void PhraseReader::read_without_columns(Tokens tokens) {
  take_piles(tokens, phrase_.piles);
  if (is_at(tokens, 0, prose_words) && is_at(tokens, 1, set_of(Type::colon)) &&
      is_at(tokens, 2, set_of(Type::open)) && is_at(tokens, 3, set_of(Type::move)))
    tokens = tokens.subspan(2);  // Plan = [move(a, c), ...]
  const TypeSet present = types_in(tokens);
  if ((present & set_of(Type::colon)) != 0 && read_keys(tokens, phrase_)) return;
  constexpr TypeSet bare = peg_values | brackets | separators |
                           set_of(Type::disc_name, Type::move, Type::step, Type::colon);
  if ((present & ~bare) == 0 && read_values(tokens, phrase_)) {
    // Under titles, a row that does not fit them is damaged.
    if (table_.has_header() && !phrase_.moves.empty() && (present & brackets) == 0)
      phrase_.flaw = "this row does not have the columns that the titles name";
    return;
  }
  phrase_.moves.clear();
  read_sentences(tokens, phrase_);
}

const Phrase& PhraseReader::read(Tokens tokens, std::uint64_t line) {
  phrase_.line = line;
  clear();
  const TypeSet present = types_in(tokens);
  if ((present & set_of(Type::disc_name)) != 0 && read_pddl(tokens)) return phrase_;
  const bool is_prose = (present & set_of(Type::peg_role)) != 0 && is_legend(tokens);
  tokens = with_plain_names(tokens);
  if (table_.has_header() && table_.read_row(tokens, phrase_)) return phrase_;
  clear();
  if (table_.read_header(tokens)) {
    phrase_.is_header = true;
    ++headers_;
    return phrase_;
  }
  if (!is_prose) read_without_columns(tokens);
  if (!phrase_.flaw.empty() && phrase_.flaw != cut_short) phrase_.moves.clear();
  return phrase_;
}

}  // namespace fano::detail::hanoi
