// What running and submitting have in common.
#pragma once

#include "fano/jobs/batch.hpp"
#include "fano/jobs/batch/detail/results.hpp"

namespace fano::detail::batch {

/// A plan, with its items frozen in the folder unless this is a dry run.
struct Prepared {
  std::string folder;
  /// With the request's limits.
  Plan plan;
  std::vector<ItemSource> sources;
  Results results;
  Notes notes{};

  [[nodiscard]] bool is_due(const DealtItem& item) const;
};

/// Reads the plan and the results, and freezes the list of items. With `joins_others`, a list that
/// is not yet finished takes no new files, since they would change the deal under the other shards.
[[nodiscard]] Prepared prepare(const BatchRequest& request, bool joins_others,
                               const Execution& execution);

}  // namespace fano::detail::batch
