#pragma once

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/symmetry/detail/plane_tables.hpp"

namespace fano::detail {

/// The automorphisms found so far, and from them some that fix each element of a path.
class PathStabilisers {
 public:
  using Elements = std::vector<PlaneTables::Element>;

  void add(Elements generator);
  [[nodiscard]] const std::vector<Elements>& generators() const { return levels_[0]; }

  /// Every generator that fixes the path, and a few random products that do. The result lasts until
  /// the next call.
  const std::vector<Elements>& fixing(const Elements& path);

 private:
  std::vector<Elements> stabiliser(const std::vector<Elements>& group, PlaneTables::Element fixed);

  // For each start of `path_`, the empty one first.
  std::vector<std::vector<Elements>> levels_{1};
  Elements path_;
  Random random_{0};
};

}  // namespace fano::detail
