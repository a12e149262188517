// Running one item, and the line that records it.
#pragma once

#include "fano/jobs/batch/detail/workers.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/json/json.hpp"

namespace fano::detail::batch {

/// These go from best to worst. An item has the worst status of any of its tasks.
enum class ItemStatus : std::uint8_t { ok, undecided, no, limit, error };

/// The status as it is spelt in a record.
[[nodiscard]] inline std::string key_of(ItemStatus status) {
  return std::array{"ok", "undecided", "no", "limit", "error"}.at(static_cast<std::size_t>(status));
}

struct ItemOutcome {
  ItemStatus status = ItemStatus::ok;
  std::string summary{};
  /// For the status `limit`: whether time or memory ran out.
  Obstacle obstacle = Obstacle::none;
  bool has_crashed = false;
  /// Incidences, discs or waits.
  std::optional<std::uint64_t> size{};
  /// Each verb's own JSON, under its key.
  std::vector<std::string> results{};
  /// Each file that was written, and its hash.
  Json exports{};
};

[[nodiscard]] std::string past_time(const Limits& limits);
[[nodiscard]] std::string record_of(const Job& job, const Assignment& item,
                                    const std::string& input_hash, const ItemOutcome& outcome,
                                    double seconds);

class Tasks {
 public:
  /// The plan's paths are opened from the current folder, and exports go to `folder`.
  Tasks(const Plan& plan, std::string folder, unsigned threads)
      : plan_(&plan), folder_(std::move(folder)), threads_(threads) {}

  /// Counts the structures in the item's file, including the parts that cannot be read.
  [[nodiscard]] std::uint64_t count(const Assignment& item);
  /// Runs the item. Returns its status, its summary, the input's hash and the record. Throws Error
  /// only for a failed write.
  [[nodiscard]] Packet run(const Assignment& item);

 private:
  void load(const Assignment& item, const Execution& execution);

  const Plan* plan_;
  std::string folder_;
  unsigned threads_;
  // The exploration in the plan's folder. It is kept, so that this worker's items share one log.
  std::optional<exploring::PlaneExplorer> explorer_;
  // The last file, which the next item is likely to be in too.
  std::optional<std::pair<std::uint64_t, std::string>> loaded_;
  std::string input_hash_;
  std::vector<inputs::Item> parts_;
};

}  // namespace fano::detail::batch
