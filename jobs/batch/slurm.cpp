// Submits a plan to Slurm as a job array, with a task for each shard. Only shards that have items
// due, and are not in the queue already, are submitted. So the same command can be repeated until
// all is done. A job's name has a hash of the folder's path, by which the queue is searched.
#include <fmt/ranges.h>

#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/batch/detail/run.hpp"
#include "fano/jobs/batch/detail/slurm_commands.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {
namespace {

using namespace detail;
using namespace detail::batch;

std::string for_shell(std::string_view word) {
  return '\'' + text::with_replaced(word, "'", "'\\''") + '\'';
}

// sbatch reads these lines itself, with quotes and backslashes but no expansion.
std::string for_directive(const std::string& word) {
  if (word.find_first_of(" \"'#\\") == word.npos) return word;
  return '"' + text::with_replaced(text::with_replaced(word, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string ranges_of(const std::vector<std::uint64_t>& numbers) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

// The script that runs one shard. It holds the options too, for whoever submits it by hand.
std::string script_of(const BatchRequest& run, const std::vector<std::string>& options,
                      std::uint64_t shards) {
  std::string script = "#!/bin/sh";
  for (const std::string& option : options) script += "\n#SBATCH " + for_directive(option);
  script += fmt::format(
      "\nexec {} batch run {} -o {} \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\" --threads "
      "\"${{SLURM_CPUS_PER_TASK:-1}}\"",
      for_shell(run.program.find('/') == std::string::npos ? run.program
                                                           : files::full_path(run.program, true)),
      for_shell(files::full_path(run.plan)), for_shell(files::full_path(run.folder)), shards);
  if (run.seconds) script += fmt::format(" --time-limit {}", *run.seconds);
  if (run.megabytes) script += fmt::format(" --memory-limit {}", *run.megabytes);
  return script + '\n';
}

}  // namespace

SubmitResult batch_submit(const SubmitRequest& request, const Execution& execution) {
  constexpr std::uint64_t usual_shards = 16;
  const BatchRequest& run = request.batch;
  if (run.folder.empty() || run.plan == "-" || request.shards == 0U)
    refuse_usage("expected a plan's file, " + option_name("folder") +
                 " and a folder, and at least one shard");
  if (request.max_running == 0U)
    refuse_usage("expected at least 1 for " + option_name("max_running"));
  std::vector<std::string> options = sbatch_options(request.options);
  const Prepared prepared = prepare(run, false, execution);
  SubmitResult result{.notes = prepared.notes};
  std::uint64_t items = 0;
  for (const ItemSource& source : prepared.sources) items += source.count;
  result.shards =
      std::min(request.shards.value_or(usual_shards), std::max<std::uint64_t>(items, 1));
  if (const std::uint64_t most = largest_array(!run.dry_run); result.shards > most) {
    result.notes.push_back(
        note_on("", {"a job array holds {count} tasks, so there are that many shards", most}));
    result.shards = most;
  }
  std::set<std::uint64_t> unfinished;
  for (const DealtItem& item : dealt_items(prepared.sources, result.shards)) {
    if (prepared.is_due(item)) unfinished.insert(item.shard);
  }
  const std::string stem = "fano-" + hash_of(files::full_path(run.folder, true)).substr(0, 8);
  const std::string name = fmt::format("{}-{}", stem, result.shards);
  const std::size_t had = unfinished.size();
  if (!run.dry_run && had > 0 && !drop_queued(stem, result.shards, options, unfinished))
    result.notes.push_back(note_on("", "squeue failed, so a shard may now be in the queue twice"));
  if (unfinished.size() < had)
    result.notes.push_back(
        note_on("", {"the queue has the work of {count|shard} already", had - unfinished.size()}));
  result.submitted.assign(unfinished.begin(), unfinished.end());
  if (unfinished.empty()) return result;
  // Ours come first: the user may rename the job, and an option that lacks its value takes none of
  // them.
  const std::string at_once = request.max_running ? fmt::format("%{}", *request.max_running) : "";
  options.insert(options.begin(),
                 {"--job-name=" + name, "--array=" + ranges_of(result.submitted) + at_once});
  result.script = script_of(run, options, result.shards);
  if (run.dry_run) return result;

  const auto [job, failure] = submit(options, result.script, name, run.folder + "/logs");
  result.job = job;
  if (!failure.empty())
    result.notes.push_back(note_on("", {"sbatch ended with {failure}", failure}));
  return result;
}

std::string to_text(const SubmitResult& result) {
  if (result.submitted.empty()) return "there is nothing to submit";
  if (result.job.empty()) return result.script.substr(0, result.script.size() - 1);
  return fmt::format("submitted job {}: {} of {}", result.job, result.submitted.size(),
                     counted(result.shards, "shard"));
}

std::string to_json(const SubmitResult& result) {
  return json_line(object({{"job", if_any(result.job)},
                           {"shards", result.shards},
                           {"submitted", result.submitted},
                           {"script", if_any(result.script)},
                           {"notes", as_json(result.notes)}}));
}

}  // namespace fano
