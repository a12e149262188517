// Upper bounds on the size of a deck.
//
// With k symbols on a card, and none on every card, there are at most k^2 - k + 1 cards. Where
// cards share one symbol, a deck of that size is a projective plane of order k - 1, so the bound is
// one less if there is no such plane. A limit on the symbols brings in two more bounds, Fisher's
// and Johnson's.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::existence {
namespace {

// Johnson's bound. A symbol on d cards makes d (d - 1) / 2 matches, and the sum of those is least
// when the symbols are used evenly: each on `each` cards, and `once_more` of them on one more. If
// even that is more matches than the pairs of cards allow, there is no such deck.
bool makes_too_many_matches(std::uint64_t cards, std::uint64_t per_card, std::uint64_t shared,
                            std::uint64_t symbols) {
  const std::uint64_t each = cards * per_card / symbols;
  const std::uint64_t once_more = cards * per_card % symbols;
  return symbols * pairs_among(each) + once_more * each > shared * pairs_among(cards);
}

}  // namespace

DeckBound most_cards(std::uint64_t per_card, std::uint64_t shared,
                     std::optional<std::uint64_t> symbols) {
  const std::uint64_t order = per_card - 1;
  DeckBound bound{plane_size(order),
                  {"with {per_card} symbols a card there can be at most {cards} cards", per_card,
                   plane_size(order)}};
  if (shared == 1 && order > 1) {
    if (const Existence plane = plane_exists(static_cast<std::uint32_t>(order));
        plane.exists != true) {
      bound.reason = {
          "a full deck of {cards} cards would be a plane of order {order}, and {reason}",
          bound.cards, order, plane.reason};
      if (plane.exists == false) --bound.cards;
    }
  }
  if (!symbols) return bound;
  if (*symbols < per_card) return {0, {"one card needs {per_card} symbols", per_card}};
  for (std::uint64_t cards = 2; cards <= bound.cards; ++cards) {
    if (cards > *symbols)
      return {*symbols, "no deck has more cards than symbols (Fisher's inequality)"};
    if (makes_too_many_matches(cards, per_card, shared, *symbols)) {
      return {cards - 1,
              {"among {cards} cards on {symbols} symbols, some two would share more than {shared} "
               "however evenly the symbols were used",
               cards, *symbols, shared}};
    }
  }
  return bound;
}

}  // namespace fano::detail::existence
