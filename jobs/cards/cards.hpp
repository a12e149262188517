// Choosing the deck to print and the symbols for it, from values alone. jobs/printing reads the
// files and draws.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/jobs/cards.hpp"
#include "fano/jobs/read.hpp"

namespace fano::detail {

/// A picture if it has a file or an SVG, and otherwise a word.
struct SymbolSource {
  /// As decks and reports have it.
  std::string name;
  std::string file{};
  std::string_view svg{};
  /// Starts a message about it: "words.txt:3: ".
  std::string place{};

  [[nodiscard]] std::string file_name() const { return file.substr(file.rfind('/') + 1); }
  [[nodiscard]] bool is_word() const { return file.empty() && svg.empty(); }
};

/// What names of one symbol have in common: "Ice_cream" is "ice-cream".
[[nodiscard]] std::string symbol_key(std::string_view name);

/// The one of that name or file name, spelt exactly if there is one; else null.
[[nodiscard]] const SymbolSource* find_entry(const std::vector<SymbolSource>& entries,
                                             std::string_view name);

/// `name` is the file's own, as text.
struct PictureFile {
  std::string path, name;
};

/// The pictures, and then a word for each line of `words`, which is the text of the request's file.
[[nodiscard]] std::vector<SymbolSource> own_entries(const CardsRequest& request,
                                                    const std::vector<PictureFile>& pictures,
                                                    std::string_view words);
/// In an order that the seed decides.
[[nodiscard]] std::vector<SymbolSource> artwork_entries(std::uint64_t seed);
[[nodiscard]] std::vector<SymbolSource> emoji_entries();

/// The name to print for each entry; `table` is the text of the request's file of names. Where they
/// must be words, throws Error for a camera's file name, or two alike.
[[nodiscard]] std::vector<std::string> printed_names(const std::vector<SymbolSource>& entries,
                                                     const CardsRequest& request,
                                                     std::string_view table,
                                                     std::vector<std::string>& warnings);

/// A deck that has passed the verifier, with an entry for each point; every point is on some card.
struct ChosenDeck {
  Design deck;
  std::vector<SymbolSource> entries;
};

/// Takes the `given` deck, or generates one, and fills in what the result says of it. Where there
/// is none, the result has the status and the reason.
[[nodiscard]] std::optional<ChosenDeck> choose_deck(const CardsRequest& request,
                                                    const std::vector<SymbolSource>& own,
                                                    std::optional<LabelledDesign> given,
                                                    CardsResult& result,
                                                    const Execution& execution);

/// The indices of the cards to print. Throws Error for one that is not in the deck.
[[nodiscard]] std::vector<std::uint64_t> wanted_cards(const CardsRequest& request,
                                                      std::uint64_t count);

/// For each incidence, whether it shows the symbol's name and not its picture.
[[nodiscard]] std::vector<bool> shown_as_names(const Design& deck, const CardsRequest& request);

}  // namespace fano::detail
