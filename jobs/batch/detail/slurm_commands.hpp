// Talking to Slurm, through its own commands.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace fano::detail::batch {

/// Each option as one word with its value, so that sbatch can take none for the script. Throws
/// Error for one that would break the array.
[[nodiscard]] std::vector<std::string> sbatch_options(const std::vector<std::string>& words);

/// How many tasks an array may have. Without `may_ask`, Slurm's default.
[[nodiscard]] std::uint64_t largest_array(bool may_ask);

/// A folder's arrays are called `stem`-SHARDS, and so are their scripts. Takes from `wanted` what
/// they hold already, on the cluster that `options` name. False if the queue cannot be asked.
[[nodiscard]] bool drop_queued(const std::string& stem, std::uint64_t shards,
                               const std::vector<std::string>& options,
                               std::set<std::uint64_t>& wanted);

struct Submitted {
  std::string job;
  /// Empty, or how sbatch ended though it gave a job.
  std::string failure;
};

/// The options go on the command line, where they beat the SBATCH_ variables; in the script they
/// would not. Throws Error if there is no job.
[[nodiscard]] Submitted submit(const std::vector<std::string>& options, const std::string& script,
                               const std::string& name, const std::string& logs);

}  // namespace fano::detail::batch
