// Branch and bound over the changes to a deck, one clash at a time.
//
// Every repair must mend every clash, by a change to one of its two cards. So it is enough to pick
// one clash, and branch on all the changes that would help it. A branch is cut off when the changes
// paid for, and LowerBound's count of those still needed, pass the budget.
//
// Paying for a change is kept apart from choosing it. First, for each of the two cards that has no
// suitable change in hand, the search branches on whether the card pays for one more, or is sealed
// and never pays again. Either answer sharpens the bound before any symbol is tried. Only then does
// a card that has a change in hand try each symbol that would help.
//
// Each private function returns whether to go on, which is false once the visitor has had enough.
#include "fano/generators/repair/detail/edit_search.hpp"

#include <tuple>

namespace fano::detail::repairs {

void EditSearch::each(std::uint64_t changes, std::function<bool(const Cards&)> visit) {
  budget_ = changes;
  visit_ = std::move(visit);
  search();
}

bool EditSearch::search() {
  if (deck_.cost() > budget_) return true;
  const std::uint64_t left = budget_ - deck_.cost();
  if (bound_.changes(left) > left) return true;
  if (bound_.suspects().empty()) return finish();
  const std::uint32_t suspect = bound_.suspects().front();
  // Any of the suspect's clashes would do, so we take the one that promises the smallest search.
  // Removals have the fewest branches, and a witness that accuses only this card is likeliest to
  // be right. One that is a suspect itself has no accusations, and comes last.
  const auto difficulty = [&](EditedDeck::Clash clash) {
    const EditedDeck::Account& witness = deck_.account(clash.other);
    const std::uint32_t accusations = bound_.accusations(clash.other);
    return std::tuple(witness.is_open(), clash.excess < 0, !witness.is_sealed, accusations == 0,
                      accusations);
  };
  return mend(suspect, std::ranges::min(deck_.clashes(suspect), {}, difficulty));
}

bool EditSearch::after_flip(std::uint32_t card, Point symbol) {
  deck_.flip(card, symbol);
  const bool goes_on = search();
  deck_.unflip(card, symbol);
  return goes_on;
}

bool EditSearch::mend(std::uint32_t suspect, EditedDeck::Clash clash) {
  // Cards that share too much need a removal, and those that share too little an addition.
  const auto can_act = [&](std::uint32_t card) {
    const EditedDeck::Account& account = deck_.account(card);
    return (clash.excess > 0 ? account.removals_left : account.additions_left) > 0;
  };
  for (const std::uint32_t card : {suspect, clash.other}) {
    if (can_act(card) || deck_.account(card).is_sealed) continue;
    deck_.seal(card, true);
    bool goes_on = search();
    deck_.seal(card, false);
    deck_.pay(card, 1);
    goes_on = goes_on && search();
    deck_.pay(card, -1);
    return goes_on;
  }
  // Each card now has a change in hand, or is sealed. It may lose a symbol that the other has too,
  // or gain one of the other's. The symbols are copied, since the search below changes the cards.
  for (const auto& [card, other] :
       {std::pair(suspect, clash.other), std::pair(clash.other, suspect)}) {
    if (!can_act(card)) continue;
    for (const Point symbol : Card(deck_.cards()[other])) {
      const bool helps =
          clash.excess > 0 ? deck_.may_lose(card, symbol) : deck_.may_gain(card, symbol);
      if (helps && !after_flip(card, symbol)) return false;
    }
  }
  return clash.excess > 0 || !can_act(suspect) || !can_act(clash.other) ||
         mend_by_addition(suspect, clash.other);
}

// Tries each way for both cards to gain a symbol that neither has, which may be a new one.
bool EditSearch::mend_by_addition(std::uint32_t suspect, std::uint32_t witness) {
  bool goes_on = true;
  for (Point symbol = 0; symbol <= deck_.symbols() && goes_on; ++symbol) {
    if (!deck_.may_gain(suspect, symbol) || !deck_.may_gain(witness, symbol)) continue;
    deck_.flip(suspect, symbol);
    goes_on = after_flip(witness, symbol);
    deck_.unflip(suspect, symbol);
  }
  return goes_on;
}

// No two cards clash, but some may have changes left. A card that is still too long tries each
// removal. One that is too short is filled up with new symbols, which match nothing.
bool EditSearch::finish() {
  for (std::uint32_t card = 0; card < deck_.size(); ++card) {
    if (deck_.account(card).removals_left == 0) continue;
    return std::ranges::all_of(Card(deck_.cards()[card]), [&](Point symbol) {
      return !deck_.may_lose(card, symbol) || after_flip(card, symbol);
    });
  }
  Cards cards = deck_.cards();
  Point next_new = deck_.symbols();
  for (std::uint32_t card = 0; card < deck_.size(); ++card) {
    for (auto left = deck_.account(card).additions_left; left > 0; --left)
      cards[card].push_back(next_new++);
  }
  return visit_(cards);
}

}  // namespace fano::detail::repairs
