// Finding a card that fits is an exact cover problem. The card must share exactly one symbol with
// each card of the deck. So if we take each symbol as the set of the cards that it is on, the new
// card's symbols must cover every card exactly once.
//
// The search backtracks as Knuth's Algorithm X does. It keeps a pool of the symbols that have met
// none of those chosen, since any other would match some card twice. It branches on the unmatched
// card that has the fewest symbols in the pool.
#include "fano/generators/completion/detail/card_finder.hpp"

namespace fano::detail::completion {

// In so large a unit the compiler stops inlining push_back(), and these loops do little else.
[[gnu::flatten]] CardFinder::CardFinder(const Design& deck, std::uint64_t most_new, Effort& effort)
    : effort_(&effort),
      per_card_(deck[0].size()),
      least_known_(per_card_ - std::min<std::uint64_t>(most_new, per_card_ - 1)),
      whole_cards_(deck.block_count()) {
  const Design cards_with = dual(deck);
  constexpr Point full = std::numeric_limits<Point>::max();
  std::vector<Point> number(deck.point_count(), full);
  for (Point symbol = 0; symbol < number.size(); ++symbol) {
    const auto cards = cards_with[symbol];
    if (cards.empty() || cards.size() >= per_card_) continue;
    number[symbol] = size();
    symbols_.push_back(symbol);
    lack_.push_back(static_cast<std::int64_t>(per_card_ - cards.size()));
    whole_cards_with_.emplace_back(cards.begin(), cards.end());
  }
  require_memory(symbols_.size() * symbols_.size() / 8, "the table of symbols that never meet");
  unmet_ = BitRows(size(), size());
  // All pairs start as strangers. The bits past the last symbol are cleared.
  for (Point open = 0; open < size(); ++open) {
    std::ranges::fill(unmet_[open], ~std::uint64_t{0});
    if (size() % 64 != 0) unmet_[open].back() >>= 64 - size() % 64;
  }
  // Each card then clears the pairs that it holds, a word at a time.
  BitRows mask(1, size());
  Card opens;
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    opens.clear();
    for (const Point symbol : deck[card]) {
      if (number[symbol] != full) opens.push_back(number[symbol]);
    }
    for (const Point open : opens) mask.flip(0, open);
    const std::span<const std::uint64_t> met = mask[0];
    for (const Point open : opens) {
      const std::span<std::uint64_t> row = unmet_[open];
      for (std::size_t word = 0; word < row.size(); ++word) row[word] &= ~met[word];
    }
    for (const Point open : opens) mask.flip(0, open);
    effort.spend(opens.size() * mask.words() / 4);
  }
}

Card CardFinder::symbols(std::span<const Point> card) const {
  Card translated;
  for (const Point open : card) translated.push_back(symbols_[open]);
  std::ranges::sort(translated);
  return translated;
}

[[gnu::flatten]] std::vector<Point> CardFinder::strangers(Point open) const {
  std::vector<Point> found;
  for_each_bit(unmet_[open], [&](Point other) { found.push_back(other); });
  return found;
}

// The symbols of the pool that have not met `open`. Each is written, and kept by moving on, so that
// the loop has no branch to mispredict.
[[gnu::flatten]] std::vector<Point> CardFinder::strangers_among(std::span<const Point> pool,
                                                                Point open) const {
  std::vector<Point> found(pool.size());
  std::size_t count = 0;
  for (const Point other : pool) {
    found[count] = other;
    count += unmet_.test(open, other) ? 1 : 0;
  }
  found.resize(count);
  return found;
}

bool CardFinder::are_strangers(std::span<const Point> pool) const {
  for (std::size_t i = 0; i < pool.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (have_met(pool[i], pool[j])) return false;
    }
  }
  return true;
}

[[gnu::flatten]] bool CardFinder::each(std::span<const Point> start, const Visitor& visit) {
  std::vector<Point> pool;
  for (Point open = 0; open < size(); ++open) {
    if (lack_[open] > 0) pool.push_back(open);
  }
  std::size_t unmatched = whole_cards_;
  for (const Point open : start) {
    if (lack_[open] <= 0) return true;
    pool = strangers_among(pool, open);
    unmatched -= whole_cards_with_[open].size();
  }
  effort_->spend(size());
  options_on_card_.resize(whole_cards_, 0);
  chosen_.assign(start.begin(), start.end());
  return grow(pool, unmatched, visit);
}

// Extends `chosen_` from the pool in every way. `unmatched` counts the whole cards that share no
// symbol with it yet. Returns whether to go on.
bool CardFinder::grow(const std::vector<Point>& pool, std::size_t unmatched, const Visitor& visit) {
  if (chosen_.size() + pool.size() < least_known_) return true;
  if (unmatched == 0) return visit(chosen_);
  // `options` counts the places of the pool's symbols on cards, all of which are unmatched, and
  // `widest` is the most cards that any one symbol would match.
  std::size_t options = 0;
  std::size_t widest = 0;
  for (const Point open : pool) {
    options += whole_cards_with_[open].size();
    widest = std::max(widest, whole_cards_with_[open].size());
  }
  effort_->spend(options + pool.size() + 32);
  // Give up if the whole pool, or the places left on the card, cannot match enough cards.
  if (options < unmatched || widest * (per_card_ - chosen_.size()) < unmatched) return true;
  if (options == unmatched) {  // only the whole pool can match every card
    if (chosen_.size() + pool.size() > per_card_ || !are_strangers(pool)) return true;
    Card card = chosen_;
    card.insert(card.end(), pool.begin(), pool.end());
    return visit(card);
  }
  // Count the pool's symbols on each card, to find the card with the fewest.
  touched_.resize(unmatched + 1);
  std::size_t reached = 0;
  for (const Point open : pool) {
    for (const std::uint32_t card : whole_cards_with_[open]) {
      touched_[reached] = card;
      reached += options_on_card_[card]++ == 0 ? 1 : 0;
    }
  }
  const auto touched = std::span(touched_).first(reached);
  const std::uint32_t scarcest =
      *std::ranges::min_element(touched, {}, [&](auto card) { return options_on_card_[card]; });
  for (const std::uint32_t card : touched) options_on_card_[card] = 0;
  // Some unmatched card has no symbol in the pool.
  if (reached < unmatched) return true;
  for (const Point open : pool) {
    const auto& cards = whole_cards_with_[open];
    if (!std::ranges::binary_search(cards, scarcest)) continue;
    chosen_.push_back(open);
    if (!grow(strangers_among(pool, open), unmatched - cards.size(), visit)) return false;
    chosen_.pop_back();
  }
  return true;
}

// Flips every pair of the card's symbols between met and unmet, so a second call undoes the first.
void CardFinder::toggle_pairs(const Card& card) {
  for (const Point open : card) {
    for (const Point other : card) unmet_.flip(open, other);
    unmet_.flip(open, open);
  }
}

[[gnu::flatten]] void CardFinder::push(Card card) {
  toggle_pairs(card);
  for (const Point open : card) --lack_[open];
  if (card.size() == per_card_) {
    for (const Point open : card)
      whole_cards_with_[open].push_back(static_cast<std::uint32_t>(whole_cards_));
    ++whole_cards_;
  }
  added_.push_back(std::move(card));
}

void CardFinder::pop() {
  const Card& card = added_.back();
  toggle_pairs(card);
  for (const Point open : card) ++lack_[open];
  if (card.size() == per_card_) {
    for (const Point open : card) whole_cards_with_[open].pop_back();
    --whole_cards_;
  }
  added_.pop_back();
}

}  // namespace fano::detail::completion
