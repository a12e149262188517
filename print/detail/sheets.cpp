#include "fano/print/detail/sheets.hpp"

#include <algorithm>

#include "fano/core/detail/parallel.hpp"

namespace fano::detail {
namespace {

constexpr double unprintable_margin = 5;
constexpr double between_cards = 4;

std::uint64_t cards_across(double length, double radius) {
  return static_cast<std::uint64_t>((length - 2 * unprintable_margin + between_cards) /
                                    (2 * radius + between_cards));
}

}  // namespace

Sheets::Sheets(double width, double height, const CardSpace& card)
    : width_(width),
      height_(height),
      radius_(card.radius),
      columns_(cards_across(width, radius_)),
      rows_(cards_across(height, radius_)) {}

Sheets::Place Sheets::place(std::uint64_t card) const {
  const auto centred = [&](double length, std::uint64_t index, std::uint64_t count) {
    return length / 2 + (static_cast<double>(index) - static_cast<double>(count - 1) / 2) *
                            (2 * radius_ + between_cards);
  };
  return {card / (columns_ * rows_), centred(width_, card % columns_, columns_),
          centred(height_, card / columns_ % rows_, rows_)};
}

std::vector<Pose> lay_out(const Design& deck, std::span<const Symbol> symbols,
                          const CardSpace& card, std::uint64_t seed, const Execution& execution) {
  Random for_sizes(seed, deck.block_count());
  const std::vector<float> ranks = size_ranks(deck, for_sizes);
  std::vector<Pose> poses(deck.incidence_count());
  Loop(execution, deck.block_count(), 1, "laying out cards")
      .run([&](std::uint64_t index, std::uint64_t, unsigned) {
        std::vector<Piece> pieces;
        for (const Point point : deck[index])
          pieces.push_back({&symbols[point].shape, ranks[deck.offset(index) + pieces.size()]});
        Random random(seed, index);
        std::ranges::copy(pack(pieces, card, random), &poses[deck.offset(index)]);
      });
  return poses;
}

}  // namespace fano::detail
