#pragma once

#include <cstdint>
#include <optional>

#include "fano/verifiers/detail/census.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail {

/// Answers questions about one structure, exactly or by the random check. The judge decides what to
/// ask, so that both methods mean the same by each kind.
class Evidence {
 public:
  Evidence() = default;
  Evidence(const Evidence&) = delete;
  Evidence(Evidence&&) = delete;
  Evidence& operator=(const Evidence&) = delete;
  Evidence& operator=(Evidence&&) = delete;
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

}  // namespace fano::detail
