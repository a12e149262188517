// The symbols that a request offers, before any is drawn.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "fano/jobs/cards.hpp"

namespace fano::detail {

/// A picture if it has a file or an SVG, and otherwise a word.
struct Entry {
  /// As decks and reports have it.
  std::string name;
  std::filesystem::path file{};
  std::string_view svg{};
  /// Starts a message about it: "words.txt:3: ".
  std::string place{};

  [[nodiscard]] bool is_word() const { return file.empty() && svg.empty(); }
};

/// What names of one symbol have in common: "Ice_cream" is "ice-cream".
[[nodiscard]] std::string symbol_key(std::string_view name);

/// The one of that name or file name, spelt exactly if there is one; else null.
[[nodiscard]] const Entry* find_entry(const std::vector<Entry>& entries, std::string_view name);

/// The request's pictures, then its words.
[[nodiscard]] std::vector<Entry> own_entries(const CardsRequest& request);
/// In an order that the seed decides.
[[nodiscard]] std::vector<Entry> artwork_entries(std::uint64_t seed);
[[nodiscard]] std::vector<Entry> emoji_entries();

/// The name to print for each entry. Where they must be words, throws Error for a camera's file
/// name, or two alike.
[[nodiscard]] std::vector<std::string> printed_names(const std::vector<Entry>& entries,
                                                     const CardsRequest& request,
                                                     std::vector<std::string>& warnings);

/// As UTF-8, whatever its encoding.
[[nodiscard]] std::string text_of_file(const std::string& file);

}  // namespace fano::detail
