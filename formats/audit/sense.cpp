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

// People write "T-rex", "Mrs. O'Neil" and "bat (animal)". They do not write "(1" or "2 4 9".
bool is_piece_of_notation(const std::string& name) {
  const auto count = [&](std::string_view signs) {
    return std::ranges::count_if(name, [&](char sign) { return signs.find(sign) != signs.npos; });
  };
  if (count(",;|=<>{}[]\\\"") > 0 || count("(") != count(")")) return true;
  return count(" -") > 0 &&
         std::ranges::count(tokens_of(name), Token::Kind::number, &Token::kind) > 1;
}

// A name with punctuation, if such names fill a good part of the table.
std::optional<std::string> punctuated_name(const Design& design, const Names& symbols) {
  std::vector<bool> is_punctuated;
  for (const std::string& name : symbols.typed) is_punctuated.push_back(is_piece_of_notation(name));
  const auto first = std::ranges::find(is_punctuated, true);
  if (first == is_punctuated.end()) return std::nullopt;
  const auto has_one = [&](Point point) -> bool { return is_punctuated[point]; };
  std::uint64_t blocks = 0;
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    blocks += std::ranges::any_of(design[block], has_one) ? 1 : 0;
  if (2 * blocks <= design.block_count()) return std::nullopt;
  return symbols.typed[first - is_punctuated.begin()];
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
  const auto punctuated = guesswork.of_names ? punctuated_name(design, symbols) : std::nullopt;
  // Hardly a symbol comes twice, unless it is one that all the blocks share.
  const bool is_loose = design.point_count() + design.block_count() > design.incidence_count();
  const bool has_twins = guesswork.of_extent && has_many_twins(design);
  if (!punctuated && !has_twins && !(guesswork.of_layout && (guesswork.is_judged || is_loose)))
    return std::nullopt;

  const Faults found = faults();
  // Lines that share only an "=" are a valid deck, and so is any one line.
  if (punctuated && is_loose) return Objection{Cause::punctuation, 0, *punctuated};
  if (found.is_valid || found.are_explained || found.share <= share_of_slips) return std::nullopt;
  if (punctuated) return Objection{Cause::punctuation, 0, *punctuated};
  // So few faults can be checked at a glance, whatever their share.
  constexpr std::uint64_t few_faults = 3;
  if (found.count <= few_faults) return std::nullopt;
  return Objection{has_twins ? Cause::twins : Cause::unexplained};
}

}  // namespace fano::audit
