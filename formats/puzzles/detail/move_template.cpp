// Most lists repeat one sentence in which only the step, the disc and the two pegs change. The idea
// is to set the first lines under each other: the columns that change are the slots, and the rest
// can be in any language. Two slots hold pegs, which shows in their sharing a name.
//
// Nothing here has to be safe. A later line is read only if it has the very same words, so one with
// a "not" in it is left to the audit, which refuses it. Which peg comes first is audited too.
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/puzzles/detail/move_rows.hpp"

namespace fano::detail::hanoi {
namespace {

using Lines = std::vector<std::vector<Token>>;

// Limits on the lines that are compared. Both pegs have changed within three moves on three pegs,
// and within 26 on the most pegs.
constexpr std::size_t fewest_lines = 3;
constexpr std::size_t most_lines = 32;
constexpr std::size_t most_slots = 4;

// A full stop that ends a line is no part of the sentence.
std::size_t length_of(Tokens line) {
  return line.size() - (has_before(line, line.size(), set_of(Type::stop)) ? 1 : 0);
}

// The first line, and those after it that differ from it in no more than the slots could.
Lines similar_lines(std::string_view text, PegNames& names) {
  Lines lines;
  for (std::size_t seen = 0; seen < 2 * most_lines && lines.size() < most_lines; ++seen) {
    std::vector<Token> line = move_tokens(text::take_line(text), names);
    line.resize(length_of(line));
    if (line.empty()) continue;
    if (!lines.empty() && line.size() != lines[0].size()) break;
    std::size_t changes = 0;
    for (std::size_t i = 0; !lines.empty() && i < line.size(); ++i)
      changes += lower_case(line[i].text) != lower_case(lines[0][i].text) ? 1 : 0;
    if (changes > most_slots) break;
    lines.push_back(std::move(line));
  }
  return lines;
}

std::set<std::string> column_of(const Lines& lines, std::size_t column) {
  std::set<std::string> words;
  for (const auto& line : lines) words.insert(lower_case(line[column].text));
  return words;
}

bool counts_lines(const Lines& lines, std::size_t column) {
  return std::ranges::adjacent_find(lines, [&](const auto& line, const auto& next) {
           return next[column].value != line[column].value + 1;
         }) == lines.end();
}

// Whether two columns could be source and target. No move goes to its own peg, and the second move
// has a peg of the first as its source.
bool could_be_pegs(const Lines& lines, std::size_t left, std::size_t right) {
  const std::uint32_t source = lines[1][left].value;
  return (source == lines[0][left].value || source == lines[0][right].value) &&
         std::ranges::none_of(lines,
                              [&](auto& line) { return line[left].text == line[right].text; });
}

}  // namespace

// Sorts the columns into fixed words, the step, the disc and the pegs. Returns false unless that
// gives two pegs, and at most one disc.
bool MoveTemplate::find_slots(const Lines& lines) {
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < lines[0].size(); ++i) {
    const bool is_number = lines[0][i].type == Type::number;
    const bool is_slot = is_number || column_of(lines, i).size() > 1;
    words_.push_back(is_slot ? std::nullopt : std::optional(lower_case(lines[0][i].text)));
    if (is_number && !has_step_ && numbers.empty() && counts_lines(lines, i)) {
      has_step_ = true;
    } else if (is_slot) {
      (is_number ? numbers : pegs_).push_back(i);
    }
  }
  has_peg_numbers_ = pegs_.empty() && numbers.size() >= 2;
  if (has_peg_numbers_) {
    // Of three numbers the disc is the first, unless only the first two can be the pegs.
    if (numbers.size() == 3 && !could_be_pegs(lines, numbers[1], numbers[2]) &&
        could_be_pegs(lines, numbers[0], numbers[1]))
      std::ranges::rotate(numbers, numbers.begin() + 2);
    pegs_.assign(numbers.end() - 2, numbers.end());
    numbers.resize(numbers.size() - 2);
  }
  if (!numbers.empty()) disc_ = numbers[0];
  // A number that never changes may be the disc, or the total in "Paso 1 de 7".
  return pegs_.size() == 2 && numbers.size() <= 1 &&
         (!disc_ || column_of(lines, *disc_).size() > 1);
}

std::optional<MoveTemplate> MoveTemplate::of(std::string_view text, PegNames& names) {
  const Lines lines = similar_lines(text, names);
  MoveTemplate found;
  if (lines.size() < fewest_lines || !found.find_slots(lines) ||
      has_any(lines[0], set_of(Type::odd, Type::denial, Type::discs, Type::ellipsis)))
    return std::nullopt;
  const std::size_t first = found.pegs_[0];
  const std::size_t second = found.pegs_[1];
  std::set<std::string> names_used = column_of(lines, first);
  if (std::ranges::none_of(column_of(lines, second),
                           [&](auto& name) { return names_used.contains(name); }))
    return std::nullopt;
  // A first line whose names never come again is no move, but may hold the titles.
  const Lines later(lines.begin() + 1, lines.end());
  names_used = column_of(later, first);
  names_used.merge(column_of(later, second));
  if (!names_used.contains(lower_case(lines[0][first].text)) &&
      !names_used.contains(lower_case(lines[0][second].text)))
    return std::nullopt;
  const Tokens before = Tokens(lines[0]).first(first);
  const Tokens between = Tokens(lines[0]).subspan(first + 1, second - first - 1);
  const auto has = [](Tokens tokens, Type type) { return has_any(tokens, set_of(type)); };
  if (has(between, Type::arrow) || (has(before, Type::from) && has(between, Type::to)))
    found.is_to_first = false;
  if (has(before, Type::to) && has(between, Type::from)) found.is_to_first = true;
  return found;
}

std::optional<WrittenMove> MoveTemplate::read(Tokens tokens, PegNames& names) const {
  if (length_of(tokens) != words_.size()) return std::nullopt;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const bool is_name = !has_peg_numbers_ && (i == pegs_[0] || i == pegs_[1]);
    const bool fits = words_[i] ? lower_case(tokens[i].text) == *words_[i]
                      : is_name ? !tokens[i].text.empty() && text::is_letter(tokens[i].text[0])
                                : tokens[i].type == Type::number;
    if (!fits) return std::nullopt;
  }
  const auto peg_at = [&](std::size_t i) {
    return has_peg_numbers_ ? tokens[i].as_peg()
                            : Place{Place::Kind::peg_letter, names.index_of(tokens[i].text)};
  };
  WrittenMove move{.from = peg_at(pegs_[0]), .to = peg_at(pegs_[1])};
  if (is_to_first == true) std::swap(move.from, move.to);
  // A lone number that only increases counts the moves, even if it skips one.
  if (disc_)
    move.disc = {has_step_ ? Place::Kind::disc : Place::Kind::peg_number, tokens[*disc_].value};
  return move;
}

}  // namespace fano::detail::hanoi
