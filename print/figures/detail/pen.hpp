// What figures are drawn with. Lengths are millimetres.
#pragma once

#include "fano/print/figures/figures.hpp"

namespace fano::detail {

inline constexpr Colour figure_ink{0.13, 0.15, 0.2};
inline constexpr Colour white_ink{1, 1, 1};

/// One of `count` colours, as unlike its neighbours as can be.
[[nodiscard]] Colour hue(std::size_t index, std::size_t count);

/// Adds marks to a list.
class Pen {
 public:
  Pen(Marks& marks, const MeasureText& measure) : marks_(&marks), measure_(&measure) {}

  void box(Spot corner, double width, double height, Colour ink) const;
  void disc(Spot centre, double radius, Colour ink) const;
  void ring(Spot centre, double radius, double thickness, Colour ink) const;
  void path(std::span<const Spot> spots, double thickness, Colour ink,
            bool is_closed = false) const;

  /// A line of text that is shrunk to at most `room`, and runs at `angle` with its start, middle or
  /// end at the spot, as `anchor` is 0, 0.5 or 1.
  void label(const std::string& text, Spot spot, double size, double room, Colour ink,
             double anchor = 0.5, double angle = 0) const;

 private:
  Marks* marks_;
  const MeasureText* measure_;
};

/// The width of the widest, as labels are shortened.
[[nodiscard]] double widest_label(const Figure& figure, std::span<const std::string> texts,
                                  double size);

/// A white page with margins, the figure's caption, a key if there is one, and below them a picture
/// of this size.
[[nodiscard]] Page captioned(const Figure& figure, const std::string& key, double width,
                             double height, const std::function<void(const Pen&)>& draw);

}  // namespace fano::detail
