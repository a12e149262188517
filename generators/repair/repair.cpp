// Finds the smallest repairs by iterative deepening: it allows 0 changes, then 1, and so on, until
// a repair is found. Each number is searched in full before the next, so the first repairs found
// are the smallest. A number below the lower bound costs next to nothing.
//
// Two things are not known beforehand, so each number is tried with all their possibilities: the
// size that the cards should have, and which of the doubtful cards are copies. If the time runs
// out, the verifier's diagnosis may still give a repair, which is not proved smallest.
#include "fano/generators/repair/repair.hpp"

#include <map>
#include <memory>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/repair/detail/edit_search.hpp"
#include "fano/verifiers/axioms/axioms.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail::repairs {
namespace {

// The search stops once it has so many equally small repairs.
constexpr std::size_t most_repairs = 64;
// Beyond this the search would never end, and its stack would be deep.
constexpr std::uint64_t most_changes = 1000;

// One view of which cards are copies, with the deck that is left without them.
struct View {
  View(const Design& typed, Mending dropped)
      : copies(std::move(dropped)), cost(cost_of(typed, copies)) {
    std::ranges::sort(copies);
    deck = mended(typed, copies);
    for (std::uint64_t card = 0; card < typed.block_count(); ++card) {
      if (!std::ranges::binary_search(copies, card, {}, &Edit::card)) places.push_back(card);
    }
  }

  Mending copies;
  std::uint64_t cost;
  Design deck;
  // For each card that is left, its place in the typed deck.
  std::vector<std::uint64_t> places;
  // For each size of card, its search and that search's lower bound, kept from one round to the
  // next.
  std::map<std::size_t, std::pair<std::unique_ptr<EditSearch>, std::uint64_t>> searches;
};

// New symbols are numbered by the cards that they are on, so that equal repairs look equal.
Cards with_new_symbols_in_order(Cards cards, Point typed) {
  std::map<Point, Card> holders;
  for (Point card = 0; card < cards.size(); ++card) {
    for (const Point symbol : cards[card]) {
      if (symbol >= typed) holders[symbol].push_back(card);
    }
    std::erase_if(cards[card], [&](Point symbol) { return symbol >= typed; });
  }
  std::multiset<Card> sorted;
  for (const auto& [symbol, on] : holders) sorted.insert(on);
  for (const Card& on : sorted) {
    for (const Point card : on) cards[card].push_back(typed);
    ++typed;
  }
  return cards;
}

// The repair that drops the view's copies, and turns its other cards into `cards`, which are
// sorted.
Mending difference(const View& view, const Cards& cards) {
  Mending mending = view.copies;
  for (std::uint64_t card = 0; card < cards.size(); ++card) {
    Card before = view.deck.block(card);
    std::ranges::sort(before);
    if (before == cards[card]) continue;
    Edit& edit = mending.emplace_back(Edit{view.places[card]});
    std::ranges::set_difference(before, cards[card], std::back_inserter(edit.removed));
    std::ranges::set_difference(cards[card], before, std::back_inserter(edit.added));
  }
  std::ranges::sort(mending);
  return mending;
}

// The sizes of card that so many additions and removals could reach.
std::vector<std::size_t> sizes_within(const Design& deck, std::uint64_t changes,
                                      std::uint64_t shared) {
  std::map<std::size_t, std::uint64_t> counts;
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) ++counts[deck[card].size()];
  std::vector<std::size_t> sizes;
  for (std::size_t size = counts.rbegin()->first + changes; size > shared; --size) {
    std::uint64_t cost = 0;
    for (const auto& [other, count] : counts)
      cost += count * (std::max(size, other) - std::min(size, other));
    if (cost <= changes) sizes.push_back(size);
  }
  return sizes;
}

// Adds to `found` the view's repairs with so many changes, beside those that drop its copies.
void collect(View& view, std::uint64_t changes, std::uint64_t shared, Effort& effort,
             std::vector<Mending>& found) {
  const auto visit = [&](const Cards& cards) {
    const auto typed = static_cast<Point>(view.deck.point_count());
    Mending mending = difference(view, with_new_symbols_in_order(cards, typed));
    if (std::ranges::count(found, mending) == 0) found.push_back(std::move(mending));
    effort.spend(8 * view.deck.incidence_count());
    return found.size() < most_repairs;
  };
  for (const std::size_t size : sizes_within(view.deck, changes, shared)) {
    auto& [search, least] = view.searches[size];
    if (!search) {
      search = std::make_unique<EditSearch>(view.deck, size, shared, effort);
      least = search->least();
    }
    if (least <= changes && found.size() < most_repairs) search->each(changes, visit);
  }
}

Verdict verdict_on(const Design& deck, std::uint64_t shared, const Execution& execution) {
  return verify(deck, {.as = Kind::deck, .shared = shared}, {.threads = execution.threads});
}

// The verifier's greedy diagnosis, if it happens to mend everything.
std::optional<Mending> guess(const View& view, std::uint64_t shared, const Execution& execution) {
  Mending edits;
  for (const Cause& cause : verdict_on(view.deck, shared, execution).causes) {
    if (cause.type == Cause::Type::wrong_points)
      edits.push_back({cause.block, cause.remove, cause.add});
  }
  std::ranges::sort(edits);
  const Design deck = mended(view.deck, edits);
  if (!verdict_on(deck, shared, execution).valid) return std::nullopt;
  Cards cards = cards_of(deck);
  for (Card& card : cards) std::ranges::sort(card);
  return difference(view, cards);
}

// By Deza's theorem, a deck with more cards than a plane has the same shared symbols on every card.
// So if no symbol is on even half of the cards, a few changes cannot make it valid.
bool has_too_many_cards(const Design& deck) {
  const axioms::Census census(deck);
  for (Point symbol = 0; symbol < deck.point_count(); ++symbol) {
    if (2 * census.degree(symbol) > deck.block_count()) return false;
  }
  const std::uint64_t usual = census.usual_size();
  return usual > 1 && deck.block_count() > plane_size(usual - 1);
}

}  // namespace

Repairs repair_deck(const Design& deck, std::uint64_t shared, const Execution& execution) {
  const Execution limited = with_default_deadline(execution);
  Effort effort(limited, "searching");
  Copies copies = find_copies(deck, shared, limited);
  std::vector<View> views;
  if (!copies.likely.empty()) views.emplace_back(deck, std::move(copies.likely));
  views.emplace_back(deck, std::move(copies.certain));
  if (has_too_many_cards(views.front().deck)) return {.has_too_many_cards = true};
  Repairs repairs;
  try {
    for (; repairs.least <= most_changes; ++repairs.least) {
      for (View& view : views) {
        if (view.cost <= repairs.least)
          collect(view, repairs.least - view.cost, shared, effort, repairs.found);
      }
      if (repairs.found.empty()) continue;
      repairs.unique = true;
      break;
    }
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::stopped) throw;
  }
  repairs.are_fewest = !repairs.found.empty();
  if (repairs.found.size() > 1) repairs.unique = false;
  for (const Mending& mending : repairs.found) {
    if (!verdict_on(mended(deck, mending), shared, execution).valid)
      fail_own_check("the mended deck failed its own check");
  }
  if (repairs.found.empty()) {
    if (auto guessed = guess(views.front(), shared, execution)) repairs.found = {*guessed};
  }
  return repairs;
}

Design mended(const Design& deck, const Mending& mending) {
  FlatBlocks flat{.point_count = deck.point_count()};
  auto edit = mending.begin();
  for (std::uint64_t index = 0; index < deck.block_count(); ++index) {
    if (edit == mending.end() || edit->card != index) {
      flat.add_block(deck[index]);
      continue;
    }
    Card card = deck.block(index);
    for (std::size_t i = 0; i < std::max(edit->removed.size(), edit->added.size()); ++i) {
      auto place = card.end();
      // Of a symbol that is there twice, it is the second that goes.
      if (i < edit->removed.size())
        place = card.erase(std::find(card.rbegin(), card.rend(), edit->removed[i]).base() - 1);
      if (i >= edit->added.size()) continue;
      card.insert(place, edit->added[i]);
      flat.point_count = std::max<std::uint64_t>(flat.point_count, edit->added[i] + 1);
    }
    if (!edit->copy_of) flat.add_block(card);
    ++edit;
  }
  return Design(std::move(flat));
}

}  // namespace fano::detail::repairs
