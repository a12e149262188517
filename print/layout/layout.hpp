// Packing the symbols of a card: as large as they can be, in mixed sizes, and never nearer than the
// gap. The result is a pose for each.
//
// size_ranks() first decides which symbols are to be large on which cards. pack() then searches for
// positions, angles and scales, by letting the shapes grow and push each other apart. That search
// works with approximate distances, so crowded() checks its result against the full outlines. All
// chance comes from a seed, and all effort is counted in steps, so the same arguments give the same
// cards.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/card_style.hpp"
#include "fano/core/design.hpp"
#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::layout {

/// The shape and limits of a card, in millimetres, with the origin at its centre.
class CardSpace {
 public:
  /// Throws Error for lengths that make no sense.
  explicit CardSpace(const CardStyle& style = {});

  [[nodiscard]] CardShape shape() const { return shape_; }
  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] float gap() const { return gap_; }
  [[nodiscard]] float rim() const { return rim_; }
  /// How far a symbol may be turned either way, in radians.
  [[nodiscard]] float most_turn() const { return most_turn_; }
  /// How mixed the sizes are: 0 if all are equal, 1 for the usual range of sizes, and more for a
  /// wider one.
  [[nodiscard]] float mixing() const { return mixing_; }

  /// Half the width and height of the part inside the rim, and its area.
  [[nodiscard]] symbols::Vector inner_reach() const {
    return half_ - symbols::Vector::Constant(rim_);
  }
  [[nodiscard]] float inner_area() const;

  /// The distance from the point to the edge, which is negative inside, and its gradient.
  [[nodiscard]] symbols::Shape::Distance distance(const symbols::Vector& point) const;

  /// The edge, as a polygon so fine that it prints as a curve.
  [[nodiscard]] std::vector<symbols::Vector> edge() const;

 private:
  CardShape shape_;
  double width_;
  double height_;
  symbols::Vector half_;
  float corner_radius_ = 0;
  float gap_;
  float rim_;
  float most_turn_;
  float mixing_;
};

/// Throws Error, naming `what`, unless the value is within the bounds.
void check_range(const Message& what, double value, double least, double most,
                 const Message& unit = Message::verbatim("mm"));

/// Where a shape goes, from the centre of its card.
struct Pose {
  symbols::Vector centre = symbols::Vector::Zero();
  float angle = 0;
  float scale = 1;  ///< millimetres for one unit of the shape

  [[nodiscard]] Eigen::Matrix2f turn() const {
    return Eigen::Matrix2f{{std::cos(angle), -std::sin(angle)}, {std::sin(angle), std::cos(angle)}};
  }
};

struct Piece {
  const symbols::Shape* shape;
  /// Its place among the card's sizes, from about 0 for the smallest to 1 for the largest.
  float rank;
  bool is_upright = false;

  [[nodiscard]] float most_turn(const CardSpace& card) const {
    return is_upright ? 0 : card.most_turn();
  }
};

/// A Piece::rank for each incidence of a deck. The ranks on a card all differ, and so do those of
/// one symbol on its cards. In a whole plane, each symbol thus has every size once.
[[nodiscard]] std::vector<float> size_ranks(const Design& deck, Random& random);

/// Finds poses that make the pieces as large as we can, and that have passed crowded(). The effort
/// is a count of steps, so the result depends only on the arguments. Throws Error if the pieces
/// cannot be made to fit.
[[nodiscard]] std::vector<Pose> pack(std::span<const Piece> pieces, const CardSpace& card,
                                     Random& random);

/// The pieces that are too near the rim or another piece, going by every pixel of their outlines.
[[nodiscard]] std::vector<std::size_t> crowded(std::span<const Piece> pieces,
                                               std::span<const Pose> poses, const CardSpace& card);

struct PlacedSymbol {
  const symbols::Symbol* symbol;
  Pose pose;
  /// The colour of its lettering, if it has any.
  words::Colour colour = words::dark_ink;
};

using CardFace = std::vector<PlacedSymbol>;

/// Gives each word a colour that tells nothing of the word, and differs clearly from its
/// neighbours'. One that has a colour of its own keeps it.
void colour_words(CardFace& face, const CardSpace& card, Random& random);

/// The faces of the cards `wanted`, packed in parallel. `shown` has the symbol for each incidence
/// of the deck. A card looks the same whichever others are wanted. Its entry in `layouts`, if it
/// has one, chooses among the ways to lay it out.
[[nodiscard]] std::vector<CardFace> lay_out(const Design& deck,
                                            std::span<const symbols::Symbol* const> shown,
                                            std::span<const std::uint64_t> wanted,
                                            const CardSpace& card, std::uint64_t seed,
                                            std::span<const std::uint64_t> layouts,
                                            const Execution& execution);

}  // namespace fano::detail::layout
