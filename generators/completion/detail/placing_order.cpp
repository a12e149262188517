// Which symbols are anchored at each turn depends only on the deck, so an order can be judged
// before any search: a card with no anchor has q^2 lines to choose from, and each anchor takes away
// a factor q.
#include "fano/generators/completion/detail/placing_order.hpp"

namespace fano::detail::completion {
namespace {

constexpr std::size_t whole_frame = 4;
// By then a large deck leaves no choice, so the order of the rest hardly matters.
constexpr std::size_t careful_turns = 100;

class GreedyOrder {
 public:
  GreedyOrder(const Design& deck, const Design& cards_with)
      : deck_(&deck),
        cards_with_(&cards_with),
        cards_down_(deck.point_count(), 0),
        first_turn_(deck.point_count(), 0),
        anchors_(deck.block_count(), 0),
        waiting_(deck.block_count()) {
    std::iota(waiting_.begin(), waiting_.end(), 0);
  }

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
  // How much the card would anchor those that wait.
  [[nodiscard]] std::uint64_t gain(std::uint32_t card) const {
    std::uint64_t total = 0;
    for (const Point symbol : (*deck_)[card]) {
      if (cards_down_[symbol] != 1) continue;
      for (const std::uint32_t other : (*cards_with_)[symbol]) {
        if (other != card && other != order_[first_turn_[symbol]].card)
          total += 1 + 4 * std::uint64_t{anchors_[other]};
      }
    }
    return total;
  }

  std::size_t best_next(Random& random, Effort& effort) const {
    const auto [least, most] =
        std::ranges::minmax(waiting_, {}, [&](auto card) { return anchors_[card]; });
    const bool is_framing = order_.size() < whole_frame && anchors_[least] == 0;
    const std::uint32_t wanted = is_framing ? 0 : anchors_[most];
    constexpr std::size_t most_compared = 64;
    std::pair<std::uint64_t, std::size_t> best;
    for (std::size_t i = 0, compared = 0; i < waiting_.size() && compared < most_compared; ++i) {
      if (anchors_[waiting_[i]] != wanted) continue;
      best = std::max(best, {1 + 2 * gain(waiting_[i]) + random.below(6), i});
      effort.spend(2 * (*deck_)[0].size());
      ++compared;
    }
    effort.spend(waiting_.size());
    return best.second;
  }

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
  std::vector<std::uint32_t> cards_down_;
  std::vector<std::uint32_t> first_turn_;
  std::vector<std::uint32_t> anchors_;
  std::vector<std::uint32_t> waiting_;
  std::vector<Placing> order_;
};

double expected_work(const std::vector<Placing>& order, double q) {
  double width = 1;
  double work = 0;
  for (const Placing& placing : std::span(order).subspan(frame_size(order))) {
    const std::size_t anchors = placing.anchors.size();
    work += width *= anchors == 0 ? q * q : anchors == 1 ? q : 1;
    for (std::size_t extra = 2; extra < anchors && width > 1; ++extra) width /= q;
    width = std::clamp(width, 1.0, 1e100);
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
