// Groups the cut-outs of many cards into symbols.
#pragma once

#include "fano/print/photos/detail/likeness.hpp"

namespace fano::detail::photos {

/// A cut-out matches a symbol only if it is this much nearer to it than to any other.
inline constexpr float clear_ratio = 0.75F;

struct Part {
  Region region;
  Likeness likeness;
};

/// The distances between the parts of all cards. Part `i` of a card has the index
/// `card * per_card + i`.
///
/// Some symbols are like many others, and some like none. So a distance is divided by how far each
/// of its two parts is from the nearest parts that are of other symbols (Zelnik-Manor and Perona,
/// 2004). Then one threshold suits all.
class Comparison {
 public:
  /// Each card has `per_card` parts, or none.
  Comparison(std::vector<std::vector<Part>> cards, int per_card, const Execution& execution);

  [[nodiscard]] int per_card() const { return per_card_; }
  [[nodiscard]] int card_count() const { return static_cast<int>(cards_.size()); }
  [[nodiscard]] bool has_parts(int card) const { return !cards_[card].empty(); }
  [[nodiscard]] const Part& part(int index) const {
    return cards_[index / per_card_][index % per_card_];
  }
  [[nodiscard]] float distance(int a, int b) const {
    return distances_(a, b) / (scales_[a] * scales_[b]);
  }
  [[nodiscard]] float distance(const Likeness& other, int index) const;

  /// Halfway between the usual best match of two cards, which is true, and their second best.
  [[nodiscard]] float threshold() const { return threshold_; }
  /// From 0 to 1: how far the best match of two cards stands out from their second best.
  [[nodiscard]] float contrast() const { return contrast_; }
  /// How many of their parts match.
  [[nodiscard]] int matches(int card, int other) const;

  void replace(int card, std::vector<Part> parts);

 private:
  void measure(int card, int others);
  void calibrate();
  /// The distances of their parts, paired off from the nearest.
  [[nodiscard]] std::vector<float> paired(int card, int other) const;

  std::vector<std::vector<Part>> cards_;
  int per_card_;
  Eigen::ArrayXXf distances_;
  std::vector<float> scales_;
  float threshold_ = 0;
  float contrast_ = 0;
};

struct Grouping {
  /// The cards of the deck. Any two share exactly one symbol.
  std::vector<int> cards;
  /// The parts of each symbol.
  std::vector<std::vector<int>> symbols;
  /// For each part of those cards.
  std::vector<int> symbol_of;
  std::vector<bool> matches;
  /// Its distance from the others of its symbol, or the threshold if it is alone.
  std::vector<float> distances;
};

/// Leaves out those of the cards that do not fit the rest. Of two that are the same, the earlier is
/// kept.
[[nodiscard]] Grouping group_parts(const Comparison& comparison, const std::vector<int>& cards);

}  // namespace fano::detail::photos
