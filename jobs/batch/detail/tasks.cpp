#include "fano/jobs/batch/detail/tasks.hpp"

#include <cmath>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/core/version.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/jobs/batch/detail/fingerprint.hpp"
#include "fano/jobs/batch/detail/folder.hpp"
#include "fano/jobs/batch/detail/sources.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/verifiers/symmetry/symmetry.hpp"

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
          std::optional<PlaneExplorer>& explorer, const Execution& execution)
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
      // What is no design has had its answer, though no other task can take it.
      const bool is_answered =
          outcome.status == ItemStatus::no && error.cause() != Error::Cause::internal;
      conclude(is_answered ? Status::no : Status::error, Obstacle::none, error.what());
    }
  }

  void generate() {
    const GenerateRequest request = generate_request(*job_, item_->words);
    if (!has_construction(recipe_of(request))) {
      const existence::DesignExistence known =
          designs::design_kind(request.family)
              .exists({request.family, request.order, "", request.dimension.value_or(0)});
      if (known.exists == false || known.is_open)
        return conclude(status_of(known.exists), Obstacle::none, known.reason);
      return conclude(Status::undecided, Obstacle::none,
                      fmt::format("we have no {}construction for {} {}; see {}",
                                  request.construction.empty() ? "" : request.construction + ' ',
                                  request.family, request.order, verb_name("constructions")));
    }
    std::optional<LabelledDesign> made;
    const auto keep = [&](const BlockSource& blocks, const GenerateResult& result) {
      made = {.design = Design(blocks, *execution_),
              .labels = {{.first_number = 0}},
              .classes = result.classes,
              .squares = result.kind == Kind::mols,
              .origin = {item_->id}};
    };
    const GenerateResult result = generate_into(request, keep, *execution_);
    outcome.results["generate"] = as_json(result);
    if (!made) return conclude(result.status, result.obstacle, result.reason);
    if (!job_->has(Task::verify)) remark(to_text(result));
    work_on(*made);
  }

  void deck() {
    DeckResult result = construct_deck(deck_size(item_->words), *execution_);
    outcome.results["generate"] = as_json(result);
    if (!result.deck) return conclude(result.status, Obstacle::none, result.reason);
    if (!job_->has(Task::verify)) remark(to_text(result));
    if (const auto seed = job_->generate.shuffle_seed)
      result.deck->design = Design(Shuffled(result.deck->design, *seed), *execution_);
    result.deck->origin = {item_->id};
    work_on(*result.deck);
  }

  void work_on(const LabelledDesign& given) {
    if (job_->sweep == Sweep::files && given.origin.name != item_->words[0])
      remark("in " + given.origin.name);
    if (given.rows == Rows::points) remark("rows are points");
    outcome.size = given.design.incidence_count();
    for (const Task task : job_->tasks) {
      if (outcome.obstacle == Obstacle::time) return;
      const LabelledDesign& found = completed_ ? *completed_ : given;
      attempt([&] {
        if (task == Task::verify) verify(found);
        if (task == Task::analyze) analyze(found);
        if (task == Task::classify) classify(found);
        if (task == Task::complete) complete(found);
        if (task == Task::write) write(found);
        if (task == Task::explore) explore(found);
      });
    }
  }

  void hanoi() {
    HanoiPuzzle puzzle = hanoi_puzzle(*job_, item_->words);
    if (item_->limits.megabytes != 0) puzzle.megabytes = item_->limits.megabytes;
    const HanoiBounds bounds = hanoi_bound(puzzle, *execution_);
    outcome.size = bounds.discs;
    outcome.results["hanoi"] = as_json(bounds);
    conclude(bounds.status, bounds.obstacle,
             headline_of(bounds) + (bounds.reason.empty() ? "" : "; " + bounds.reason));
  }

  void hourglass() {
    HourglassRequest request = job_->hourglass;
    request.target = item_->words[0];
    request.glasses.assign(item_->words.begin() + 1, item_->words.end());
    if (item_->limits.megabytes != 0) request.megabytes = item_->limits.megabytes;
    const HourglassResult result = job_->has(Task::solve)
                                       ? hourglass_solve(request, *execution_)
                                       : hourglass_measurable(request, *execution_);
    outcome.size = text::as_number(request.target);
    outcome.results["hourglass"] = as_json(result);
    conclude(result.status, result.obstacle, to_text(result));
  }

  void enumerate() {
    EnumerateRequest request = job_->enumerate;
    request.shard.index = std::stoull(item_->words[0]);
    const Enumeration result = fano::enumerate(request, *execution_);
    outcome.results["enumerate"] = as_json(result);
    outcome.results["export"] =
        object({{"files", store_classes(*folder_, "export", result.classes,
                                        {.threads = execution_->threads})}});
    conclude(result.status, result.obstacle, headline_of(result));
  }

  Outcome outcome;

 private:
  void remark(const std::string& summary) { conclude(Status::yes, Obstacle::none, summary); }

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

  [[nodiscard]] std::string file() const {
    return job_->sweep == Sweep::files ? item_->words[0] : "";
  }

  void verify(const LabelledDesign& found) {
    VerifyOptions options = job_->verify;
    if (job_->sweep == Sweep::designs && found.squares) options.as = Kind::mols;
    if (job_->sweep == Sweep::decks) {
      options.as = options.as.value_or(Kind::deck);
      if (options.as == Kind::deck) options.shared = deck_size(item_->words).shared;
    }
    VerifyReport report = report_on(found, options, *execution_);
    report.file = file();
    report.index = item_->index + 1;
    outcome.results["verify"] = as_json(report);
    conclude(report.status, Obstacle::none,
             report.summary + (report.faults.empty() ? "" : ": " + report.faults[0].message));
  }

  void analyze(const LabelledDesign& found) {
    Analysis analysis =
        analyze_design(found, {job_->analyze.only, job_->analyze.prime}, *execution_);
    analysis.file = file();
    analysis.index = item_->index + 1;
    outcome.results["analyze"] = as_json(analysis);
    conclude(analysis.status, analysis.obstacle, analysis.name.value_or(""));
    if (analysis.automorphisms) remark("group of order " + *analysis.automorphisms);
    for (const auto& [part, reason] : analysis.unfinished) remark(part + ": " + reason);
  }

  void classify(const LabelledDesign& found) {
    require_sets(found);
    const symmetry::CanonicalForm form =
        symmetry::canonical_form(found.design, job_->classify.up_to_duality, *execution_);
    outcome.results["classify"] = object({{"certificate", form.certificate},
                                          {"automorphisms", form.automorphisms},
                                          {"rows", rows_key(found.rows)},
                                          {"up_to_duality", job_->classify.up_to_duality}});
    if (!job_->has(Task::analyze)) remark("group of order " + form.automorphisms);
  }

  void complete(const LabelledDesign& found) {
    CompleteResult result =
        complete_design(found, {job_->complete.affine, job_->complete.explain}, *execution_);
    result.file = file();

    outcome.results["complete"] = as_json(result);
    conclude(result.status, result.obstacle, result.headline);
    if (!result.whole) return;
    result.whole->rows = found.rows;
    result.whole->labels.blocks = {};
    result.whole->origin = {found.origin.name, found.origin.format};
    completed_ = std::move(result.whole);
  }

  void explore(const LabelledDesign& found) {
    if (!*explorer_) explorer_->emplace(".");
    const auto reached = (*explorer_)->explore(found, job_->explore.by, *execution_);
    outcome.results["explore"] = object({{"neighbours", reached}});
    remark(counted(reached.size(), "neighbour"));
  }

  void write(const LabelledDesign& found) {
    files::make_folder(*folder_ + "/export");
    std::vector<std::string> files;
    std::vector<std::string> warnings;
    Json hashes;
    for (const std::string& name : job_->formats) {
      std::string_view extensions = design_formats::format_named(name).extensions;
      const std::string_view extension = text::take_word(extensions);
      // Two formats may share an extension.
      const bool is_plain =
          !extension.empty() &&
          design_formats::output_format("", "x" + std::string(extension)).name == name;
      files.push_back(
          fmt::format("export/{}{}", file_name_of(item_->id),
                      is_plain ? std::string(extension) : '.' + name + std::string(extension)));
      files::OutputFile output(*folder_ + '/' + files.back());
      std::ranges::move(convert_into(output, design_formats::format_named(name), {found},
                                     job_->convert, *execution_)
                            .warnings,
                        std::back_inserter(warnings));
      output.commit();
      hashes[files.back()] = fingerprint_of(*folder_ + '/' + files.back()).hash;
    }
    outcome.results["export"] = object({{"files", files}, {"warnings", warnings}});
    outcome.exports = hashes;
    remark("written to " + listed(files));
  }

  const Job* job_;
  const Assignment* item_;
  const std::string* folder_;
  std::optional<PlaneExplorer>* explorer_;
  const Execution* execution_;
  // What the tasks after `complete` work on.
  std::optional<LabelledDesign> completed_;
};

}  // namespace

Message Assignment::message(const std::string& verb) const {
  Message fields{verb,
                 std::to_string(job),
                 id,
                 plain_id,
                 std::to_string(index),
                 std::to_string(count),
                 fmt::format("{}", limits.seconds),
                 std::to_string(limits.megabytes)};
  fields.insert(fields.end(), words.begin(), words.end());
  return fields;
}

Assignment Assignment::from(const Message& message) {
  auto field = message.begin() + 1;
  const auto number = [&] { return std::stoull(*field++); };
  return {number(),
          *field++,
          *field++,
          number(),
          number(),
          {std::stod(*field++), number()},
          {field, message.end()}};
}

std::string past_time(const Limits& limits) {
  return fmt::format("it passed the limit of {} s; see {}", limits.seconds, option_name("seconds"));
}

std::string record_of(const Job& job, const Assignment& item, const std::string& input_hash,
                      const Outcome& outcome, double seconds) {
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
  record["results"] = outcome.results;
  return json_line(record);
}

Tasks::Tasks(const Plan& plan, std::string folder, unsigned threads)
    : plan_(&plan), folder_(std::move(folder)), threads_(threads) {}

void Tasks::load(const Assignment& item, const Execution& execution) {
  const Job& job = plan_->jobs.at(item.job);
  if (loaded_ == std::pair(item.job, item.words[0])) return;
  loaded_.reset();
  parts_.clear();
  input_hash_ = input_hash_of(job, item.words, plan_->folder);
  if (job.sweep != Sweep::files) return;
  VerifyOptions expected = job.verify;
  if (job.has(Task::complete) && !job.has(Task::verify))
    expected.as = job.complete.affine ? Kind::affine_plane : Kind::deck;
  const auto keep = [&](auto&& part) { parts_.emplace_back(std::forward<decltype(part)>(part)); };
  try {
    read_each(item.words[0] == "-" ? "./-" : item.words[0], job.reading, execution, expected, keep,
              keep);
  } catch (const Error& error) {
    if (error.cause() == Error::Cause::stopped) throw;
    keep(error);
  }
  loaded_ = {item.job, item.words[0]};
}

std::uint64_t Tasks::count(const Assignment& item) {
  load(item, {.threads = threads_});
  return parts_.size();
}

Message Tasks::run(const Assignment& item) {
  const auto began = std::chrono::steady_clock::now();
  const Job& job = plan_->jobs.at(item.job);
  const Execution execution{threads_, deadline_in(item.limits.seconds)};
  ItemRun run(job, item, folder_, explorer_, execution);
  run.attempt([&] {
    load(item, execution);
    if (job.sweep == Sweep::designs) return run.generate();
    if (job.sweep == Sweep::decks) return run.deck();
    if (job.sweep == Sweep::hanoi) return run.hanoi();
    if (job.sweep == Sweep::hourglasses) return run.hourglass();
    if (job.sweep == Sweep::search) return run.enumerate();
    if (parts_.size() != item.count) {
      refuse_input(item.words[0], 0,
                   fmt::format("holds {}, where {} were listed",
                               counted(parts_.size(), "structure"), item.count));
    }
    if (const Error* const error = std::get_if<Error>(&parts_[item.index]))
      throw Error(Error::Cause::input, error->what());
    run.work_on(std::get<LabelledDesign>(parts_[item.index]));
  });
  const double seconds = seconds_since(began);
  return {key_of(run.outcome.status), printable(run.outcome.summary), input_hash_,
          record_of(job, item, input_hash_, run.outcome, seconds)};
}

}  // namespace fano::detail::batch
