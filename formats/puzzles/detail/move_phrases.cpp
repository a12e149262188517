#include "fano/formats/puzzles/detail/move_phrases.hpp"

#include <utility>

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;
using Kind = Place::Kind;
using Tokens = PhraseReader::Tokens;

template <typename... Types>
constexpr std::uint32_t set_of(Types... types) {
  return ((1U << static_cast<unsigned>(types)) | ...);
}

constexpr std::uint32_t value_types =
    set_of(Type::number, Type::peg_letter, Type::peg_role, Type::peg_number);
constexpr std::uint32_t links = set_of(Type::to, Type::arrow, Type::dash);
constexpr std::uint32_t brackets = set_of(Type::open, Type::close);
constexpr std::uint32_t prose = set_of(Type::word, Type::summary, Type::size, Type::afresh);

std::uint32_t types_in(Tokens tokens) {
  std::uint32_t present = 0;
  for (const Token& token : tokens) present |= set_of(token.type);
  return present;
}

bool is_at(Tokens tokens, std::size_t i, std::uint32_t types) {
  return i < tokens.size() && (set_of(tokens[i].type) & types) != 0;
}

// Drops "7.", "7)", "Step 7" or "Move 7:". A leading "7:" is returned, since it may be a disc.
Place take_label(Tokens& tokens) {
  const bool has_number = is_at(tokens, 1, set_of(Type::number));
  if (has_number && (tokens[0].type == Type::step ||
                     (tokens[0].type == Type::move && is_at(tokens, 2, set_of(Type::colon))))) {
    tokens = tokens.subspan(is_at(tokens, 2, set_of(Type::colon, Type::stop, Type::dash)) ? 3 : 2);
  } else if (is_at(tokens, 0, set_of(Type::number)) && tokens.size() > 2 &&
             is_at(tokens, 1, set_of(Type::stop, Type::close, Type::colon))) {
    const Place label{tokens[1].type == Type::colon ? Kind::peg_number : Kind::none,
                      tokens[0].value};
    tokens = tokens.subspan(2);
    return label;
  }
  return {};
}

// The place of the nearest token on that side that is no filler; past the end if there is none.
std::size_t beside(Tokens tokens, std::size_t i, int side) {
  for (i += side; is_at(tokens, i, set_of(Type::peg) | brackets);) i += side;
  return i;
}

// The disc that the token names, with the word before it.
Place disc_at(Tokens tokens, std::size_t i) {
  if (is_at(tokens, i, set_of(Type::disc_name))) return {Kind::disc, tokens[i].value};
  if (!is_at(tokens, i, set_of(Type::number))) return {};
  const bool is_disc =
      is_at(tokens, beside(tokens, i, -1), set_of(Type::disc)) ||
      (is_at(tokens, i - 1, set_of(Type::move)) && is_at(tokens, i + 1, set_of(Type::from)));
  return is_disc ? Place{Kind::disc, tokens[i].value} : Place();
}

// Where no other disc is named: "2: A->B", or the cells before a move in a table.
Place disc_before(Tokens tokens, std::size_t source) {
  const std::size_t last =
      is_at(tokens, source - 1, set_of(Type::colon, Type::comma)) ? source - 2 : source - 1;
  if (!is_at(tokens, last, set_of(Type::number)) || is_at(tokens, last - 1, links)) return {};
  if (last > 0 && is_at(tokens, 0, set_of(Type::number)) && last <= 2)
    return {Kind::disc, tokens[last].value};
  return last == 0 || tokens[last + 1].type == Type::colon
             ? Place{Kind::peg_number, tokens[last].value}
             : Place();
}

// "A -> [2, 1]" shows a peg.
bool shows_peg(Tokens tokens, std::size_t link) {
  return is_at(tokens, link + 1, set_of(Type::open)) && tokens[link + 1].value == '[' &&
         !is_at(tokens, link - 1, set_of(Type::close));
}

// In prose only an arrow, or "from ... to", makes a move: "steps 1 to 3" and "1-3" do not.
std::optional<WrittenMove> move_at(Tokens tokens, std::size_t link, bool is_prose) {
  const Type type = tokens[link].type;
  const std::size_t source = beside(tokens, link, -1);
  const std::size_t target = beside(tokens, link, 1);
  if (!is_at(tokens, target, value_types) || shows_peg(tokens, link)) return std::nullopt;
  if (disc_at(tokens, source).kind != Kind::none) {
    if (is_prose || type == Type::dash || is_at(tokens, target + 1, links)) return std::nullopt;
    return WrittenMove{.to = tokens[target].as_peg()};
  }
  if (!is_at(tokens, source, value_types)) return std::nullopt;
  const bool is_legend =
      (tokens[source].type == Type::peg_role) != (tokens[target].type == Type::peg_role);
  const bool is_chain =
      is_at(tokens, target + 1, set_of(type)) || is_at(tokens, source - 1, set_of(type));
  const bool is_clear = !is_prose || (type == Type::arrow && !is_chain) ||
                        is_at(tokens, beside(tokens, source, -1), set_of(Type::from));
  if (is_legend || !is_clear) return std::nullopt;
  return WrittenMove{.from = tokens[source].as_peg(), .to = tokens[target].as_peg()};
}

}  // namespace

// "disk three" and "the smallest disk" get numbers, and "source peg A" or "A (source)" is just A.
Tokens PhraseReader::with_plain_names(Tokens tokens) {
  constexpr std::uint32_t names = set_of(Type::peg_letter, Type::number);
  renamed_.assign(tokens.begin(), tokens.end());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    if (token.type == Type::peg_role) {
      const bool is_aside = is_at(tokens, i - 1, set_of(Type::open)) && is_at(tokens, i - 2, names);
      if (is_aside || is_at(tokens, beside(tokens, i, 1), names)) renamed_[i] = {Type::peg};
    } else if (token.type == Type::size && is_at(tokens, i - 1, set_of(Type::disc))) {
      renamed_[i].type = Type::number;
    } else if (token.type == Type::size && is_at(tokens, i - 1, set_of(Type::peg)) &&
               is_at(tokens, i + 1, set_of(Type::disc)) &&
               !is_at(tokens, beside(tokens, i + 1, 1), set_of(Type::number))) {
      renamed_[i] = {Type::disc};
      renamed_[i + 1] = {Type::number, token.value};
    }
  }
  return renamed_;
}

bool PhraseReader::read_pddl(Tokens tokens) {
  constexpr std::uint32_t objects = value_types | set_of(Type::disc_name);
  const auto place = [](Token token) {
    return token.type == Type::disc_name ? Place{Kind::disc, token.value} : token.as_peg();
  };
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].type != Type::move || tokens[i - 1].type != Type::open) continue;
    while (is_at(tokens, i + 1, set_of(Type::dash, Type::disc, Type::word))) ++i;
    const std::size_t first = i + 1;
    if (!is_at(tokens, first, set_of(Type::disc_name))) continue;
    while (is_at(tokens, i + 1, objects)) ++i;
    const Tokens named = tokens.subspan(first, i + 1 - first);
    if (!is_at(tokens, i + 1, set_of(Type::close)) || (named.size() != 3 && named.size() != 5)) {
      is_garbled = (types_in(tokens) & links) == 0;
    } else if (named.size() == 3) {
      moves.push_back({line_, place(named[0]), {}, {}, place(named[1]), place(named[2])});
    } else {
      moves.push_back({line_, place(named[0]), place(named[2]), place(named[4]), place(named[1]),
                       place(named[3])});
    }
  }
  return is_garbled || !moves.empty();
}

// The titles of a table, which say what its columns are.
bool PhraseReader::read_header(Tokens tokens) {
  constexpr std::size_t most_others = 4;
  std::vector<Column> columns;
  for (const Token& token : tokens) {
    if (is_at({&token, 1}, 0, set_of(Type::comma, Type::peg, Type::stop))) continue;
    columns.push_back(column_of(token));
  }
  const auto count = [&](Column column) {
    return static_cast<std::size_t>(std::ranges::count(columns, column));
  };
  if (count(Column::from) != 1 || count(Column::to) != 1 ||
      count(Column::other) > (count(Column::disc) == 1 ? most_others : 1) ||
      (types_in(tokens) & set_of(Type::peg_letter, Type::colon)) != 0)
    return false;
  has_more_columns_ = columns.back() == Column::other;
  while (columns.back() == Column::other) columns.pop_back();
  columns_ = std::move(columns);
  ++headers;
  return true;
}

// A row under titles. False if it is none.
bool PhraseReader::read_columns(Tokens tokens) {
  values_.clear();
  std::size_t next = 0;
  for (;
       is_at(tokens, next,
             value_types | set_of(Type::disc_name, Type::comma, Type::stop, Type::peg, Type::disc));
       ++next) {
    if (is_at(tokens, next, value_types | set_of(Type::disc_name))) values_.push_back(tokens[next]);
  }
  if (values_.empty() || (values_.size() == 1 && !is_at(tokens, 1, set_of(Type::comma))))
    return false;
  is_garbled =
      values_.size() < columns_.size() ||
      (!has_more_columns_ && (next < tokens.size() || values_.size() > columns_.size() + 1));
  if (is_garbled) return true;
  const Tokens row = has_more_columns_ ? Tokens(values_).first(columns_.size())
                                       : Tokens(values_).last(columns_.size());
  WrittenMove& move = moves.emplace_back(WrittenMove{line_});
  for (std::size_t i = 0; i < row.size(); ++i) fill(move, columns_[i], row[i]);
  return true;
}

PhraseReader::Column PhraseReader::column_of(Token title) {
  const bool is_role = title.type == Type::peg_role;
  if (title.type == Type::from || (is_role && title.value == 0)) return Column::from;
  if (title.type == Type::to || (is_role && title.value == Place::last)) return Column::to;
  return title.type == Type::disc ? Column::disc : Column::other;
}

void PhraseReader::fill(WrittenMove& move, Column column, Token value) {
  if (column == Column::disc) move.disc = {Kind::disc, value.value};
  if (column == Column::from) move.from = value.as_peg();
  if (column == Column::to) move.to = value.as_peg();
}

// "disc": 1, "from": "A", "to": "C", in any order.
bool PhraseReader::read_keys(Tokens tokens) {
  WrittenMove move{line_};
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const std::size_t key = beside(tokens, i, -1);
    const std::size_t value = beside(tokens, i, 1);
    if (tokens[i].type != Type::colon || key >= tokens.size() || !is_at(tokens, value, value_types))
      continue;
    fill(move, column_of(tokens[key]), tokens[value]);
  }
  if (move.from.kind == Kind::none || move.to.kind == Kind::none) return false;
  moves.push_back(move);
  return true;
}

void PhraseReader::read_clause(Tokens tokens, std::uint32_t present, Place label) {
  const bool is_prose = (present & prose) != 0;
  const std::size_t had = moves.size();
  Place disc;
  int depth = 0;
  // Of the first move. Another kind of link, or one in an aside, only says the same again.
  std::optional<std::pair<Type, int>> style;
  bool has_display = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += tokens[i].type == Type::open ? 1 : tokens[i].type == Type::close ? -1 : 0;
    if (const Place named = disc_at(tokens, i); named.kind != Kind::none) disc = named;
    if (!is_at(tokens, i, links) || (style && *style != std::pair(tokens[i].type, depth))) continue;
    has_display |= shows_peg(tokens, i) || is_at(tokens, i + 1, set_of(Type::peg_role));
    std::optional<WrittenMove> move = move_at(tokens, i, is_prose);
    if (!move) continue;
    move->line = line_;
    for (const Place place : {std::exchange(label, {}), disc_before(tokens, beside(tokens, i, -1)),
                              std::exchange(disc, {})}) {
      if (place.kind != Kind::none) move->disc = place;
    }
    moves.push_back(*move);
    style = {tokens[i].type, depth};
  }
  if (moves.size() == had + 1 && disc.kind != Kind::none && !is_prose &&
      moves.back().disc.kind != Kind::disc)
    moves.back().disc = disc;
  constexpr std::size_t longest_move = 12;
  const bool looks_like_move =
      (present & set_of(Type::arrow)) != 0
          ? !is_prose && (present & value_types) != 0 && !has_display
          : tokens[0].type == Type::move && disc.kind == Kind::disc && tokens.size() < longest_move;
  is_garbled |= looks_like_move && moves.empty();
}

void PhraseReader::read_links(Tokens tokens) {
  Place label = take_label(tokens);
  for (std::size_t start = 0; start < tokens.size();) {
    std::size_t end = start;
    std::uint32_t present = 0;
    // "To move 3 discs from A to C:" ends at its colon.
    for (; end < tokens.size() && tokens[end].type != Type::stop; ++end) {
      if (tokens[end].type == Type::colon && (present & set_of(Type::summary)) != 0) break;
      present |= set_of(tokens[end].type);
    }
    const Tokens clause = tokens.subspan(start, end - start);
    const auto is_tower = [](Token left, Token right) {
      return left.type == Type::peg && right.type == Type::from;
    };
    const bool names_disc = is_at(clause, 0, set_of(Type::move)) &&
                            disc_at(clause, beside(clause, 0, 1) + 1).kind != Kind::none;
    const bool is_summary =
        !names_disc && ((present & set_of(Type::summary)) != 0 ||
                        ((present & set_of(Type::disc)) == 0 &&
                         std::ranges::adjacent_find(clause, is_tower) != clause.end()));
    is_outline |= is_summary && (present & set_of(Type::move)) != 0;
    if (!clause.empty() && !is_summary) read_clause(clause, present, std::exchange(label, {}));
    start = end + 1;
  }
}

bool PhraseReader::add_row(Tokens row) {
  WrittenMove& move = moves.emplace_back(WrittenMove{line_});
  if (row.size() < 2 || row.size() > 4) return false;
  move.from = row[row.size() - 2].as_peg();
  move.to = row.back().as_peg();
  is_garbled = move.from.kind != move.to.kind;
  if (row.size() == 2 || is_garbled) return !is_garbled;
  const Token disc = row[row.size() - 3];
  move.disc = {row.size() == 3 && disc.type == Type::number ? Kind::peg_number : Kind::disc,
               disc.value};
  return disc.type == Type::number || disc.type == Type::disc_name;
}

// Bare values: one row, or several in brackets or between semicolons.
bool PhraseReader::read_values(Tokens tokens) {
  values_.clear();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Type type = tokens[i].type;
    if (is_at(tokens, i, value_types | set_of(Type::disc_name))) values_.push_back(tokens[i]);
    if (type == Type::colon) return false;
    if (type == Type::close && is_at(tokens, i - 1, set_of(Type::open))) return false;
    const bool ends_row =
        type == Type::close || (type == Type::stop && values_.size() > 1 && i + 2 < tokens.size() &&
                                is_at(tokens, i + 2, value_types | set_of(Type::comma)));
    if (!ends_row || values_.empty()) continue;
    if (!add_row(values_)) return false;
    values_.clear();
  }
  is_garbled = values_.size() > 4;
  return values_.empty() || add_row(values_);
}

void PhraseReader::read(Tokens tokens, std::uint64_t line, bool is_item) {
  moves.clear();
  is_garbled = is_outline = false;
  line_ = line;
  std::uint32_t present = types_in(tokens);
  const auto has = [&](std::uint32_t types) { return (present & types) != 0; };
  Tokens rest = tokens;
  take_label(rest);
  is_gap = is_at(rest, is_at(rest, 0, set_of(Type::open)) ? 1 : 0, set_of(Type::ellipsis));
  if (has(set_of(Type::disc_name)) && has(set_of(Type::open)) && read_pddl(tokens)) return;
  if (!has(set_of(Type::number)) && has(set_of(Type::from, Type::disc, Type::step)) &&
      read_header(tokens))
    return;
  if (has(set_of(Type::colon)) &&
      (has(set_of(Type::from)) || (has(set_of(Type::peg_role)) && is_item)) && read_keys(tokens))
    return;
  if (!columns_.empty() && !has(links) && read_columns(tokens)) return;
  if (has(set_of(Type::size, Type::peg_role)) && has(links)) {
    tokens = with_plain_names(tokens);
    present = types_in(tokens);
  }
  if (has(links | set_of(Type::from)) || (has(set_of(Type::move)) && has(set_of(Type::disc))))
    return read_links(tokens);
  if (has(prose | set_of(Type::ellipsis))) return;
  const Place label = take_label(tokens);
  if (!read_values(tokens)) moves.clear();
  if (moves.size() == 1 && moves[0].disc.kind == Kind::none) moves[0].disc = label;
}

}  // namespace fano::detail::hanoi
