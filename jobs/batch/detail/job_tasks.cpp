// Reads the tasks of a job, which are verbs of the registry, and hands each option of the job to
// the tasks that have it.
#include <fmt/ranges.h>

#include "fano/jobs/batch/detail/job_reader.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/generate/generate.hpp"

namespace fano::detail::batch {

bool JobReader::suits_sweep(const std::string& name, const Verb& verb) const {
  if (verb.writes == Writes::files || name.starts_with("batch")) return false;
  switch (job_->sweep) {
    case Job::Sweep::hanoi:
      return name == "hanoi bound";
    case Job::Sweep::hourglasses:
      return name == "hourglass measurable" || name == "hourglass solve";
    case Job::Sweep::arguments:
      return verb.writes != Writes::by_default &&
             std::ranges::any_of(Call(verb).fields(), &Option::is_argument);
    default:
      return job_->has_designs() && verb.reads == Reads::design;
  }
}

void JobReader::add_task(const std::string& name) {
  std::vector<Task> known;
  for (const auto& [full, verb] : verbs_by_name()) {
    if (suits_sweep(full, *verb))
      known.push_back({full == "convert" && job_->has_designs() ? "export" : full, verb});
  }
  if (job_->sweep == Job::Sweep::designs || job_->sweep == Job::Sweep::files)
    known.push_back({"explore"});
  if (job_->sweep == Job::Sweep::search) known.push_back({"enumerate"});
  std::vector<std::string> names;
  std::ranges::transform(known, std::back_inserter(names), &Task::name);
  // "bound" will do for "hanoi bound".
  const auto ends_so = [&](const Task& task) { return task.name.ends_with(' ' + name); };
  auto found = std::ranges::find(known, name, &Task::name);
  if (found == known.end() && std::ranges::count_if(known, ends_so) == 1)
    found = std::ranges::find_if(known, ends_so);
  if (found == known.end())
    refuse_usage("this job has no task " + in_quotes(name) + suggestion(name, names));
  if (job_->sweep == Job::Sweep::arguments && !job_->tasks.empty())
    refuse_usage("arguments are those of one task");
  if (!job_->has(found->name)) job_->tasks.push_back(*found);
  // Solving also tells whether the time is measurable, so that task need not run beside it.
  for (Task& task : job_->tasks) {
    if (task.name == "hourglass measurable" && job_->has("hourglass solve")) task.verb = nullptr;
  }
}

// The options that belong to the job and to no task: how its designs are made or read.
Fields JobReader::own_fields() const {
  Job& job = *job_;
  Fields all;
  const auto add = [&](bool applies, Fields some) {
    if (applies) all = std::move(all) + std::move(some);
  };
  DesignParameters& design = job.generate.recipe.design;
  add(job.sweep == Job::Sweep::designs, generating::construction_fields(job.generate, job.reading));
  add(job.sweep == Job::Sweep::designs || job.sweep == Job::Sweep::decks,
      {generating::shuffle_field(job.generate)});
  add(std::ranges::count(job.kinds, "design") > 0,
      generating::parameter_fields(job.generate) +
          Fields{{"--k", "K", "", into(design.k, 2)},
                 {"--lambda", "LAMBDA", "", into(design.lambda, 1)}});
  add(job.sweep == Job::Sweep::files, layout_fields(job.reading));
  add(job.has("explore"), {exploring::steps_field(job.steps)});
  return all;
}

// The batch itself gives a task its inputs, its outputs and its part of a search.
bool JobReader::is_for_plans(const Option& field) const {
  return !field.is_argument() && field.slot.role != Slot::Role::output &&
         field.names != "--format" && field.names != "--shard" &&
         !(job_->has_designs() && field.group == layout_heading);
}

// Every task that has such an option takes it. Returns the options and their values as text, on
// whose hash it depends whether a stored result still counts.
std::string JobReader::take_option(const TomlValue& value) {
  std::vector<std::string> known = known_;
  known.insert(known.end(), {"time_limit", "memory_limit"});
  // A plan may spell a key with hyphens, as the command does.
  const std::string key = text::with_replaced(value.key, "-", "_");
  std::vector<std::string> texts;
  std::string setting;
  const auto takes = [&](const Option& field) {
    std::ranges::copy(field.keys(), std::back_inserter(known));
    if (std::ranges::count(field.keys(), key) == 0) return false;
    texts.clear();
    for (const TomlValue& item : items_of(value)) texts.push_back(single(item));
    setting += fmt::format("{} {}", field.names, fmt::join(texts, "\t"));
    const bool is_boolean = texts.size() == 1 && (texts[0] == "true" || texts[0] == "false");
    if (field.value.empty() && !is_boolean) refuse_usage("expected true or false");
    if (is_boolean) texts[0] = texts[0] == "true" ? "yes" : "no";
    field.assign(texts);
    return true;
  };
  std::ranges::for_each(own_fields(), takes);
  for (Task& task : job_->tasks) {
    if (task.verb == nullptr) continue;
    Call call(*task.verb);
    task.set_up(call);
    for (const Option& field : call.fields()) {
      if (is_for_plans(field) && takes(field)) task.settings.emplace_back(key, texts);
    }
    if (job_->has_designs()) call.check();
  }
  if (setting.empty())
    refuse_usage("this job and its tasks have no such key" + suggestion(value.key, known));
  return setting;
}

void Task::set_up(Call& call, std::span<const std::string> arguments) const {
  const bool has_arguments = !arguments.empty();
  if (!has_arguments && settings.empty()) return;
  for (const Option& field : call.fields()) {
    if (!field.is_argument()) continue;
    if (has_arguments && arguments.empty() && field.value[0] != '[')
      refuse_usage(fmt::format("expected {} too", field.value));
    const std::size_t count =
        field.repeats() ? arguments.size() : std::min<std::size_t>(arguments.size(), 1);
    std::ranges::for_each(arguments.first(count), field.slot.take);
    arguments = arguments.subspan(count);
  }
  if (!arguments.empty())
    refuse_usage("expected no further argument, found " + in_quotes(arguments[0]));
  for (const auto& [key, texts] : settings) call.set(key, texts);
}

}  // namespace fano::detail::batch
