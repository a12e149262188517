// Chooses the deck to make. For each size of card that the request allows, it takes the base decks
// of that size and cuts each down to the limits. It keeps the deck with the most cards, and then
// the fewest symbols.
//
// The verifiers give an upper bound on the cards for each size. The bounds let us skip sizes that
// cannot win, and they are the only ground on which a deck is called the largest, or impossible.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/decks/decks.hpp"
#include "fano/verifiers/existence/existence.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail::decks {
namespace {

// A deck in which every two cards share the very same symbols can have any number of cards, and
// makes no game. The bounds leave such decks out. One or two cards are always of that kind.
constexpr std::uint64_t fewest_cards = 3;

// Smaller cards make a poor game, so they are chosen only where the symbols allow no others.
constexpr std::uint64_t least_chosen_card_size = 3;

class DeckMaker {
 public:
  DeckMaker(const DeckSize& size, std::optional<std::uint64_t> seed, const Execution& execution)
      : size_(size), seed_(seed), execution_(&execution) {}

  MadeDeck make() {
    // Each option is a bound on the number of cards, and the size of card that it is for. If the
    // most cards are wanted, the highest bounds go first; otherwise the smallest cards do.
    std::vector<std::pair<existence::DeckBound, std::uint64_t>> options;
    const auto [least, most] = sizes_of_card();
    for (std::uint64_t k = least; k <= most; ++k)
      options.emplace_back(existence::most_cards(k, size_.shared, size_.symbols), k);
    const auto ceiling = [](const auto& option) { return option.first.cards; };
    const auto [bound, roomiest] = *std::ranges::max_element(options, {}, ceiling);
    if (!size_.cards) std::ranges::stable_sort(options, std::greater(), ceiling);
    // Cards of two symbols count for the bound, but are the last resort.
    if (size_.cards && options.front().second < least_chosen_card_size)
      std::ranges::rotate(options, options.begin() + 1);
    const std::uint64_t wanted = size_.cards.value_or(fewest_cards);
    for (const auto& [limit, k] : options) {
      if (size_.cards && best_.block_count() == wanted) break;
      if (limit.cards >= wanted && limit.cards > best_.block_count()) try_cards_of(k);
    }
    if (bound.cards < wanted) {
      return {.is_impossible = true,
              .per_card = roomiest,
              .reason = size_.cards
                            ? Message("there is no such deck of {count|card}: {reason}", wanted,
                                      bound.reason)
                            : Message("there is no such deck of {count|card} or more: {reason}",
                                      wanted, bound.reason)};
    }
    if (best_.block_count() < wanted) {
      Message reason(
          "we can build no such deck of {count|card}, and cannot prove that there is none", wanted);
      if (best_.block_count() >= fewest_cards)
        reason = {"{reason}; the largest that we can build has {cards}", reason,
                  best_.block_count()};
      return {.per_card = roomiest, .reason = reason};
    }
    return described(bound);
  }

 private:
  // The least and the most symbols a card to try.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> sizes_of_card() const {
    // With no size given: Dobble's own cards, or those of the biplane with 37 cards.
    constexpr std::uint64_t dobble_card_size = 8;
    constexpr std::uint64_t biplane_card_size = 9;
    if (size_.per_card) return {*size_.per_card, *size_.per_card};
    const std::uint64_t least = std::max(size_.shared + 1, least_chosen_card_size);
    if (size_.symbols) return {size_.shared + 1, most_per_made_card};
    if (size_.cards) return {least, most_per_made_card};
    const std::uint64_t k =
        size_.shared == 1 ? dobble_card_size : std::max(biplane_card_size, least);
    return {k, k};
  }

  void try_cards_of(std::uint64_t per_card) {
    // The largest base deck comes from a plane, and has about (per_card / shared)^2 cards of
    // per_card symbols. There must be room for three copies of it while it is made into a deck and
    // checked.
    require_memory(3 * sizeof(Point) * per_card * power(per_card / size_.shared, 2), "that deck");
    // More cards are better, and then fewer symbols: the complement reverses their order.
    const auto merit = [](const Design& deck) {
      return std::pair(deck.block_count(), ~deck.point_count());
    };
    const auto consider = [&](Design& deck) {
      check_stop(*execution_);
      if (deck.block_count() < best_.block_count()) return;
      if (size_.symbols && deck.point_count() > *size_.symbols)
        deck = within_symbols(deck, *size_.symbols, *execution_);
      // Keeps that many cards, chosen so that the symbols are used about equally often.
      if (size_.cards) deck = even_subset(deck, *size_.cards, seed_.value_or(0), *execution_);
      deck = restricted_to(deck, used_points(deck));
      if (merit(deck) > merit(best_)) best_ = std::move(deck);
    };
    const auto k = static_cast<std::uint32_t>(per_card);
    const auto shared = static_cast<std::uint32_t>(size_.shared);
    // With a limit on symbols or cards, the smaller base decks that only save symbols are wanted
    // too.
    for (Design& deck : base_decks(k, shared, size_.symbols || size_.cards, seed_)) consider(deck);
    if (best_.block_count() == size_.cards) return;
    if (auto deck =
            deck_from_design(k, shared, size_.symbols, best_.block_count() + 1, *execution_))
      consider(*deck);
  }

  // Adds a sentence to `reason` if a full deck with cards of k symbols is proved impossible.
  // With more than one symbol shared, a full deck is a symmetric design.
  void add_if_no_full_deck(Message& reason, std::uint64_t k) const {
    const std::uint64_t shared = size_.shared;
    // With one symbol shared, the bound's own reason speaks of the plane. With k = shared + 1 the
    // full deck always exists: each card lacks a different one of shared + 2 symbols.
    if (shared == 1 || k * (k - 1) % shared != 0 || k <= shared + 1) return;
    const std::uint64_t cards = k * (k - 1) / shared + 1;
    const existence::DesignExistence full =
        existence::design_exists(static_cast<std::uint32_t>(cards), static_cast<std::uint32_t>(k),
                                 static_cast<std::uint32_t>(shared));
    if (full.exists != false) return;
    reason = {
        "{sentence}. A full deck, of {cards} cards on as many symbols, is impossible: {reason}",
        reason, cards, full.reason};
  }

  // Verifies the best deck, and says what is known about it.
  MadeDeck described(const existence::DeckBound& bound) {
    if (!verify(best_, {.as = Kind::deck, .shared = size_.shared}, *execution_).valid)
      fail_own_check("the deck failed its own check");
    MadeDeck made{.per_card = best_[0].size()};
    std::vector<std::uint32_t> degrees(best_.point_count(), 0);
    for (const Point symbol : best_.incidences()) ++degrees[symbol];
    const std::uint64_t cards = best_.block_count();
    // With one symbol shared, a card needs per_card others to match all of its symbols. A smaller
    // deck cannot avoid unmatched ones, so it gets no warning.
    if (const auto unmatched = std::ranges::count(degrees, 1U);
        unmatched > 0 && cards > made.per_card) {
      made.warning = {
          "{count} of the {symbols} symbols {count|is|are} on one card only, and never "
          "{count|matches|match}",
          unmatched, degrees.size()};
    }
    if (!size_.cards) {
      made.is_largest = cards == bound.cards;
      if (cards == bound.cards) {
        made.reason = {"That is proved to be the most: {reason}", bound.reason};
      } else if (cards == best_.point_count() && !size_.symbols) {
        // By Fisher's inequality, a deck has no more cards than symbols.
        made.reason = "No deck on so few symbols has more cards";
      } else {
        made.reason = {
            "That is the most that we can build, and is not proved best. There can be no more than "
            "{cards}: {reason}",
            bound.cards, bound.reason};
      }
      if (cards != bound.cards) add_if_no_full_deck(made.reason, made.per_card);
    }
    made.deck = std::move(best_);
    return made;
  }

  DeckSize size_;
  std::optional<std::uint64_t> seed_;
  const Execution* execution_;
  Design best_;
};

}  // namespace

void check_deck_size(const DeckSize& size) {
  if (size.cards == 0) refuse_usage("expected at least one card");
  if (size.shared == 0) refuse_usage("expected cards to share at least one symbol");
  if (size.per_card && *size.per_card <= size.shared) {
    refuse_usage(Message("expected more than {count|symbol} a card, found {found}", size.shared,
                         *size.per_card));
  }
  const std::uint64_t most = plane_size(most_per_made_card - 1);
  if (size.per_card > most_per_made_card || size.shared >= most_per_made_card ||
      (!size.per_card && (size.cards ? size.cards : size.symbols) > most)) {
    throw Error(Error::Cause::limit,
                clauses({{"that is past the limit of {cards} cards with {per_card} symbols each",
                          most, most_per_made_card},
                         if_offered({"{command} writes larger ones",
                                     verb_name("generate", "projective")})}));
  }
}

MadeDeck make_deck(const DeckSize& size, std::optional<std::uint64_t> seed,
                   const Execution& execution) {
  check_deck_size(size);
  return DeckMaker(size, seed, execution).make();
}

}  // namespace fano::detail::decks
