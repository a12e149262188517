#pragma once

#include <cstdint>

#include "fano/print/detail/layout/card_space.hpp"
#include "fano/print/detail/pages/paper.hpp"

namespace fano::detail {

/// Cards in a grid in the middle of each page, in millimetres from the top left. With
/// SheetStyle::separate, each page is one card and its bleed.
class Sheets {
 public:
  struct Place {
    double x;
    double y;
  };

  /// Throws Error if no card fits, or a length makes no sense.
  Sheets(const CardSpace& card, const SheetStyle& style);

  [[nodiscard]] const Paper& paper() const { return paper_; }
  [[nodiscard]] std::uint64_t columns() const { return columns_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t cards_a_sheet() const { return columns_ * rows_; }
  /// From the centre of one card to that of the next.
  [[nodiscard]] Place pitch() const { return pitch_; }

  /// The centre of a card, by its place on the sheet, and that of its back on the other side.
  [[nodiscard]] Place front(std::uint64_t place) const;
  [[nodiscard]] Place back(std::uint64_t place) const;
  /// The sheet turns top over bottom, so its other side is printed upside down.
  [[nodiscard]] bool tumbles() const { return tumbles_; }

 private:
  Paper paper_;
  Place pitch_{};
  Place back_offset_;
  std::uint64_t columns_ = 1;
  std::uint64_t rows_ = 1;
  bool tumbles_ = false;
};

}  // namespace fano::detail
