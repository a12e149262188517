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

}  // namespace

bool could_be_move(std::string_view line, Whereabouts whereabouts, std::string_view row,
                   std::span<const std::string> pegs) {
  const bool has_capitals = std::ranges::any_of(tokens_of(row), is_capital);
  const Wording said(line, pegs, has_capitals);
  const Wording model(row, pegs, has_capitals);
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
  if (has_two_pegs && !(whereabouts == Whereabouts::may_introduce && named.size() > 2)) return true;

  // A damaged row has mostly the row's words: with a peg, or else at least half of them.
  const std::set<std::string> own = said.fixed_words();
  const std::set<std::string> usual = model.fixed_words();
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(own, [&](const std::string& word) { return usual.contains(word); }));
  return 2 * shared > own.size() && (!named.empty() || 2 * shared >= usual.size());
}

// The first move shows the start, which has as many discs as are asked of it.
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
