// Deciding whether blocks make a plane, a design or a deck. A census counts sizes and degrees,
// kernels count pairs, and judge() asks them the questions that each kind of structure poses.
// docs/verification.md has the methods.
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

  /// Takes in how many blocks join `point` to each of the points after it.
  void add_row(Point point, std::span<const std::uint32_t> counts, std::uint64_t lambda);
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

/// Empty unless a few blocks hold nearly all pairs.
[[nodiscard]] std::optional<PairFaults> count_pairs_around_hubs(const Design& design,
                                                                std::uint64_t lambda,
                                                                const Execution& execution);

/// The same answer, in linear time where few pairs are faulty: the random check names the points
/// to count among. Where it names none, every pair is counted, so "no fault" is always a proof.
[[nodiscard]] PairFaults find_faulty_pairs(const Design& design, std::uint64_t lambda,
                                           const Execution& execution);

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
  /// Asked only where every two points are on one line.
  virtual Violation parallel() = 0;
  virtual Violation four_points() = 0;

  /// Of a 2-design: sets `t` and `lambda` to its largest strength.
  virtual void find_strength(Verdict& verdict) = 0;
};

/// The kind that the options ask for, if any. Throws Error if they contradict each other.
[[nodiscard]] std::optional<Kind> required_kind(const VerifyOptions& options);

/// Whether a valid structure of the kind `found` is also what the options ask for, going by the
/// parameters in its verdict alone.
[[nodiscard]] bool meets_requirements(const Verdict& found, const VerifyOptions& options);

[[nodiscard]] Verdict plane_verdict(Kind kind, std::uint64_t order);

[[nodiscard]] Verdict judge(Evidence& evidence, const VerifyOptions& options);

/// A "valid" in linear time, by coordinates or by the random check, as the method allows. Nothing
/// follows if there is none.
[[nodiscard]] std::optional<Verdict> valid_by_shortcut(const Design& design,
                                                       const VerifyOptions& options,
                                                       const Execution& execution);

/// The rules that the given parallel classes break. Throws Error if they name no block of `design`.
[[nodiscard]] std::vector<Violation> resolution_faults(
    const Design& design, const std::vector<std::vector<std::uint64_t>>& classes);

/// Whether a design with equal blocks is resolvable, where that needs no search: its blocks are
/// listed class by class, or each class is forced, or some block can be in none.
[[nodiscard]] std::optional<bool> is_resolvable(const Design& design);

/// Two lines that share two points, as those of a plane never do.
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

/// Every translation line of a projective plane, and seldom another. `pencils` is its dual. Any
/// design will do that has a plane's counts, in both. Linear time.
[[nodiscard]] std::vector<Point> possible_translation_lines(const Design& plane,
                                                            const Design& pencils,
                                                            const Execution& execution);

/// A plane with the lines y = m x + b, where + is a group with the identity 0.
struct CartesianPlane {
  /// At b q + a, and at m q + x.
  Elements sums{}, products{};
  /// For each point of the design, its number as in ProjectivePlane.
  std::vector<Point> numbers{};
};

/// They exist at least where the line at infinity is a translation line.
[[nodiscard]] std::optional<CartesianPlane> cartesian_coordinates(const Design& plane,
                                                                  std::uint64_t infinity,
                                                                  const Execution& execution);

}  // namespace fano::detail::axioms
