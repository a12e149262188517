// Adds cards to a deck that has no completion, greedily and without backtracking.
//
// Each step samples the cards that fit, and takes the one that seems to leave the most room for
// more. If no card fits in the end, even with new symbols, the deck is maximal. That does not make
// it the largest: other choices might have gone further.
#include "fano/generators/completion/completion.hpp"
#include "fano/generators/completion/detail/card_finder.hpp"

namespace fano::detail::completion {
namespace {

// The first cards that fit, with up to `most_new` new symbols. It is empty only if there are none.
Cards some_that_fit(const Design& deck, std::uint64_t most_new, Effort& effort) {
  // Once it has one card, the search for rivals stops at so many cards, or after so many steps.
  constexpr std::size_t enough = 256;
  constexpr std::uint64_t steps_for_rivals = 1 << 18;
  CardFinder finder(deck, most_new, effort);
  Cards found;
  std::uint64_t first_found_at = 0;
  finder.each({}, [&](std::span<const Point> card) {
    if (found.empty()) first_found_at = effort.spent();
    found.push_back(finder.symbols(card));
    return found.size() < enough && effort.spent() < first_found_at + steps_for_rivals;
  });
  return found;
}

// The card with the fewest new symbols. Of several, the one after which most of the others would
// still fit.
Card best_of(const Cards& found, std::uint64_t symbols, Effort& effort) {
  const auto merit = [&](const Card& card) {
    std::vector<bool> holds(symbols, false);
    for (const Point symbol : card) holds[symbol] = true;
    effort.spend(found.size() * card.size());
    return std::pair(card.size(), std::ranges::count_if(found, [&](const Card& other) {
                       return std::ranges::count_if(other, [&](Point s) { return holds[s]; }) == 1;
                     }));
  };
  std::vector<decltype(merit(found[0]))> merits;
  for (const Card& card : found) merits.push_back(merit(card));
  return found[std::ranges::max_element(merits) - merits.begin()];
}

}  // namespace

Extension extend(const Design& deck, Effort& effort) {
  // The extension is only an extra, so it has a budget of its own beside the deadline.
  constexpr std::uint64_t most_steps = 1 << 29;
  const std::size_t per_card = deck[0].size();
  Extension extension;
  Cards all = cards_of(deck);
  auto symbols = static_cast<Point>(deck.point_count());
  const auto add_all = [&] {
    for (;;) {
      const Design grown(symbols, all);
      Cards found = some_that_fit(grown, 0, effort);
      if (found.empty()) found = some_that_fit(grown, per_card, effort);
      if (found.empty()) return;
      Card card = best_of(found, symbols, effort);
      while (card.size() < per_card) card.push_back(symbols++);
      all.push_back(card);
      extension.cards.push_back(std::move(card));
    }
  };
  until_stopped([&] { extension.is_maximal = effort.within(most_steps, add_all); });
  return extension;
}

}  // namespace fano::detail::completion
