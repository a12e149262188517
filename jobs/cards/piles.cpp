// Orders the cards of a deck with two piles, so that every form gets printed.
//
// The first half of the cards show each symbol's first form, and the second half the others. In a
// small deck all cards of a symbol may fall into one half, and then a word or a picture is on no
// card. So cards are exchanged between the halves at random, and an exchange is kept unless it
// makes matters worse. It cannot always succeed: however the 7 cards of the smallest deck are
// split, the three cards of some symbol are in one pile.
#include <numeric>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {

void deal_into_piles(ChosenDeck& chosen, std::uint64_t seed) {
  // Only decks of a few dozen cards need any exchange, and this many settle those.
  constexpr int most_tries = 2000;
  // The words are what is to be learnt, so a lost word counts for more than a lost picture.
  constexpr std::int64_t weight_of_word = 8;
  const Design& deck = chosen.deck;
  std::vector<std::uint64_t> order(deck.block_count());
  std::iota(order.begin(), order.end(), 0);
  const std::uint64_t half = first_pile_size(deck);
  if (half == order.size()) return;

  std::vector<std::array<std::int64_t, 2>> cards_with(deck.point_count());
  const auto loss_at = [&](Point symbol) {
    const std::int64_t words =
        std::max<std::int64_t>(std::ssize(chosen.symbols[symbol].forms) - 1, 1);
    const auto [in_first, in_second] = cards_with[symbol];
    return (in_first == 0 ? 1 : 0) + weight_of_word * std::max<std::int64_t>(words - in_second, 0);
  };
  std::int64_t loss = 0;
  for (Point symbol = 0; symbol < deck.point_count(); ++symbol) loss += loss_at(symbol);
  const auto count = [&](std::uint64_t place, int change) {
    for (const Point symbol : deck[order[place]]) {
      loss -= loss_at(symbol);
      cards_with[symbol].at(place < half ? 0 : 1) += change;
      loss += loss_at(symbol);
    }
  };
  const auto exchange = [&](std::uint64_t first, std::uint64_t second) {
    for (const std::uint64_t place : {first, second}) count(place, -1);
    std::swap(order[first], order[second]);
    for (const std::uint64_t place : {first, second}) count(place, 1);
  };
  for (std::uint64_t place = 0; place < order.size(); ++place) count(place, 1);

  Random random(seed);
  std::vector<std::uint64_t> best = order;
  std::int64_t least = loss;
  for (int tries = 0; tries < most_tries && least > 0; ++tries) {
    const std::uint64_t first = random.below(half);
    const std::uint64_t second = half + random.below(order.size() - half);
    exchange(first, second);
    // A little worse is allowed too, which leads out of a dead end.
    if (loss > least + weight_of_word) exchange(first, second);
    if (loss < least) std::tie(best, least) = std::tie(order, loss);
  }
  std::vector<std::vector<Point>> cards;
  for (const std::uint64_t card : best) cards.push_back(deck.block(card));
  chosen.deck = Design(deck.point_count(), cards);
}

}  // namespace fano::detail::cards
