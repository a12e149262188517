// A lower bound on the changes that a deck still needs.
//
// A wrong symbol makes its card clash with many others. So we greedily choose "suspects", a set of
// cards that has one of every clashing pair. The other cards that a suspect clashes with are its
// "witnesses". Each such clash must be mended by a change to the witness, or by one to the suspect.
//
// Changing a witness costs at least 1, and might mend all of its clashes. So that cost is split
// equally among the suspects that it accuses, and a part is the witness's "weight". A change to the
// suspect removes one symbol and adds one. It mends at most the witnesses that hold those two
// symbols. So for each number of changes to a suspect, we know a least weight of witnesses that are
// left to be changed themselves, and the suspect's share is the cheapest such total.
//
// No change is counted twice, so the shares add up to a lower bound. Clashes between two suspects
// are ignored, which can only make it lower.
#include "fano/generators/repair/detail/lower_bound.hpp"

#include <tuple>

namespace fano::detail::repairs {
namespace {

// Costs are in fixed point, and this is one change. Every number up to 16 divides it, so most
// weights are exact. The others are rounded down, which keeps the bound true.
constexpr std::uint64_t one_change = 720'720;
// The weight of a sealed witness, which cannot be changed at any price.
constexpr std::uint64_t immovable = one_change << 20;

}  // namespace

// A greedy vertex cover of the clashes. A card with a change in hand is always a suspect, since
// changing it as a witness would cost nothing more.
void LowerBound::find_suspects() {
  std::vector<std::uint32_t> order;
  for (std::uint32_t card = 0; card < deck_->size(); ++card) {
    if (!deck_->clashes(card).empty()) order.push_back(card);
  }
  // The complement puts the lower of two cards first, where all else is equal.
  std::ranges::sort(order, std::greater(), [&](std::uint32_t card) {
    return std::tuple(deck_->account(card).is_open(), deck_->clashes(card).size(), ~card);
  });
  suspects_.clear();
  accusations_.assign(deck_->size(), 0);
  for (const std::uint32_t card : order) {
    const auto clashes = deck_->clashes(card);
    // All its clashes are with cards that are suspects already.
    if (accusations_[card] == clashes.size() && !deck_->account(card).is_open()) continue;
    suspects_.push_back(card);
    for (const auto clash : clashes) ++accusations_[clash.other];
  }
  for (const std::uint32_t card : suspects_) accusations_[card] = 0;
  effort_->spend(deck_->size() + 16 * order.size());
}

// Entry i is a lower bound on the weight of the witnesses that still clash after i removals from
// the suspect, or i additions to it. The last entry holds for any more.
std::vector<std::uint64_t> LowerBound::unmended(std::uint32_t suspect, bool by_removal) {
  std::uint64_t total = 0;
  touched_.clear();
  for (const auto [witness, excess] : deck_->clashes(suspect)) {
    if (accusations_[witness] == 0 || (excess > 0) != by_removal) continue;
    const std::uint64_t weight =
        deck_->account(witness).is_sealed ? immovable : one_change / accusations_[witness];
    total += weight;
    for (const Point symbol : deck_->cards()[witness]) {
      if (weight_on_[symbol] == 0) touched_.push_back(symbol);
      weight_on_[symbol] += weight;
    }
    effort_->spend(2 * deck_->cards()[witness].size());
  }
  // What each possible change would mend. A removal takes a symbol that the suspect has and did not
  // gain. An addition takes one that it lacks and did not lose. This also clears `weight_on_`.
  const EditedDeck::Account& account = deck_->account(suspect);
  std::vector<std::uint64_t> gains;
  for (const Point symbol : deck_->cards()[suspect]) {
    const std::uint64_t weight = std::exchange(weight_on_[symbol], 0);
    if (by_removal && std::ranges::count(account.added, symbol) == 0) gains.push_back(weight);
  }
  for (const Point symbol : account.removed) weight_on_[symbol] = 0;
  for (const Point symbol : touched_) {
    const std::uint64_t weight = std::exchange(weight_on_[symbol], 0);
    if (!by_removal && weight > 0) gains.push_back(weight);
  }
  // Take the best changes first, as though no two of them mended the same witness.
  std::vector<std::uint64_t> left{total};
  std::ranges::make_heap(gains);
  for (; left.back() > 0 && !gains.empty(); gains.pop_back()) {
    std::ranges::pop_heap(gains);
    left.push_back(left.back() - std::min(left.back(), gains.back()));
  }
  return left;
}

// The least cost of this suspect's clashes, over the number of further changes that it pays for.
std::uint64_t LowerBound::share_of(std::uint32_t suspect) {
  const EditedDeck::Account& account = deck_->account(suspect);
  const std::vector<std::uint64_t> over = unmended(suspect, true);
  const std::vector<std::uint64_t> under = unmended(suspect, false);
  const std::size_t most = account.is_sealed ? 0 : std::max(over.size(), under.size());
  std::uint64_t least = immovable;
  for (std::size_t more = 0; more <= most; ++more) {
    least = std::min(least, more * one_change +
                                over[std::min(account.removals_left + more, over.size() - 1)] +
                                under[std::min(account.additions_left + more, under.size() - 1)]);
  }
  return least;
}

std::uint64_t LowerBound::changes(std::uint64_t enough) {
  find_suspects();
  weight_on_.resize(std::max<std::size_t>(weight_on_.size(), deck_->symbols()), 0);
  std::uint64_t total = 0;
  for (const std::uint32_t suspect : suspects_) {
    const std::uint64_t share = share_of(suspect);
    if (share >= immovable) return impossible;
    total += share;
    if (total > enough * one_change) break;
  }
  return (total + one_change - 1) / one_change;
}

}  // namespace fano::detail::repairs
