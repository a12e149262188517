// Reads a plan: its version, its limits, and each of its jobs.
#include "fano/jobs/batch/detail/plan.hpp"

#include <fmt/ranges.h>

#include <filesystem>

#include "fano/formats/files/files.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/batch/detail/fingerprint.hpp"
#include "fano/jobs/batch/detail/job_reader.hpp"

namespace fano::detail::batch {
namespace {

// It goes up whenever a search is cut into parts in another way. Parts of two versions do not add
// up to the whole search, so stored results of the old parts must cease to count.
constexpr int sharding_version = 2;

// True if the key is one of the limits.
bool take_limit(const TomlValue& value, Limits& limits) {
  const std::string key = text::with_replaced(value.key, "-", "_");
  if (key == "time_limit") limits.seconds = parse_seconds(single(value));
  if (key == "memory_limit") limits.megabytes = parse_megabytes(single(value));
  return key == "time_limit" || key == "memory_limit";
}

}  // namespace

std::string suggestion(const std::string& typed, const std::vector<std::string>& known) {
  const std::string nearest = nearest_word(typed, known);
  return nearest.empty() ? "; expected " + listed(known, "or")
                         : "; is it " + in_quotes(nearest) + '?';
}

const std::string& single(const TomlValue& value) {
  if (value.type != TomlValue::Type::scalar) refuse_usage("expected one value");
  return value.text;
}

std::span<const TomlValue> items_of(const TomlValue& value) {
  return value.type == TomlValue::Type::list ? std::span(value.items) : std::span(&value, 1);
}

void JobReader::read() {
  choose_sweep();
  each({"tasks", "task"}, [&](const std::string& name) { add_task(name); });
  if (job_->sweep == Job::Sweep::search) job_->tasks = {{"enumerate"}};
  if (job_->tasks.empty())
    refuse_input(plan_->name, table_->line, "this job needs tasks, such as tasks = [\"verify\"]");
  read_sweep();
  if (job_->has("export")) {
    each({"format", "formats"}, [&](const std::string& name) {
      job_->formats.emplace_back(design_formats::format_named(name).name);
    });
    if (job_->formats.empty()) job_->formats = {"blocks"};
  }
  // All that decides a result, but for the item's input. It is a set, so that the order of the
  // keys does not change the hash. Limits stay out, so that raising one keeps the answers.
  std::set<std::string> settings{job_->task_list(),
                                 fmt::format("{}", fmt::join(job_->formats, " "))};
  if (job_->sweep == Job::Sweep::search)
    settings.insert(fmt::format("sharding {}", sharding_version));
  if (job_->sweep == Job::Sweep::files && job_->compares())
    settings.insert(fmt::format("equivalence {}", equivalence_version));
  for (const TomlValue& value : table_->items) {
    if (used_.contains(&value)) continue;
    at_line(*plan_, value.line, value.key, [&] {
      if (!take_limit(value, job_->limits)) settings.insert(take_option(value));
      if (!job_->reading.separator.empty()) tables::check_separator(job_->reading.separator);
      inputs::check_options(job_->reading);
    });
  }
  job_->settings = hash_of(fmt::format("{}", fmt::join(settings, "\n"))).substr(0, 16);
  at_line(*plan_, table_->line, "", [&] { require_sweep(); });
}

bool Job::has(std::string_view task) const {
  return std::ranges::count(tasks, task, &Task::name) > 0;
}

std::string Job::task_list() const {
  std::string text;
  for (const Task& task : tasks) (text += text.empty() ? "" : ", ") += task.name;
  return text;
}

void parse(Plan& plan) {
  const TomlValue root = parse_toml(plan.name, plan.text);
  Limits limits;
  const TomlValue* jobs = nullptr;
  for (const TomlValue& value : root.items) {
    at_line(plan, value.line, value.key, [&] {
      const auto is_table = [](const TomlValue& item) {
        return item.type == TomlValue::Type::table;
      };
      if (value.key == "job") {
        if (value.type != TomlValue::Type::list || !std::ranges::all_of(value.items, is_table))
          refuse_usage("each job starts with [[job]], in double brackets");
        jobs = &value;
      } else if (value.key == "version") {
        if (parse_number(single(value)) != format_version)
          refuse_usage(fmt::format("this fano reads plans of version {} only", format_version));
      } else if (!take_limit(value, limits)) {
        refuse_usage("there is no such key outside a [[job]]" +
                     suggestion(value.key, {"job", "version", "time_limit", "memory_limit"}));
      }
    });
  }
  if (jobs == nullptr || jobs->items.empty()) refuse_input(plan.name, 0, "has no [[job]]");
  for (const TomlValue& table : jobs->items)
    JobReader(plan, table, plan.jobs.emplace_back(Job{.limits = limits})).read();
}

Plan read_plan(const Source& file) {
  Plan plan{.folder = std::filesystem::path(files::full_path(file.name)).parent_path()};
  inputs::with_text(file, "", {}, [&](text::Input& text) {
    plan.name = text.name();
    plan.text = text.whole();
  });
  parse(plan);
  return plan;
}

}  // namespace fano::detail::batch
