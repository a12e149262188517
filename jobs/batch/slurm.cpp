#include <sys/socket.h>

#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/batch/detail/child.hpp"
#include "fano/jobs/batch/detail/fingerprint.hpp"
#include "fano/jobs/batch/detail/folder.hpp"
#include "fano/jobs/batch/detail/run.hpp"
#include "fano/jobs/json/json.hpp"

namespace fano {
namespace {

using namespace detail;
using namespace detail::batch;

std::string all_from(Child& child, std::string_view input = {}) {
  child.send(input);
  shutdown(child.socket(), SHUT_WR);
  std::string said;
  while (child.receive(said)) {
  }
  return said;
}

// Empty if Slurm cannot be asked.
std::string answer_to(const std::vector<std::string>& words) {
  try {
    Child child(words, "", true);
    return all_from(child);
  } catch (const Error&) {
    return "";
  }
}

// The first run of digits from that place on; empty if there is none.
std::string digits_after(const std::string& text, std::size_t place) {
  const std::size_t start = std::min(text.find_first_of("0123456789", place), text.size());
  return text.substr(start, text.find_first_not_of("0123456789", start) - start);
}

// An index must be below MaxArraySize, and max_array_tasks may allow fewer tasks than that.
std::uint64_t largest_array(bool may_ask) {
  constexpr std::uint64_t slurms_default = 1001;
  const std::string config = may_ask ? answer_to({"scontrol", "show", "config"}) : "";
  const auto setting = [&](std::string_view key) -> std::optional<std::uint64_t> {
    return as_number(digits_after(config, config.find(key)));
  };
  const std::uint64_t size = setting("MaxArraySize").value_or(slurms_default);
  if (size == 0)
    refuse_usage("this cluster allows no job arrays; submit " +
                 verb_name("batch run", option_name("shard", "I/N")) + " yourself");
  return std::min(size, setting("max_array_tasks=").value_or(size));
}

// An array with another number of shards, and so another name, may hold any of the work.
void drop_queued(const std::string& stem, const std::string& name,
                 std::set<std::uint64_t>& shards) {
  const std::string queue = answer_to({"squeue", "--noheader", "--array", "--format=%K %j",
                                       "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED"});
  for (std::string_view rest = queue; !rest.empty();) {
    std::string_view line = take_line(rest);
    const auto shard = as_number(take_word(line));
    if (!shard || !trimmed(line).starts_with(stem)) continue;
    trimmed(line) == name ? static_cast<void>(shards.erase(*shard)) : shards.clear();
  }
}

std::string for_shell(std::string_view word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + '\'';
}

// sbatch reads these lines itself, with quotes and backslashes but no expansion.
std::string for_directive(const std::string& word) {
  if (word != printable(word))
    refuse_usage("an option for Slurm cannot hold a control character: " + in_quotes(word));
  if (word.find_first_of(" \"'#\\") == word.npos) return word;
  std::string text = "\"";
  for (const char letter : word) (text += letter == '"' || letter == '\\' ? "\\" : "") += letter;
  return text + '"';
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

std::string script_of(const SubmitRequest& request, const std::string& name,
                      const SubmitResult& result) {
  const BatchRequest& run = request.batch;
  std::string script = fmt::format("#!/bin/sh\n#SBATCH --job-name={}\n#SBATCH --array={}", name,
                                   ranges_of(result.submitted));
  // A word with no dash is the value of the option before it.
  for (const std::string& option : request.options)
    script += (option.starts_with('-') ? "\n#SBATCH " : " ") + for_directive(option);
  script += fmt::format(
      "\nexec {} batch run {} -o {} \\\n  --shard \"$SLURM_ARRAY_TASK_ID/{}\" --threads "
      "\"${{SLURM_CPUS_PER_TASK:-1}}\"",
      for_shell(run.program.find('/') == std::string::npos ? run.program
                                                           : full_path(run.program, true)),
      for_shell(full_path(run.plan)), for_shell(full_path(run.folder)), result.shards);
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
  if (!request.options.empty() && !request.options[0].starts_with('-'))
    refuse_usage("expected an option for sbatch, found " + in_quotes(request.options[0]));
  const Prepared prepared = prepare(run, false, execution);
  SubmitResult result{.notes = prepared.notes};
  std::uint64_t items = 0;
  for (const Source& source : prepared.sources) items += source.count;
  result.shards =
      std::min(request.shards.value_or(usual_shards), std::max<std::uint64_t>(items, 1));
  if (const std::uint64_t most = largest_array(!run.dry_run); result.shards > most) {
    result.notes.push_back(
        fmt::format("note: a job array holds {} tasks, so there are that many shards", most));
    result.shards = most;
  }
  std::set<std::uint64_t> unfinished;
  for (const DealtItem& item : dealt_items(prepared.sources, result.shards)) {
    if (prepared.is_due(item)) unfinished.insert(item.shard);
  }
  const std::string stem = "fano-" + hash_of(full_path(run.folder, true)).substr(0, 8);
  const std::string name = fmt::format("{}-{}", stem, result.shards);
  const std::size_t had = unfinished.size();
  if (!run.dry_run && had > 0) drop_queued(stem, name, unfinished);
  if (unfinished.size() < had)
    result.notes.push_back(fmt::format("note: the queue has the work of {} already",
                                       counted(had - unfinished.size(), "shard")));
  result.submitted.assign(unfinished.begin(), unfinished.end());
  if (unfinished.empty()) return result;
  result.script = script_of(request, name, result);
  if (run.dry_run) return result;

  // Slurm writes each task's log where it was submitted from.
  make_folder(run.folder + "/logs");
  Child sbatch({"sbatch", "--parsable"}, run.folder + "/logs");
  const std::string said = all_from(sbatch, result.script);
  const std::string failure = sbatch.finish();
  result.job = digits_after(said, 0);
  if (result.job.empty())
    refuse_usage("sbatch took no job" + (failure.empty() ? "" : ": it ended with " + failure));
  if (!failure.empty()) result.notes.push_back("note: sbatch ended with " + failure);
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
                           {"notes", result.notes}}));
}

}  // namespace fano
