// What figures are drawn with. Lengths are millimetres.
#pragma once

#include "fano/print/figures/figures.hpp"

namespace fano::detail::figures {

inline constexpr words::Colour figure_ink{0.13, 0.15, 0.2};
inline constexpr words::Colour white_ink{1, 1, 1};
inline constexpr words::Colour marked_ink{0.8, 0.05, 0.45};

/// One of `count` colours, as unlike its neighbours as can be.
[[nodiscard]] words::Colour hue(std::size_t index, std::size_t count);

/// Adds marks to a list.
struct Pen {
  sheets::Marks* marks;
  const words::MeasureText* measure;

  void box(words::Spot corner, double width, double height, words::Colour ink) const {
    marks->emplace_back(sheets::mark::Box{{corner.x, corner.y, width, height}, ink});
  }
  void disc(words::Spot centre, double radius, words::Colour ink) const {
    ring(centre, radius, 0, ink);
  }
  void ring(words::Spot centre, double radius, double thickness, words::Colour ink) const {
    marks->emplace_back(sheets::mark::Circle{centre, radius, ink, thickness});
  }
  void path(std::vector<words::Spot> spots, double thickness, words::Colour ink,
            bool is_closed = false) const {
    marks->emplace_back(sheets::mark::Line{std::move(spots), thickness, ink, is_closed});
  }

  /// A line of text that is shrunk to at most `room`, and runs at `angle` with its start, middle or
  /// end at the spot, as `anchor` is 0, 0.5 or 1.
  void label(const std::string& text, words::Spot spot, double size, double room, words::Colour ink,
             double anchor = 0.5, double angle = 0) const;
};

/// The width of the widest of these texts, once long ones are shortened as Pen::label() does.
[[nodiscard]] double widest_label(const Figure& figure, std::span<const std::string> texts,
                                  double size);

/// A white page with margins, the figure's caption, a key if there is one, and below them a picture
/// of this size.
[[nodiscard]] sheets::Page captioned(const Figure& figure, const std::string& key, double width,
                                     double height, const std::function<void(const Pen&)>& draw);

}  // namespace fano::detail::figures
