#include "fano/core/threads/threads.hpp"
#include "fano/print/layout/layout.hpp"

namespace fano::detail {
namespace {

// Photos and words skip the smallest sizes, and the longer a word is, the more room it gets.
float legible_rank(const Picture& picture, float rank) {
  const float least = picture.is_word ? 0.45F : picture.is_photo ? 0.35F : 0;
  const auto length = static_cast<float>(std::min(picture.width / picture.height, 10.0));
  return least + (1 - least) * rank +
         (picture.is_word ? 0.4F * std::log(std::max(length, 1.0F) / 2.5F) : 0);
}

}  // namespace

std::vector<CardFace> lay_out(const Design& deck, std::span<const Symbol* const> shown,
                              std::span<const std::uint64_t> wanted, const CardSpace& card,
                              std::uint64_t seed, const Execution& execution) {
  Random for_sizes(seed, deck.block_count());
  const std::vector<float> ranks = size_ranks(deck, for_sizes);
  std::vector<CardFace> faces(wanted.size());
  Loop(execution, wanted.size(), 1, "laying out cards")
      .run([&](std::uint64_t index, std::uint64_t, unsigned) {
        const std::uint64_t first = deck.offset(wanted[index]);
        std::vector<Piece> pieces(deck[wanted[index]].size());
        for (std::size_t i = 0; i < pieces.size(); ++i) {
          pieces[i] = {&shown[first + i]->shape,
                       legible_rank(shown[first + i]->picture, ranks[first + i])};
        }
        Random random(seed, wanted[index]);
        for (const Pose& pose : pack(pieces, card, random))
          faces[index].push_back({shown[first + faces[index].size()], pose});
      });
  return faces;
}

}  // namespace fano::detail
