// Moves as bare values, under titles or with keys, and the pegs' contents that may stand beside
// them.
#include <algorithm>

#include "fano/formats/puzzles/detail/move_phrases.hpp"

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;
using Kind = Place::Kind;
using Piles = std::vector<PegContents::Pile>;

constexpr std::size_t fewest_pegs = 3;
constexpr TypeSet disc_values = set_of(Type::number, Type::disc_name);
constexpr TypeSet row_values = peg_values | disc_values;
constexpr TypeSet no_discs = set_of(Type::empty, Type::dash);

Place nth_peg(std::size_t index) { return {Kind::peg_letter, static_cast<std::uint32_t>(index)}; }

// Adds the discs from `i` on, and returns where they end.
std::size_t read_discs(Tokens tokens, std::size_t i, PegContents::Pile& pile) {
  for (; is_at(tokens, i, disc_values | no_discs | set_of(Type::comma)); ++i) {
    if (is_at(tokens, i, disc_values)) pile.discs.push_back(tokens[i].value);
  }
  return i;
}

// "A: 3 2, B: empty" or "A [3, 2]", to the end.
bool read_named_piles(Tokens tokens, Piles& piles) {
  if (tokens[0].is_rare_letter()) return false;  // "n = 3" shows no peg
  for (std::size_t i = 0; i < tokens.size();) {
    if (!is_at(tokens, i, peg_names) || has_pile(piles, tokens[i].as_peg())) return false;
    PegContents::Pile& pile = piles.emplace_back(PegContents::Pile{tokens[i].as_peg()});
    const bool has_colon = is_at(tokens, ++i, set_of(Type::colon));
    if (has_colon || is_at(tokens, i, set_of(Type::arrow))) ++i;
    const bool has_bracket = is_at(tokens, i, set_of(Type::open));
    if (!has_colon && !has_bracket) return false;
    i = read_discs(tokens, has_bracket ? i + 1 : i, pile);
    if (has_bracket && !is_at(tokens, i, set_of(Type::close))) return false;
    while (is_at(tokens, i, separators | set_of(Type::close))) ++i;
  }
  return true;
}

// "[3, 2] [] [1]", to the end. Three or more moves would have a number twice.
bool read_bare_piles(Tokens tokens, Piles& piles) {
  std::vector<std::uint32_t> all;
  for (std::size_t i = 0; i < tokens.size();) {
    if (!is_at(tokens, i, set_of(Type::open)) || piles.size() == most_pegs) return false;
    PegContents::Pile& pile = piles.emplace_back(PegContents::Pile{nth_peg(piles.size())});
    i = read_discs(tokens, i + 1, pile);
    if (!is_at(tokens, i, set_of(Type::close))) return false;
    all.insert(all.end(), pile.discs.begin(), pile.discs.end());
    while (is_at(tokens, i, separators | set_of(Type::close))) ++i;
  }
  std::ranges::sort(all);
  return piles.size() >= fewest_pegs && std::ranges::adjacent_find(all) == all.end();
}

// "from to", "disc from to" or "step disc from to".
bool add_row(Tokens row, Phrase& phrase) {
  if (row.size() < 2 || row.size() > 4 || has_any(row.last(2), set_of(Type::disc_name)) ||
      (types_in(row.first(row.size() - 2)) & ~disc_values) != 0)
    return false;
  WrittenMove move{phrase.line, {}, row[row.size() - 2].as_peg(), row.back().as_peg()};
  if (row.size() > 2) {
    const Token disc = row[row.size() - 3];
    move.disc = {row.size() == 3 && disc.type == Type::number ? Kind::peg_number : Kind::disc,
                 disc.value};
  }
  phrase.moves.push_back(move);
  return move.from.kind == move.to.kind && (row.size() < 4 || row[0].type == Type::number);
}

// The slot that a key or a title names, if any.
Place WrittenMove::* slot_named(Token name, bool allows_roles) {
  const bool is_role = allows_roles && name.type == Type::peg_role;
  if (name.type == Type::from || (is_role && name.value == 0)) return &WrittenMove::from;
  if (name.type == Type::to || (is_role && name.value == Place::last)) return &WrittenMove::to;
  return name.type == Type::disc ? &WrittenMove::disc : nullptr;
}

// False unless `value` is one name of the right kind, and the slot is free.
bool fill_slot(WrittenMove& move, Place WrittenMove::* slot, Tokens value) {
  const bool is_disc = slot == &WrittenMove::disc;
  if (value.size() != 1 || !is_at(value, 0, is_disc ? disc_values : peg_values) ||
      (move.*slot).kind != Kind::none)
    return false;
  move.*slot = is_disc ? Place{Kind::disc, value[0].value} : value[0].as_peg();
  return true;
}

// What parts the cells: the first of these signs that stands outside brackets and quotes.
std::optional<Token> separator_in(Tokens tokens) {
  for (const Token sign : {Token{Type::bar, '|'}, Token{Type::bar, '\t'}, Token{Type::stop, ';'},
                           Token{Type::comma, ','}}) {
    int depth = 0;
    for (const Token token : tokens) {
      depth += token.type == Type::open ? 1 : token.type == Type::close ? -1 : 0;
      if (depth == 0 && token.type == sign.type && token.value == sign.value) return sign;
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_pile(const Piles& piles, Place peg) {
  return std::ranges::any_of(
      piles, [&](const PegContents::Pile& pile) { return pile.peg.value == peg.value; });
}

void take_piles(Tokens& tokens, Piles& piles) {
  if (!has_any(tokens, set_of(Type::colon, Type::open))) return;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool may_name =
        is_at(tokens, i, peg_names) && !is_at(tokens, i - 1, links | set_of(Type::from));
    const bool may_open = tokens[i].type == Type::open &&
                          !is_at(tokens, i - 1, set_of(Type::close)) &&
                          !is_at(tokens, i - 2, set_of(Type::close));
    Piles found;
    if (may_name ? read_named_piles(tokens.subspan(i), found)
                 : may_open && read_bare_piles(tokens.subspan(i), found)) {
      piles.insert(piles.end(), found.begin(), found.end());
      while (is_at(tokens, i - 1, separators | set_of(Type::open, Type::arrow, Type::dash))) --i;
      const bool is_count =
          i <= 2 && is_at(tokens, 0, set_of(Type::number)) && !is_at(tokens, 1, row_values);
      tokens = tokens.first(is_count ? 0 : i);
      return;
    }
  }
}

bool read_values(Tokens tokens, Phrase& phrase) {
  const Place label = take_label(tokens);
  std::vector<Token> row;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Type type = tokens[i].type;
    const bool is_gap = type == Type::comma && is_at(tokens, i + 1, set_of(Type::comma)) &&
                        has_any(tokens.subspan(i), row_values);
    if (is_at(tokens, i, row_values)) row.push_back(tokens[i]);
    if (is_gap || (type == Type::colon && i + 1 < tokens.size()) ||
        (type == Type::close && is_at(tokens, i - 1, set_of(Type::open))))
      return false;
    const bool ends_row =
        type == Type::close || (type == Type::stop && row.size() > 1 &&
                                is_at(tokens, i + 2, peg_values | set_of(Type::comma)));
    if (!ends_row || row.empty()) continue;
    if (!add_row(row, phrase)) return false;
    row.clear();
  }
  // A row in brackets that the line does not close may have been cut off.
  if (!row.empty() && (has_any(tokens, set_of(Type::open)) || !add_row(row, phrase))) return false;
  if (phrase.moves.size() == 1 && phrase.moves[0].disc.kind == Kind::none)
    phrase.moves[0].disc = label;
  phrase.is_row = true;
  return !phrase.moves.empty();
}

bool read_keys(Tokens tokens, Phrase& phrase) {
  WrittenMove move{phrase.line};
  const bool allows_roles = !has_any(tokens, set_of(Type::from));
  bool is_whole = true;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::size_t colon = is_at(tokens, i + 1, set_of(Type::peg)) ? i + 2 : i + 1;
    const auto slot = slot_named(tokens[i], allows_roles);
    if (slot != nullptr && is_at(tokens, colon, set_of(Type::colon)) && colon + 1 < tokens.size()) {
      is_whole &= fill_slot(move, slot, tokens.subspan(colon + 1, 1)) &&
                  !is_at(tokens, colon + 2, row_values);
      i = colon + 1;
    } else if (tokens[i].type == Type::disc_name) {
      is_whole &= fill_slot(move, &WrittenMove::disc, tokens.subspan(i, 1));
    } else if (tokens[i].type == Type::peg_role && allows_roles) {
      return false;  // "source: A, spare: B, target: C" is a legend
    } else {
      // A number is the value of another key, such as "step", or a label.
      is_whole &= tokens[i].type != Type::number || i == 0 ||
                  is_at(tokens, i - 1, set_of(Type::colon, Type::step, Type::move));
      is_whole &= !is_at(tokens, i,
                         peg_names | set_of(Type::odd, Type::arrow, Type::ellipsis, Type::discs));
    }
  }
  if (move.from.kind == Kind::none || move.to.kind == Kind::none) return false;
  phrase.moves.push_back(move);
  if (!is_whole) phrase.flaw = garbled_move;
  return true;
}

// With no sign between cells, each name is one, and so is each part in brackets.
void MoveTable::split(Tokens tokens) {
  cells_.clear();
  const std::optional<Token> sign = separator_in(tokens);
  const bool has_border = sign && sign->value == '|';
  if (has_border && tokens.front().type == Type::bar) tokens = tokens.subspan(1);
  if (has_border && !tokens.empty() && tokens.back().type == Type::bar)
    tokens = tokens.first(tokens.size() - 1);
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += tokens[i].type == Type::open ? 1 : tokens[i].type == Type::close ? -1 : 0;
    if (depth > 0 || (sign && (tokens[i].type != sign->type || tokens[i].value != sign->value)))
      continue;
    if (sign || !is_at(tokens, i, set_of(Type::peg, Type::stop)))
      cells_.push_back(tokens.subspan(start, i - start + (sign ? 0 : 1)));
    start = i + 1;
  }
  if (sign || start < tokens.size()) cells_.push_back(tokens.subspan(start));
  const bool has_piles = std::ranges::count(columns_, Column::Role::pile, &Column::role) > 0;
  // Tabs may also line the cells up.
  if (sign && sign->value == '\t' && !has_piles)
    std::erase_if(cells_, [](Tokens cell) { return cell.empty(); });
}

MoveTable::Column MoveTable::column_of(Tokens title, bool names_ends) {
  using enum Column::Role;
  for (const Token token : title) {
    const auto slot = slot_named(token, !names_ends);
    if (slot == &WrittenMove::from) return {from};
    if (slot == &WrittenMove::to) return {to};
  }
  const auto name = std::ranges::find_if(
      title, [](Token token) { return is_at({&token, 1}, 0, peg_names | set_of(Type::peg_role)); });
  if (name != title.end() && !name->is_rare_letter()) return {pile, name->as_peg()};
  if (has_any(title, set_of(Type::disc))) return {disc};
  return {has_any(title, set_of(Type::move)) ? move : other};
}

bool MoveTable::read_header(Tokens tokens) {
  using enum Column::Role;
  constexpr std::size_t longest_title = 4;
  constexpr std::size_t most_others = 4;
  if (has_any(tokens, disc_values | set_of(Type::colon, Type::arrow, Type::odd))) return false;
  split(tokens);
  std::vector<Column> columns;
  for (const Tokens title : cells_) {
    if (title.size() > longest_title ||
        (has_any(title, set_of(Type::from, Type::to)) && has_any(title, peg_names)))
      return false;
    columns.push_back(column_of(title, has_any(tokens, set_of(Type::from))));
  }
  const auto count = [&](Column::Role role) {
    return static_cast<std::size_t>(std::ranges::count(columns, role, &Column::role));
  };
  const bool has_ends = count(from) == 1 && count(to) == 1;
  const bool has_signs = separator_in(tokens).has_value();
  const std::size_t unnamed =
      std::ranges::find_if(columns.rbegin(), columns.rend(),
                           [](Column column) { return column.role != other; }) -
      columns.rbegin();
  // The last columns are the pegs, whatever their titles, if there are enough of them.
  if (has_ends && has_signs && count(pile) == 0 && unnamed >= fewest_pegs) {
    for (std::size_t i = 0; i < unnamed; ++i)
      columns[columns.size() - unnamed + i] = {pile, nth_peg(i)};
  }
  const bool shows_pegs = count(pile) >= fewest_pegs && has_signs;
  const bool is_table =
      has_ends ? count(pile) == 0 || shows_pegs
               : shows_pegs && count(from) + count(to) == 0 && count(pile) < columns.size();
  if (!is_table || count(disc) > 1 ||
      count(other) > (has_signs || count(disc) == 1 ? most_others : 1))
    return false;
  for (Column& column : columns) {
    if (has_ends && column.role == move) column.role = other;
  }
  columns_ = std::move(columns);
  return true;
}

bool MoveTable::read_cell(Column column, Tokens cell, WrittenMove& move, Phrase& phrase) {
  using Role = Column::Role;
  const bool is_blank = (types_in(cell) & ~no_discs) == 0;
  if (column.role == Role::pile) {
    if (is_at(cell, 0, set_of(Type::open)) && cell.back().type == Type::close)
      cell = cell.subspan(1, cell.size() - 2);
    return read_discs(cell, 0, phrase.piles.emplace_back(PegContents::Pile{column.peg})) ==
           cell.size();
  }
  if (is_blank) return true;
  if (column.role == Role::disc) return fill_slot(move, &WrittenMove::disc, cell);
  if (column.role == Role::from) return fill_slot(move, &WrittenMove::from, cell);
  if (column.role == Role::to) return fill_slot(move, &WrittenMove::to, cell);
  // Any other cell counts the rows, shows the pegs, holds a move, or is a remark.
  take_piles(cell, phrase.piles);
  if (cell.empty() || (cell.size() == 1 && cell[0].type == Type::number)) return true;
  const std::size_t had = phrase.moves.size();
  read_sentences(cell, phrase);
  phrase.has_remark |= phrase.moves.size() == had;
  return phrase.flaw.empty() && !phrase.several;
}

bool MoveTable::read_row(Tokens tokens, Phrase& phrase) {
  if (!has_any(tokens, row_values)) return false;
  split(tokens);
  std::span<const Tokens> cells = cells_;
  const bool ends_in_remark = columns_.back().role == Column::Role::other;
  while (cells.size() > columns_.size() && cells.back().empty())
    cells = cells.first(cells.size() - 1);
  // A column that counts the rows may have no title.
  if (cells.size() == columns_.size() + 1 && !ends_in_remark &&
      columns_[0].role != Column::Role::other && cells[0].size() == 1 &&
      cells[0][0].type == Type::number)
    cells = cells.subspan(1);
  if (!ends_in_remark ? cells.size() != columns_.size() : cells.size() + 1 < columns_.size())
    return false;
  WrittenMove move{phrase.line};
  for (std::size_t i = 0; i < std::min(cells.size(), columns_.size()); ++i) {
    const Token* const end = i + 1 == columns_.size() ? std::to_address(cells.back().end())
                                                      : std::to_address(cells[i].end());
    if (!read_cell(columns_[i], {cells[i].data(), end}, move, phrase)) return false;
  }
  phrase.is_row = true;
  const bool has_disc = move.disc.kind != Kind::none;
  const bool has_disc_column = std::ranges::count(columns_, Column::Role::disc, &Column::role) > 0;
  if (move.from.kind != Kind::none || move.to.kind != Kind::none) {
    // Words beside the cells may only say the move again.
    const bool agrees = std::ranges::all_of(phrase.moves, [&](const WrittenMove& said) {
      return may_be_same_peg(said.from, move.from) && may_be_same_peg(said.to, move.to) &&
             (said.disc.kind != Kind::disc || !has_disc || said.disc.value == move.disc.value);
    });
    if (!agrees || phrase.moves.size() > 1) return false;
    if (!has_disc && !phrase.moves.empty()) move.disc = phrase.moves[0].disc;
    phrase.moves.assign(1, move);
    return move.from.kind != Kind::none && move.to.kind != Kind::none &&
           has_disc == has_disc_column;
  }
  if (!has_disc) return !phrase.piles.empty();
  if (phrase.moves.size() != 1) return false;
  Place& disc = phrase.moves[0].disc;
  if (disc.kind == Kind::none) disc = move.disc;
  return disc.value == move.disc.value;
}

}  // namespace fano::detail::hanoi
