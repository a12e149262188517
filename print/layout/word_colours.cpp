// Colours the words of a card. They get their colours card by card, at random, so that a colour
// never tells which two match. Then one word at a time is recoloured, in a simple form of simulated
// annealing, to make neighbours differ clearly.
#include "fano/print/layout/layout.hpp"

namespace fano::detail::layout {
namespace {

bool are_neighbours(const PlacedSymbol& left, const PlacedSymbol& right, float gap) {
  constexpr std::size_t samples = 64;
  constexpr float beyond_touching_mm = 5;
  const auto points_of = [&](const PlacedSymbol& placed) {
    const auto outline = placed.symbol->shape.outline();
    const Eigen::Matrix2f forth = placed.pose.turn() * placed.pose.scale;
    std::vector<symbols::Vector> points;
    for (const symbols::Vector& point : outline.first(std::min(samples, outline.size())))
      points.emplace_back(placed.pose.centre + forth * point);
    return points;
  };
  const float reach = gap + beyond_touching_mm + left.symbol->shape.padding() * left.pose.scale +
                      right.symbol->shape.padding() * right.pose.scale;
  const std::vector<symbols::Vector> theirs = points_of(right);
  return std::ranges::any_of(points_of(left), [&](const symbols::Vector& ours) {
    return std::ranges::any_of(
        theirs, [&](const symbols::Vector& other) { return (ours - other).norm() < reach; });
  });
}

// The cost of two words' colours. Neighbours matter most, but any repeat on a card costs a little.
int clash(words::Colour left, words::Colour right, bool is_near) {
  constexpr int same_and_near = 100;
  constexpr int similar_and_near = 20;
  constexpr int same_but_apart = 1;
  constexpr double clearly_different = 0.52;  // as a distance in RGB
  const double distance =
      Eigen::Vector3d(left.red - right.red, left.green - right.green, left.blue - right.blue)
          .norm();
  if (distance == 0) return is_near ? same_and_near : same_but_apart;
  return is_near && distance < clearly_different ? similar_and_near : 0;
}

}  // namespace

void colour_words(CardFace& face, const CardSpace& card, Random& random) {
  const auto any_colour = [&] {
    return words::word_palette()[random.below(words::word_palette().size())].colour;
  };
  std::vector<PlacedSymbol*> words;
  for (PlacedSymbol& placed : face) {
    const bool is_word = !placed.symbol->has_picture;
    placed.colour = placed.symbol->colour.value_or(is_word ? any_colour() : words::dark_ink);
    if (is_word) words.push_back(&placed);
  }
  const std::size_t count = words.size();
  std::vector<bool> is_near(count * count, false);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < i; ++j)
      is_near[i * count + j] = is_near[j * count + i] =
          are_neighbours(*words[i], *words[j], card.gap());
  }
  const auto clashes = [&](std::size_t word, words::Colour colour) {
    int sum = 0;
    for (std::size_t other = 0; other < count; ++other)
      sum += other == word ? 0 : clash(colour, words[other]->colour, is_near[word * count + other]);
    return sum;
  };
  // Early on, a colour that is worse by some slack is taken too, which gets out of a dead end. The
  // slack falls to 0 as the steps run out.
  constexpr std::size_t steps_a_word = 400;
  constexpr std::size_t first_slack = 30;
  for (std::size_t left = steps_a_word * count; left > 0; --left) {
    const std::size_t word = random.below(count);
    const words::Colour colour = any_colour();
    const auto slack =
        static_cast<int>(random.below(1 + first_slack * left / (steps_a_word * count)));
    if (!words[word]->symbol->colour &&
        clashes(word, colour) <= clashes(word, words[word]->colour) + slack)
      words[word]->colour = colour;
  }
}

}  // namespace fano::detail::layout
