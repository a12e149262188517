// Cuts a flat card into its symbols.
#pragma once

#include "fano/print/photos/detail/regions.hpp"

namespace fano::detail::photos {

/// A card in the square in which it is analysed.
struct InkedCard {
  InkedCard() = default;
  explicit InkedCard(const FoundCard& card);

  Colours colours;
  /// From 0 for paper to 1 for black or a full colour.
  Channel ink;

  /// How steep the edges of its ink are. Blur makes it less.
  [[nodiscard]] float sharpness() const;
};

/// The patches that have at least some level of ink, and the order in which they join into symbols.
class Patches {
 public:
  Patches(const InkedCard& card, float least_ink);

  /// The indices of the regions that are left when they have joined into `count`, or of all the
  /// patches if those are fewer.
  [[nodiscard]] std::vector<std::size_t> joined_into(int count) const;
  [[nodiscard]] const Region& operator[](std::size_t index) const { return regions_[index]; }
  /// How many times as hard the next join would be as the last was, at that count. It is 0 if there
  /// are too few patches.
  [[nodiscard]] float clearness(int count) const;
  /// The regions that may be symbols, if a few joins near that count are wrong.
  [[nodiscard]] std::vector<Region> rivals(int count) const;

 private:
  struct Join {
    std::size_t first;
    std::size_t second;
    float cost;
  };

  /// The patches, and then the result of each join.
  std::vector<Region> regions_;
  std::vector<Join> joins_;
  /// Between any two regions, in pixels.
  Eigen::ArrayXXf gaps_;
};

/// The card's patches at each of a few levels of ink, the lowest first. A pale symbol is whole only
/// at a low level, and blurred symbols are apart only at a high one.
[[nodiscard]] std::vector<Patches> patches_of(const InkedCard& card);

/// Those that give the clearest cut into so many symbols.
[[nodiscard]] const Patches& clearest(std::span<const Patches> levels, int count);

}  // namespace fano::detail::photos
