// Compares completions in a form that leaves out the names of new symbols, and keeps the cards that
// all of them have.
//
// Two symbols are "twins" if one card of the deck has both and no other card has either. Exchanging
// them leaves the deck as it is, and so turns one completion into another. Embedding finds only one
// completion of each such family, so the tally accounts for the rest. It need only know
// neighbouring twins on each card, since those exchanges generate all the others.
#include "fano/generators/completion/detail/tally.hpp"

#include <map>

namespace fano::detail::completion {
namespace {

// The cards with the two symbols exchanged.
Cards exchanged(Cards cards, std::pair<Point, Point> twins) {
  for (Card& card : cards) {
    for (Point& symbol : card) {
      if (symbol == twins.first) {
        symbol = twins.second;
      } else if (symbol == twins.second) {
        symbol = twins.first;
      }
    }
    if (!std::ranges::is_sorted(card)) std::ranges::sort(card);
  }
  return cards;
}

}  // namespace

CompletionTally::CompletionTally(const Design& deck, Point named, Point helpers)
    : named_(named), helpers_(helpers) {
  std::vector<std::uint32_t> degrees(deck.point_count(), 0);
  for (const Point symbol : deck.incidences()) ++degrees[symbol];
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    std::optional<Point> last;
    for (const Point symbol : deck[card]) {
      if (symbol >= named || degrees[symbol] > 1) continue;
      if (last) twins_.emplace_back(*last, symbol);
      last = symbol;
    }
  }
}

Card CompletionTally::named_part(const Card& card) const {
  return {card.begin(), std::ranges::lower_bound(card, named_)};
}

CompletionTally::Form CompletionTally::form_of(const Cards& missing) const {
  Form form;
  for (const Card& card : missing) form.first.push_back(named_part(card));
  std::ranges::sort(form.first);
  std::map<Point, Card> places;
  for (const Card& card : missing) {
    if (card.back() < named_ + helpers_) continue;
    const auto place = std::ranges::lower_bound(form.first, named_part(card)) - form.first.begin();
    for (const Point symbol : card) {
      if (symbol >= named_ + helpers_) places[symbol].push_back(static_cast<Point>(place));
    }
  }
  for (auto& [symbol, cards] : places) {
    std::ranges::sort(cards);
    form.second.push_back(std::move(cards));
  }
  std::ranges::sort(form.second);
  return form;
}

void CompletionTally::keep_common(const Cards& named_parts) {
  Cards kept;
  std::ranges::set_intersection(common_, named_parts, std::back_inserter(kept));
  common_ = std::move(kept);
}

void CompletionTally::add(const Cards& missing) {
  Form form = form_of(missing);
  if (first_) {
    has_several_ = has_several_ || form != first_form_;
    keep_common(form.first);
  } else {
    first_ = missing;
    common_ = form.first;
    first_form_ = std::move(form);
    has_several_ = std::ranges::any_of(
        twins_, [&](auto twins) { return form_of(exchanged(missing, twins)) != first_form_; });
  }
  // A card is in all completions only if its image under each exchange is too. So we drop those
  // that fail, until none does.
  for (std::size_t before = 0; !twins_.empty() && before != common_.size();) {
    before = common_.size();
    for (const auto& twins : twins_) {
      Cards images = exchanged(common_, twins);
      std::ranges::sort(images);
      keep_common(images);
    }
  }
}

std::vector<std::uint64_t> CompletionTally::common() const {
  std::vector<std::uint64_t> indices;
  for (std::uint64_t index = 0; index < first_->size(); ++index) {
    if (!has_several_ || std::ranges::binary_search(common_, named_part((*first_)[index])))
      indices.push_back(index);
  }
  return indices;
}

}  // namespace fano::detail::completion
