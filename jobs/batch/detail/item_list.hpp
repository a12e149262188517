// The list of a run's items, frozen in its folder so that all shards agree on it.
#pragma once

#include "fano/jobs/batch/detail/sources.hpp"

namespace fano::detail::batch {

struct ItemList {
  /// The greatest counts.
  std::uint64_t generation = 0;
  std::string plan_hash{};
  std::vector<ItemSource> sources{};
  /// Files that came while shards were at work on it.
  std::uint64_t left_out = 0;
  /// Otherwise it was damaged, and the sources are not all there.
  bool is_whole = true;
};

[[nodiscard]] Message left_out_of(const ItemList& list);
/// The newest; nothing if there is none.
[[nodiscard]] std::optional<ItemList> read_item_list(const std::string& folder);
/// False if another run has published that generation first.
[[nodiscard]] bool publish(const ItemList& list, const std::string& folder);

}  // namespace fano::detail::batch
