// Lays out the cards of a deck. The sizes are shared out over the whole deck first. After that each
// card is packed by itself, from a stream of random numbers of its own, so that it looks the same
// whichever other cards are wanted and however many threads there are.
#include "fano/core/threads/threads.hpp"
#include "fano/print/layout/layout.hpp"

namespace fano::detail::layout {
namespace {

// Adjusts a rank so that the symbol can be made out. Photos, words and captions skip the smallest
// sizes. A longer word gets more room: where all sizes are equal, so much more that its type is as
// large as a short word's, and where they are mixed, somewhat less.
float legible_rank(const symbols::Symbol& symbol, float rank, float mixing) {
  constexpr double usual_word = 1.7;  // the unit of a typical word's shape, in sizes of its type
  constexpr float least_for_word = 0.45F;
  constexpr float least_for_detail = 0.35F;
  constexpr double withheld_when_mixed = 0.3;
  const symbols::Picture& picture = symbol.picture;
  const bool has_detail = picture.is_photo || symbol.lettering;
  const float least = picture.is_word ? least_for_word : has_detail ? least_for_detail : 0;
  const double length =
      picture.is_word ? symbol.unit / words::Lettering::usual_size / usual_word : 1;
  // One unit of rank multiplies the scale by the usual range of sizes.
  const double for_length = (1 - withheld_when_mixed * std::min(mixing, 1.0F)) * std::log(length) /
                            std::log(CardStyle::usual_size_range);
  return mixing * (least + (1 - least) * rank) + static_cast<float>(for_length);
}

}  // namespace

std::vector<CardFace> lay_out(const Design& deck, std::span<const symbols::Symbol* const> shown,
                              std::span<const std::uint64_t> wanted, const CardSpace& card,
                              std::uint64_t seed, std::span<const std::uint64_t> layouts,
                              const Execution& execution) {
  Random for_sizes(seed, deck.block_count());
  const std::vector<float> ranks = size_ranks(deck, for_sizes);
  std::vector<CardFace> faces(wanted.size());
  Loop(execution, wanted.size(), 1, "laying out cards")
      .run([&](std::uint64_t index, std::uint64_t, unsigned) {
        const std::uint64_t first = deck.offset(wanted[index]);
        std::vector<Piece> pieces(deck[wanted[index]].size());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
          const symbols::Symbol& symbol = *shown[first + i];
          pieces[i] = {&symbol.shape, legible_rank(symbol, ranks[first + i], card.mixing()),
                       symbol.is_upright};
        }
        const std::uint64_t layout = wanted[index] < layouts.size() ? layouts[wanted[index]] : 0;
        Random random(seed, (layout << 32) + wanted[index]);
        for (const Pose& pose : pack(pieces, card, random))
          faces[index].push_back({shown[first + faces[index].size()], pose});
        colour_words(faces[index], card, random);
      });
  return faces;
}

}  // namespace fano::detail::layout
