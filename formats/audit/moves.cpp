// The audit of lists of moves and of plans. The idea is that a list shows by itself what its moves
// look like: one of its rows gives the words, and the reading gives the names of the pegs. A line
// that has those in common with the list could be a move, whatever the language.
#include <algorithm>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

using detail::lower_case;

// As in "A to peg C". Pegs further apart are more often in a sentence about the puzzle.
constexpr std::size_t most_between_pegs = 3;

bool is_capital(const Token& token) {
  return token.text.size() == 1 && token.text[0] >= 'A' && token.text[0] <= 'Z';
}

// Korean joins its particles to a name, so a space is put where ASCII meets a wide character.
std::string with_scripts_apart(std::string_view text) {
  constexpr unsigned char first_wide = 0xe0;
  std::string spaced;
  for (const unsigned char byte : text) {
    if (byte >= first_wide && !spaced.empty() && (spaced.back() & 0x80) == 0) spaced += ' ';
    spaced += static_cast<char>(byte);
  }
  return spaced;
}

// The words and numbers of a line, in lower case.
struct Wording {
  std::vector<std::string> words;
  std::vector<bool> is_peg, is_number;

  // Where pegs have capitals, a small letter is a word. The two numbers of a power name nothing.
  Wording(std::string_view text, std::span<const std::string> pegs, bool pegs_have_capitals) {
    const std::vector<Token> tokens = tokens_of(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      if (token.kind == Token::Kind::sign || (i > 0 && tokens[i - 1].text == "^") ||
          (i + 1 < tokens.size() && tokens[i + 1].text == "^"))
        continue;
      words.push_back(lower_case(token.text));
      is_number.push_back(token.kind == Token::Kind::number);
      const bool is_small = token.text.size() == 1 && !is_number.back() && !is_capital(token);
      is_peg.push_back(!(is_small && pegs_have_capitals) &&
                       std::ranges::count(pegs, words.back(), lower_case) > 0);
    }
  }

  // Those that stay the same from move to move.
  [[nodiscard]] std::set<std::string> fixed_words() const {
    std::set<std::string> fixed;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!is_peg[i] && !is_number[i]) fixed.insert(words[i]);
    }
    return fixed;
  }

  [[nodiscard]] bool has_number_after(const std::string& word) const {
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (is_number[i] && !is_number[i - 1] && words[i - 1] == word) return true;
    }
    return false;
  }
};

// Whether a line starts like the row, with any peg for a peg and any number for a number. It must
// do so past its first peg, or else up to its end, which may cut a word short.
bool starts_like(std::string_view line, std::string_view row, std::span<const std::string> pegs) {
  const std::vector<Token> said = tokens_of(line);
  const std::vector<Token> model = tokens_of(row);
  const auto is_peg = [&](const Token& token) {
    return std::ranges::count(pegs, lower_case(token.text), lower_case) > 0;
  };
  for (std::size_t i = 0; i < std::min(said.size(), model.size()); ++i) {
    const std::string word = lower_case(said[i].text);
    const auto fits = [&](std::string_view whole) {
      return i + 1 == said.size() ? lower_case(whole).starts_with(word) : lower_case(whole) == word;
    };
    const bool are_numbers = said[i].kind == Token::Kind::number && model[i].kind == said[i].kind;
    if (!are_numbers && !(is_peg(model[i]) ? std::ranges::any_of(pegs, fits) : fits(model[i].text)))
      return false;
    const bool is_past_peg =
        i > 0 && is_peg(model[i - 1]) && model[i - 1].kind != Token::Kind::number;
    if (is_past_peg || i + 1 == said.size()) return true;
  }
  return false;
}

}  // namespace

bool could_be_move(std::string_view line, Whereabouts whereabouts, std::string_view row,
                   std::span<const std::string> pegs) {
  const bool has_capitals = std::ranges::any_of(tokens_of(row), is_capital);
  const Wording said(line, pegs, has_capitals);
  const Wording model(row, pegs, has_capitals);
  if (whereabouts == Whereabouts::as_titles)
    return said.words.size() == 2 && said.is_peg[0] && said.is_peg[1];
  std::set<std::string> named;
  std::optional<std::size_t> last_peg;
  bool has_two_pegs = false;
  bool has_disc = false;
  for (std::size_t i = 0; i < said.words.size(); ++i) {
    // A number is a disc if the word before it introduces a number in the row too.
    if (i > 0 && said.is_number[i] && !has_disc && model.has_number_after(said.words[i - 1])) {
      has_disc = true;
    } else if (said.is_peg[i]) {
      const bool is_any_distance = whereabouts == Whereabouts::inside && !said.is_number[i];
      has_two_pegs |= last_peg && (is_any_distance || i - *last_peg <= most_between_pegs + 1);
      last_peg = i;
      named.insert(said.words[i]);
    }
  }
  if (has_disc && !named.empty()) return true;
  const bool introduces = whereabouts == Whereabouts::may_introduce && named.size() > 2;
  if (!introduces &&
      (has_two_pegs || starts_like(with_scripts_apart(line), with_scripts_apart(row), pegs)))
    return true;

  // A damaged row has mostly the row's words: with a peg, or else at least half of them.
  const std::set<std::string> own = said.fixed_words();
  if (own.empty())
    return named.size() == 1 && named.begin()->find_first_not_of("0123456789") != std::string::npos;
  const std::set<std::string> usual = model.fixed_words();
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(own, [&](const std::string& word) { return usual.contains(word); }));
  return 2 * shared > own.size() && (!named.empty() || 2 * shared >= usual.size());
}

// Counts the discs on each peg, until a move takes from an empty one. The first move shows the
// start peg, which is taken to have as many discs as are asked of it.
void MoveDirection::play(Way& way, std::uint32_t from, std::uint32_t to) {
  if (!way.start) way.start = from;
  way.discs.resize(std::max<std::size_t>(way.discs.size(), std::max(from, to) + 1));
  way.is_stuck |= from != way.start && way.discs[from] == 0;
  if (way.is_stuck) return;
  if (from != way.start) --way.discs[from];
  ++way.discs[to];
  ++way.moves;
}

void MoveDirection::add(std::uint32_t from, std::uint32_t to) {
  play(as_read_, from, to);
  play(exchanged_, to, from);
}

bool MoveDirection::makes_sense() const { return as_read_.moves > exchanged_.moves; }

Rehearsal::Rehearsal(std::span<const std::uint8_t> start, std::size_t pegs) : piles_(pegs) {
  for (auto disc = static_cast<std::uint32_t>(start.size()); disc-- > 0;)
    piles_[start[disc]].push_back(disc);
}

bool Rehearsal::play(std::optional<std::uint32_t> disc, std::uint32_t from, std::uint32_t to) {
  if (std::max(from, to) >= piles_.size() || piles_[from].empty()) return false;
  const std::uint32_t top = piles_[from].back();
  if (disc.value_or(top) != top || (!piles_[to].empty() && piles_[to].back() <= top)) return false;
  piles_[from].pop_back();
  piles_[to].push_back(top);
  return true;
}

bool could_be_step(std::string_view line) {
  return std::ranges::any_of(tokens_of(line.substr(0, line.find('#'))),
                             [](const Token& token) { return token.kind != Token::Kind::sign; });
}

bool could_count_steps(std::span<const std::string> numbers) {
  const std::size_t first = !numbers.empty() && numbers[0] == "0" ? 0 : 1;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] != std::to_string(first + i)) return false;
  }
  return numbers.size() > 1;
}

}  // namespace fano::audit
