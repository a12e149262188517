// Keeps the clashes of a deck up to date while a search changes it. All pairs of cards are compared
// once, at the start. After that, a change of one symbol touches only the cards that have the
// symbol.
#include "fano/generators/repair/detail/edited_deck.hpp"

#include "fano/core/arithmetic/arithmetic.hpp"

namespace fano::detail::repairs {
namespace {

bool has(const Card& card, Point symbol) { return std::ranges::find(card, symbol) != card.end(); }

}  // namespace

EditedDeck::EditedDeck(const Design& deck, std::size_t per_card, std::uint64_t shared,
                       Effort& effort)
    : cards_(cards_of(deck)),
      cards_with_(deck.point_count()),
      clashes_(cards_.size()),
      accounts_(cards_.size()),
      typed_symbols_(deck.point_count()) {
  for (std::uint32_t card = 0; card < size(); ++card) {
    Card& symbols = cards_[card];
    const std::size_t typed = symbols.size();
    sort_without_repeats(symbols);
    // Some changes are forced, and are paid for at once: a repeated symbol goes, and the card must
    // reach the right size. A removal and an addition on one card count as one replacement.
    const std::size_t kept = std::min(symbols.size(), per_card);
    accounts_[card] = {static_cast<std::int32_t>(symbols.size() - kept),
                       static_cast<std::int32_t>(per_card - kept)};
    cost_ += std::max(typed, per_card) - kept;
    for (const Point symbol : symbols) cards_with_[symbol].push_back(card);
  }
  // A limit on memory. Each clash is listed under both of its cards.
  constexpr std::uint64_t most_clashes = 1 << 23;
  std::uint64_t total = 0;
  std::vector<std::int32_t> excess;
  for (std::uint32_t card = 0; card < size(); ++card) {
    excess.assign(size(), -static_cast<std::int32_t>(shared));
    for (const Point symbol : cards_[card]) {
      for (const std::uint32_t other : cards_with_[symbol]) ++excess[other];
    }
    for (std::uint32_t other = 0; other < size(); ++other) {
      if (other != card && excess[other] != 0) clashes_[card].push_back({other, excess[other]});
    }
    effort.spend(size());
    total += clashes_[card].size();
    if (total > 2 * most_clashes) {
      throw Error(
          Error::Cause::limit,
          Message(
              "more than {count} pairs of cards are faulty, which is past the limit for a repair",
              most_clashes));
    }
  }
}

bool EditedDeck::holds(std::uint32_t card, Point symbol) const { return has(cards_[card], symbol); }

bool EditedDeck::may_lose(std::uint32_t card, Point symbol) const {
  return !has(accounts_[card].added, symbol) && holds(card, symbol);
}

bool EditedDeck::may_gain(std::uint32_t card, Point symbol) const {
  return !has(accounts_[card].removed, symbol) && !holds(card, symbol);
}

void EditedDeck::pay(std::uint32_t card, std::int32_t changes) {
  accounts_[card].removals_left += changes;
  accounts_[card].additions_left += changes;
  cost_ += changes;
}

// Adds `by` to the excess of one pair, in the sorted list of `card`. A pair with none is not
// listed.
void EditedDeck::shift(std::uint32_t card, std::uint32_t other, std::int32_t by) {
  std::vector<Clash>& clashes = clashes_[card];
  const auto found = std::ranges::lower_bound(clashes, other, {}, &Clash::other);
  if (found == clashes.end() || found->other != other) {
    clashes.insert(found, {other, by});
    return;
  }
  found->excess += by;
  if (found->excess == 0) clashes.erase(found);
}

// Adds or removes the symbol, and returns whether it was added.
bool EditedDeck::toggle(std::uint32_t card, Point symbol) {
  if (symbol == symbols()) cards_with_.emplace_back();
  std::vector<std::uint32_t>& holders = cards_with_[symbol];
  const bool adds = std::erase(cards_[card], symbol) == 0;
  std::erase(holders, card);
  for (const std::uint32_t other : holders) {
    shift(card, other, adds ? 1 : -1);
    shift(other, card, adds ? 1 : -1);
  }
  if (adds) {
    cards_[card].insert(std::ranges::lower_bound(cards_[card], symbol), symbol);
    holders.push_back(card);
  } else if (holders.empty() && symbol >= typed_symbols_) {
    // A made-up symbol goes with its last card. It is the newest, since flips are undone in
    // reverse.
    cards_with_.pop_back();
  }
  return adds;
}

void EditedDeck::flip(std::uint32_t card, Point symbol) {
  Account& account = accounts_[card];
  const bool adds = toggle(card, symbol);
  (adds ? account.added : account.removed).push_back(symbol);
  --(adds ? account.additions_left : account.removals_left);
}

void EditedDeck::unflip(std::uint32_t card, Point symbol) {
  Account& account = accounts_[card];
  const bool was_added = !toggle(card, symbol);
  (was_added ? account.added : account.removed).pop_back();
  ++(was_added ? account.additions_left : account.removals_left);
}

}  // namespace fano::detail::repairs
