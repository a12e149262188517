// "Invalid" needs a reading that makes sense.
//
// People's slips spoil a few pairs of cards. A misunderstanding spoils most of them, or leaves
// brackets and commas in the names. A verdict on such a reading would be about our guess, and not
// about the user's file.
#include <algorithm>

#include "fano/core/reshape/reshape.hpp"
#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

using Cause = Objection::Cause;

// A wrong symbol on one card in eight spoils less than this share of the pairs, in any size of
// deck.
constexpr double share_of_slips = 0.25;

std::ptrdiff_t count_of(const std::string& name, std::string_view signs) {
  return std::ranges::count_if(name, [&](char sign) { return signs.find(sign) != signs.npos; });
}

// Nobody calls a symbol "(1" or "owl]".
bool has_stray_bracket(const std::string& name) {
  return count_of(name, "([{") != count_of(name, ")]}");
}

// "Adler, Mia" and "3+4=7" may be symbols. They may also be a card that was not cut up, as "2 4 9"
// is.
bool may_be_notation(const std::string& name) {
  return count_of(name, ",;|=<>{}[]\\\"") > 0 ||
         (count_of(name, " ") > 0 &&
          std::ranges::count(tokens_of(name), Token::Kind::number, &Token::kind) > 1);
}

// A name that passes `test`, if most blocks have one.
std::optional<std::string> name_on_most_blocks(const Design& design, const Names& symbols,
                                               bool (*test)(const std::string&)) {
  std::vector<bool> passes;
  for (const std::string& name : symbols.typed) passes.push_back(test(name));
  const auto first = std::ranges::find(passes, true);
  if (first == passes.end()) return std::nullopt;
  std::uint64_t blocks = 0;
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    blocks += std::ranges::any_of(design[block], [&](Point point) -> bool { return passes[point]; })
                  ? 1
                  : 0;
  if (2 * blocks <= design.block_count()) return std::nullopt;
  return symbols.typed[first - passes.begin()];
}

// Lines such as "Ann vs Bob" share exactly one word, which stands between the others on each.
std::optional<Point> connective_of(const Design& design) {
  if (design.block_count() < 3 || design[0].size() != 3) return std::nullopt;
  for (std::uint64_t block = 1; block < design.block_count(); ++block) {
    if (design[block].size() != 3 || design[block][1] != design[0][1]) return std::nullopt;
  }
  return design[0][1];
}

// Of the first few blocks, the share that pass `test`.
template <typename Test>
double share_of_blocks(const Design& design, Test test) {
  constexpr std::uint64_t enough = 100;
  const std::uint64_t count = std::min(design.block_count(), enough);
  double passing = 0;
  for (std::uint64_t block = 0; block < count; ++block) passing += test(design[block]) ? 1 : 0;
  return count == 0 ? 0 : passing / static_cast<double>(count);
}

// A symbol twice on a card is a slip. On every third card, it shows rows of another kind, such as
// those of an orthogonal array.
bool often_repeats_points(const Design& design) {
  return design.block_count() > 3 &&
         share_of_blocks(design, [](std::span<const Point> block) {
           // A long block shows its repeats in its first points.
           const auto start = block.first(std::min<std::size_t>(block.size(), 16));
           return std::ranges::any_of(
               start, [&](Point point) { return std::ranges::count(start, point) > 1; });
         }) > 1.0 / 3;
}

// A word in front of every line, as in "Ticket 7 1 2 4", is rather part of a label.
bool always_starts_alike(const Design& design) {
  if (design.block_count() < 4 || design[0].empty()) return false;
  const auto starts_alike = [&](std::span<const Point> block) {
    return !block.empty() && block[0] == design[0][0];
  };
  return starts_alike(design[design.block_count() - 1]) &&
         share_of_blocks(design, starts_alike) == 1;
}

// The first name of a block, if on every block it starts with a word that the second does not. The
// rows are then sentences, such as "has points 1, 2, 4".
std::optional<std::string> name_with_lead_in(const Design& design, const Names& symbols) {
  if (design.block_count() < 3 || design[0].empty()) return std::nullopt;
  const std::string first = symbols[design[0][0]];
  const std::string word = first.substr(0, first.find(' ') + 1);
  const auto leads_in = [&](std::span<const Point> block) {
    return block.size() > 1 && symbols[block[0]].starts_with(word) &&
           !symbols[block[1]].starts_with(word);
  };
  const bool is_one_symbol = always_starts_alike(design);
  return !word.empty() && !is_one_symbol && share_of_blocks(design, leads_in) == 1
             ? std::optional(first)
             : std::nullopt;
}

// The rows of matrices that were run together repeat each other, which those of one seldom do.
bool has_many_twins(const Design& design) {
  if (design.point_count() < 2 * design.block_count()) return false;
  const Design rows = dual(design);
  const auto twins = std::ranges::count_if(
      detail::repeated_blocks(rows), [&](const auto& pair) { return rows[pair.first].size() > 2; });
  return 10 * static_cast<std::uint64_t>(twins) > design.point_count();
}

}  // namespace

std::optional<Objection> audit_sense(const Design& design, const Names& symbols,
                                     const Guesswork& guesswork,
                                     const std::function<Faults()>& faults) {
  if (guesswork.of_names && design.block_count() == 1 &&
      design.incidence_count() > 2 * design.point_count())
    return Objection{Cause::too_little_left};
  if (const auto connective = guesswork.of_layout ? connective_of(design) : std::nullopt)
    return Objection{Cause::punctuation, 0, symbols[*connective]};
  if ((guesswork.of_layout || guesswork.of_names) && often_repeats_points(design))
    return Objection{Cause::unexplained};
  std::optional<std::string> notation;
  if (guesswork.of_names) {
    if (const auto name = name_on_most_blocks(design, symbols, has_stray_bracket))
      return Objection{Cause::punctuation, 0, *name};
    if (const auto name = name_with_lead_in(design, symbols); name && !faults().is_valid)
      return Objection{Cause::punctuation, 0, *name};
    notation = name_on_most_blocks(design, symbols, may_be_notation);
  }
  // Where few symbols come twice, a deck is valid as easily by chance: any one line is.
  const bool is_loose = 3 * design.point_count() > 2 * design.incidence_count();
  if (notation && is_loose) return Objection{Cause::punctuation, 0, *notation};
  const bool has_twins = guesswork.of_extent && has_many_twins(design);
  const bool is_guessed =
      guesswork.of_layout || (guesswork.of_names && always_starts_alike(design));
  const bool is_suspect = is_guessed && (guesswork.is_judged || is_loose);
  if (!notation && !has_twins && !is_suspect) return std::nullopt;

  const Faults found = faults();
  // Where nearly every pair is faulty, some explanation can always be found.
  if (found.is_valid || (found.are_explained && found.share <= 1 - share_of_slips))
    return std::nullopt;
  if (notation) return Objection{Cause::punctuation, 0, *notation};
  // Among a few cards, one slip spoils a larger share, but can be checked at a glance.
  constexpr std::uint64_t few_faults = 3;
  const bool are_few =
      found.count <= few_faults && (found.share <= 2 * share_of_slips || design.block_count() < 3);
  if (are_few || found.share <= share_of_slips) return std::nullopt;
  return Objection{has_twins ? Cause::twins : Cause::unexplained};
}

}  // namespace fano::audit
