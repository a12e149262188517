#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/print/detail/layout/packing.hpp"
#include "fano/print/detail/symbols/symbol.hpp"

namespace fano::detail {

/// Cards in a grid on pages, in millimetres from the top left.
class Sheets {
 public:
  struct Place {
    std::uint64_t page;  ///< from 0
    double x;
    double y;
  };

  Sheets(double width, double height, const CardSpace& card);

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] double card_radius() const { return radius_; }
  /// The centre of a card.
  [[nodiscard]] Place place(std::uint64_t card) const;

 private:
  double width_;
  double height_;
  double radius_;
  std::uint64_t columns_;
  std::uint64_t rows_;
};

/// A pose for each incidence of the deck, whose points index `symbols`. Cards are packed in
/// parallel.
[[nodiscard]] std::vector<Pose> lay_out(const Design& deck, std::span<const Symbol> symbols,
                                        const CardSpace& card, std::uint64_t seed,
                                        const Execution& execution);

/// The same arguments give the same bytes.
void write_pdf(const Design& deck, std::span<const Symbol> symbols, std::span<const Pose> poses,
               const Sheets& sheets, const std::function<void(std::string_view)>& write,
               const Execution& execution);

}  // namespace fano::detail
