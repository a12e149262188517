// Shares out the sizes, so that those on a card all differ, and so do those of a symbol on its
// cards.
//
// That is an edge colouring of the graph of cards and symbols, with a size for each colour. The
// graph is bipartite, so by Koenig's theorem it needs only as many colours as its largest degree.
// Each edge takes a colour that is free at its card. If that colour is taken at the symbol, it is
// first swapped with one that is free there, all along the path from the symbol on which the two
// alternate. In a bipartite graph that path cannot reach the card.
#include <limits>

#include "fano/print/layout/layout.hpp"

namespace fano::detail::layout {

std::vector<float> size_ranks(const Design& deck, Random& random) {
  constexpr auto none = std::numeric_limits<std::uint64_t>::max();
  const Design cards_of = dual(deck);
  std::size_t colours = 1;
  for (const Design* side : {&deck, &cards_of}) {
    for (std::uint64_t i = 0; i < side->block_count(); ++i)
      colours = std::max(colours, (*side)[i].size());
  }
  // Vertices are the cards, then the symbols. For each, the neighbour along each colour.
  std::vector along(deck.block_count() + deck.point_count(), std::vector(colours, none));
  const auto free_at = [&](std::uint64_t vertex) {
    std::size_t colour = random.below(colours);
    while (along[vertex][colour] != none) colour = (colour + 1) % colours;
    return colour;
  };
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    for (const Point point : deck[card]) {
      const std::uint64_t symbol = deck.block_count() + point;
      const std::size_t wanted = free_at(card);
      std::size_t leaving = wanted;
      std::size_t other = free_at(symbol);
      std::uint64_t vertex = along[symbol][wanted] == none ? none : symbol;
      while (vertex != none) {
        // Swap the two colours here, and go on along the edge that had the colour `leaving`.
        std::swap(along[vertex][leaving], along[vertex][other]);
        vertex = along[vertex][other];
        std::swap(leaving, other);
      }
      along[card][wanted] = symbol;
      along[symbol][wanted] = card;
    }
  }
  std::vector<float> ranks;
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    for (const Point point : deck[card]) {
      const auto colour =
          std::ranges::find(along[card], deck.block_count() + point) - along[card].begin();
      ranks.push_back(static_cast<float>(colour) /
                      static_cast<float>(std::max<std::size_t>(colours - 1, 1)));
    }
  }
  return ranks;
}

}  // namespace fano::detail::layout
