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
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/geometry/geometry.hpp"
#include "fano/jobs/options/options.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/research/research.hpp"

namespace fano::detail::batch {
namespace {

using namespace options;
using Sweep = Job::Sweep;

constexpr const char* decks_apart = "decks have no order, and so need a job of their own";

// Gives an Error the plan's name and the line.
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
    if (job_->sweep == Sweep::search) job_->tasks = {Task::enumerate};
    at_line(*plan_, table_->line, "", [&] {
      if (job_->tasks.empty()) refuse_usage("this job needs tasks, such as tasks = [\"verify\"]");
    });
    read_sweep();
    if (job_->has(Task::write)) {
      each({"format", "formats"}, [&](const std::string& name) {
        job_->formats.emplace_back(design_formats::format_named(name).name);
      });
      if (job_->formats.empty()) job_->formats = {"blocks"};
    }
    std::set<std::string> settings{job_->task_list(),
                                   fmt::format("{}", fmt::join(job_->formats, " "))};
    for (const TomlValue& value : table_->items) {
      if (used_.contains(&value)) continue;
      at_line(*plan_, value.line, value.key, [&] {
        if (!take_limit(value, job_->limits)) settings.insert(take_option(value));
        check_options(job_->verify);
        check_options(AnalyzeOptions{job_->analyze.only, job_->analyze.prime});
        if (!job_->reading.separator.empty()) tables::check_separator(job_->reading.separator);
        check_options(job_->reading);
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

  // A key may have one value or a list.
  template <typename Take>
  void each(std::initializer_list<std::string_view> keys, Take take) {
    known_.emplace_back(*keys.begin());
    const TomlValue* const value = find(keys);
    if (value == nullptr) return;
    used_.insert(value);
    for (const TomlValue& item :
         value->type == TomlValue::Type::list ? std::span(value->items) : std::span(value, 1))
      at_line(*plan_, item.line, value->key, [&] { take(single(item)); });
  }

  void choose_sweep() {
    constexpr std::array keys{"generate", "files", "discs", "glasses", "enumerate"};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const TomlValue* const value = find({keys.at(i)});
      if (value == nullptr) continue;
      at_line(*plan_, value->line, value->key, [&] {
        if (job_->line != 0)
          refuse_usage("a job takes only one of generate, files, discs, glasses and enumerate");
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
      refuse_usage("this job needs one of generate, files, discs, glasses and enumerate");
    });
  }

  void add_task(const std::string& name) {
    // The first and the last task of each sweep.
    constexpr std::array<std::pair<Task, Task>, 6> ranges{{{Task::verify, Task::explore},
                                                           {Task::verify, Task::explore},
                                                           {Task::hanoi, Task::hanoi},
                                                           {Task::measurable, Task::solve},
                                                           {Task::enumerate, Task::enumerate},
                                                           {Task::verify, Task::write}}};
    const auto [first, last] = ranges.at(static_cast<std::size_t>(job_->sweep));
    const std::vector<std::string> names(&task_names.at(static_cast<int>(first)),
                                         &task_names.at(static_cast<int>(last)) + 1);
    // "bound" will do for "hanoi bound".
    const auto found = std::ranges::find_if(
        names, [&](const std::string& full) { return full == name || full.ends_with(' ' + name); });
    if (found == names.end())
      refuse_usage("this job has no task " + in_quotes(name) + suggestion(name, names));
    const auto task = static_cast<Task>(static_cast<int>(first) + (found - names.begin()));
    if (!job_->has(task)) job_->tasks.push_back(task);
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

  // "translation-planes 49", in so many parts.
  void read_search() {
    EnumerateRequest& request = job_->enumerate;
    each({"parts"},
         [&](const std::string& text) { request.shard.count = parse_number(text, 1, most_items); });
    each({"enumerate"}, [&](const std::string& text) {
      if (!request.kind.empty()) refuse_usage("each search needs a job of its own");
      std::string_view words = text;
      request.kind = text::take_word(words);
      if (request.kind == "resolutions") request.file = text::trimmed(std::exchange(words, ""));
      while (!text::trimmed(words).empty())
        request.numbers.push_back(parse_number(std::string(text::take_word(words))));
      check_request(request);
    });
  }

  void read_sweep() {
    switch (job_->sweep) {
      case Sweep::search:
        return read_search();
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
        return each({"files"}, each_into(job_->patterns));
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
      if ((kind == "pg" || kind == "ag") && !job.generate.dimension && job.dimensions.empty())
        refuse_usage(kind + " needs a dimension, such as dim = 3");
      if (kind == "design" && job.generate.design.k == 0)
        refuse_usage("design needs the size of its blocks, such as k = 4");
      if (kind == "mols" &&
          (job.has(Task::analyze) || job.has(Task::classify) || job.has(Task::complete)))
        refuse_usage("Latin squares can only be verified and exported");
    }
    if (job.sweep == Sweep::decks &&
        std::ranges::all_of(job.deck_sizes, &std::vector<std::uint64_t>::empty))
      refuse_usage(
          "this job needs per_card, symbols, cards or shared, such as per_card = \"3..9\"");
    if (job.sweep == Sweep::search) check_request(job.enumerate);
    if (job.sweep == Sweep::files && job.patterns.empty())
      refuse_usage("this job's list of files is empty");
    if (job.sweep == Sweep::hanoi && (job.discs.empty() || job.pegs.empty()))
      refuse_usage("this job needs discs and pegs");
    if (job.sweep == Sweep::hourglasses && job.targets.empty())
      refuse_usage("this job needs targets, such as targets = \"1..30\"");
  }

  [[nodiscard]] std::vector<Option> options() const {
    Job& job = *job_;
    std::vector<Option> all;
    const auto add = [&](bool applies, const std::vector<Option>& some) {
      if (applies) all.insert(all.end(), some.begin(), some.end());
    };
    add(job.sweep == Sweep::designs, construction_options(job.generate));
    add(job.sweep == Sweep::designs || job.sweep == Sweep::decks, {shuffle_option(job.generate)});
    if (std::ranges::count(job.kinds, "design") > 0) {
      add(true, design_options(job.generate));
      add(true, {{"--k", "K", "", number_into(job.generate.design.k, 2)},
                 {"--lambda", "LAMBDA", "", number_into(job.generate.design.lambda, 1)}});
    }
    EnumerateRequest& search = job.enumerate;
    add(search.kind == "design", design_options(search.t, search.simple, search.group));
    add(search.kind == "design" || search.kind == "resolutions", {count_option(search.count_only)});
    add(search.kind == "resolutions", layout_options(search.reading));
    add(job.sweep == Sweep::files, layout_options(job.reading));
    add(job.has(Task::verify), verify_options(job.verify));
    add(job.has(Task::analyze), analyze_options(job.analyze));
    add(job.has(Task::classify), classify_options(job.classify));
    add(job.has(Task::complete), complete_options(job.complete));
    add(job.has(Task::explore), {steps_option(job.explore.by)});
    add(job.has(Task::write), change_options(job.convert));
    add(job.sweep == Sweep::hanoi, hanoi_options(job.hanoi));
    add(job.sweep == Sweep::hourglasses, hourglass_options(job.hourglass));
    add(job.has(Task::solve), {minimize_option(job.hourglass)});
    return all;
  }

  // Returns the option and its values, as text.
  static std::string apply(const Option& option, const TomlValue& value) {
    std::vector<std::string> texts;
    for (const TomlValue& item :
         value.type == TomlValue::Type::list ? std::span(value.items) : std::span(&value, 1))
      texts.push_back(single(item));
    const std::string joined = fmt::format("{}", fmt::join(texts, ","));
    const bool is_boolean = joined == "true" || joined == "false";
    if (option.value.empty()) {
      if (!is_boolean) refuse_usage("expected true or false");
      if (joined == "true") option.take("");
    } else if (option.value.ends_with("...")) {
      std::ranges::for_each(texts, option.take);
    } else {
      option.take(!is_boolean ? joined : joined == "true" ? "yes" : "no");
    }
    return fmt::format("{} {}", option.names, fmt::join(texts, "\t"));
  }

  // Every task that has such an option takes it.
  std::string take_option(const TomlValue& value) {
    std::vector<std::string> known = known_;
    known.insert(known.end(), {"time_limit", "memory_limit"});
    std::string setting;
    for (const Option& option : options()) {
      for (const std::string& name : parts_of(option.names, ',')) {
        known.push_back(plan_key(name.substr(2)));
        if (known.back() == plan_key(value.key)) setting += apply(option, value);
      }
    }
    if (plan_key(value.key) == "transpose" && value.text == "false")
      job_->reading.transpose = false;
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

bool Job::has(Task task) const { return std::ranges::count(tasks, task) > 0; }

std::string Job::task_list() const {
  std::string text;
  for (const Task task : tasks)
    (text += text.empty() ? "" : ", ") += task_names.at(static_cast<std::size_t>(task));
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

Plan read_plan(const std::string& file) {
  Plan plan{.folder = std::filesystem::path(files::full_path(file)).parent_path()};
  files::with_unpacked_text(file, "", {}, [&](text::Input& text) {
    plan.name = text.name();
    plan.text = text.whole();
  });
  parse(plan);
  return plan;
}

}  // namespace fano::detail::batch
