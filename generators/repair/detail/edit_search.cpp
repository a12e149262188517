// Branch and bound on one clash at a time. First it is settled for each of the two cards whether it
// pays for a further change; then one that has a change in hand makes each change that would help.
// Every function returns whether to go on.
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
  // Removals have fewest branches, and a witness that accuses only this card is likeliest right.
  return mend(suspect, std::ranges::min(deck_.clashes(suspect), {}, [&](EditedDeck::Clash clash) {
                const EditedDeck::Account& witness = deck_.account(clash.other);
                return std::tuple(witness.is_open(), clash.excess < 0, !witness.is_sealed,
                                  bound_.accusations(clash.other) - 1);
              }));
}

bool EditSearch::after_flip(std::uint32_t card, Point symbol) {
  deck_.flip(card, symbol);
  const bool goes_on = search();
  deck_.unflip(card, symbol);
  return goes_on;
}

bool EditSearch::mend(std::uint32_t suspect, EditedDeck::Clash clash) {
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

// Both gain a symbol that neither has, which may be a new one.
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

// No two cards clash, but some may be too long, or short of symbols that match nothing.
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
