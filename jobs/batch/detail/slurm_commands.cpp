// Runs sbatch, squeue and scontrol, and reads what they print. The user's own options are passed on
// to sbatch, so they are checked first, in the spellings that sbatch accepts. None may replace the
// array or the script, or keep sbatch from printing the job's number.
#include "fano/jobs/batch/detail/slurm_commands.hpp"

#include <sys/socket.h>

#include "fano/core/messages/messages.hpp"
#include "fano/core/platform/platform.hpp"
#include "fano/formats/processes/processes.hpp"

namespace fano::detail::batch {
namespace {

std::string all_from(processes::Child& child) {
  shutdown(child.socket(), SHUT_WR);
  std::string said;
  while (child.receive(said)) {
  }
  return said;
}

// Runs a command and returns what it prints, or nothing if it cannot be run or fails.
std::optional<std::string> answer_to(const std::vector<std::string>& words) {
  try {
    processes::Child child(words, "", true);
    std::string said = all_from(child);
    return child.finish().empty() ? std::optional(std::move(said)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// The first run of digits from that place on.
std::optional<std::uint64_t> number_after(std::string_view text, std::size_t place) {
  const std::size_t start = std::min(text.find_first_of("0123456789", place), text.size());
  return text::as_number(text.substr(start, text.find_first_not_of("0123456789", start) - start));
}

// sbatch takes any start of a long name that is at least as long as `shortest`.
bool is_option(std::string_view word, std::string_view name, std::string_view shortest,
               std::string_view letter = {}) {
  const std::string_view typed = word.substr(0, word.find('='));
  return (typed.starts_with(shortest) && name.starts_with(typed)) ||
         (!letter.empty() && word.starts_with(letter));
}

// Letters that take no value may stand before another option, as in -Ha1-3.
std::string without_flags(const std::string& word) {
  const std::size_t rest = word.find_first_not_of("HOsvW", 1);
  return word.starts_with("--") || rest == text::npos ? word : '-' + word.substr(rest);
}

void check_keeps_array(const std::string& word) {
  if (is_option(word, "--array", "--ar", "-a"))
    refuse_usage(
        fmt::format("{} would replace the array of shards; {} sets how many there are, and "
                    "{} how many run at once",
                    in_quotes(word), option_name("shards"), option_name("max_running")));
  if (is_option(word, "--wrap", "--wr") || word == "--" || word == "-")
    refuse_usage(in_quotes(word) + " would replace the script that runs the shards");
  if (is_option(word, "--quiet", "--qu", "-Q") || is_option(word, "--test-only", "--te") ||
      is_option(word, "--help", "--he", "-h") || is_option(word, "--usage", "--usa") ||
      is_option(word, "--version", "--vers", "-V"))
    refuse_usage(fmt::format("with {}, sbatch would name no job; {} shows the script",
                             in_quotes(word), option_name("dry_run")));
}

}  // namespace

std::vector<std::string> sbatch_options(const std::vector<std::string>& words) {
  std::vector<std::string> options;
  bool may_take_value = false;
  for (const std::string& word : words) {
    if (word != printable(word))
      refuse_usage("an option for Slurm cannot hold a control character: " + in_quotes(word));
    if (word.starts_with('-')) {
      check_keeps_array(without_flags(word));
      options.push_back(word);
      may_take_value =
          word.starts_with("--") ? word.find('=') == text::npos : without_flags(word).size() == 2;
    } else if (std::exchange(may_take_value, false) && !word.empty()) {
      options.back() += (options.back().starts_with("--") ? "=" : "") + word;
    } else {
      refuse_usage("expected an option for sbatch, found " + in_quotes(word));
    }
  }
  return options;
}

// An index must be below MaxArraySize, and max_array_tasks may allow fewer tasks than that.
std::uint64_t largest_array(bool may_ask) {
  constexpr std::uint64_t slurms_default = 1001;
  const std::string config = may_ask ? answer_to({"scontrol", "show", "config"}).value_or("") : "";
  const auto setting = [&](std::string_view key) { return number_after(config, config.find(key)); };
  const std::uint64_t size = setting("MaxArraySize").value_or(slurms_default);
  if (size == 0)
    refuse_usage("this cluster allows no job arrays; submit " +
                 verb_name("batch run", option_name("shard", "I/N")) + " yourself");
  return std::min(size, setting("max_array_tasks=").value_or(size));
}

bool drop_queued(const std::string& stem, std::uint64_t shards,
                 const std::vector<std::string>& options, std::set<std::uint64_t>& wanted) {
  // The user's own defaults for squeue would hide jobs, and so would a hidden partition.
  std::vector<std::string> words{"env"};
  for (char** variable = environment_entries(); *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (text.starts_with("SQUEUE_"))
      words.insert(words.end(), {"-u", std::string(text.substr(0, text.find('=')))});
  }
  words.insert(words.end(), {"squeue", "--all", "--noheader", "--array", "--format=%j %o %K",
                             "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED"});
  std::ranges::copy_if(options, std::back_inserter(words), [](const std::string& option) {
    return is_option(option, "--clusters", "--cluster", "-M");
  });
  const std::optional<std::string> queue = answer_to(words);
  if (!queue) return false;
  for (std::string_view rest = *queue; !rest.empty();) {
    const std::string_view line = text::take_line(rest);
    const std::size_t name = line.rfind(stem + '-');
    const auto shard = number_after(line, line.rfind(' '));
    if (name == text::npos || !shard) continue;
    // An array with another number of shards may hold any of the work.
    number_after(line, name + stem.size()) == shards ? static_cast<void>(wanted.erase(*shard))
                                                     : wanted.clear();
  }
  return true;
}

Submitted submit(const std::vector<std::string>& options, const std::string& script,
                 const std::string& name, const std::string& logs) {
  // The queue shows the script's path, which finds the job whatever the user calls it.
  std::string path;
  static_cast<void>(files::create_in(logs, '-' + name + ".sh", path));
  files::OutputFile file(path);
  file.write(script);
  file.commit();
  std::vector<std::string> words{"sbatch", "--parsable"};
  words.insert(words.end(), options.begin(), options.end());
  words.push_back(files::full_path(path));
  // Slurm writes each task's log where it was submitted from.
  processes::Child sbatch(words, logs);
  const std::string said = all_from(sbatch);
  Submitted submitted{.job = "", .failure = sbatch.finish()};
  // A site's wrapper may print more than the line "JOB" or "JOB;CLUSTER".
  for (std::string_view rest = said; !rest.empty();) {
    const std::string_view line = text::take_line(rest);
    if (const auto job = text::as_number(line.substr(0, line.find(';'))))
      submitted.job = std::to_string(*job);
  }
  if (!submitted.job.empty()) return submitted;
  unlink(path.c_str());
  refuse_usage("sbatch took no job" +
               (submitted.failure.empty() ? "" : ": it ended with " + submitted.failure));
}

}  // namespace fano::detail::batch
