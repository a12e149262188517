// The verbs under batch.
#include "fano/core/platform/platform.hpp"
#include "fano/jobs/batch.hpp"
#include "fano/jobs/batch/detail/report.hpp"
#include "fano/jobs/batch/detail/workers.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::batch {
namespace {

Fields plan_fields(BatchRequest& request, std::string_view dry_run_help) {
  request.program = own_program();
  return {
      {"plan", "PLAN", "A TOML file of jobs", into(request.plan)},
      {"-o,--output", "FOLDER", "Where results gather (required); what is there is not done again",
       path_into(request.folder, Slot::Role::folder)},
      {"--dry-run", "", dry_run_help, into(request.dry_run)},
      {"--time-limit", "SECONDS", "For each item. Default: the plan's, or 600",
       [&request](const std::string& text) { request.seconds = parse_seconds(text); }},
      {"--memory-limit", "MB", "For each item, such as 500 or 2G. Default: the plan's, or none",
       megabytes_into(request.megabytes)}};
}

struct RunAction final : Action {
  BatchRequest request;

  Fields fields(Call& /*call*/) override {
    return plan_fields(request, "List the items, and run none") +
           Fields{shard_field(request.shard, request.shards)};
  }

  void run(Call& call) override {
    const BatchResult result = batch_run(request, call.execution);
    for (const BatchItem& item : result.listed)
      call.report({.json = [&] { return to_json(item); }, .text = [&] { return to_text(item); }});
    for (const std::string& failure : result.failures)
      call.note({Message::verbatim(failure), true});
    Outcome outcome =
        Call::outcome_of(result, "", request.dry_run ? Channel::remark : Channel::answer);
    if (request.dry_run) outcome.json = nullptr;
    call.report(std::move(outcome));
  }
};

struct SubmitAction final : Action {
  SubmitRequest request;

  Fields fields(Call& /*call*/) override {
    const auto passed = [this](std::string_view names, std::string_view value,
                               std::string_view help) {
      return Option{names, value, help, [this, names](const std::string& text) {
                      request.options.push_back(parts_of(names, ',')[0] + '=' + text);
                    }};
    };
    return plan_fields(request.batch, "Print the script, and submit nothing") +
           Fields{{"--shards", "N", "Default: 16", into(request.shards, 1)},
                  {"--max-running", "N", "At most so many shards run at once",
                   into(request.max_running, 1)}} +
           under("For Slurm, and for each shard",
                 {passed("--partition", "NAME", "The queue"),
                  passed("--time", "TIME",
                         "Such as 2:00:00. A shard that runs out of it keeps what it has done"),
                  passed("--mem", "SIZE", "Such as 4G"),
                  passed("--cpus-per-task,--threads", "N", "So many items run at once. Default: 1"),
                  {"sbatch", "[OPTION...]", "After --, any other options of sbatch",
                   into(request.options)}});
  }

  void run(Call& call) override { call.report(batch_submit(request, call.execution)); }
};

struct ReportAction final : Action {
  std::string folder;

  Fields fields(Call& call) override {
    // All that is stored there is an input, which the report must not replace.
    const auto take_folder = [&](const std::string& path) {
      folder = path;
      std::ranges::copy(files::files_in(path + "/items", ".list"), std::back_inserter(call.inputs));
      std::ranges::copy(files::files_in(path + "/results", ".jsonl"),
                        std::back_inserter(call.inputs));
    };
    return {{"folder", "FOLDER", "That of a run", take_folder},
            call.output_field("Write here, in the format of the extension"),
            {"--format", "NAME", "table, csv, json, gap or html", into(call.format)}};
  }

  void run(Call& call) override {
    for (const Message& warning :
         write_report(folder, call.format, call.output.empty() ? "-" : call.output, call))
      call.note(warning_on("", warning));
    if (call.wants_json() && !call.has_printed()) write_report(folder, "json", "-", call);
    call.report({.channel = Channel::none});
  }
};

struct WorkerAction final : Action {
  Fields fields(Call& /*call*/) override { return {}; }
  void run(Call& /*call*/) override { serve(); }
};

}  // namespace

Verb verb() {
  return {
      .name = "batch",
      .summary = "Run thousands of jobs from a plan, on one machine or a cluster",
      .verbs = {{"run", "Run a plan's items in parallel; the same command resumes",
                 "  fano batch run plan.toml -o results\n"
                 "  fano batch run plan.toml -o results --shard 0/3 --time-limit 3600",
                 make<RunAction>, Reads::other, Writes::files},
                {"submit", "Hand the unfinished shards to Slurm, as a job array",
                 "  fano batch submit plan.toml -o results --shards 100 --partition short --time "
                 "2:00:00\n"
                 "  fano batch submit plan.toml -o results --mem 4G --dry-run -- --account=maths",
                 make<SubmitAction>, Reads::other, Writes::files},
                {"report", "Gather the results of all shards",
                 "  fano batch report results\n"
                 "  fano batch report results -o report.html",
                 make<ReportAction>, Reads::other, Writes::by_default},
                {"worker", "", "", make<WorkerAction>, Reads::other, Writes::files}}};
}

}  // namespace fano::detail::batch
