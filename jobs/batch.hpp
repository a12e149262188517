// Runs of many items from a plan, whose results gather in a folder. docs/batch.md has the formats.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct BatchRequest {
  std::string plan{};
  std::string folder{};
  /// The command, which is started for the workers; a bare name is looked for on PATH.
  std::string program = "fano";
  /// For each item. They take the place of the plan's.
  std::optional<double> seconds{};
  std::optional<std::uint64_t> megabytes{};
  /// Writes nothing, and needs no folder.
  bool dry_run = false;
  /// Runs just part `shard` of `shards`, from 0.
  std::uint64_t shard = 0;
  std::uint64_t shards = 1;
};

struct BatchItem {
  std::string id{};
  /// Pending if it would run, and else ok, no, undecided, limit or error.
  std::string status{};
  std::string tasks{};
};

struct BatchResult {
  /// Error if an item is one, and else undecided if one hit a limit. A "no" is an answer.
  Status status = Status::yes;
  /// Of this shard: all, those that were run now, and how many have each status.
  std::uint64_t items = 0;
  std::uint64_t ran = 0;
  std::map<std::string, std::uint64_t> counts{};
  /// For the first few errors and limits.
  std::vector<std::string> failures{};
  /// Of a dry run.
  std::vector<BatchItem> listed{};
  Notes notes{};
};

/// Runs the items that have no result yet. Beside their own work, time and memory are linear in the
/// items, and every input is hashed. Throws Error for a mistake in the plan, a failed write,
/// or a stop; what was done by then is kept.
BatchResult batch_run(const BatchRequest& request, const Execution& execution = {});

struct SubmitRequest {
  /// Its `shard` and `shards` are not used.
  BatchRequest batch{};
  /// Empty: 16, or as many as there are items.
  std::optional<std::uint64_t> shards{};
  /// For sbatch, such as "--time=2:00:00". One that would break the array is refused.
  std::vector<std::string> options{};
  /// Of the shards that are submitted now, at once. Empty for no limit.
  std::optional<std::uint64_t> max_running{};
};

struct SubmitResult {
  /// Empty if nothing was submitted.
  std::string job{};
  std::uint64_t shards = 0;
  /// Those with work left that are not in the queue already.
  std::vector<std::uint64_t> submitted{};
  std::string script{};
  Notes notes{};
};

/// Hands the unfinished shards to Slurm, as a job array, in time linear in the items and their
/// files. Throws Error.
SubmitResult batch_submit(const SubmitRequest& request, const Execution& execution = {});

/// Without the notes and failures.
[[nodiscard]] std::string to_text(const BatchItem& item);
[[nodiscard]] std::string to_text(const BatchResult& result);
[[nodiscard]] std::string to_text(const SubmitResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const BatchItem& item);
[[nodiscard]] std::string to_json(const BatchResult& result);
[[nodiscard]] std::string to_json(const SubmitResult& result);

}  // namespace fano
