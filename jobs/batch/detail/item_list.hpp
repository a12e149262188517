// The list of a run's items, frozen in its folder so that all shards agree on it.
#pragma once

#include "fano/jobs/batch/detail/sources.hpp"

namespace fano::detail::batch {

struct ItemList {
  /// Lists are numbered from 1, and the one with the greatest number is in force.
  std::uint64_t generation = 0;
  std::string plan_hash{};
  std::vector<ItemSource> sources{};
  /// How many new files are not in the list, because they came while shards were at work on it.
  std::uint64_t left_out = 0;
  /// False if the file was damaged, so that some sources are missing.
  bool is_whole = true;
};

[[nodiscard]] Message left_out_of(const ItemList& list);
/// Reads the newest list in the folder. If there is none, its generation is 0, and it is not whole.
[[nodiscard]] ItemList read_item_list(const std::string& folder);
/// Writes the list to the folder. Returns false if another run published that generation first.
[[nodiscard]] bool publish(const ItemList& list, const std::string& folder);

}  // namespace fano::detail::batch
