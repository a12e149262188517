// A deck of generators/decks, with names for its symbols.
#include "fano/jobs/generate_deck.hpp"

#include "fano/generators/decks/decks.hpp"

namespace fano {

using namespace detail;

DeckResult construct_deck(const DeckSize& size, const Execution& execution) {
  decks::MadeDeck made = decks::make_deck(size, std::nullopt, execution);
  DeckResult result{.per_card = made.per_card,
                    .shared = size.shared,
                    .proved_largest = made.is_largest,
                    .reason = made.reason,
                    .warning = made.warning};
  if (!made.deck) {
    result.status = made.is_impossible ? Status::no : Status::undecided;
    if (!made.is_impossible) result.obstacle = Obstacle::no_construction;
    return result;
  }
  result.cards = made.deck->block_count();
  result.symbols = made.deck->point_count();
  result.deck = {*std::move(made.deck), {.points = {.numbers_are_typed = true}}};
  return result;
}

}  // namespace fano
