// What a plan's sweeps come to.
#pragma once

#include "fano/jobs/batch/detail/plan.hpp"

namespace fano::detail::batch {

/// A file, which gives an item for each structure in it, or else one item.
struct ItemSource {
  /// No two are equal.
  std::string name{};
  /// The same without what sets it apart from an earlier job's. Results are kept under this.
  std::string plain_name{};
  std::string settings{}, input_hash{};
  /// 0 for a file that has gone since the list was frozen.
  std::uint64_t count = 1;
  /// Otherwise `count` is a guess.
  bool is_counted = true;
  /// For sharding: the estimate for one item, and the count, when the list was frozen.
  std::uint64_t cost = 1;
  std::uint64_t slots = 1;

  // The rest is not stored.
  std::uint32_t job = 0;
  /// A path; or kind, order, construction and any swept dimension; or the deck_keys; or pegs and
  /// discs; or a target and glasses; or the part of a search; or the arguments of a verb.
  std::vector<std::string> words{};
  std::uint64_t bytes = 0;

  /// From 0.
  [[nodiscard]] std::string id_of(std::uint64_t index, bool is_plain = false) const;
};

/// Files are hashed, but counted only where that is plain. None is inside `results`, a folder.
/// Throws Error with the line of a sweep that makes no sense.
[[nodiscard]] std::vector<ItemSource> sources_of(const Plan& plan, const std::string& results,
                                                 const Execution& execution);

/// Paths are opened from `folder`.
[[nodiscard]] std::string input_hash_of(const Job& job, const std::vector<std::string>& words,
                                        const std::string& folder);
[[nodiscard]] GenerateRequest generate_request(const Job& job,
                                               const std::vector<std::string>& words);
[[nodiscard]] DeckSize deck_size(const std::vector<std::string>& words);
/// Gives a task the item of a sweep that is not over designs. Throws Error.
void set_up_item(const Job& job, const Task& task, const std::vector<std::string>& words,
                 Call& call);

/// Sets `cost` and `slots`, from `count`.
void estimate_cost(const Job& job, ItemSource& source);

struct DealtItem {
  std::uint32_t source = 0;
  std::uint32_t index = 0;
  std::uint32_t shard = 0;
};

/// The dearest first, each dealt to the shard with least so far. Only the frozen fields decide
/// that.
[[nodiscard]] std::vector<DealtItem> dealt_items(const std::vector<ItemSource>& sources,
                                                 std::uint64_t shards);

}  // namespace fano::detail::batch
