// Running one item. Most tasks are just a call of their verb, whose JSON goes into the item's
// record and whose headline into its summary. The few with code of their own keep something across
// items: a certificate for the report's classes, files under export/, or an exploration's folder.
#include "fano/jobs/batch/detail/tasks.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/core/version.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/jobs/batch/detail/sources.hpp"
#include "fano/jobs/equivalence/equivalence.hpp"
#include "fano/jobs/generate/generate.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/searching/searching.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::batch {
namespace {

using Sweep = Job::Sweep;

// An id as a file's name. One that had to change gets a hash, so that no two become one.
std::string file_name_of(const std::string& id) {
  constexpr std::size_t longest = 100;
  std::string name = id.substr(id.size() - std::min(id.size(), longest));
  for (char& letter : name) {
    if (!text::is_digit(letter) && letter != '-' &&
        (!text::is_letter(letter) || (letter & 0x80) != 0))
      letter = '_';
  }
  return name == id && name[0] != '-'
             ? name
             : fmt::format("{}-{}", name.substr(name.starts_with('-') ? 1 : 0),
                           hash_of(id).substr(0, 12));
}

class ItemRun {
 public:
  ItemRun(const Job& job, const Assignment& item, const std::string& folder,
          std::optional<exploring::PlaneExplorer>& explorer, const Execution& execution)
      : job_(&job), item_(&item), folder_(&folder), explorer_(&explorer), execution_(&execution) {}

  // What `work` throws becomes part of the outcome.
  template <typename Work>
  void attempt(Work work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.cause() == Error::Cause::write) throw;
      if (error.cause() == Error::Cause::stopped)
        return conclude(Status::undecided, Obstacle::time, past_time(item_->limits));
      if (error.cause() == Error::Cause::limit)
        return conclude(Status::undecided, Obstacle::memory, error.what());
      // Once a task has answered "no", as for an invalid design, a later task may refuse that
      // input. The item's status then stays "no", and does not become "error".
      const bool is_answered =
          outcome.status == ItemStatus::no && error.cause() != Error::Cause::internal;
      conclude(is_answered ? Status::no : Status::error, Obstacle::none, error.what());
    }
  }

  void generate() {
    const GenerateRequest request = generate_request(*job_, item_->words);
    const Recipe recipe = generating::recipe_of(request);
    if (!generating::has_construction(recipe)) {
      const existence::DesignExistence known =
          designs::design_kind(recipe.kind)
              .exists({recipe.kind, recipe.size, "", recipe.dimension});
      if (known.exists == false || known.is_open)
        return conclude(status_of(known.exists), Obstacle::none, to_text(known.reason));
      const std::string& construction = request.recipe.construction;
      return conclude(Status::undecided, Obstacle::none,
                      fmt::format("we have no {}construction for {} {}; see {}",
                                  construction.empty() ? "" : construction + ' ', recipe.kind,
                                  recipe.size, verb_name("constructions")));
    }
    work_on_new([&](Call& call) { return generating::deliver_design(request, call); });
  }

  void deck() {
    work_on_new([&](Call& call) {
      return generating::deliver_deck(deck_size(item_->words), job_->generate.shuffle_seed, call);
    });
  }

  void work_on(SharedDesign design) {
    if (job_->sweep == Sweep::files && design->origin.name != item_->words[0])
      remark("in " + design->origin.name);
    if (design->rows == Rows::points) remark("rows are points");
    outcome.size = design->design.incidence_count();
    design_ = std::move(design);
    for (const Task& task : job_->tasks) {
      if (outcome.obstacle == Obstacle::time) return;
      attempt([&] {
        if (task.name == "explore") return explore();
        task.name == "export" ? write(task) : run_on_design(task);
      });
    }
  }

  // For the sweeps that are not over designs.
  void run_verbs() {
    if (job_->sweep == Sweep::hanoi) outcome.size = text::as_number(item_->words[1]);
    if (job_->sweep == Sweep::hourglasses) outcome.size = text::as_number(item_->words[0]);
    for (const Task& task : job_->tasks) {
      if (task.verb == nullptr) continue;
      Call call(*task.verb);
      set_up_item(*job_, task, item_->words, call);
      if (item_->limits.megabytes != 0)
        call.set("memory_limit", std::array{std::to_string(item_->limits.megabytes)});
      const Answer answer = answer_of(call, job_->sweep == Sweep::search);
      keep(task.name, answer.json);
      if (job_->sweep == Sweep::search) store_classes(answer);
    }
  }

  ItemOutcome outcome;

 private:
  void remark(const std::string& summary) { conclude(Status::yes, Obstacle::none, summary); }

  // Adds one task's outcome to the item's. The worst status counts, and the summaries are joined.
  void conclude(Status status, Obstacle obstacle, const std::string& summary) {
    const bool is_limit = obstacle == Obstacle::time || obstacle == Obstacle::memory;
    outcome.status = std::max(outcome.status, status == Status::error ? ItemStatus::error
                                              : is_limit              ? ItemStatus::limit
                                              : status == Status::no  ? ItemStatus::no
                                              : status == Status::yes ? ItemStatus::ok
                                                                      : ItemStatus::undecided);
    if (is_limit) outcome.obstacle = obstacle;
    if (summary.empty() || outcome.summary.ends_with(summary)) return;
    outcome.summary += (outcome.summary.empty() ? "" : "; ") + summary;
  }

  struct Answer {
    std::string json;
    std::vector<SharedDesign> designs;
  };

  // Runs the call, and concludes from its outcome.
  Answer answer_of(Call& call, bool wants_designs) {
    Answer answer;
    call.execution = *execution_;
    if (wants_designs)
      call.on_design = [&](SharedDesign made) { answer.designs.push_back(std::move(made)); };
    call.on_outcome = [&](const Outcome& result) {
      if (result.failure) throw *result.failure;
      if (!answer.json.empty()) refuse_usage("an item has one result, and this would have several");
      answer.json = result.json();
      conclude(result.status, result.obstacle, result.headline);
    };
    call.run();
    return answer;
  }

  // Adds a task's JSON to the record, under the first word of the task's name.
  void keep(std::string_view task, const std::string& json) {
    outcome.results.push_back(fmt::format("\"{}\":{}", text::take_word(task), json));
  }

  template <typename Deliver>
  void work_on_new(Deliver deliver) {
    Call call(verb_named("generate"));
    call.reading = job_->reading;
    call.execution = *execution_;
    std::shared_ptr<LabelledDesign> made;
    // The design is new and nobody else holds it, so it is safe to change.
    call.on_design = [&](const SharedDesign& design) {
      made = std::const_pointer_cast<LabelledDesign>(design);
    };
    const auto result = deliver(call);
    keep("generate", to_json(result));
    if (!made) return conclude(result.status, result.obstacle, to_text(result.reason));
    if (!job_->has("verify")) remark(to_text(result));
    made->labels.blocks = {};
    made->origin = {item_->id};
    work_on(made);
  }

  void run_on_design(const Task& task) {
    Call call(*task.verb);
    Source& input = call.inputs.emplace_back(design_);
    input.name = job_->sweep == Sweep::files ? item_->words[0] : "";
    input.index = item_->index + 1;
    const bool checks_deck = task.name == "verify" && job_->sweep == Sweep::decks;
    if (checks_deck) call.set("as", std::array{std::string("deck")});
    task.set_up(call);
    if (job_->sweep == Sweep::decks && call.expected().as == Kind::deck)
      call.set("shared", std::array{std::to_string(deck_size(item_->words).shared)});
    if (task.name == "verify" && job_->sweep == Sweep::designs && design_->squares)
      call.set("as", std::array{std::string("mols")});
    // This throws, where classify would report an error, and so lets an earlier "no" stand.
    if (task.name == "classify")
      equivalence::require_comparable(
          *design_, design_->squares ? Compared::main_class : Compared::blocks, *execution_);

    // The tasks after these two work on what they have made.
    const Answer answer = answer_of(call, task.name == "complete" || task.name == "repair");
    task.name == "classify" ? keep_class(Json::parse(answer.json)) : keep(task.name, answer.json);
    if (answer.designs.empty()) return;
    LabelledDesign next = *answer.designs[0];
    next.rows = design_->rows;
    next.labels.blocks = {};
    next.origin = {design_->origin.name, design_->origin.format};
    design_ = reading::shared(std::move(next));
  }

  // The report joins items into classes by their certificates.
  void keep_class(const Json& result) {
    for (const Json& found : result["classes"]) {
      keep("classify",
           json_line(object({{"certificate", found["certificate"]},
                             {"blocks_certificate", found.value("blocks_certificate", Json())},
                             {"compared", found["compared"]},
                             {"automorphisms", found["automorphisms"]},
                             {"rows", rows_key(design_->rows)},
                             {"up_to_duality", result["up_to_duality"]}})));
      if (!job_->has("analyze"))
        remark("group of order " + found["automorphisms"].get<std::string>() +
               (found["compared"] == "hadamard" ? " as a Hadamard matrix" : ""));
    }
  }

  void store_classes(const Answer& answer) {
    const Json listed = Json::parse(answer.json)["classes"];
    std::vector<FoundClass> classes;
    for (const SharedDesign& member : answer.designs)
      classes.push_back(
          {.certificate = listed[classes.size()]["certificate"],
           .member = {member, &member->design},
           .parallel_classes = member->classes,
           .is_square = member->squares,
           .points = listed[classes.size()].value("points", std::vector<std::string>())});
    const auto files =
        searching::store_classes(*folder_, "export", classes, {.threads = execution_->threads});
    keep("export", json_line(object({{"files", files}})));
  }

  void explore() {
    if (!*explorer_) explorer_->emplace(".");
    const auto reached = (*explorer_)->explore(*design_, job_->steps, *execution_);
    keep("explore", json_line(object({{"neighbours", reached}})));
    remark(counted(reached.size(), "neighbour"));
  }

  void write(const Task& task) {
    files::make_folder(*folder_ + "/export");
    std::vector<std::string> files;
    Json warnings = Json::array();
    for (const Message& warning : design_->origin.warnings)
      warnings.push_back(message_at(design_->origin.name, 0, warning));
    Json hashes;
    for (const std::string& name : job_->formats) {
      std::string_view extensions = design_formats::format_named(name).extensions;
      const std::string extension(text::take_word(extensions));
      // Two formats may share an extension.
      const bool is_plain =
          !extension.empty() && design_formats::output_format("", "x" + extension).name == name;
      files.push_back(fmt::format("export/{}{}{}", file_name_of(item_->id),
                                  is_plain ? "" : '.' + name, extension));
      Call call(*task.verb);
      task.set_up(call);
      call.inputs = {design_};
      call.output = *folder_ + '/' + files.back();
      call.format = name;
      const Json result = Json::parse(answer_of(call, false).json);
      for (const Json& warning : result["warnings"]) warnings.push_back(warning);
      hashes[files.back()] = fingerprint_of(call.output).hash;
    }
    keep("export", json_line(object({{"files", files}, {"warnings", warnings}})));
    outcome.exports = hashes;
    remark("written to " + listed(files));
  }

  const Job* job_;
  const Assignment* item_;
  const std::string* folder_;
  std::optional<exploring::PlaneExplorer>* explorer_;
  const Execution* execution_;
  SharedDesign design_;
};

}  // namespace

std::string past_time(const Limits& limits) {
  return fmt::format("it passed the limit of {} s; see {}", limits.seconds, option_name("seconds"));
}

std::string record_of(const Job& job, const Assignment& item, const std::string& input_hash,
                      const ItemOutcome& outcome, double seconds) {
  Json record = object({{"format", format_version},
                        {"id", item.id},
                        {"status", key_of(outcome.status)},
                        {"summary", outcome.summary},
                        {"item", item.plain_id},
                        {"input_hash", input_hash},
                        {"settings", job.settings},
                        {"version", version()},
                        {"size", outcome.size},
                        {"seconds", std::round(seconds * 1e6) / 1e6}});
  if (!outcome.exports.is_null()) record["exports"] = outcome.exports;
  if (outcome.has_crashed) record["crashed"] = true;
  if (outcome.status == ItemStatus::limit) {
    record["undecided"] = obstacle_key(outcome.obstacle);
    record["time_limit"] = item.limits.seconds;
    record["memory_limit"] = when(item.limits.megabytes != 0, item.limits.megabytes);
  }
  if (outcome.obstacle == Obstacle::memory) record["memory_allowed"] = allowed_memory() / 1'000'000;
  // The verbs' JSON is text already, so it is put in before the last brace.
  std::string line = json_line(record);
  line.pop_back();
  return fmt::format(R"({},"results":{{{}}}}})", line, fmt::join(outcome.results, ","));
}

// Hashes the item's input, and parses it if it is a file. The last file is kept for the next item.
void Tasks::load(const Assignment& item, const Execution& execution) {
  const Job& job = plan_->jobs.at(item.job);
  if (loaded_ == std::pair(item.job, item.words[0])) return;
  loaded_.reset();
  parts_.clear();
  input_hash_ = input_of(job, item.words, plan_->folder).hash;
  if (job.sweep != Sweep::files) return;
  // A file may have several readings, and what the tasks expect helps to choose one. The options of
  // verify decide; without that task, those of the first task that expects a kind.
  VerifyOptions expected;
  for (const Task& task : job.tasks) {
    if (task.verb == nullptr || (task.name != "verify" && (expected.as || job.has("verify"))))
      continue;
    Call call(*task.verb);
    task.set_up(call);
    expected = call.expected();
  }
  const Source file = item.words[0] == "-" ? "./-" : item.words[0];
  // To verify, squares are always one set, whose faults must not be hidden by taking it apart.
  parts_ = job.compares() && !job.has("verify") && !expected.as
               ? inputs::objects_in(file, job.reading, execution)
               : inputs::items_in(file, job.reading, execution, expected);
  if (const auto& failure = parts_.back().failure;
      failure && failure->cause() == Error::Cause::stopped)
    throw *failure;
  loaded_ = {item.job, item.words[0]};
}

std::uint64_t Tasks::count(const Assignment& item) {
  load(item, {.threads = threads_});
  return parts_.size();
}

Packet Tasks::run(const Assignment& item) {
  const auto began = std::chrono::steady_clock::now();
  const Job& job = plan_->jobs.at(item.job);
  const Execution execution{threads_, deadline_in(item.limits.seconds)};
  ItemRun run(job, item, folder_, explorer_, execution);
  run.attempt([&] {
    load(item, execution);
    if (job.sweep == Sweep::designs) return run.generate();
    if (job.sweep == Sweep::decks) return run.deck();
    if (job.sweep != Sweep::files) return run.run_verbs();
    if (parts_.size() != item.count) {
      refuse_input(item.words[0], 0,
                   fmt::format("holds {}, where {} were listed",
                               counted(parts_.size(), "structure"), item.count));
    }
    const inputs::Item& part = parts_[item.index];
    if (part.failure) throw Error(Error::Cause::input, part.failure->what());
    run.work_on(part.design);
  });
  const double seconds = seconds_since(began);
  return {key_of(run.outcome.status), printable(run.outcome.summary), input_hash_,
          record_of(job, item, input_hash_, run.outcome, seconds)};
}

}  // namespace fano::detail::batch
