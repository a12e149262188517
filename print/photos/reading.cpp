// From flat cards to a deck, and a verdict on each thing that was found.
//
// First a few cards show how many symbols a card has, and whether those are pictures or words. Then
// all are cut and grouped. With the symbols known, each card that fitted badly is cut again, in
// whichever way shows most of them. What those symbols are also says what a card is that still does
// not fit: two of them lie on one card of the deck at most.
#include <map>
#include <numeric>

#include "fano/core/threads/threads.hpp"
#include "fano/print/photos/detail/grouping.hpp"

namespace fano::detail::photos {
namespace {

// A part that is clearly one of the known symbols.
struct Recognised {
  const Part* part;
  int symbol;
  float ratio;
};

bool takes_place(Mask& taken, const Region& region) {
  if (touches(taken, region.runs)) return false;
  paint(taken, region.runs, true);
  return true;
}

class DeckReader {
 public:
  DeckReader(std::span<const FoundCard> found, const Execution& execution)
      : found_(found), execution_(&execution), cards_(found.size()) {
    for_each_card([&](int card) {
      cards_[card].inked = InkedCard(found[card]);
      cards_[card].levels = patches_of(cards_[card].inked);
      cards_[card].sharpness = cards_[card].inked.sharpness();
    });
    // The best photos come first, since the first of two that show the same card is used.
    order_.resize(found.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](int card) {
      return std::pair(found[card].flaw != Flaw::none, -cards_[card].sharpness);
    });
  }

  DeckReading read() {
    choose_count_and_subject();
    std::vector<std::vector<Part>> parts(found_.size());
    for_each_card([&](int card) {
      if (may_be_whole_card(card)) parts[card] = first_cut(card, per_card_, subject_);
    });
    comparison_.emplace(std::move(parts), per_card_, *execution_);
    regroup();
    for (int round = 0; round < 2 && cut_again(); ++round) regroup();
    return reading();
  }

 private:
  struct Card {
    InkedCard inked;
    std::vector<Patches> levels;
    float sharpness = 0;
    /// The regions that may be its symbols. They are made once it has fitted badly.
    std::vector<Part> rivals;
  };

  void for_each_card(const std::function<void(int)>& work) const {
    Loop(*execution_, found_.size(), 1).run([&](std::uint64_t card, std::uint64_t, unsigned) {
      work(static_cast<int>(card));
    });
  }

  // No lamp gives white paper as much colour as a lid has.
  [[nodiscard]] bool may_be_whole_card(int card) const {
    return found_[card].shape && found_[card].greyness > 0.3F;
  }

  [[nodiscard]] std::vector<Part> first_cut(int card, int count, Subject subject) const {
    const Patches& patches = clearest(cards_[card].levels, count);
    std::vector<Part> parts;
    if (patches.clearness(count) == 0) return parts;
    for (const std::size_t index : patches.joined_into(count))
      parts.push_back({patches[index], {cards_[card].inked, patches[index], subject}});
    return parts;
  }

  // The gaps between patches suggest a few counts. The right one makes the best match of two cards
  // stand out most: a smaller count loses matches, and a larger one doubles them.
  void choose_count_and_subject() {
    constexpr std::size_t sample_size = 10;
    constexpr int counts_tried = 3;
    std::vector<int> whole;
    std::ranges::copy_if(order_, std::back_inserter(whole),
                         [&](int card) { return may_be_whole_card(card); });
    std::vector<std::pair<float, int>> counts;
    for (int count = least_per_card; count <= most_per_card; ++count) {
      float votes = 0;
      for (const int card : whole)
        votes += std::log(std::max(clearest(cards_[card].levels, count).clearness(count), 1.0F));
      counts.emplace_back(votes / static_cast<float>(whole.size() + 1), count);
    }
    std::ranges::sort(counts, std::greater());
    std::vector<int> sample;
    for (std::size_t i = 0; i < std::min(sample_size, whole.size()); ++i)
      sample.push_back(whole[i * whole.size() / std::min(sample_size, whole.size())]);
    const auto trial_at = [&](std::size_t i) {
      return std::pair(counts[i / 2].second, i % 2 == 0 ? Subject::pictures : Subject::words);
    };
    std::vector<float> scores(std::size_t{2} * counts_tried);
    Loop(*execution_, scores.size(), 1).run([&](std::uint64_t i, std::uint64_t, unsigned) {
      constexpr float weight_of_gaps = 0.15F;
      // Two pictures may differ only in colour, so it is ignored only where that clearly helps.
      constexpr float handicap_of_words = 0.04F;
      const auto [count, subject] = trial_at(i);
      std::vector<std::vector<Part>> parts;
      for (const int card : sample) parts.push_back(first_cut(card, count, subject));
      const auto cut = std::ranges::count_if(parts, [](const auto& some) { return !some.empty(); });
      const float share = static_cast<float>(cut) / static_cast<float>(sample.size() + 1);
      scores[i] = share * Comparison(std::move(parts), count, *execution_).contrast() +
                  weight_of_gaps * counts[i / 2].first;
      if (subject == Subject::words) scores[i] -= handicap_of_words;
    });
    std::tie(per_card_, subject_) = trial_at(std::ranges::max_element(scores) - scores.begin());
  }

  void regroup() {
    std::vector<int> cut;
    std::ranges::copy_if(order_, std::back_inserter(cut),
                         [&](int card) { return comparison_->has_parts(card); });
    grouping_ = group_parts(*comparison_, cut);
  }

  [[nodiscard]] bool is_in_deck(int card) const {
    return std::ranges::count(grouping_.cards, card) > 0;
  }

  [[nodiscard]] bool is_perfect(int card) const {
    const auto first = grouping_.matches.begin() + std::ptrdiff_t{card} * per_card_;
    return is_in_deck(card) && std::all_of(first, first + per_card_, std::identity());
  }

  // The known symbols that the card shows, each in a place of its own.
  [[nodiscard]] std::vector<Recognised> recognised(int card) {
    Card& own = cards_[card];
    if (own.rivals.empty()) {
      for (const Patches& patches : own.levels) {
        for (Region& region : patches.rivals(per_card_)) {
          const Likeness likeness(own.inked, region, subject_);
          own.rivals.push_back({std::move(region), likeness});
        }
      }
    }
    std::vector<Recognised> all;
    for (const Part& rival : own.rivals) {
      if (const auto one = recognised(rival, card)) all.push_back(*one);
    }
    std::ranges::stable_sort(all, {}, &Recognised::ratio);
    Mask taken = Mask::Zero(card_side, card_side);
    std::vector<Recognised> chosen;
    for (const Recognised& one : all) {
      if (std::ranges::count(chosen, one.symbol, &Recognised::symbol) == 0 &&
          takes_place(taken, one.part->region))
        chosen.push_back(one);
    }
    return chosen;
  }

  [[nodiscard]] std::optional<Recognised> recognised(const Part& part, int card) const {
    constexpr int most_compared = 3;
    constexpr float far = 2;
    std::vector<std::pair<float, int>> distances{{far, -1}, {far, -1}};
    for (int symbol = 0; symbol < std::ssize(grouping_.symbols); ++symbol) {
      float least = far;
      for (int compared = 0; const int other : grouping_.symbols[symbol]) {
        if (other / per_card_ != card && grouping_.matches[other] && compared++ < most_compared)
          least = std::min(least, comparison_->distance(part.likeness, other));
      }
      distances.emplace_back(least, symbol);
    }
    std::ranges::sort(distances);
    const float ratio = distances[0].first / (distances[1].first + 1e-6F);
    if (ratio > clear_ratio || distances[0].first > comparison_->threshold()) return std::nullopt;
    return Recognised{&part, distances[0].second, ratio};
  }

  // The parts that are recognised, and the largest of the rest. Empty unless that is an advance.
  [[nodiscard]] std::vector<Part> second_cut(int card) {
    std::vector<Part> parts;
    Mask taken = Mask::Zero(card_side, card_side);
    for (const Recognised& one : recognised(card)) {
      parts.push_back(*one.part);
      paint(taken, one.part->region.runs, true);
    }
    int before = 1;
    for (int part = card * per_card_; is_in_deck(card) && part < (card + 1) * per_card_; ++part)
      before += grouping_.matches[part] && grouping_.symbols[grouping_.symbol_of[part]].size() > 1
                    ? 1
                    : 0;
    if (std::ssize(parts) < before) return {};
    std::vector<const Part*> rest;
    for (const Part& rival : cards_[card].rivals) rest.push_back(&rival);
    std::ranges::stable_sort(rest, std::greater(),
                             [](const Part* one) { return one->region.area; });
    for (const Part* const one : rest) {
      if (std::ssize(parts) < per_card_ && takes_place(taken, one->region)) parts.push_back(*one);
    }
    return std::ssize(parts) == per_card_ ? parts : std::vector<Part>();
  }

  // Returns whether any card has other parts now.
  bool cut_again() {
    std::vector<std::vector<Part>> better(found_.size());
    for_each_card([&](int card) {
      if (!is_perfect(card) && (is_in_deck(card) || verdict_on(card).verdict == Verdict::unread))
        better[card] = second_cut(card);
    });
    bool is_changed = false;
    for (int card = 0; card < std::ssize(better); ++card) {
      if (better[card].empty()) continue;
      comparison_->replace(card, std::move(better[card]));
      is_changed = true;
    }
    return is_changed;
  }

  // The median of a measure over the cards of the deck.
  [[nodiscard]] float usual(const std::function<float(int)>& measure) const {
    std::vector<float> values;
    std::ranges::transform(grouping_.cards, std::back_inserter(values), measure);
    return values.empty() ? 0 : quantile(values, 0.5);
  }

  [[nodiscard]] bool is_blurred(int card) const {
    return cards_[card].sharpness <
           0.65F * usual([&](int other) { return cards_[other].sharpness; });
  }

  [[nodiscard]] Flaw flaw_of(int card) const {
    return found_[card].flaw == Flaw::none && is_blurred(card) ? Flaw::blurred : found_[card].flaw;
  }

  // Whether its paper has much more colour than that of the deck's cards.
  [[nodiscard]] bool is_coloured(int card) const {
    const float greyness = usual([&](int one) { return found_[one].greyness; });
    return found_[card].greyness < 0.75F * greyness;
  }

  // Whether it has ink, but hardly any in its middle, as the inside of a tin has. With no ink at
  // all it may be a card that lies face down.
  [[nodiscard]] bool is_hollow(int card) const {
    const auto ink_in_middle = [&](int one) {
      constexpr int quarter = card_side / 4;
      return static_cast<float>(
          (cards_[one].inked.ink.block(quarter, quarter, 2 * quarter, 2 * quarter) > 0.3F).count());
    };
    const bool has_ink = (cards_[card].inked.ink > 0.3F).count() > card_side * card_side / 30;
    return has_ink && !is_blurred(card) && ink_in_middle(card) < 0.25F * usual(ink_in_middle);
  }

  [[nodiscard]] bool is_clearly_cut(int card) const {
    constexpr float least_clearness = 2;
    return clearest(cards_[card].levels, per_card_).clearness(per_card_) > least_clearness;
  }

  [[nodiscard]] bool are_together(int symbol, int other) const {
    return std::ranges::any_of(grouping_.symbols[symbol], [&](int part) {
      return std::ranges::count(grouping_.symbols[other], part / per_card_,
                                [&](int one) { return one / per_card_; }) > 0;
    });
  }

  // Of something that is not in the deck. It takes evidence to call it anything but unread.
  [[nodiscard]] ReadCard verdict_on(int card) {
    const std::vector<Recognised> seen = recognised(card);
    const auto count = std::ssize(seen);
    const Flaw flaw = flaw_of(card);
    std::map<int, std::ptrdiff_t> shared;
    // The most of them that could be on one card that is missing.
    std::ptrdiff_t apart = 0;
    for (const Recognised& one : seen) {
      for (const int part : grouping_.symbols[one.symbol]) ++shared[part / per_card_];
      for (const Recognised& other : seen) {
        if (are_together(one.symbol, other.symbol)) continue;
        apart = std::max(apart, 2 + std::ranges::count_if(seen, [&](const Recognised& third) {
                                  return !are_together(third.symbol, one.symbol) &&
                                         !are_together(third.symbol, other.symbol);
                                }));
      }
    }
    // A heap may hold a known card beside an unknown one.
    const double usual_width =
        usual([&](int one) { return static_cast<float>(found_[one].pixels_across); });
    const bool is_heap = !found_[card].shape && found_[card].pixels_across > 1.25 * usual_width;
    for (const auto& [other, common] : shared) {
      if (common >= 3 && 4 * common >= 3 * count && !is_heap)
        return {Verdict::repeat, flaw, {}, static_cast<std::size_t>(other)};
    }
    if (found_[card].flaw == Flaw::blurred || flaw == Flaw::too_small)
      return {Verdict::unread, flaw};
    if (count < 3 && is_coloured(card)) return {Verdict::no_card};
    const bool is_whole = found_[card].shape && flaw != Flaw::cut_off;
    const bool may_be_missing = apart >= 2 && 5 * apart > 3 * count;
    if (!is_whole || grouping_.cards.empty() || may_be_missing) return {Verdict::unread, flaw};
    const bool has_our_symbols = 4 * count >= 3 * per_card_ && per_card_ > 3;
    const bool has_other_symbols =
        count <= per_card_ / 6 && flaw == Flaw::none && is_clearly_cut(card);
    if (has_our_symbols || has_other_symbols) return {Verdict::other_deck};
    if (count < 2 && is_hollow(card)) return {Verdict::no_card};
    return {Verdict::unread, flaw};
  }

  [[nodiscard]] DeckReading reading() {
    DeckReading result{.per_card = grouping_.cards.empty() ? 0 : per_card_,
                       .cards = std::vector<ReadCard>(found_.size())};
    for_each_card([&](int card) {
      if (!is_in_deck(card)) result.cards[card] = verdict_on(card);
    });
    // Symbols are numbered as they first appear.
    std::map<int, std::uint32_t> numbers;
    for (int card = 0; card < std::ssize(found_); ++card) {
      if (!is_in_deck(card)) continue;
      ReadCard& read = result.cards[card] = {Verdict::read, flaw_of(card)};
      for (int part = card * per_card_; part < (card + 1) * per_card_; ++part) {
        const auto& [region, likeness] = comparison_->part(part);
        // A picture is good if it has many pixels, is sharp, and is typical.
        const double pixels =
            likeness.radius() * std::min(found_[card].pixels_across / card_side, 2.0);
        const double quality = pixels * std::sqrt(cards_[card].sharpness) *
                               std::exp(-grouping_.distances[part] / comparison_->threshold());
        const auto number =
            numbers.emplace(grouping_.symbol_of[part], numbers.size()).first->second;
        read.cut_outs.push_back({number, grouping_.matches[part], quality, region.runs});
      }
    }
    return result;
  }

  std::span<const FoundCard> found_;
  const Execution* execution_;
  std::vector<Card> cards_;
  std::vector<int> order_;
  int per_card_ = 0;
  Subject subject_ = Subject::pictures;
  std::optional<Comparison> comparison_;
  Grouping grouping_;
};

}  // namespace

DeckReading read_deck(std::span<const FoundCard> found, const Execution& execution) {
  return DeckReader(found, execution).read();
}

}  // namespace fano::detail::photos
