// The audit of a program's reading. The reader says only which stretches of the text were its lists
// and comments. Everything else is cut into tokens here, so nothing can be dropped unseen.
//
// The verdict is about the lists as they are written. It holds for the program's deck if no other
// card is written anywhere, and if nothing changes the lists. No program is run, so the second
// is judged by names: a statement can reach a list only by standing next to it or by naming it.
#include <algorithm>
#include <map>
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

using Piece = RestOfProgram::Piece;
using Pieces = std::span<const Piece>;

const char* end_of_view(std::string_view text) { return text.data() + text.size(); }

bool is_sign_among(Pieces pieces, std::size_t at, std::string_view signs) {
  return at < pieces.size() && !pieces[at].is_list && pieces[at].kind == Token::Kind::sign &&
         signs.find(pieces[at].text) != std::string_view::npos;
}

bool is_name_at(Pieces pieces, std::size_t at) {
  return at < pieces.size() && pieces[at].kind != Token::Kind::sign;
}

// The same tests for the piece that is `distance` before `at`. They are false if there is none.
bool has_sign_before(Pieces pieces, std::size_t at, std::string_view signs,
                     std::size_t distance = 1) {
  return at >= distance && is_sign_among(pieces, at - distance, signs);
}

bool has_name_before(Pieces pieces, std::size_t at, std::size_t distance = 1) {
  return at >= distance && is_name_at(pieces, at - distance);
}

// Whether no space stands between the piece and the one before it.
bool is_attached(Pieces pieces, std::size_t at) {
  return at > 0 && at < pieces.size() && end_of_view(pieces[at - 1].text) == pieces[at].text.data();
}

// The dot of "deck.pop", and not a full stop.
bool selects_member(Pieces pieces, std::size_t at) {
  return is_sign_among(pieces, at, ".") && is_name_at(pieces, at + 1) &&
         is_attached(pieces, at + 1);
}

std::size_t first_list_in(Pieces pieces) {
  return std::ranges::find_if(pieces, &Piece::is_list) - pieces.begin();
}

// How a statement starts, whatever its numbers: "row7 =" is "row=".
std::string pattern_without_numbers(Pieces pieces) {
  std::string pattern;
  for (const Piece& piece : pieces) pattern += piece.text;
  std::erase_if(pattern, [](char letter) { return letter >= '0' && letter <= '9'; });
  return pattern;
}

// What a run of items has in common with the cards. Items end at commas, or at spaces if there are
// no commas.
struct Likeness {
  Likeness(Pieces run, const CardShape& cards) {
    const bool has_commas = std::ranges::count(run, ",", &Piece::text) > 0;
    for (std::size_t first = 0; first < run.size(); ++first) {
      const bool is_quoted = has_sign_before(run, first, "\"'");
      if (!is_name_at(run, first) && (!is_quoted || is_sign_among(run, first, ",\"'"))) continue;
      // The item ends with its last name, or just before its closing quote.
      std::size_t last = first;
      for (std::size_t at = first; has_commas && at < run.size() && run[at].text != ","; ++at) {
        if (is_name_at(run, at) || (is_quoted && is_sign_among(run, at + 1, "\"'"))) last = at;
      }
      const std::string_view item(run[first].text.data(), end_of_view(run[last].text));
      const bool is_number = item.find_first_not_of("0123456789") == std::string_view::npos;
      const bool is_symbol = cards.symbols.has(item);
      ++items;
      symbols += is_symbol ? 1 : 0;
      of_their_kind += is_symbol || (cards.are_numbers ? is_number : is_quoted) ? 1 : 0;
      first = last;
    }
  }

  std::size_t items = 0;
  std::size_t symbols = 0;
  std::size_t of_their_kind = 0;
};

// Whether the pieces from `first` up to `last`, with no bracket among them, could be a card.
bool could_be_card(Pieces all, std::size_t first, std::size_t last, const CardShape& cards) {
  const auto [items, symbols, of_their_kind] = Likeness(all.subspan(first, last - first), cards);
  // A slip in the deck may add a symbol that the list of all symbols lacks.
  if (items == 0 || (symbols + 1 >= cards.count && symbols > cards.width + 1)) return false;
  const bool are_alike = of_their_kind == items;
  const bool fills_card = items > 1 && items == cards.width && (are_alike || symbols > 0);
  const bool is_mostly_symbols = symbols > 1 && 2 * symbols >= items;
  const bool is_opened = has_sign_before(all, first, "[{(");
  // The sizes in [7, 3, [[1, 2, 4], ...]] belong to the list that follows them.
  if (is_opened && last < all.size() && all[last].is_list) return false;
  if (!is_opened || !is_sign_among(all, last, "]})")) {
    const bool is_alone = (first == 0 || all[first - 1].line < all[first].line) &&
                          (last == all.size() || all[last].line > all[first].line);
    return is_mostly_symbols || (fills_card && (are_alike || is_alone)) ||
           (is_alone && symbols == items && !cards.are_numbers);
  }
  // Arguments, as in range(1, 4) and 2-(7, 3, 1), are numbers of any meaning.
  if (all[first - 1].text == "(" && is_attached(all, first - 1) && cards.are_numbers)
    return items >= cards.width && is_mostly_symbols && all[first - 2].text != "-";
  if (items == 1) return are_alike && has_sign_before(all, first, "=,", 2);  // no subscript
  return fills_card || is_mostly_symbols || (are_alike && symbols > 0);
}

// The names that a statement gives to the list in it: what it assigns to, or else the receiver of
// a call such as pack.add(...).
std::vector<std::string_view> names_given(Pieces lead) {
  std::vector<std::string_view> names;
  std::string_view name;
  std::int64_t depth = 0;
  bool is_in_type = false;
  for (std::size_t at = 0; at < lead.size(); ++at) {
    const bool is_arrow = lead[at].text == "<" && is_sign_among(lead, at + 1, "-<");
    if (lead[at].text == "=" || is_arrow) {
      names.push_back(name);
      is_in_type = false;
    } else if (is_sign_among(lead, at, "[]")) {
      depth += lead[at].text == "[" ? 1 : -1;
    } else if (lead[at].text == ":") {
      // The type in "deck: Card[] =" is no name, but what follows the prompt "sage:" is.
      if (has_name_before(lead, at) && !is_sign_among(lead, at + 1, ":") && depth == 0)
        names.push_back(name);
      is_in_type = is_sign_among(lead, at + 2, "[<");
    } else if (lead[at].kind == Token::Kind::word && depth == 0 && !is_in_type &&
               !has_sign_before(lead, at, "]")) {
      name = lead[at].text;
    }
  }
  if (std::ranges::count(lead, "=", &Piece::text) + std::ranges::count(lead, "<", &Piece::text) ==
      0)
    names.clear();
  // The receiver is the last name but one of a path that follows no word, such as "return".
  std::size_t start = 0;
  while (start < lead.size() && !selects_member(lead, start + 1)) ++start;
  std::size_t receiver = start;
  while (selects_member(lead, receiver + 3)) receiver += 2;
  if (names.empty() && start < lead.size() && !has_name_before(lead, start))
    names.push_back(lead[receiver].text);
  return names;
}

// A sentence starts with a capital or ends in a full stop, and assigns, calls and selects nothing.
bool is_sentence(Pieces statement) {
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const bool calls = is_sign_among(statement, at, "([") && is_attached(statement, at);
    if (calls || selects_member(statement, at) || is_sign_among(statement, at, "=")) return false;
  }
  const auto first = std::ranges::find(statement, Token::Kind::word, &Piece::kind);
  return statement.back().text == "." ||
         (statement.back().text != ";" && (first->text[0] < 'a' || first->text[0] > 'z'));
}

// A statement goes on to the next line after "=", and into a `list` that opens there in a call or
// after the name of its type.
bool goes_on(Pieces before, std::string_view list) {
  const std::size_t last = before.size() - 1;
  return is_sign_among(before, last, "=") || (!list.empty() && is_sign_among(before, last, "(")) ||
         (list.starts_with('{') && is_sign_among(before, last, ">])"));
}

// Judges the statements that name a list or stand next to one.
class Uses {
 public:
  explicit Uses(std::span<const std::string_view> harmless) : harmless_(harmless) {}

  // "[...] + more", "[...][1:]" and "[...].slice(1)" compute another list.
  [[nodiscard]] bool computes_with(Pieces all, std::size_t list) const {
    if (has_sign_before(all, list, "+*|") && list > 1 && all[list - 2].line == all[list].line &&
        (has_name_before(all, list, 2) || has_sign_before(all, list, "])", 2)))
      return true;
    std::size_t after = list + 1;
    while (is_sign_among(all, after, ")")) ++after;
    if (selects_member(all, after)) return !is_harmless(all, after + 1);
    if (!is_sign_among(all, after, "+-*/|&[")) return false;
    const std::string_view gap(end_of_view(all[after - 1].text), all[after].text.data());
    const bool has_operand = after + 1 < all.size() && all[after + 1].line == all[after].line &&
                             !is_sign_among(all, after + 1, "*");
    return gap.find('\n') == std::string_view::npos && has_operand;
  }

  // Whether the name at `at` is only shown or handed on.
  [[nodiscard]] bool only_shows(Pieces statement, std::size_t at) const {
    std::size_t after = at + 1;
    for (std::int64_t depth = 0; after < statement.size(); ++after) {
      depth += is_sign_among(statement, after, "[") ? 1 : 0;
      if (depth == 0) break;
      depth -= is_sign_among(statement, after, "]") ? 1 : 0;
    }
    if (selects_member(statement, after)) return is_harmless(statement, after + 1);
    if (is_sign_among(statement, after, "=+-*<|&")) return false;
    if (at == 0 && is_sign_among(statement, 1, ":") && !is_sign_among(statement, 2, "="))
      return true;  // a prompt or label
    // It may be the argument of a call, or follow a keyword, or be echoed at a prompt.
    std::int64_t closed = 0;
    for (std::size_t before = at; before-- > 0;) {
      closed += is_sign_among(statement, before, ")") ? 1 : 0;
      if (is_sign_among(statement, before, "(") && closed-- == 0)
        return before > 0 && is_harmless(statement, before - 1);
    }
    const auto is_keyword = [&](const Piece& piece) { return is_harmless({&piece, 1}, 0); };
    const bool is_echoed = (at == 0 || has_sign_before(statement, at, ">:")) &&
                           (after == statement.size() || statement[after].text == ";");
    return is_echoed || std::ranges::any_of(statement.first(at), is_keyword);
  }

 private:
  [[nodiscard]] bool is_harmless(Pieces pieces, std::size_t at) const {
    return at < pieces.size() &&
           std::ranges::count(harmless_, detail::lower_case(pieces[at].text)) > 0;
  }

  std::span<const std::string_view> harmless_;
};

// Before its list, a name may be declared, with a type or with an empty list.
bool only_declares(Pieces statement, std::size_t at) {
  if (is_sign_among(statement, at + 1, ":;") || at + 1 == statement.size())
    return at == 0 || !has_sign_before(statement, at, "=");
  const Pieces rest = statement.subspan(at + 1);
  const auto is_empty_pair = [](const Piece& left, const Piece& right) {
    return (left.text == "[" && right.text == "]") || (left.text == "{" && right.text == "}") ||
           (left.text == "(" && right.text == ")");
  };
  return rest[0].text == "=" && std::ranges::adjacent_find(rest, is_empty_pair) != rest.end();
}

}  // namespace

RestOfProgram::RestOfProgram(std::string_view text, std::span<const std::string_view> lists,
                             std::span<const std::string_view> comments) {
  std::map<const char*, std::pair<std::string_view, bool>> parts{{end_of_view(text), {}}};
  for (const std::string_view comment : comments) parts[comment.data()] = {comment, false};
  for (const std::string_view list : lists) parts[list.data()] = {list, true};
  const char* counted = text.data();
  std::uint64_t line = 1;
  std::vector<std::size_t> starts;
  const auto add = [&](std::string_view part, Token::Kind kind, bool is_list) {
    // An underscore joins the words of a name.
    if (!is_list && !pieces_.empty() && !pieces_.back().is_list &&
        end_of_view(pieces_.back().text) == part.data() &&
        (part == "_" ? pieces_.back().kind != Token::Kind::sign
                     : pieces_.back().text.ends_with('_') && kind != Token::Kind::sign)) {
      pieces_.back() = {{pieces_.back().text.data(), end_of_view(part)}, Token::Kind::word, line};
      return;
    }
    const bool ends_line = !pieces_.empty() && std::find(end_of_view(pieces_.back().text),
                                                         part.data(), '\n') != part.data();
    if (pieces_.empty() || pieces_.back().text == ";" ||
        (ends_line && !goes_on(pieces_, is_list ? part : "")))
      starts.push_back(pieces_.size());
    line += std::count(std::exchange(counted, part.data()), part.data(), '\n');
    pieces_.push_back({part, kind, line, is_list});
  };
  const char* done = text.data();
  for (const auto& [start, part] : parts) {
    if (start < done) continue;
    for (const Token& token : tokens_of({done, start})) add(token.text, token.kind, false);
    if (part.second) add(part.first, Token::Kind::sign, true);
    done = start + part.first.size();
  }
  starts.push_back(pieces_.size());
  for (std::size_t i = 0; i + 1 < starts.size(); ++i)
    statements_.push_back(Pieces(pieces_).subspan(starts[i], starts[i + 1] - starts[i]));
}

std::vector<std::uint64_t> RestOfProgram::unused_lines() const {
  std::vector<std::uint64_t> lines;
  for (std::size_t at = 0; at < pieces_.size(); ++at) {
    const bool is_used = pieces_[at].is_list || is_sign_among(pieces_, at, "[]{}(),:;\"");
    if (!is_used && (lines.empty() || lines.back() != pieces_[at].line))
      lines.push_back(pieces_[at].line);
  }
  return lines;
}

std::optional<std::uint64_t> RestOfProgram::stray_card(const CardShape& cards) const {
  const auto ends_run = [&](std::size_t at) {
    return at == pieces_.size() || pieces_[at].is_list || is_sign_among(pieces_, at, "[]{}()=:;");
  };
  for (std::size_t first = 0, last = 0; first < pieces_.size(); first = std::max(last, first + 1)) {
    for (last = first; !ends_run(last);) ++last;
    // Only a pair of brackets holds several lines together.
    if (!has_sign_before(pieces_, first, "[{(") || !is_sign_among(pieces_, last, "]})")) {
      for (last = first; !ends_run(last) && pieces_[last].line == pieces_[first].line;) ++last;
    }
    if (could_be_card(pieces_, first, last, cards)) return pieces_[first].line;
  }

  // A statement may start as two cards do and hold no list, or have dots for the missing cards.
  std::map<std::string, std::size_t> leads;
  for (const Pieces statement : statements_) {
    if (const std::size_t list = first_list_in(statement); list < statement.size())
      ++leads[pattern_without_numbers(statement.first(list))];
  }
  std::erase_if(leads, [](const auto& lead) { return lead.first.empty() || lead.second < 2; });
  for (const Pieces statement : statements_) {
    if (first_list_in(statement) < statement.size()) continue;
    const std::string pattern = pattern_without_numbers(statement);
    const auto above = leads.upper_bound(pattern);
    // Brackets in the names cut a card into several runs, so the line is also taken whole.
    const Likeness whole(statement, cards);
    const bool is_row = !cards.are_numbers && whole.items == cards.width && whole.items > 1 &&
                        whole.symbols + 1 >= whole.items && whole.symbols > 1 &&
                        statement.back().text != ",";
    if (is_row || pattern == "..." || pattern == "…" ||
        (above != leads.begin() && pattern.starts_with(std::prev(above)->first)))
      return statement[0].line;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> RestOfProgram::change(
    std::span<const std::string_view> harmless) const {
  const Uses uses(harmless);
  std::map<std::string_view, const Piece*> first_list_named;
  std::map<std::string_view, std::string> first_leads;
  for (std::size_t at = 0; at < pieces_.size(); ++at) {
    if (pieces_[at].is_list && uses.computes_with(pieces_, at)) return pieces_[at].line;
  }
  for (const Pieces statement : statements_) {
    const std::size_t list = first_list_in(statement);
    if (list == statement.size()) continue;
    const std::vector<std::string_view> names = names_given(statement.first(list));
    for (const std::string_view name : names) first_list_named.emplace(name, &statement[list]);
    // After pack.add(...), pack.remove(...) gives no card.
    const std::string lead = pattern_without_numbers(statement.first(list));
    if (!names.empty() && first_leads.try_emplace(names.back(), lead).first->second != lead)
      return statement[list].line;
  }
  for (const Pieces statement : statements_) {
    // What leads up to a list gives it its name.
    const std::size_t list = first_list_in(statement);
    for (std::size_t at = list < statement.size() ? list : 0; at < statement.size(); ++at) {
      const auto named = first_list_named.find(statement[at].text);
      if (named == first_list_named.end() || uses.only_shows(statement, at) ||
          (&statement[at] < named->second && only_declares(statement, at)))
        continue;
      if (is_sentence(statement)) break;
      return statement[at].line;
    }
  }
  return std::nullopt;
}

}  // namespace fano::audit
