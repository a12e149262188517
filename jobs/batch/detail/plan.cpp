// Reading a plan. A job's few keys of its own say what it sweeps and which tasks it has. Every
// other key is looked up in the tables of its tasks' verbs, and tried on a call that is never run,
// so that a mistake is reported with its line before any work.
#include "fano/jobs/batch/detail/plan.hpp"

#include <filesystem>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/jobs/batch/detail/fingerprint.hpp"
#include "fano/jobs/batch/detail/toml_text.hpp"
#include "fano/jobs/batch/detail/workers.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/generate/generate.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"

namespace fano::detail::batch {
namespace {

using Sweep = Job::Sweep;

// It goes up whenever a search is cut into parts in another way. Parts of two versions do not add
// up to the whole search, so stored results of the old parts must cease to count.
constexpr int sharding_version = 2;

constexpr const char* decks_apart = "decks have no order, and so need a job of their own";

// Runs `work`, and adds the plan's name, the line and the key to any Error that it throws. An Error
// about an input has its place already, and passes unchanged.
template <typename Work>
void at_line(const Plan& plan, std::uint64_t line, std::string_view key, Work work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.cause() == Error::Cause::input) throw;
    const std::string message = error.what();
    refuse_input(plan.name, line, key.empty() ? message : printable(key) + ": " + message);
  }
}

std::string suggestion(const std::string& typed, const std::vector<std::string>& known) {
  const std::string nearest = nearest_word(typed, known);
  return nearest.empty() ? "; expected " + listed(known, "or")
                         : "; is it " + in_quotes(nearest) + '?';
}

std::string plan_key(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

const std::string& single(const TomlValue& value) {
  if (value.type != TomlValue::Type::scalar) refuse_usage("expected one value");
  return value.text;
}

// A key may have one value or a list.
std::span<const TomlValue> items_of(const TomlValue& value) {
  return value.type == TomlValue::Type::list ? std::span(value.items) : std::span(&value, 1);
}

// "2..32", "2..9, 16" or a number.
void add_range(const std::string& text, std::vector<std::uint64_t>& numbers) {
  for (const std::string& part : parts_of(text, ',')) {
    const std::size_t dots = part.find("..");
    const std::uint64_t first = parse_number(std::string(text::trimmed(part.substr(0, dots))));
    const std::uint64_t last =
        dots == part.npos ? first : parse_number(std::string(text::trimmed(part.substr(dots + 2))));
    if (last < first) refuse_usage(in_quotes(part) + " ends before it starts");
    if (last - first >= most_items - numbers.size())
      refuse_usage(fmt::format("it is past the limit of {} items", most_items));
    for (std::uint64_t i = 0; i <= last - first; ++i) numbers.push_back(first + i);
  }
}

// True if the key is one of the limits.
bool take_limit(const TomlValue& value, Limits& limits) {
  const std::string key = plan_key(value.key);
  if (key == "time_limit") limits.seconds = parse_seconds(single(value));
  if (key == "memory_limit") limits.megabytes = parse_megabytes(single(value));
  return key == "time_limit" || key == "memory_limit";
}

class JobReader {
 public:
  JobReader(const Plan& plan, const TomlValue& table, Job& job)
      : plan_(&plan), table_(&table), job_(&job) {}

  void read() {
    choose_sweep();
    each({"tasks", "task"}, [&](const std::string& name) { add_task(name); });
    if (job_->sweep == Sweep::search) job_->tasks = {{"enumerate"}};
    at_line(*plan_, table_->line, "", [&] {
      if (job_->tasks.empty()) refuse_usage("this job needs tasks, such as tasks = [\"verify\"]");
    });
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
    if (job_->sweep == Sweep::search) settings.insert(fmt::format("sharding {}", sharding_version));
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

 private:
  [[nodiscard]] const TomlValue* find(std::initializer_list<std::string_view> keys) const {
    const auto found = std::ranges::find_first_of(table_->items, keys, {}, &TomlValue::key);
    return found == table_->items.end() ? nullptr : &*found;
  }

  // Calls `take` with each value of a key, and marks the key as used. `keys` are its spellings.
  template <typename Take>
  void each(std::initializer_list<std::string_view> keys, Take take) {
    known_.emplace_back(*keys.begin());
    const TomlValue* const value = find(keys);
    if (value == nullptr) return;
    used_.insert(value);
    for (const TomlValue& item : items_of(*value))
      at_line(*plan_, item.line, value->key, [&] { take(single(item)); });
  }

  void choose_sweep() {
    // These are in the order of Job::Sweep, so a key's index is its sweep.
    constexpr std::array keys{"generate", "files", "discs", "glasses", "enumerate", "arguments"};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const TomlValue* const value = find({keys.at(i)});
      if (value == nullptr) continue;
      at_line(*plan_, value->line, value->key, [&] {
        if (job_->line != 0)
          refuse_usage(
              "a job takes only one of generate, files, discs, glasses, enumerate and arguments");
      });
      const TomlValue& first = value->items.empty() ? *value : value->items[0];
      job_->sweep = i == 0 && first.text == "deck" ? Sweep::decks : static_cast<Sweep>(i);
      job_->line = value->line;
    }
    if (job_->line != 0) return;
    for (const TomlValue& value : table_->items) {
      at_line(*plan_, value.line, value.key, [&] {
        const std::vector<std::string> known(keys.begin(), keys.end());
        if (!nearest_word(value.key, known).empty())
          refuse_usage("there is no such key" + suggestion(value.key, known));
      });
    }
    at_line(*plan_, table_->line, "", [] {
      refuse_usage(
          "this job needs one of generate, files, discs, glasses, enumerate and arguments");
    });
  }

  [[nodiscard]] bool suits_sweep(const std::string& name, const Verb& verb) const {
    if (verb.writes == Writes::files || name.starts_with("batch")) return false;
    switch (job_->sweep) {
      case Sweep::hanoi:
        return name == "hanoi bound";
      case Sweep::hourglasses:
        return name == "hourglass measurable" || name == "hourglass solve";
      case Sweep::arguments:
        return verb.writes != Writes::by_default &&
               std::ranges::any_of(Call(verb).fields(), &Option::is_argument);
      default:
        return job_->has_designs() && verb.reads == Reads::design;
    }
  }

  void add_task(const std::string& name) {
    std::vector<Task> known;
    for (const auto& [full, verb] : verbs_by_name()) {
      if (suits_sweep(full, *verb))
        known.push_back({full == "convert" && job_->has_designs() ? "export" : full, verb});
    }
    if (job_->sweep == Sweep::designs || job_->sweep == Sweep::files) known.push_back({"explore"});
    if (job_->sweep == Sweep::search) known.push_back({"enumerate"});
    std::vector<std::string> names;
    std::ranges::transform(known, std::back_inserter(names), &Task::name);
    // "bound" will do for "hanoi bound".
    const auto ends_so = [&](const Task& task) { return task.name.ends_with(' ' + name); };
    auto found = std::ranges::find(known, name, &Task::name);
    if (found == known.end() && std::ranges::count_if(known, ends_so) == 1)
      found = std::ranges::find_if(known, ends_so);
    if (found == known.end())
      refuse_usage("this job has no task " + in_quotes(name) + suggestion(name, names));
    if (job_->sweep == Sweep::arguments && !job_->tasks.empty())
      refuse_usage("arguments are those of one task");
    if (!job_->has(found->name)) job_->tasks.push_back(*found);
    // Solving also tells whether the time is measurable, so that task need not run beside it.
    for (Task& task : job_->tasks) {
      if (task.name == "hourglass measurable" && job_->has("hourglass solve")) task.verb = nullptr;
    }
  }

  void add_orders(const std::string& text) {
    const std::size_t had = job_->orders.size();
    add_range(text, job_->orders);
    for (const std::string& word : job_->kinds) {
      const designs::DesignKind& kind = designs::design_kind(word);
      for (const std::uint64_t order : std::span(job_->orders).subspan(had)) {
        if (order < kind.least_size || order > kind.most_size)
          refuse_usage(fmt::format("expected {} to {} for {}, found {}", kind.least_size,
                                   kind.most_size, word, order));
      }
    }
  }

  void read_glasses() {
    const TomlValue& value = *find({"glasses"});
    used_.insert(&value);
    const bool is_nested = !value.items.empty() && value.items[0].type == TomlValue::Type::list;
    for (const TomlValue& set : is_nested ? std::span(value.items) : std::span(&value, 1)) {
      at_line(*plan_, set.line, "glasses", [&] {
        std::vector<std::string>& glasses = job_->glasses.emplace_back();
        for (const TomlValue& glass : set.items) glasses.push_back(single(glass));
        static_cast<void>(hourglass_measurable({glasses, "0"}));
      });
    }
  }

  // A list or a range of dimensions is swept. A single one is left to be read as an option.
  void read_dimensions() {
    const TomlValue* const value = find({"dim"});
    if (value == nullptr) return;
    const TomlValue& first = value->items.empty() ? *value : value->items[0];
    if (value->items.size() < 2 && first.text.find_first_of(".,") == text::npos) return;
    each({"dim"}, [&](const std::string& text) {
      add_range(text, job_->dimensions);
      for (const std::uint64_t dimension : job_->dimensions)
        static_cast<void>(parse_number(std::to_string(dimension), 2));
    });
  }

  void read_decks() {
    each({"generate"}, [](const std::string& kind) {
      if (kind != "deck") refuse_usage(decks_apart);
    });
    for (std::size_t i = 0; i < deck_keys.size(); ++i) {
      std::vector<std::uint64_t>& sizes = job_->deck_sizes.at(i);
      each({deck_keys.at(i), i == 0 ? "per-card" : deck_keys.at(i)}, [&](const std::string& text) {
        add_range(text, sizes);
        if (std::ranges::count(sizes, 0) > 0) refuse_usage("expected at least 1, found 0");
      });
    }
  }

  // Reads a search such as enumerate = "translation-planes 49", and the number of its parts.
  void read_search() {
    each({"parts"},
         [&](const std::string& text) { job_->parts = parse_number(text, 1, most_items); });
    each({"enumerate"}, [&](const std::string& text) {
      if (!job_->arguments.empty()) refuse_usage("each search needs a job of its own");
      std::string_view rest = text;
      const auto found = verbs_by_name().find(fmt::format("enumerate {}", text::take_word(rest)));
      if (found == verbs_by_name().end())
        refuse_usage(
            "expected translation-planes and an order, design and V, K and LAMBDA, or resolutions "
            "and a file");
      job_->tasks[0].verb = found->second;
      // A file's name may have spaces.
      job_->arguments = {
          parts_of(text::trimmed(rest), found->second->reads == Reads::design ? '\n' : ' ')};
      check_arguments();
    });
  }

  // Tries each list of arguments on a call that is not run, which throws Error for a mistake.
  void check_arguments() const {
    for (const Task& task : job_->tasks) {
      if (task.verb == nullptr) continue;
      for (const std::vector<std::string>& arguments : job_->arguments) {
        if (arguments.empty()) refuse_usage("expected the arguments of " + task.name);
        if (std::ranges::count(arguments, "-") > 0) refuse_usage("a batch has no standard input");
        Call call(*task.verb);
        task.set_up(call, arguments);
        if (call.inputs.empty() && task.verb->reads != Reads::other)
          refuse_usage("expected a file");
        call.check();
      }
    }
  }

  void read_sweep() {
    switch (job_->sweep) {
      case Sweep::search:
        return read_search();
      case Sweep::arguments:
        return each({"arguments"}, [&](const std::string& text) {
          job_->arguments.push_back(parts_of(text, ' '));
        });
      case Sweep::designs:
        each({"generate"}, [&](const std::string& kind) {
          if (kind == "deck") refuse_usage(decks_apart);
          job_->kinds.emplace_back(designs::design_kind(kind).word);
        });
        each({"orders", "order"}, [&](const std::string& text) { add_orders(text); });
        each({"constructions", "construction"}, [&](const std::string& name) {
          const auto is_named = [&](const designs::Construction* row) { return row->name == name; };
          if (name != "all" && std::ranges::none_of(designs::all_constructions(), is_named))
            refuse_usage("there is no construction " + in_quotes(name) + "; see " +
                         verb_name("constructions"));
          job_->constructions.push_back(name);
        });
        return read_dimensions();
      case Sweep::decks:
        return read_decks();
      case Sweep::files:
        return each({"files"}, into(job_->patterns).take);
      case Sweep::hanoi:
        each({"discs"}, [&](const std::string& text) { add_range(text, job_->discs); });
        each({"pegs"}, [&](const std::string& text) {
          add_range(text, job_->pegs);
          for (const std::uint64_t pegs : job_->pegs)
            static_cast<void>(hanoi_bound({.discs = 0, .pegs = pegs}));
        });
        if (find({"pegs"}) == nullptr) job_->pegs = {3};
        return;
      case Sweep::hourglasses:
        read_glasses();
        return each({"targets", "target"}, [&](const std::string& text) {
          std::vector<std::uint64_t> numbers;
          if (text.find("..") == text.npos) {
            static_cast<void>(hourglass_measurable({{"1"}, text}));
            return job_->targets.push_back(text);
          }
          add_range(text, numbers);
          for (const std::uint64_t number : numbers)
            job_->targets.push_back(std::to_string(number));
        });
    }
  }

  void require_sweep() const {
    const Job& job = *job_;
    if (job.sweep == Sweep::designs && (job.kinds.empty() || job.orders.empty()))
      refuse_usage(
          "this job needs generate and orders, such as generate = \"projective\" and orders = "
          "\"2..9\"");
    for (const std::string& kind : job.kinds) {
      if ((kind == "pg" || kind == "ag") && job.generate.recipe.dimension == 0 &&
          job.dimensions.empty())
        refuse_usage(kind + " needs a dimension, such as dim = 3");
      if (kind == "design" && job.generate.recipe.design.k == 0)
        refuse_usage("design needs the size of its blocks, such as k = 4");
      if (kind == "mols" && (job.has("analyze") || job.has("classify") || job.has("complete")))
        refuse_usage("Latin squares can only be verified and exported");
    }
    if (job.sweep == Sweep::decks &&
        std::ranges::all_of(job.deck_sizes, &std::vector<std::uint64_t>::empty))
      refuse_usage(
          "this job needs per_card, symbols, cards or shared, such as per_card = \"3..9\"");
    if ((job.sweep == Sweep::search || job.sweep == Sweep::arguments) && job.arguments.empty())
      refuse_usage("this job has nothing to run");
    check_arguments();
    if (job.sweep == Sweep::files && job.patterns.empty())
      refuse_usage("this job's list of files is empty");
    if (job.sweep == Sweep::hanoi && (job.discs.empty() || job.pegs.empty()))
      refuse_usage("this job needs discs and pegs");
    if (job.sweep == Sweep::hourglasses && job.targets.empty())
      refuse_usage("this job needs targets, such as targets = \"1..30\"");
  }

  // The options that belong to the job and to no task: how its designs are made or read.
  [[nodiscard]] Fields own_fields() const {
    Job& job = *job_;
    Fields all;
    const auto add = [&](bool applies, Fields some) {
      if (applies) all = std::move(all) + std::move(some);
    };
    DesignParameters& design = job.generate.recipe.design;
    add(job.sweep == Sweep::designs, generating::construction_fields(job.generate, job.reading));
    add(job.sweep == Sweep::designs || job.sweep == Sweep::decks,
        {generating::shuffle_field(job.generate)});
    add(std::ranges::count(job.kinds, "design") > 0,
        generating::parameter_fields(job.generate) +
            Fields{{"--k", "K", "", into(design.k, 2)},
                   {"--lambda", "LAMBDA", "", into(design.lambda, 1)}});
    add(job.sweep == Sweep::files, layout_fields(job.reading));
    add(job.has("explore"), {exploring::steps_field(job.steps)});
    return all;
  }

  // The batch itself gives a task its inputs, its outputs and its part of a search.
  [[nodiscard]] bool is_for_plans(const Option& field) const {
    return !field.is_argument() && field.slot.role != Slot::Role::output &&
           field.names != "--format" && field.names != "--shard" &&
           !(job_->has_designs() && field.group == layout_heading);
  }

  // Every task that has such an option takes it. Returns the options and their values as text, on
  // whose hash it depends whether a stored result still counts.
  std::string take_option(const TomlValue& value) {
    std::vector<std::string> known = known_;
    known.insert(known.end(), {"time_limit", "memory_limit"});
    const std::string key = plan_key(value.key);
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

  const Plan* plan_;
  const TomlValue* table_;
  Job* job_;
  std::set<const TomlValue*> used_;
  std::vector<std::string> known_;
};

}  // namespace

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
