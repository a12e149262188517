// Reads the rows that are not sentences: moves as bare values, in PDDL, or in the columns of a
// table with titles. It also reads the pegs' contents, which may stand beside a move.
//
// RowReader::read() tries the forms from the most particular to the most general: PDDL, cells under
// titles, bare values, and last the sentences of move_sentences.cpp. A form applies only if it
// accounts for the whole row.
#include "fano/formats/puzzles/detail/move_rows.hpp"

namespace fano::detail::hanoi {
namespace {

using Kind = Place::Kind;
using Piles = std::vector<PegContents::Pile>;

constexpr std::size_t fewest_pegs = 3;
constexpr TypeSet row_values = peg_values | disc_values;
constexpr TypeSet no_discs = set_of(Type::empty, Type::dash);

// Adds the discs from `i` on, and returns where they end.
std::size_t read_discs(Tokens tokens, std::size_t i, PegContents::Pile& pile) {
  for (; is_at(tokens, i, disc_values | no_discs | set_of(Type::comma)); ++i) {
    if (is_at(tokens, i, disc_values)) pile.discs.push_back(tokens[i].value);
  }
  return i;
}

// Reads the contents of pegs, such as "A: 3 2, B: empty", "A [3, 2]" or "[3, 2] [] [1]", up to the
// end of the tokens. Piles with no names look like moves in brackets. But no disc is in two piles,
// while three moves always have some number twice.
bool read_piles(Tokens tokens, Piles& piles) {
  const bool has_names = is_at(tokens, 0, peg_names);
  std::vector<std::uint32_t> all;
  for (std::size_t i = 0; i < tokens.size();) {
    if (has_names != is_at(tokens, i, peg_names) || piles.size() == most_pegs) return false;
    const Place nth{Kind::none, static_cast<std::uint32_t>(piles.size())};
    piles.push_back({has_names ? tokens[i++].as_peg() : nth});
    const bool has_colon = has_names && is_at(tokens, i, set_of(Type::colon));
    if (has_names && is_at(tokens, i, set_of(Type::colon, Type::arrow))) ++i;
    const bool has_bracket = is_at(tokens, i, set_of(Type::open));
    i = read_discs(tokens, has_bracket ? i + 1 : i, piles.back());
    if (has_bracket ? !is_at(tokens, i, set_of(Type::close)) : !has_colon) return false;
    all.insert(all.end(), piles.back().discs.begin(), piles.back().discs.end());
    while (is_at(tokens, i, separators | set_of(Type::close))) ++i;
  }
  std::ranges::sort(all);
  if (has_names) return tokens[0].text != "n" && tokens[0].text != "N";  // "n = 3" shows no peg
  return piles.size() >= fewest_pegs && std::ranges::adjacent_find(all) == all.end();
}

// Removes from the end of `tokens` what shows the pegs.
void take_piles(Tokens& tokens, Piles& piles) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool may_name =
        is_at(tokens, i, peg_names) && !has_before(tokens, i, links | set_of(Type::from));
    const bool may_open = tokens[i].type == Type::open &&
                          !has_before(tokens, i, set_of(Type::close)) &&
                          !has_before(tokens, i, set_of(Type::close), 2);
    Piles found;
    if (!(may_name || may_open) || !read_piles(tokens.subspan(i), found)) continue;
    piles.insert(piles.end(), found.begin(), found.end());
    while (has_before(tokens, i, separators | set_of(Type::open, Type::arrow, Type::dash))) --i;
    const bool is_count =
        i <= 2 && is_at(tokens, 0, set_of(Type::number)) && !is_at(tokens, 1, row_values);
    tokens = tokens.first(is_count ? 0 : i);
    return;
  }
}

// Adds the move "from to", "disc from to" or "step disc from to". Returns false if the values are
// none of those.
bool add_values(Tokens values, Row& row) {
  const std::size_t size = values.size();
  if (size < 2 || size > 4 || has_any(values.last(2), set_of(Type::disc_name)) ||
      has_any(values.first(size - 2), ~disc_values))
    return false;
  WrittenMove move{.from = values[size - 2].as_peg(), .to = values.back().as_peg()};
  const bool may_count = size == 3 && values[0].type == Type::number;
  if (size > 2) move.disc = {may_count ? Kind::peg_number : Kind::disc, values[size - 3].value};
  row.moves.push_back(move);
  return move.from.kind == move.to.kind && (size < 4 || values[0].type == Type::number);
}

// Bare values: one move, or several in brackets or between semicolons.
bool read_values(Tokens tokens, Row& row) {
  const Place label = take_label(tokens);
  std::vector<Token> values;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Type type = tokens[i].type;
    const bool is_gap = type == Type::comma && is_at(tokens, i + 1, set_of(Type::comma)) &&
                        has_any(tokens.subspan(i), row_values);
    if (is_at(tokens, i, row_values)) values.push_back(tokens[i]);
    if (is_gap || (type == Type::colon && i + 1 < tokens.size()) ||
        (type == Type::close && has_before(tokens, i, set_of(Type::open))))
      return false;
    const bool ends_move =
        type == Type::close || (type == Type::stop && values.size() > 1 &&
                                is_at(tokens, i + 2, peg_values | set_of(Type::comma)));
    if (ends_move && !values.empty() && !add_values(std::exchange(values, {}), row)) return false;
  }
  // A move in brackets that the line does not close may have been cut off.
  if (!values.empty() && (has_any(tokens, set_of(Type::open)) || !add_values(values, row)))
    return false;
  if (row.moves.size() == 1 && !is_given(row.moves[0].disc)) row.moves[0].disc = label;
  return !row.moves.empty();
}

// "(move d1 d2 peg3)" and "(move d1 d2 peg1 d4 peg3)" name what the disc lies on.
bool read_pddl(Tokens tokens, Row& row) {
  std::vector<Place> named;
  bool is_open = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].type == Type::open) is_open = is_at(tokens, i + 1, set_of(Type::move));
    if (is_at(tokens, i, set_of(Type::odd, Type::ellipsis, Type::from, Type::to, Type::denial)) ||
        (!is_open && is_at(tokens, i, peg_names | set_of(Type::disc_name, Type::move))))
      return false;
    if (is_open && is_at(tokens, i, row_values)) named.push_back(tokens[i].as_peg());
    if (tokens[i].type == Type::disc_name) named.back().kind = Kind::disc;
    if (tokens[i].type != Type::close || !std::exchange(is_open, false)) continue;
    if ((named.size() != 3 && named.size() != 5) || named[0].kind != Kind::disc) return false;
    row.moves.push_back(named.size() == 3
                            ? WrittenMove{0, named[0], {}, {}, named[1], named[2]}
                            : WrittenMove{0, named[0], named[2], named[4], named[1], named[3]});
    named.clear();
  }
  return !row.moves.empty() && !is_open;
}

// Cuts a row into cells, at the first of the signs below that it has outside brackets and quotes.
// With none of them, each name is a cell, and so is each part in brackets.
std::vector<Tokens> cells_of(Tokens tokens) {
  for (const std::string_view sign : {"|", "\t", ";", ",", ""}) {
    std::vector<Tokens> cells;
    int depth = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      depth += tokens[i].type == Type::open ? 1 : tokens[i].type == Type::close ? -1 : 0;
      if (depth > 0 || (!sign.empty() && (tokens[i].text != sign || tokens[i].value != 0)))
        continue;
      if (!sign.empty() || !is_at(tokens, i, set_of(Type::peg, Type::stop)))
        cells.push_back(tokens.subspan(start, i - start + (sign.empty() ? 1 : 0)));
      start = i + 1;
    }
    if (cells.empty()) continue;
    if (start < tokens.size() || sign == "," || sign == ";") cells.push_back(tokens.subspan(start));
    if (sign == "|" && cells[0].empty()) cells.erase(cells.begin());
    return cells;
  }
  return {};
}

// What a column holds, going by its title. "Source" and "Target" stand for "from" and "to" in a
// table that lacks those.
Token title_of(Tokens cell, bool has_from) {
  for (const Token& token : cell) {
    if (token.type == Type::from || token.type == Type::to) return {token.type};
    if (!has_from && role_of(token.text).value_or(1) != 1)
      return {role_of(token.text) == 0U ? Type::from : Type::to};
  }
  for (const Token& token : cell) {
    if (is_at({&token, 1}, 0, peg_names | set_of(Type::peg_role)) && token.text != "n")
      return {token.type, token.value};
  }
  return {has_any(cell, set_of(Type::disc)) ? Type::disc : Type::word};
}

Tokens without_outer_brackets(Tokens cell) {
  const bool has_them = is_at(cell, 0, set_of(Type::open)) && cell.back().type == Type::close;
  return has_them ? cell.subspan(1, cell.size() - 2) : cell;
}

}  // namespace

Place take_label(Tokens& tokens) {
  constexpr TypeSet marks = set_of(Type::colon, Type::stop, Type::close);
  const bool has_word = is_at(tokens, 0, set_of(Type::step, Type::move));
  const std::size_t at = has_word ? 1 : 0;
  if (!is_at(tokens, at, set_of(Type::number)) || tokens.size() < at + 3) return {};
  // "Step 1 of 7:"
  const std::size_t mark = has_word && tokens[2].text == "of" ? 4 : at + 1;
  const bool has_mark = is_at(tokens, mark, marks);
  if (!has_mark && tokens[0].type != Type::step) return {};
  const bool may_be_disc = !has_word && tokens[1].type == Type::colon;
  const Place label{may_be_disc ? Kind::peg_number : Kind::none, tokens[at].value};
  tokens = tokens.subspan(has_mark ? mark + 1 : at + 1);
  return label;
}

bool RowReader::read_titles(Tokens written) {
  const std::vector<Token> tokens = with_joined_names(written);
  // The most tokens in a title, and the most titles that mean nothing to us. A line with more is
  // prose.
  constexpr std::size_t longest_title = 4;
  constexpr std::size_t most_other_titles = 4;
  if (has_any(tokens, disc_values | set_of(Type::colon, Type::arrow, Type::odd))) return false;
  std::vector<Token> titles;
  for (const Tokens cell : cells_of(tokens)) {
    if (cell.size() > longest_title ||
        (has_any(cell, set_of(Type::from, Type::to)) && has_any(cell, peg_names)))
      return false;
    titles.push_back(title_of(cell, has_any(tokens, set_of(Type::from))));
  }
  const bool has_ends =
      count_of(titles, set_of(Type::from)) == 1 && count_of(titles, set_of(Type::to)) == 1;
  const bool has_signs =
      has_any(tokens, set_of(Type::comma, Type::bar)) || count_of(tokens, set_of(Type::stop)) > 1;
  // The last columns are the pegs, whatever their titles, if there are enough of them.
  std::size_t named = titles.size();
  while (has_before(titles, named, set_of(Type::word))) --named;
  if (has_ends && has_signs && !has_any(titles, peg_values) &&
      titles.size() - named >= fewest_pegs) {
    for (std::uint32_t peg = 0; named + peg < titles.size(); ++peg)
      titles[named + peg] = {Type::number, peg};
  }
  const std::size_t piles = count_of(titles, peg_values);
  const bool shows_pegs = piles >= fewest_pegs && has_signs && piles < titles.size();
  const std::size_t others = count_of(titles, set_of(Type::word));
  if (!(has_ends ? piles == 0 || shows_pegs
                 : shows_pegs && !has_any(titles, set_of(Type::from, Type::to))) ||
      others > (has_signs ? most_other_titles : 1))
    return false;
  titles_ = std::move(titles);
  return true;
}

std::optional<bool> RowReader::is_to_first() const {
  const auto from = std::ranges::find(titles_, Type::from, &Token::type);
  if (from == titles_.end()) return std::nullopt;
  return std::ranges::find(titles_, Type::to, &Token::type) < from;
}

// As many cells as there are titles, if the row allows it.
std::vector<Tokens> RowReader::cells_under_titles(Tokens tokens) const {
  std::vector<Tokens> cells = cells_of(tokens);
  // Tabs may also line the cells up, and a column that counts the rows may have no title.
  if (!has_any(titles_, peg_values) && cells.size() > titles_.size())
    std::erase_if(cells, [](Tokens cell) { return cell.empty(); });
  if (cells.size() == titles_.size() + 1 && titles_[0].type != Type::word &&
      titles_.back().type != Type::word && cells[0].size() == 1 && cells[0][0].type == Type::number)
    cells.erase(cells.begin());
  if (cells.size() + 1 == titles_.size() &&
      (titles_.back().type == Type::word || tokens.back().text == "\t"))
    cells.emplace_back();
  return cells;
}

// Each cell is put after its title, and the whole is read as a sentence: "disc 1 from A to C".
bool RowReader::read_cells(Tokens tokens, Row& row) const {
  const std::vector<Tokens> cells = cells_under_titles(tokens);
  if (cells.size() != titles_.size()) return false;
  std::vector<Token> sentence;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Token title = titles_[i];
    Tokens cell = cells[i];
    if (is_at(titles_, i, peg_values)) {
      cell = without_outer_brackets(cell);
      row.piles.push_back(
          {title.type == Type::number ? Place{Kind::none, title.value} : title.as_peg()});
      if (read_discs(cell, 0, row.piles.back()) != cell.size()) return false;
    } else if (title.type == Type::word) {
      // Such a cell counts the rows, shows the pegs, holds a move, or is a remark.
      take_piles(cell, row.piles);
      if (cell.size() == 1 && cell[0].type == Type::number) continue;
      row.has_remark |= !cell.empty() && !has_any(cell, row_values);
      sentence.insert(sentence.end(), cell.begin(), cell.end());
    } else if (cell.size() == 1 &&
               is_at(cell, 0, title.type == Type::disc ? disc_values : peg_values)) {
      sentence.push_back(title);
      sentence.push_back(cell[0]);
      if (title.type == Type::disc) sentence.back().type = Type::disc_name;
    } else if (has_any(cell, ~no_discs) || !has_any(titles_, peg_values)) {
      return false;
    }
  }
  read_sentences(sentence, row);
  row.is_bare = true;
  return row.flaw.empty() && (row.moves.size() == 1 || (row.moves.empty() && !row.piles.empty()));
}

Row RowReader::read(Tokens written) const {
  const std::vector<Token> joined = with_joined_names(written);
  Tokens tokens = joined;
  if (Row row; read_pddl(tokens, row)) return row;
  if (Row row; !titles_.empty() && has_any(tokens, row_values) && read_cells(tokens, row))
    return row;
  Row row;
  take_piles(tokens, row.piles);
  if (is_at(tokens, 0, prose_words) && is_at(tokens, 1, set_of(Type::colon)) &&
      is_at(tokens, 2, set_of(Type::open)) && is_at(tokens, 3, set_of(Type::move)))
    tokens = tokens.subspan(2);  // Plan = [move(a, c), ...]
  constexpr TypeSet bare =
      row_values | brackets | separators | set_of(Type::move, Type::step, Type::colon);
  row.is_bare = !has_any(tokens, ~bare) && read_values(tokens, row);
  row.is_untitled = row.is_bare;
  if (!row.is_bare) {
    row.moves.clear();
    read_sentences(tokens, row);
  } else if (!titles_.empty() && !has_any(tokens, brackets)) {
    row.flaw = "this row does not have the columns that the titles name";
  }
  if (!row.flaw.empty() && row.flaw != cut_short) row.moves.clear();
  return row;
}

}  // namespace fano::detail::hanoi
