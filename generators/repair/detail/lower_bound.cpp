// A wrong symbol makes its card clash with many others, its witnesses. Each witness either is
// changed itself, at a cost of 1 that is shared among the suspects it accuses, or must be mended by
// a change to the suspect. One change removes one symbol and adds one, so it mends no more than the
// witnesses that hold the best symbol of each sort. Each suspect takes its cheapest mix.
#include "fano/generators/repair/detail/lower_bound.hpp"

#include <tuple>

namespace fano::detail::repairs {
namespace {

// One change, in the fixed point of the weights; their rounding down keeps the bound true.
constexpr std::uint64_t whole = 720'720;
constexpr std::uint64_t immovable = whole << 20;

}  // namespace

void LowerBound::find_suspects() {
  std::vector<std::uint32_t> order;
  for (std::uint32_t card = 0; card < deck_->size(); ++card) {
    if (!deck_->clashes(card).empty()) order.push_back(card);
  }
  std::ranges::sort(order, std::greater(), [&](std::uint32_t card) {
    return std::tuple(deck_->account(card).is_open(), deck_->clashes(card).size(), ~card);
  });
  suspects_.clear();
  accusations_.assign(deck_->size(), 0);
  for (const std::uint32_t card : order) {
    const auto clashes = deck_->clashes(card);
    if (accusations_[card] == clashes.size() && !deck_->account(card).is_open()) continue;
    suspects_.push_back(card);
    for (const auto clash : clashes) ++accusations_[clash.other];
  }
  for (const std::uint32_t card : suspects_) accusations_[card] = 0;
  effort_->spend(deck_->size() + 16 * order.size());
}

// The weight of the witnesses that stay after 0, 1, ... removals or additions; the last repeats.
std::vector<std::uint64_t> LowerBound::unmended(std::uint32_t suspect, bool by_removal) {
  std::uint64_t total = 0;
  touched_.clear();
  for (const auto [witness, excess] : deck_->clashes(suspect)) {
    if (accusations_[witness] == 0 || (excess > 0) != by_removal) continue;
    const std::uint64_t weight =
        deck_->account(witness).is_sealed ? immovable : whole / accusations_[witness];
    total += weight;
    for (const Point symbol : deck_->cards()[witness]) {
      if (weight_on_[symbol] == 0) touched_.push_back(symbol);
      weight_on_[symbol] += weight;
    }
    effort_->spend(2 * deck_->cards()[witness].size());
  }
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
  std::vector<std::uint64_t> left{total};
  std::ranges::make_heap(gains);
  for (; left.back() > 0 && !gains.empty(); gains.pop_back()) {
    std::ranges::pop_heap(gains);
    left.push_back(left.back() - std::min(left.back(), gains.back()));
  }
  return left;
}

std::uint64_t LowerBound::share_of(std::uint32_t suspect) {
  const EditedDeck::Account& account = deck_->account(suspect);
  const std::vector<std::uint64_t> over = unmended(suspect, true);
  const std::vector<std::uint64_t> under = unmended(suspect, false);
  const std::size_t most = account.is_sealed ? 0 : std::max(over.size(), under.size());
  std::uint64_t least = immovable;
  for (std::size_t more = 0; more <= most; ++more) {
    least = std::min(least, more * whole +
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
    if (total > enough * whole) break;
  }
  return (total + whole - 1) / whole;
}

}  // namespace fano::detail::repairs
