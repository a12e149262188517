// Line breaks in the wrong places, as likely causes of a failed verification. The verifier sees
// only blocks, so it would blame a line with two cards on it for a card's worth of wrong symbols.
#include <numeric>

#include "fano/core/messages/messages.hpp"
#include "fano/generators/repair/repair.hpp"
#include "fano/jobs/verify/verify.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail::verifying {
namespace {

Finding finding_of(const DesignTerms& terms, const repairs::Recut& recut) {
  std::vector<std::uint64_t> lines(recut.lines);
  std::iota(lines.begin(), lines.end(), recut.first);
  const Message blocks = terms.blocks(lines);
  const std::size_t count = recut.cards.size();
  Message message;
  if (recut.lines == 1) {
    message = terms.choose(
        {"{card} has the symbols of {count} cards: is a line break missing?", blocks, count},
        {"{line} has the points of {count} lines: is a line break missing?", blocks, count},
        {"{block} has the points of {count} blocks: is a line break missing?", blocks, count});
  } else if (count == 1) {
    message =
        terms.choose({"{cards} together have the symbols of one card: are they one?", blocks},
                     {"{lines} together have the points of one line: are they one?", blocks},
                     {"{blocks} together have the points of one block: are they one?", blocks});
  } else {
    message = {"{blocks} fit if they are broken elsewhere: is a line break in the wrong place?",
               blocks};
  }
  return terms.finding("line-break", std::move(message), lines, {});
}

// Such a move looks much like a symbol too many on one card, and one too few on another.
bool moves_one_symbol(const Design& deck, const repairs::Recut& recut) {
  const std::size_t typed = deck[recut.first].size();
  const std::size_t meant = recut.cards[0].size();
  return recut.lines == recut.cards.size() && std::max(typed, meant) == std::min(typed, meant) + 1;
}

}  // namespace

WrongBreaks wrong_breaks(const DesignTerms& terms, const Verdict& verdict) {
  const LabelledDesign& structure = terms.structure();
  const Design& deck = structure.design;
  const auto pairs = std::ranges::find(verdict.violations, Rule::meeting, &Violation::rule);
  const bool is_uneven =
      std::ranges::count(verdict.violations, Rule::equal_blocks, &Violation::rule) > 0;
  // The recut deck is verified, which should stay quick.
  constexpr std::uint64_t most_symbols = 1 << 20;
  if ((verdict.kind != Kind::deck && verdict.kind != Kind::projective_plane) ||
      pairs == verdict.violations.end() || structure.rows == Rows::points ||
      deck.block_count() == 0 || deck.incidence_count() > most_symbols)
    return {};
  const std::uint64_t shared = pairs->examples.front().expected;
  repairs::Recutting recuts = repairs::recuts_to_one_size(deck, shared);
  if (recuts.empty() && is_uneven)
    recuts = repairs::evident_recuts(deck, verdict.usual_size, shared);
  if (recuts.empty()) return {};
  WrongBreaks found;
  found.explain_all =
      verify(repairs::recut(deck, recuts), {.as = Kind::deck, .shared = shared}, {.threads = 1})
          .valid;
  for (const repairs::Recut& recut : recuts) {
    if (found.explain_all || !moves_one_symbol(deck, recut))
      found.findings.push_back(finding_of(terms, recut));
  }
  return found;
}

}  // namespace fano::detail::verifying
