// Completes a deck that was read from photos, and says how far the answer can be trusted.
//
// The completion is a proof about the deck as it was read. The reading is no proof, so the answer
// is called sure only if nothing speaks against it, and otherwise it lists its doubts. This works
// on values alone, so the web page runs it too. jobs/printing has the files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "fano/jobs/complete.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/print/photos/photos.hpp"

namespace fano::detail::photographing {

/// A cut-out, by the index of its card among those that were found, and its own on that card.
struct CutOutPlace {
  std::size_t card = 0;
  std::size_t place = 0;
};

struct PhotographedDeck {
  /// The names of the photos.
  std::vector<std::string> files;
  /// What was found in all of them, and for each the index of its photo.
  std::vector<photos::FoundCard> found;
  std::vector<std::size_t> file_of;
  photos::DeckReading reading;

  void add(std::string file, std::vector<photos::FoundCard> cards);
  [[nodiscard]] photos::Bitmap picture_of(CutOutPlace cut_out) const;
};

/// Throws Error if so many cards are past the limit.
void check_count(std::size_t count);

/// The shape that most of its cards have. Photos do not show their size.
[[nodiscard]] CardStyle style_of(const PhotographedDeck& deck);

struct PhotographedCard {
  std::string file{};
  /// Empty for a photo in which nothing was found.
  std::vector<words::Spot> outline{};
  photos::Verdict verdict = photos::Verdict::unread;
  photos::Flaw flaw = photos::Flaw::none;
  /// Of one that was read. Symbols are named by numbers, from 1.
  std::vector<std::string> symbols{};
  /// Of any other: what it is, or why to photograph it again.
  Message message{};
};

struct PhotosResult {
  /// It is undecided unless the answer is sure.
  Status status = Status::undecided;
  /// Of the deck as it was read.
  CompleteResult completion{};
  std::vector<PhotographedCard> photographed{};
  std::vector<PhotographedCard> rejected{};
  /// What keeps the answer from being sure.
  std::vector<Message> doubts{};
  /// The best cut-out of each symbol, by its name.
  std::map<std::string, CutOutPlace> pictures{};
  /// On what was written, or on what to do next.
  std::vector<Message> remarks{};

  [[nodiscard]] bool is_sure() const { return status == Status::yes; }
};

/// A cut-out with a quality of 0 is never a symbol's picture. Throws Error if no card was read.
[[nodiscard]] PhotosResult complete_photographed(const PhotographedDeck& deck,
                                                 const CompleteOptions& options,
                                                 const Execution& execution);

/// What was made of one thing that was found.
[[nodiscard]] PhotographedCard described(const PhotographedDeck& deck, std::size_t card);

[[nodiscard]] Json as_json(const PhotographedCard& card);
[[nodiscard]] std::string to_text(const PhotosResult& result);
[[nodiscard]] std::string to_json(const PhotosResult& result);

}  // namespace fano::detail::photographing
