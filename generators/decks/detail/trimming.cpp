// Drops cards from a deck until it uses few enough symbols, by a greedy rule with random restarts.
//
// A symbol is saved only when its last card goes. So we keep dropping the card whose symbols are
// nearest to that, with ties broken at random, and take the best of several runs. The result is
// always a deck, but is not proved to be the largest.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/decks/decks.hpp"

namespace fano::detail::decks {
namespace {

// What a symbol that is on so many cards adds to the score of each: 1 / cards^4, in fixed point so
// that the sums are exact. The steep fall makes the rarest symbols decide.
std::int64_t urgency(std::int64_t cards) {
  return cards == 0 ? 0 : (std::int64_t{1} << 52) / cards / cards / cards / cards;
}

// One run. Returns the cards that are kept, in increasing order.
std::vector<std::uint32_t> peeled(const Design& deck, const Design& cards_with,
                                  std::uint64_t symbols, Random random,
                                  const Execution& execution) {
  std::vector<std::int64_t> degrees(deck.point_count(), 0);
  std::vector<std::int64_t> scores(deck.block_count(), 0);
  const auto set_degree = [&](Point symbol, std::int64_t degree) {
    const std::int64_t change = urgency(degree) - urgency(std::exchange(degrees[symbol], degree));
    for (const std::uint32_t card : cards_with[symbol]) scores[card] += change;
  };
  for (Point symbol = 0; symbol < degrees.size(); ++symbol)
    set_degree(symbol, std::ssize(cards_with[symbol]));
  std::uint64_t used = degrees.size() - std::ranges::count(degrees, 0);
  std::vector<std::uint32_t> kept = random.permutation(deck.block_count());
  while (used > symbols) {
    check_stop(execution);
    const auto next = std::ranges::max_element(kept, {}, [&](auto card) { return scores[card]; });
    for (const Point symbol : deck[*next]) {
      set_degree(symbol, degrees[symbol] - 1);
      used -= degrees[symbol] == 0 ? 1 : 0;
    }
    kept.erase(next);
  }
  // Cards that all have one symbol make no game, so they count as only two.
  if (kept.size() > 2 && std::ranges::max(degrees) == std::ssize(kept)) kept.resize(2);
  std::ranges::sort(kept);
  return kept;
}

}  // namespace

Design within_symbols(const Design& deck, std::uint64_t symbols, const Execution& execution) {
  // The runs share about so many steps, so a small deck gets many and a large deck one.
  constexpr std::uint64_t steps = 1 << 25;
  constexpr std::uint64_t most_runs = 200;
  const Design cards_with = dual(deck);
  const std::uint64_t steps_a_run = 4 * deck.block_count() * deck.block_count();
  std::vector<std::uint32_t> best;
  for (std::uint64_t run = 0; run <= std::min(steps / steps_a_run, most_runs); ++run) {
    auto kept = peeled(deck, cards_with, symbols, Random(run), execution);
    if (kept.size() > best.size()) best = std::move(kept);
  }
  return blocks_where(deck,
                      [&](std::uint64_t card) { return std::ranges::binary_search(best, card); });
}

}  // namespace fano::detail::decks
