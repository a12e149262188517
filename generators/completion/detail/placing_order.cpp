// Chooses the order in which to lay the cards, by a randomised greedy rule with restarts.
//
// In a plane of order q, a card with no anchor has about q^2 lines to choose from, a card with one
// anchor about q, and a card with two has one. Each further anchor is a test, which a wrong line
// passes about once in q times. So the search stays small if cards with many anchors come early.
//
// Which symbols are anchors at each turn depends only on the deck and the order, and not on the
// lines that are chosen. So an order can be judged before any search, and we can afford to make
// many and keep the best.
//
// An order starts with a frame of up to four cards without anchors. Those cost nothing, since
// Embedding never tries other lines for them, and four of them fix six symbols. After that it
// always takes a card with the most anchors. Among those it prefers the one that gives the most
// anchors to the cards that still wait.
#include "fano/generators/completion/detail/placing_order.hpp"

#include "fano/core/groups/groups.hpp"

namespace fano::detail::completion {
namespace {

// Four lines in general position are the most that a collineation can always map to any other four.
constexpr std::size_t whole_frame = 4;
// Only so many turns are chosen one by one. By then a large deck leaves no choice of lines, so the
// order of the rest hardly matters.
constexpr std::size_t careful_turns = 100;
// A turn compares at most so many of the cards that tie for the most anchors, to bound its cost.
constexpr std::size_t most_compared = 64;
// A new anchor for a waiting card is worth 1, and so much more for each anchor that the card has.
// That favours bringing a few cards to the point of being forced over giving many their first.
constexpr std::uint64_t worth_per_anchor = 4;
// A card's score is its gain times `gain_weight`, plus a random number below `score_noise`. The
// noise lets a card win whose gain is up to 2 less than the best, so that the tries differ by more
// than their ties. The three weights are tuning values.
constexpr std::uint64_t gain_weight = 2;
constexpr std::uint64_t score_noise = 6;
// Estimates are capped here, so that they stay finite.
constexpr double most_partial_embeddings = 1e100;

// Makes one order. `cards_with` lists the cards that each symbol is on.
class GreedyOrder {
 public:
  GreedyOrder(const Design& deck, const Design& cards_with)
      : deck_(&deck),
        cards_with_(&cards_with),
        cards_down_(deck.point_count(), 0),
        first_turn_(deck.point_count(), 0),
        anchors_(deck.block_count(), 0),
        waiting_(identity_on(deck.block_count())) {}

  std::vector<Placing> make(Random& random, Effort& effort) {
    random.shuffle(waiting_);
    while (!waiting_.empty() && order_.size() < careful_turns) {
      const auto next = waiting_.begin() + static_cast<std::ptrdiff_t>(best_next(random, effort));
      place(*next);
      waiting_.erase(next);
    }
    std::ranges::stable_sort(waiting_, std::greater(), [&](auto card) { return anchors_[card]; });
    for (const std::uint32_t card : waiting_) place(card);
    effort.spend(deck_->incidence_count());
    return std::move(order_);
  }

 private:
  // The worth of the anchors that waiting cards would get if `card` were laid next.
  [[nodiscard]] std::uint64_t gain(std::uint32_t card) const {
    std::uint64_t total = 0;
    for (const Point symbol : (*deck_)[card]) {
      // The card fixes just those symbols that one laid card has.
      if (cards_down_[symbol] != 1) continue;
      for (const std::uint32_t other : (*cards_with_)[symbol]) {
        if (other != card && other != order_[first_turn_[symbol]].card)
          total += 1 + worth_per_anchor * std::uint64_t{anchors_[other]};
      }
    }
    return total;
  }

  // The place in `waiting_` of the card to lay next.
  std::size_t best_next(Random& random, Effort& effort) const {
    const auto [least, most] =
        std::ranges::minmax(waiting_, {}, [&](auto card) { return anchors_[card]; });
    const bool is_framing = order_.size() < whole_frame && anchors_[least] == 0;
    const std::uint32_t wanted = is_framing ? 0 : anchors_[most];
    std::pair<std::uint64_t, std::size_t> best;  // a score, and the place of its card
    for (std::size_t i = 0, compared = 0; i < waiting_.size() && compared < most_compared; ++i) {
      if (anchors_[waiting_[i]] != wanted) continue;
      const std::uint64_t score = gain_weight * gain(waiting_[i]) + random.below(score_noise);
      best = std::max(best, {score, i});
      effort.spend(2 * (*deck_)[0].size());
      ++compared;
    }
    effort.spend(waiting_.size());
    return best.second;
  }

  // Gives the card the next turn. A symbol's first card only notes its turn, the second fixes the
  // symbol, and for each later one it is an anchor.
  void place(std::uint32_t card) {
    Placing placing{card};
    for (const Point symbol : (*deck_)[card]) {
      const std::uint32_t before = cards_down_[symbol]++;
      if (before == 0) first_turn_[symbol] = static_cast<std::uint32_t>(order_.size());
      if (before > 1) placing.anchors.push_back(symbol);
      if (before != 1) continue;
      placing.crossings.emplace_back(symbol, first_turn_[symbol]);
      for (const std::uint32_t other : (*cards_with_)[symbol]) ++anchors_[other];
    }
    order_.push_back(std::move(placing));
  }

  const Design* deck_;
  const Design* cards_with_;
  std::vector<std::uint32_t> cards_down_;  // for each symbol, how many of its cards are laid
  std::vector<std::uint32_t> first_turn_;  // for each symbol, the turn of the first of those
  std::vector<std::uint32_t> anchors_;     // for each card, how many of its symbols are fixed
  std::vector<std::uint32_t> waiting_;     // the cards that are not laid yet
  std::vector<Placing> order_;
};

// An estimate of how many lines the search will try with this order, in a plane of order q.
double expected_work(const std::vector<Placing>& order, double q) {
  double width = 1;  // the expected number of ways to lay the cards so far
  double work = 0;
  for (const Placing& placing : std::span(order).subspan(frame_size(order))) {
    const std::size_t anchors = placing.anchors.size();
    if (anchors == 0) width *= q * q;
    if (anchors == 1) width *= q;
    work += width;
    // Each anchor past the second lets one way in q through. We assume that one always survives.
    for (std::size_t extra = 2; extra < anchors && width > 1; ++extra) width /= q;
    width = std::clamp(width, 1.0, most_partial_embeddings);
  }
  return work;
}

}  // namespace

std::vector<Placing> placing_order(const Design& deck, std::uint64_t tries, Random& random,
                                   Effort& effort) {
  const Design cards_with = dual(deck);
  const auto q = static_cast<double>(deck[0].size() - 1);
  std::vector<Placing> best = GreedyOrder(deck, cards_with).make(random, effort);
  for (std::uint64_t i = 1; i < tries; ++i) {
    std::vector<Placing> order = GreedyOrder(deck, cards_with).make(random, effort);
    if (expected_work(order, q) < expected_work(best, q)) best = std::move(order);
  }
  return best;
}

std::size_t frame_size(const std::vector<Placing>& order) {
  std::size_t size = 0;
  while (size < std::min(order.size(), whole_frame) && order[size].anchors.empty()) ++size;
  return size;
}

}  // namespace fano::detail::completion
