// Finds the smallest repairs by iterative deepening: it allows 0 changes, then 1, and so on, until
// a repair is found. Each number is searched in full before the next, so the first repairs found
// are the smallest. A number below the lower bound costs next to nothing.
//
// Three things are not known beforehand, so each number is tried with all their possibilities: the
// size that the cards should have, which lines are to be split or joined, and which of the doubtful
// cards are copies. If the time runs out, the verifier's diagnosis may still give a repair, which
// is not proved smallest.
#include "fano/generators/repair/repair.hpp"

#include <memory>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/repair/detail/edit_search.hpp"
#include "fano/generators/repair/detail/recut_search.hpp"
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
    const Card before = sorted_card(view.deck[card]);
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

std::vector<View> views_of(const Design& deck, const Copies& copies) {
  std::vector<View> views;
  if (!copies.likely.empty()) views.emplace_back(deck, copies.likely);
  views.emplace_back(deck, copies.certain);
  return views;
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

// The search, with what it keeps from one number of changes to the next.
class RepairSearch {
 public:
  RepairSearch(const Design& deck, std::uint64_t shared, const LineBreaks& breaks,
               const Execution& execution)
      : deck_(&deck), shared_(shared), effort_(execution, "searching") {
    const Copies copies = find_copies(deck, shared, execution);
    views_ = views_of(deck, copies);
    if (breaks.may_be_wrong) typed_.emplace(deck, breaks, copies);
  }

  // By Deza's theorem, a deck with more cards than a plane has the same shared symbols on every
  // card. So if no symbol is on even half of the cards, a few changes cannot make it valid.
  bool has_too_many_cards() {
    const Design& deck = views_.front().deck;
    const axioms::Census census(deck);
    for (Point symbol = 0; symbol < deck.point_count(); ++symbol) {
      if (2 * census.degree(symbol) > deck.block_count()) return false;
    }
    const std::uint64_t usual = census.usual_size();
    if (usual <= 1 || deck.block_count() <= plane_size(usual - 1)) return false;
    if (!typed_) return true;
    // Where many cards are broken over lines, the usual size may be that of their pieces.
    const bool is_size_clear = 3 * typed_->lines_of_size.at(usual) > 2 * deck.block_count();
    return is_size_clear && recuts_to_one_size(*deck_, shared_).empty() &&
           recuts_for(usual).search.fewest_cards() > plane_size(usual - 1);
  }

  // Finds the repairs with so many changes, given that there is none with fewer.
  void collect(std::uint64_t changes) {
    for (View& view : views_) {
      if (view.cost > changes) continue;
      for (const std::size_t size : sizes_within(view.deck, changes - view.cost, shared_))
        collect_edits({}, view, size, changes - view.cost);
    }
    if (typed_ && changes > 0) collect_with_recuts(changes, std::nullopt);
  }

  // Starts afresh, and finds only the repairs that split or join this line.
  void collect_recutting(std::uint64_t line, std::uint64_t changes) {
    found_.clear();
    results_.clear();
    collect_with_recuts(changes, line);
  }

  [[nodiscard]] const std::vector<Repair>& found() const { return found_; }

  // A repair by the verifier's diagnosis, after the likeliest splits and joins or after none.
  [[nodiscard]] std::optional<Repair> guessed(const Execution& execution) const {
    for (const Recutting& recuts :
         typed_ ? likely_recuts(*deck_, shared_) : std::vector<Recutting>()) {
      const Design deck = recut(*deck_, recuts);
      const Copies copies = find_copies(deck, shared_, {.threads = execution.threads});
      if (auto edits = guess(views_of(deck, copies).front(), shared_, execution))
        return Repair{recuts, *std::move(edits)};
    }
    if (auto edits = guess(views_.front(), shared_, execution))
      return Repair{{}, *std::move(edits)};
    return std::nullopt;
  }

 private:
  // The recuts for one size of card, with a lower bound for each choice that has been tried.
  struct Recuts {
    RecutSearch search;
    std::map<RecutSearch::Choice, std::uint64_t> least{};
  };

  [[nodiscard]] bool wants_more() const { return found_.size() < most_repairs; }

  Recuts& recuts_for(std::size_t size) {
    if (const auto known = recuts_.find(size); known != recuts_.end()) return known->second;
    return recuts_.emplace(size, Recuts{{typed_.value(), size, shared_, effort_}}).first->second;
  }

  void collect_with_recuts(std::uint64_t changes, std::optional<std::uint64_t> line) {
    const auto has_line = [&](const RecutSearch::Option* option) {
      return option->first <= line && line < option->first + option->lines;
    };
    for (const std::size_t size : typed_.value().sizes_within(changes, shared_)) {
      recuts_for(size).search.each(changes, [&](const RecutSearch::Choice& choice) {
        if (!line || std::ranges::any_of(choice, has_line)) collect_after(choice, size, changes);
        return wants_more();
      });
    }
  }

  // There can be very many choices, so only their bounds are kept, and not their searches.
  void collect_after(const RecutSearch::Choice& choice, std::size_t size, std::uint64_t changes) {
    Recuts& known = recuts_for(size);
    std::uint64_t& least = known.least[choice];
    if (least > changes) return;
    least = LowerBound::impossible;
    const Recutting recuts = known.search.recuts_of(choice);
    const Design deck = recut(*deck_, recuts);
    effort_.spend(deck.block_count() * deck.block_count() + deck.incidence_count());
    for (View& view : views_of(deck, find_copies(deck, shared_, effort_.execution()))) {
      // Any symbols at all are valid as a single card.
      if (view.deck.block_count() < 2) continue;
      const std::uint64_t paid = cost_of(recuts) + view.cost;
      const std::uint64_t more =
          paid > changes ? 0 : collect_edits(recuts, view, size, changes - paid);
      least = std::min(least, paid + more);
    }
  }

  // Finds the view's repairs with so many changes of symbols, and returns a lower bound on those.
  std::uint64_t collect_edits(const Recutting& recuts, View& view, std::size_t size,
                              std::uint64_t changes) {
    auto& [search, least] = view.searches[size];
    if (!search) {
      search = std::make_unique<EditSearch>(view.deck, size, shared_, effort_);
      least = search->least();
    }
    if (least > changes || !wants_more()) return least;
    search->each(changes, [&](const Cards& cards) {
      const auto typed = static_cast<Point>(view.deck.point_count());
      const auto [result, is_new] =
          results_.emplace(with_new_symbols_in_order(cards, typed), found_.size());
      if (is_new) found_.emplace_back();
      // Of two ways to the same cards, the one that changes fewer symbols tells more of the slips.
      Repair& repair = found_[result->second];
      if (is_new || cost_of(recuts) > cost_of(repair.recuts))
        repair = {recuts, difference(view, result->first)};
      effort_.spend(8 * view.deck.incidence_count());
      return wants_more();
    });
    return least;
  }

  const Design* deck_;
  std::uint64_t shared_;
  Effort effort_;
  std::vector<View> views_;
  // Empty if no line is to be split or joined.
  std::optional<TypedLines> typed_;
  std::map<std::size_t, Recuts> recuts_;
  std::vector<Repair> found_;
  // The cards that each of those repairs gives, with its index.
  std::map<Cards, std::size_t> results_;
};

// If every shortest repair cuts down a line that may be two cards, one more change is a fair price
// for keeping them both.
void spare_a_card(const Design& deck, RepairSearch& search, Repairs& repairs) {
  const std::vector<std::uint64_t> lines = doubtful_lines(deck, repairs.found[0]);
  const auto cuts_it_down = [&](const Repair& repair) {
    return doubtful_lines(deck, repair) == lines;
  };
  if (lines.size() != 1 || !std::ranges::all_of(repairs.found, cuts_it_down)) return;
  until_stopped([&] { search.collect_recutting(lines[0], repairs.least + 1); });
  if (!search.found().empty())
    repairs = {.found = search.found(), .least = repairs.least, .spared_line = lines[0]};
}

}  // namespace

Repairs repair_deck(const Design& deck, std::uint64_t shared, const Execution& execution,
                    const LineBreaks& breaks) {
  const Execution limited = with_default_deadline(execution);
  RepairSearch search(deck, shared, breaks, limited);
  Repairs repairs;
  until_stopped([&] {
    repairs.has_too_many_cards = search.has_too_many_cards();
    if (repairs.has_too_many_cards) return;
    for (; repairs.least <= most_changes; ++repairs.least) {
      search.collect(repairs.least);
      if (search.found().empty()) continue;
      repairs.unique = true;
      break;
    }
  });
  if (repairs.has_too_many_cards) return repairs;
  repairs.found = search.found();
  repairs.are_fewest = !repairs.found.empty();
  if (repairs.found.size() > 1) repairs.unique = false;
  if (repairs.are_fewest && breaks.may_be_wrong) spare_a_card(deck, search, repairs);
  for (const Repair& repair : repairs.found) {
    if (!verdict_on(mended(deck, repair), shared, execution).valid)
      fail_own_check("the mended deck failed its own check");
  }
  if (repairs.found.empty()) {
    if (auto guessed = search.guessed(execution)) repairs.found = {*guessed};
  }
  return repairs;
}

Design mended(const Design& deck, const Repair& repair) {
  return mended(recut(deck, repair.recuts), repair.edits);
}

Card mended(Card card, const Edit& edit) {
  for (std::size_t i = 0; i < std::max(edit.removed.size(), edit.added.size()); ++i) {
    auto place = card.end();
    // Of a symbol that is there twice, it is the second that goes.
    if (i < edit.removed.size())
      place = card.erase(std::find(card.rbegin(), card.rend(), edit.removed[i]).base() - 1);
    if (i < edit.added.size()) card.insert(place, edit.added[i]);
  }
  return card;
}

Design mended(const Design& deck, const Mending& mending) {
  FlatBlocks flat{.point_count = deck.point_count()};
  auto edit = mending.begin();
  for (std::uint64_t index = 0; index < deck.block_count(); ++index) {
    if (edit == mending.end() || edit->card != index) {
      flat.add_block(deck[index]);
      continue;
    }
    for (const Point symbol : edit->added)
      flat.point_count = std::max<std::uint64_t>(flat.point_count, symbol + 1);
    if (!edit->copy_of) flat.add_block(mended(deck.block(index), *edit));
    ++edit;
  }
  return Design(std::move(flat));
}

}  // namespace fano::detail::repairs
