// Reads a deck from photos of its cards, with no model and no knowledge of its symbols.
//
// There are two stages. find_cards() takes one photo, finds the outlines of paper in it, and gives
// each card as if it had been scanned. read_deck() cuts those cards into their symbols, and groups
// the cut-outs that look alike. The idea is that the game's rule does most of the work: any two
// cards share exactly one symbol, which shows how alike a true match is, and forbids nearly every
// wrong one.
//
// A reading is evidence, and no proof. So each thing that was found gets a verdict, and one that
// may be a card of the deck is never passed over in silence. Nothing here decodes a file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fano/core/card_style.hpp"
#include "fano/core/execution.hpp"
#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::photos {

inline constexpr int least_per_card = 3;
inline constexpr int most_per_card = 10;

/// A phone's usual photo has no more pixels along its longer side, and more would add nothing.
inline constexpr int useful_side = 4096;
/// That is every card of the largest deck several times over. It bounds the time and the memory.
inline constexpr std::size_t most_cards = 400;

/// Opaque pixels, row after row, as an Image has them.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels{};
};

/// What is wrong with the photo of a card. A card with a flaw may still be read.
enum class Flaw : std::uint8_t { none, cut_off, overlapped, too_small, glare, shadow, blurred };

/// A card, or something that may be one.
struct FoundCard {
  /// In shares of the photo's width and height.
  std::vector<words::Spot> outline{};
  /// Empty for paper whose outline is that of no whole card.
  std::optional<CardShape> shape{};
  /// Its shorter side over its longer.
  double aspect = 1;
  /// Its width in the photo, in pixels.
  double pixels_across = 0;
  /// The darkest channel of its paper in the photo over the lightest, which is 1 for white. The
  /// colour of the lamp is left out of it where that is known.
  float greyness = 1;
  Flaw flaw = Flaw::none;
  /// Seen from straight above, in a white square, and with its paper made white.
  Bitmap flat{};
};

/// From the top of the photo down. It takes about a tenth of a second, and as much again for a
/// dozen cards.
[[nodiscard]] std::vector<FoundCard> find_cards(const symbols::Image& photo);

/// The pixels of a row from `first` up to `last`.
struct Run {
  int y = 0;
  int first = 0;
  int last = 0;
};

/// One symbol on one card.
struct CutOut {
  /// Symbols are numbered from 0.
  std::uint32_t symbol = 0;
  /// It is clearly more like the others of its symbol than like any other symbol. One that is alone
  /// must be unlike all.
  bool matches = false;
  /// How good a picture of its symbol it makes; more is better.
  double quality = 0;
  std::vector<Run> pixels{};
};

enum class Verdict : std::uint8_t {
  read,        ///< it is part of the deck
  repeat,      ///< it is a card that was read elsewhere
  other_deck,  ///< its symbols are clear, and cannot be a card of this deck
  no_card,     ///< it is something else, such as a lid
  unread,      ///< it may be a card of the deck
};

struct ReadCard {
  Verdict verdict = Verdict::unread;
  Flaw flaw = Flaw::none;
  /// Only of a card that was read.
  std::vector<CutOut> cut_outs{};
  /// Of a repeat: the index of the card that was read.
  std::size_t original = 0;
};

struct DeckReading {
  /// It is 0 if no card was read.
  int per_card = 0;
  /// One for each that was found. Any two that were read share exactly one symbol.
  std::vector<ReadCard> cards{};
};

/// The time is quadratic in the number of cut-outs, and about a second for 55 cards of 8 symbols.
/// The result does not depend on the number of threads. Throws Error if it is stopped.
[[nodiscard]] DeckReading read_deck(std::span<const FoundCard> found, const Execution& execution);

/// That one of the card's cut-outs alone on white, with all the pixels that the card has.
[[nodiscard]] Bitmap picture_of(const FoundCard& card, std::span<const CutOut> cut_outs,
                                std::size_t place);

}  // namespace fano::detail::photos
