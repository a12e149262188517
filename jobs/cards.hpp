#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct CardsRequest {
  /// A prime power plus one. Empty: 8.
  std::optional<std::uint64_t> per_card{};
  /// A folder of PNG, JPEG and SVG files, or empty for the built-in symbols.
  std::string images{};
  /// "a4" or "letter". Empty: that of the locale.
  std::string paper{};
  /// Decides which symbols share a card, and the layouts.
  std::uint64_t seed = 0;
  /// The PDF file, or "-" for standard output.
  std::string output{};
};

struct CardPlacement {
  std::uint64_t page = 0;  ///< from 1
  double x_mm = 0;         ///< of the centre, from the top left
  double y_mm = 0;
  std::vector<std::string> symbols{};
};

struct CardsResult {
  /// Unless it is yes, nothing was written, and `reason` says why.
  Status status = Status::yes;
  std::string reason{};
  std::string output{};
  std::string paper{};
  std::uint64_t symbols = 0;
  std::uint64_t per_card = 0;
  double card_mm = 0;
  std::vector<CardPlacement> placements{};
  /// The pictures that the deck had no room for.
  std::vector<std::string> left_out{};
};

/// Prints a deck that has passed the verifier. Throws Error, also if the library was built without
/// print/.
CardsResult make_cards(const CardsRequest& request, const Execution& execution = {});

[[nodiscard]] std::string to_text(const CardsResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const CardsResult& result);

}  // namespace fano
