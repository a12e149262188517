#pragma once

#include <map>
#include <optional>

#include "fano/verifiers/detail/judge.hpp"
#include "fano/verifiers/detail/kernels/pair_faults.hpp"

namespace fano::detail {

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

}  // namespace fano::detail
