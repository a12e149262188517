#pragma once

#include <string>
#include <vector>

#include "fano/jobs/cards/cards.hpp"
#include "fano/print/cairo/cairo.hpp"
#include "fano/print/layout/layout.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace fano::detail {

/// The cards that are to be printed, drawn and laid out. Its faces point into it, so it stays put.
class Faces {
 public:
  /// Adds to the result's warnings, and gives it a placement for each card, without the place.
  Faces(const ChosenDeck& chosen, const std::vector<std::string>& names,
        const CardsRequest& request, const CardSpace& card, CardsResult& result,
        const Execution& execution);
  Faces(const Faces&) = delete;
  Faces& operator=(const Faces&) = delete;
  ~Faces() = default;

  /// What the symbols' pictures refer to.
  [[nodiscard]] const std::vector<Drawing>& drawings() const { return drawings_; }
  [[nodiscard]] const std::vector<CardFace>& cards() const { return cards_; }
  /// In the order of the names.
  [[nodiscard]] const std::vector<LegendEntry>& legend() const { return legend_; }

 private:
  void draw_symbols(const ChosenDeck& chosen, const std::vector<std::string>& names,
                    const CardsRequest& request, const CardSpace& card, const Execution& execution);
  void reduce_bitmaps(const ChosenDeck& chosen, double dpi, CardsResult& result,
                      const Execution& execution);

  /// One for each entry, and then, for a vocabulary, one for each name.
  std::vector<Drawing> drawings_;
  std::vector<Symbol> symbols_;
  std::vector<CardFace> cards_;
  std::vector<LegendEntry> legend_;
};

}  // namespace fano::detail
