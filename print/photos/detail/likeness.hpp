// How alike two cut-outs are, at any size and angle.
#pragma once

#include "fano/print/photos/detail/cutting.hpp"

namespace fano::detail::photos {

/// A picture is known by its colours. A word has another colour on each card, and is known only by
/// its finer shape.
enum class Subject : std::uint8_t { pictures, words };

class Likeness {
 public:
  Likeness() = default;
  Likeness(const InkedCard& card, const Region& region, Subject subject);

  /// From 0 for equal cut-outs to about 1 for unrelated ones. Both must have the same subject.
  [[nodiscard]] float distance_to(const Likeness& other) const;
  /// The root mean square distance of its ink from the centre, in the card's pixels.
  [[nodiscard]] float radius() const { return radius_; }

 private:
  Subject subject_ = Subject::pictures;
  float radius_ = 0;
  /// A row for each ring of each channel, and a column for each harmonic around the ring.
  Eigen::MatrixXf cosines_;
  Eigen::MatrixXf sines_;
};

}  // namespace fano::detail::photos
