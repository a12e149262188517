// Lists the items of a plan, estimates their costs, and deals them to shards.
//
// A job of a plan has a sweep, which is the range of things that it goes over, such as orders or
// files. Each value of the sweep is a source. A source gives one item, except that a file gives one
// for each structure in it. The job's tasks, such as verify, are run on each item.
#pragma once

#include "fano/jobs/batch/detail/fingerprint.hpp"
#include "fano/jobs/batch/detail/plan.hpp"

namespace fano::detail::batch {

/// One value of a job's sweep. A file gives an item for each structure in it, and any other source
/// gives one item.
struct ItemSource {
  /// Unique in the plan. If an earlier job has the same name, "@" and this job's number are added.
  std::string name{};
  /// The name without that addition. Results are kept under it, so they outlast a change in the
  /// order of the jobs.
  std::string plain_name{};
  std::string settings{}, input_hash{};
  /// The number of items. It is 0 for a file that has gone since the list was frozen.
  std::uint64_t count = 1;
  /// False while `count` is only a guess, because the file has yet to be read.
  bool is_counted = true;
  /// The estimated cost of one item, and the number of items, when the list was frozen. Shards are
  /// dealt by these, so that a file that changes later moves no other item to another shard.
  std::uint64_t cost = 1;
  std::uint64_t slots = 1;

  // The rest is not stored.
  std::uint32_t job = 0;
  /// A path; or kind, order, construction and any swept dimension; or the deck_keys; or pegs and
  /// discs; or a target and glasses; or the part of a search; or the arguments of a verb.
  std::vector<std::string> words{};
  std::uint64_t bytes = 0;

  /// The id of the item at `index`, which counts from 0: the name, or "name#N" for one of several.
  [[nodiscard]] std::string id_of(std::uint64_t index, bool is_plain = false) const;
};

/// Lists the plan's sources. Files are hashed, but their structures are counted only where that
/// needs no parsing. Files inside the folder `results` are left out. Throws Error with the line of
/// a sweep that makes no sense.
[[nodiscard]] std::vector<ItemSource> sources_of(const Plan& plan, const std::string& results,
                                                 const Execution& execution);

/// The fingerprint of an item's file. An item of any other sweep has only a hash, of its words and
/// the files that it names. Paths are opened from `folder`.
[[nodiscard]] Fingerprint input_of(const Job& job, const std::vector<std::string>& words,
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

  /// They compare in the order of the plan.
  friend auto operator<=>(const DealtItem&, const DealtItem&) = default;
};

/// Deals the items to shards: the dearest first, each to the shard with the least cost so far. Only
/// `cost` and `slots` decide that, so all runs that share a list agree.
[[nodiscard]] std::vector<DealtItem> dealt_items(const std::vector<ItemSource>& sources,
                                                 std::uint64_t shards);

}  // namespace fano::detail::batch
