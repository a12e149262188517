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
  using Cause = Objection::Cause;
  if (guesswork.of_names && design.block_count() == 1 &&
      design.incidence_count() > 2 * design.point_count())
    return Objection{Cause::too_little_left};
  if (const auto connective = guesswork.of_layout ? connective_of(design) : std::nullopt)
    return Objection{Cause::punctuation, 0, symbols[*connective]};
  std::optional<std::string> notation;
  if (guesswork.of_names) {
    if (const auto name = name_on_most_blocks(design, symbols, has_stray_bracket))
      return Objection{Cause::punctuation, 0, *name};
    notation = name_on_most_blocks(design, symbols, may_be_notation);
  }
  // Where few symbols come twice, a deck is valid as easily by chance: any one line is.
  const bool is_loose = 3 * design.point_count() > 2 * design.incidence_count();
  if (notation && is_loose) return Objection{Cause::punctuation, 0, *notation};
  const bool has_twins = guesswork.of_extent && has_many_twins(design);
  const bool repeats_points =
      design.incidence_count() > design.block_count() * design.point_count();
  const bool is_suspect =
      guesswork.of_layout && (guesswork.is_judged || is_loose || repeats_points);
  if (!notation && !has_twins && !is_suspect) return std::nullopt;

  const Faults found = faults();
  if (found.is_valid || found.are_explained) return std::nullopt;
  if (notation) return Objection{Cause::punctuation, 0, *notation};
  // Among a few cards, one slip spoils a larger share, but can be checked at a glance.
  constexpr std::uint64_t few_faults = 3;
  const bool are_few =
      found.count <= few_faults && (found.share <= 2 * share_of_slips || design.block_count() < 3);
  if (are_few || found.share <= share_of_slips) return std::nullopt;
  return Objection{has_twins ? Cause::twins : Cause::unexplained};
}

}  // namespace fano::audit
