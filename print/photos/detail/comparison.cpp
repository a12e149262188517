// Measures how alike all parts are, and learns from the game's rule what a true match looks like:
// of two cards, the best pair of parts is one, and the second best is not.
#include "fano/core/threads/threads.hpp"
#include "fano/print/photos/detail/grouping.hpp"

namespace fano::detail::photos {
namespace {

/// The distance between parts of the same card, and of those that do not exist.
constexpr float unrelated = 2;

}  // namespace

Comparison::Comparison(std::vector<std::vector<Part>> cards, int per_card,
                       const Execution& execution)
    : cards_(std::move(cards)), per_card_(per_card) {
  const Eigen::Index count = std::ssize(cards_) * per_card;
  distances_.setConstant(count, count, unrelated);
  Loop(execution, cards_.size(), 1).run([&](std::uint64_t card, std::uint64_t, unsigned) {
    measure(static_cast<int>(card), static_cast<int>(card));
  });
  calibrate();
}

float Comparison::distance(const Likeness& other, int index) const {
  return other.distance_to(part(index).likeness) / (scales_[index] * scales_[index]);
}

int Comparison::matches(int card, int other) const {
  return static_cast<int>(
      std::ranges::count_if(paired(card, other), [&](float one) { return one < threshold_; }));
}

void Comparison::replace(int card, std::vector<Part> parts) {
  cards_[card] = std::move(parts);
  measure(card, card_count());
  calibrate();
}

// Against the cards before `others`.
void Comparison::measure(int card, int others) {
  for (int a = card * per_card_; has_parts(card) && a < (card + 1) * per_card_; ++a) {
    for (int b = 0; b < others * per_card_; ++b) {
      if (b / per_card_ != card && has_parts(b / per_card_))
        distances_(a, b) = distances_(b, a) = part(a).likeness.distance_to(part(b).likeness);
    }
  }
}

void Comparison::calibrate() {
  std::vector<int> cut;
  for (int card = 0; card < card_count(); ++card) {
    if (has_parts(card)) cut.push_back(card);
  }
  scales_.assign(distances_.rows(), 1);
  if (cut.size() < 2) return;
  // A symbol is on about one card in `per_card_`, so a neighbour beyond those is of another symbol.
  const auto others = std::ssize(cut) - 1;
  const auto rank = std::min(3 * others / (2 * per_card_) + 2, others * per_card_ - 1);
  for (Eigen::Index index = 0; index < distances_.rows(); ++index) {
    std::vector<float> nearest(distances_.col(index).begin(), distances_.col(index).end());
    std::ranges::nth_element(nearest, nearest.begin() + rank);
    scales_[index] = std::sqrt(nearest[rank] + 1e-4F);
  }
  std::vector<float> best;
  std::vector<float> second;
  contrast_ = 0;
  for (std::size_t i = 0; i < cut.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const std::vector<float> distances = paired(cut[i], cut[j]);
      best.push_back(distances[0]);
      second.push_back(distances[1]);
      contrast_ += std::min(distances[1], 1.0F) - std::min(distances[0], 1.0F);
    }
  }
  contrast_ /= static_cast<float>(best.size());
  threshold_ = std::min((quantile(best, 0.5) + quantile(second, 0.5)) / 2,
                        clear_ratio * quantile(second, 0.5));
}

std::vector<float> Comparison::paired(int card, int other) const {
  Eigen::ArrayXXf left(per_card_, per_card_);
  for (int at = 0; at < per_card_ * per_card_; ++at)
    left(at) = distance(card * per_card_ + at % per_card_, other * per_card_ + at / per_card_);
  std::vector<float> distances;
  while (std::ssize(distances) < per_card_) {
    Eigen::Index row = 0;
    Eigen::Index column = 0;
    distances.push_back(left.minCoeff(&row, &column));
    left.row(row).setConstant(std::numeric_limits<float>::max());
    left.col(column).setConstant(std::numeric_limits<float>::max());
  }
  return distances;
}

}  // namespace fano::detail::photos
