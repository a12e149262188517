// Deciding whether blocks make a plane, a design or a deck. The work has three parts:
//
// - A Census takes one pass over the blocks, for their sizes and the points' degrees. Those fix the
//   parameters that the structure would have if it were valid.
// - Evidence answers the costly questions, such as whether every two points are in lambda blocks.
//   It does so by counting, with one of three kernels, or by random sums.
// - judge() knows the definitions. It asks the questions that each kind of structure poses, and
//   turns the answers into a Verdict.
//
// Many planes need no counting, since finding coordinates proves them in linear time.
// docs/verification.md has more on the methods.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/fault.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail::axioms {

/// What a census keeps for each point. `last_block` shows when a block lists the point again.
struct PointTally {
  std::uint32_t degree = 0;
  std::uint32_t last_block = 0;  // counted from 1
};

/// What one pass over the blocks shows: sizes, degrees and points listed twice.
class Census {
 public:
  Census() = default;
  explicit Census(const Design& design);

  /// Counts one block, in tallies that the caller owns. The caller can so keep each point's tally
  /// beside its own data, where one cache miss fetches both. It must pass them to set_degrees() at
  /// the end.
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

  /// The commonest size of a block, and the degree whose points have the most incidences. A tie
  /// goes to the larger.
  [[nodiscard]] std::uint64_t usual_size() const;
  [[nodiscard]] std::uint64_t usual_degree() const;

  [[nodiscard]] const Violation& repeated_points() const noexcept { return repeats_; }
  [[nodiscard]] Violation unequal_blocks(std::uint64_t expected) const;

  /// The lambda that the structure must have if it is a t-design. Returns nothing if the counts
  /// rule that out: a point is listed twice, sizes or degrees differ, or lambda for some strength
  /// up to t would not be a whole number.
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

/// Two points, the smaller first, and the number of blocks that hold both.
struct FaultyPair {
  Point first;
  Point second;
  std::uint32_t found;

  friend auto operator<=>(const FaultyPair&, const FaultyPair&) = default;
};

/// The pairs of points that are not together in exactly lambda blocks.
struct PairFaults {
  static constexpr std::size_t max_listed = 1 << 18;

  std::uint64_t count = 0;
  /// The first of them in dictionary order; all, unless there are more than max_listed.
  std::vector<FaultyPair> listed{};

  /// Records the faults of one row. counts[i] is the number of blocks that hold both `point` and
  /// point + 1 + i.
  void add_row(Point point, std::span<const std::uint32_t> counts, std::uint64_t lambda);

  /// The same faults as a violation of Rule::joining. Its examples list no blocks.
  [[nodiscard]] Violation as_violation(std::uint64_t lambda) const;
};

/// Joins the findings of threads that each took rows in increasing order.
[[nodiscard]] PairFaults merged(std::vector<PairFaults> parts);

/// Counts every pair, by whichever of the kernels below suits the blocks. No block may list a
/// point twice, and lambda is at least 1.
[[nodiscard]] PairFaults count_pairs(const Design& design, std::uint64_t lambda,
                                     const Execution& execution);

[[nodiscard]] PairFaults count_pairs_by_marks(const Design& design, std::uint64_t lambda,
                                              const Execution& execution);
[[nodiscard]] PairFaults count_pairs_by_bits(const Design& design, std::uint64_t lambda,
                                             const Execution& execution);

/// Returns nothing unless a few huge blocks hold nearly all the pairs, which is when this kernel
/// pays.
[[nodiscard]] std::optional<PairFaults> count_pairs_around_hubs(const Design& design,
                                                                std::uint64_t lambda,
                                                                const Execution& execution);

/// Like count_pairs(), but in linear time where few pairs are faulty: the random check names the
/// points to count among. Where it names none, every pair is counted, so "no fault" is always a
/// proof.
[[nodiscard]] PairFaults find_faulty_pairs(const Design& design, std::uint64_t lambda,
                                           const Execution& execution);

enum class Extent : std::uint8_t { first_fault, all_faults };

/// The sets of t points that are not in exactly `lambda` blocks. Examples hold the points and the
/// number found. No block may list a point twice, and t and lambda are at least 1.
[[nodiscard]] Violation faulty_subsets(const Design& design, std::uint64_t t, std::uint64_t lambda,
                                       Extent extent, const Execution& execution);

/// Answers questions about one structure, exactly or by the random check. The judge decides what to
/// ask, so that both methods mean the same by each kind.
class Evidence {
 public:
  Evidence() = default;
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;
  virtual ~Evidence() = default;

  [[nodiscard]] virtual const Census& census() const = 0;

  /// The sets of t points that are not in `lambda` blocks.
  virtual Violation joining(std::uint64_t t, std::uint64_t lambda) = 0;
  /// The pairs of blocks that do not share `shared` points.
  virtual Violation meeting(std::uint64_t shared) = 0;
  /// The faults against the axiom of parallels. Asked only if every two points are on one line.
  virtual Violation parallel() = 0;
  /// A fault, unless there are four points with no three on a line. A fault that it finds is real
  /// even if some two points are not on one line.
  virtual Violation four_points() = 0;

  /// Given the verdict of a valid 2-design, raises its `t` to the largest strength that holds, and
  /// sets `lambda` to match.
  virtual void find_strength(Verdict& verdict) = 0;
};

/// The kind that the options ask for, if any. Throws Error if they contradict each other.
[[nodiscard]] std::optional<Kind> required_kind(const VerifyOptions& options);

/// Whether a valid structure of the kind `found` is also what the options ask for, going by the
/// parameters in its verdict alone.
[[nodiscard]] bool meets_requirements(const Verdict& found, const VerifyOptions& options);

/// The order that the design's counts and sizes would give it as a plane, or 0 if they fit none.
[[nodiscard]] std::uint64_t apparent_order(const Design& design, bool projective);

/// The verdict on a valid projective or affine plane of this order.
[[nodiscard]] Verdict plane_verdict(Kind kind, std::uint64_t order);

/// Decides what the structure is, or which rules it breaks. It looks for no causes.
[[nodiscard]] Verdict judge(Evidence& evidence, const VerifyOptions& options);

/// Tries to show in linear time that the structure is valid: by coordinates, or by the random
/// check, as the method allows. If it returns nothing, the structure may still be valid.
[[nodiscard]] std::optional<Verdict> valid_by_shortcut(const Design& design,
                                                       const VerifyOptions& options,
                                                       const Execution& execution);

/// Checks the given parallel classes, and returns a Violation for each of the two rules, with a
/// count of 0 if it holds. Throws Error if a class is empty or names a block that is not there.
[[nodiscard]] std::vector<Violation> resolution_faults(
    const Design& design, const std::vector<std::vector<std::uint64_t>>& classes);

/// Whether a design with equal blocks is resolvable, where that needs no search: its blocks are
/// listed class by class, or each class is forced, or some block can be in none. Otherwise returns
/// nothing.
[[nodiscard]] std::optional<bool> is_resolvable(const Design& design);

/// Finds two lines that share two points, if there are any. No part of a plane has them.
[[nodiscard]] std::optional<std::array<std::uint64_t, 2>> doubly_joined(const Design& lines);

/// Evidence by counting, with a witness for every fault. Each count is made once.
class ExactEvidence final : public Evidence {
 public:
  ExactEvidence(const Design& design, Method method, const Execution& execution);

  [[nodiscard]] const Census& census() const override { return census_; }
  Violation joining(std::uint64_t t, std::uint64_t lambda) override;
  Violation meeting(std::uint64_t shared) override;
  Violation parallel() override;
  Violation four_points() override;
  void find_strength(Verdict& verdict) override;

  /// The design with no point listed twice in a block, and its dual.
  [[nodiscard]] const Design& sets() const { return cleaned_ ? *cleaned_ : *design_; }
  const Design& dual_sets();

  /// The pairs of points that are not in `lambda` blocks, and the pairs of blocks that do not share
  /// `shared` points. Each is counted on first use, and kept.
  const PairFaults& point_pairs(std::uint64_t lambda);
  const PairFaults& block_pairs(std::uint64_t shared);

 private:
  using Counts = std::map<std::uint64_t, PairFaults>;

  const PairFaults& pairs_of(const Design& design, std::uint64_t lambda, Counts& counts);

  const Design* design_;
  const Execution* execution_;
  Method method_;
  Census census_;
  std::optional<Design> cleaned_;
  std::optional<Design> dual_;
  Counts point_pairs_;
  Counts block_pairs_;
};

/// Returns every translation line of a projective plane, and seldom any other line. `pencils` is
/// the dual of `plane`. It is safe to call before the plane is proved, if both have a plane's
/// sizes. Linear time.
[[nodiscard]] std::vector<Point> possible_translation_lines(const Design& plane,
                                                            const Design& pencils,
                                                            const Execution& execution);

/// A plane with the lines y = m x + b, where + is a group with the identity 0.
struct CartesianPlane {
  /// The tables of + and *, for order q: a + b is at index b q + a, and m x at index m q + x.
  Elements sums{}, products{};
  /// For each point of the design, its number as in ProjectivePlane.
  std::vector<Point> numbers{};
};

/// Finds such coordinates, with the block `infinity` as the line at infinity. That succeeds
/// whenever it is a translation line, and may for other lines too.
[[nodiscard]] std::optional<CartesianPlane> cartesian_coordinates(const Design& plane,
                                                                  std::uint64_t infinity,
                                                                  const Execution& execution);

}  // namespace fano::detail::axioms
