// Parts are grouped by average linkage, the nearest groups first, but never so that a symbol is
// twice on a card or two cards share two. Once the clear matches are made, the rule leaves a poor
// cut-out only one group to join, and that is the error correction.
//
// The rule would just as well force a stray into the place of a lost card. So a valid deck proves
// little, and each card must also look the part: most of its cut-outs clearly match their groups.
#include "fano/print/photos/detail/grouping.hpp"

#include <numeric>
#include <queue>

namespace fano::detail::photos {
namespace {

std::vector<int> without_repeats(const Comparison& comparison, const std::vector<int>& cards) {
  const int enough = std::max(3, (3 * comparison.per_card() + 4) / 5);
  std::vector<int> kept;
  for (const int card : cards) {
    if (std::ranges::none_of(kept,
                             [&](int other) { return comparison.matches(card, other) >= enough; }))
      kept.push_back(card);
  }
  return kept;
}

// A card of the deck has one match with nearly every other. One with the same pictures dealt
// otherwise has that with about 40% of them, and would split true groups if it took part.
std::vector<int> without_strangers(const Comparison& comparison, std::vector<int> cards) {
  constexpr double least_share = 0.6;
  Eigen::ArrayXXi agree = Eigen::ArrayXXi::Zero(comparison.card_count(), comparison.card_count());
  for (const int a : cards) {
    for (const int b : cards) {
      if (a < b) agree(a, b) = agree(b, a) = comparison.matches(a, b) == 1 ? 1 : 0;
    }
  }
  while (!cards.empty()) {
    const auto worst = std::ranges::min_element(cards.rbegin(), cards.rend(), {},
                                                [&](int card) { return agree.col(card).sum(); });
    if (agree.col(*worst).sum() >=
        std::max(least_share * static_cast<double>(cards.size() - 1), 1.0))
      break;
    agree.row(*worst).setZero();
    cards.erase(std::next(worst).base());
  }
  return cards;
}

class Linkage {
 public:
  Linkage(const Comparison& comparison, const std::vector<int>& cards)
      : per_card_(comparison.per_card()),
        have_met_(Mask::Zero(comparison.card_count(), comparison.card_count())) {
    for (const int card : cards) {
      have_met_(card, card) = true;
      for (int i = 0; i < per_card_; ++i) groups_.push_back({card * per_card_ + i});
    }
    for (std::size_t group = 0; group < groups_.size(); ++group) offer(comparison, group);
    for (; !offers_.empty(); offers_.pop()) {
      const auto [distance, a, b] = offers_.top();
      if (may_join(a, b)) join(comparison, a, b);
    }
    std::erase_if(groups_, [](const std::vector<int>& group) { return group.empty(); });
  }

  [[nodiscard]] const std::vector<std::vector<int>>& groups() const { return groups_; }
  [[nodiscard]] bool have_met(int card, int other) const { return have_met_(card, other); }

 private:
  [[nodiscard]] bool may_join(std::size_t a, std::size_t b) const {
    const auto has_met_one = [&](int part) {
      return std::ranges::any_of(
          groups_[b], [&](int other) { return have_met_(part / per_card_, other / per_card_); });
    };
    return !groups_[a].empty() && !groups_[b].empty() &&
           std::ssize(groups_[a]) + std::ssize(groups_[b]) <= per_card_ &&
           std::ranges::none_of(groups_[a], has_met_one);
  }

  // To each earlier group. An offer is never nearer than the one that made its group, so it does
  // not take that one's place at the top of the queue.
  void offer(const Comparison& comparison, std::size_t group, float least = 0) {
    for (std::size_t other = 0; other < group; ++other) {
      if (!may_join(group, other)) continue;
      float sum = 0;
      for (const int a : groups_[group]) {
        for (const int b : groups_[other]) sum += comparison.distance(a, b);
      }
      const float mean = sum / static_cast<float>(groups_[group].size() * groups_[other].size());
      offers_.emplace(std::max(mean, least), group, other);
    }
  }

  void join(const Comparison& comparison, std::size_t a, std::size_t b) {
    std::vector<int> both = std::exchange(groups_[a], {});
    std::ranges::copy(std::exchange(groups_[b], {}), std::back_inserter(both));
    for (const int one : both) {
      for (const int other : both) have_met_(one / per_card_, other / per_card_) = true;
    }
    groups_.push_back(std::move(both));
    offer(comparison, groups_.size() - 1, std::get<0>(offers_.top()));
  }

  using Offer = std::tuple<float, std::size_t, std::size_t>;

  int per_card_;
  Mask have_met_;
  std::vector<std::vector<int>> groups_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
};

// The mean of the nearer half, since some of the others may be poor cut-outs themselves.
float distance_to_group(const Comparison& comparison, int part, const std::vector<int>& group) {
  std::vector<float> distances;
  for (const int other : group) {
    if (other != part) distances.push_back(comparison.distance(part, other));
  }
  std::ranges::sort(distances);
  distances.resize((distances.size() + 1) / 2);
  return std::reduce(distances.begin(), distances.end()) / static_cast<float>(distances.size());
}

// Marks the card's parts, and returns by how many faults it is past what a card may have.
int excess_faults(const Comparison& comparison, int card, Grouping& grouping) {
  // The threshold is for one pair among many. A match that the rule expects may be further off.
  constexpr float leniency = 1.3F;
  const float threshold = comparison.threshold();
  int tested = 0;
  int misses = 0;
  int contradictions = 0;
  for (int part = card * comparison.per_card(); part < (card + 1) * comparison.per_card(); ++part) {
    const std::vector<int>& own = grouping.symbols[grouping.symbol_of[part]];
    float next = std::numeric_limits<float>::max();
    for (const std::vector<int>& group : grouping.symbols) {
      if (&group != &own) next = std::min(next, distance_to_group(comparison, part, group));
    }
    const bool is_alone = own.size() == 1;
    const float distance = is_alone ? threshold : distance_to_group(comparison, part, own);
    grouping.distances[part] = distance;
    grouping.matches[part] = is_alone
                                 ? next > clear_ratio * threshold
                                 : distance < std::min(clear_ratio * next, leniency * threshold);
    if (is_alone) continue;
    ++tested;
    misses += grouping.matches[part] ? 0 : 1;
    contradictions += next < std::min(threshold, clear_ratio * distance) ? 1 : 0;
  }
  return std::max(misses - std::min(tested + 1, comparison.per_card()) / 4, contradictions);
}

}  // namespace

Grouping group_parts(const Comparison& comparison, const std::vector<int>& cards) {
  const std::size_t part_count = std::size_t{1} * comparison.card_count() * comparison.per_card();
  Grouping grouping{.cards = without_strangers(comparison, without_repeats(comparison, cards)),
                    .symbol_of = std::vector(part_count, -1),
                    .matches = std::vector(part_count, false),
                    .distances = std::vector(part_count, 0.0F)};
  for (;;) {
    if (grouping.cards.size() == 1) grouping.cards.clear();
    const Linkage linkage(comparison, grouping.cards);
    grouping.symbols = linkage.groups();
    for (int symbol = 0; symbol < std::ssize(grouping.symbols); ++symbol) {
      for (const int part : grouping.symbols[symbol]) grouping.symbol_of[part] = symbol;
    }
    // One bad card spoils the groups of others, so only the worst goes each time.
    std::pair<std::ptrdiff_t, int> worst(0, 0);
    for (int place = 0; place < std::ssize(grouping.cards); ++place) {
      const int card = grouping.cards[place];
      const auto unmet = std::ranges::count_if(
          grouping.cards, [&](int other) { return !linkage.have_met(card, other); });
      const int faults = excess_faults(comparison, card, grouping);
      worst = std::max(worst, {unmet + std::ptrdiff_t{faults} * comparison.per_card(), place});
    }
    if (worst.first == 0) return grouping;
    grouping.cards.erase(grouping.cards.begin() + worst.second);
  }
}

}  // namespace fano::detail::photos
