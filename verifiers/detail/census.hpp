#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/fault.hpp"

namespace fano::detail {

/// What one pass over the blocks shows: sizes, degrees and points listed twice.
class Census {
 public:
  Census() = default;
  explicit Census(const Design& design);

  /// Makes room for the points below `point_count`.
  void widen(std::uint64_t point_count);
  void add_block(std::span<const Point> block);

  [[nodiscard]] std::uint64_t points() const noexcept { return tallies_.size(); }
  [[nodiscard]] std::uint64_t blocks() const noexcept { return blocks_; }
  /// A point listed twice in a block counts once, here and in degree().
  [[nodiscard]] std::uint64_t incidences() const noexcept { return incidences_; }
  [[nodiscard]] std::uint64_t degree(Point point) const noexcept { return tallies_[point].degree; }

  /// The commonest size of a block and degree of a point; the larger of two equally common.
  [[nodiscard]] std::uint64_t usual_size() const;
  [[nodiscard]] std::uint64_t usual_degree() const;

  [[nodiscard]] const Violation& repeated_points() const noexcept { return repeats_; }
  [[nodiscard]] Violation unequal_blocks(std::uint64_t expected) const;

  /// The lambda that the counts dictate for a t-design, if they allow one at all: blocks equal in
  /// size, points equal in degree, and every division on the way whole.
  [[nodiscard]] std::optional<std::uint64_t> lambda_for(std::uint64_t t) const;

  /// The mean number of points that two blocks share.
  [[nodiscard]] double mean_meeting() const;

 private:
  struct Tally {
    std::uint32_t degree = 0;
    std::uint32_t last_block = 0;  // counted from 1
  };
  struct SizeClass {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> first_blocks;
  };

  void note_repeat(Point point, std::span<const Point> block);

  std::vector<Tally> tallies_;
  std::map<std::uint64_t, SizeClass> sizes_;
  std::uint64_t blocks_ = 0;
  std::uint64_t incidences_ = 0;
  Violation repeats_{.rule = Rule::distinct_points};
};

}  // namespace fano::detail
