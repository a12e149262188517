#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/fault.hpp"

namespace fano::detail {

struct PointTally {
  std::uint32_t degree = 0;
  std::uint32_t last_block = 0;  // counted from 1
};

/// What one pass over the blocks shows: sizes, degrees and points listed twice.
class Census {
 public:
  Census() = default;
  explicit Census(const Design& design);

  /// For a caller that keeps each point's tally beside its own data, where one cache miss fetches
  /// both. It passes them to set_degrees() at the end.
  template <typename Tallies>
  void add_block(std::span<const Point> block, Tallies* tallies) {
    const std::uint32_t stamp = start_block(block.size());
    for (const Point point : block) {
      PointTally& tally = tallies[point];
      if (tally.last_block == stamp) [[unlikely]] {
        note_repeat(point, block);
      } else {
        tally = {tally.degree + 1, stamp};
      }
    }
  }

  template <typename Tallies>
  void set_degrees(const Tallies& tallies) {
    degrees_.clear();
    for (const PointTally& tally : tallies) degrees_.push_back(tally.degree);
  }

  [[nodiscard]] std::uint64_t points() const noexcept { return degrees_.size(); }
  [[nodiscard]] std::uint64_t blocks() const noexcept { return blocks_; }
  /// A point listed twice in a block counts once, here and in degree().
  [[nodiscard]] std::uint64_t incidences() const noexcept { return incidences_; }
  [[nodiscard]] std::uint64_t degree(Point point) const noexcept { return degrees_[point]; }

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
  struct SizeClass {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> first_blocks;
  };

  std::uint32_t start_block(std::size_t size);
  void note_repeat(Point point, std::span<const Point> block);

  std::vector<std::uint32_t> degrees_;
  std::map<std::uint64_t, SizeClass> sizes_;
  std::uint64_t blocks_ = 0;
  std::uint64_t incidences_ = 0;
  Violation repeats_{.rule = Rule::distinct_points};
};

}  // namespace fano::detail
