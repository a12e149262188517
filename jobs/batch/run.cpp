// Runs a plan, or one shard of it.
//
// prepare() lists the items and freezes that list in the run's folder. Every shard deals the same
// frozen list in the same way, so each item belongs to exactly one shard, with no locks or
// messages. batch_run() then gives the workers those of its items that are due, and appends their
// records. Being due depends on the folder and the plan and not on an earlier process, so the same
// command resumes a run that was killed.
#include "fano/jobs/batch/detail/run.hpp"

#include <tuple>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/batch/detail/item_list.hpp"
#include "fano/jobs/batch/detail/tasks.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::batch {
namespace {

using Ending = Reply::Ending;

Packet setup_of(const Plan& plan, const BatchRequest& request) {
  return {plan.name, plan.text, plan.folder,
          request.folder.empty() ? "" : files::full_path(request.folder)};
}

// Sets each source's count and cost. Only reading a file tells how many structures it has, and that
// may hang or crash like any item, so workers do it. Counts in the frozen list are reused for files
// that have not changed.
void count_structures(const Plan& plan, const BatchRequest& request, const ItemList& frozen,
                      std::vector<ItemSource>& sources, const Execution& execution) {
  const auto key_for = [](const ItemSource& source) {
    return source.settings + source.input_hash + source.name;
  };
  std::unordered_map<std::string, std::uint64_t> known;
  for (const ItemSource& source : frozen.sources) {
    if (source.is_counted && source.count > 0) known[key_for(source)] = source.count;
  }
  std::vector<ItemSource*> open;
  for (ItemSource& source : sources) {
    if (source.is_counted) continue;
    const auto found = known.find(key_for(source));
    source.is_counted = found != known.end();
    if (source.is_counted) source.count = found->second;
    if (!source.is_counted) open.push_back(&source);
  }
  const auto ask = [&](std::size_t i) {
    // A file of many items may take longer to read than one of them is given.
    constexpr double least_seconds = 60;
    Limits limits = plan.jobs[open[i]->job].limits;
    limits.seconds = std::max(limits.seconds, least_seconds);
    return Assignment{.job = open[i]->job, .limits = limits, .words = open[i]->words};
  };
  const auto take = [&](std::size_t i, const Reply& reply) {
    open[i]->is_counted = reply.ending == Ending::answered && reply.message.size() == 1;
    if (open[i]->is_counted) open[i]->count = std::stoull(reply.message[0]);
  };
  run_workers(request.program, setup_of(plan, request), {"listing", open.size(), ask, take},
              execution);
  std::uint64_t items = 0;
  for (ItemSource& source : sources) {
    estimate_cost(plan.jobs[source.job], source);
    items += source.count;
  }
  if (items > most_items)
    refuse_input(plan.name, 0,
                 fmt::format("its {} items are past the limit of {}", items, most_items));
}

bool has_pending(const ItemList& list, const Results& results) {
  for (const ItemSource& source : list.sources) {
    for (std::uint64_t index = 0; index < source.count; ++index) {
      if (results.of(source, index).status == "pending") return true;
    }
  }
  return false;
}

// The sources of the frozen list, with their current hashes and counts. They keep their frozen
// costs and slots, so each item stays in its shard. `left_out` is set to the number of new sources.
std::vector<ItemSource> brought_up_to_date(const ItemList& frozen,
                                           const std::vector<ItemSource>& current,
                                           std::uint64_t& left_out) {
  std::unordered_map<std::string_view, const ItemSource*> by_name;
  for (const ItemSource& source : current) by_name[source.name] = &source;
  left_out = current.size();
  std::vector<ItemSource> sources;
  for (const ItemSource& old : frozen.sources) {
    const auto found = by_name.find(old.name);
    ItemSource& source = sources.emplace_back(found == by_name.end() ? old : *found->second);
    found == by_name.end() ? source.count = 0 : --left_out;
    source.cost = old.cost;
    source.slots = old.slots;
  }
  return sources;
}

bool has_same_items(const ItemSource& left, const ItemSource& right) {
  return std::tie(left.name, left.settings, left.input_hash, left.count, left.is_counted) ==
         std::tie(right.name, right.settings, right.input_hash, right.count, right.is_counted);
}

ItemOutcome outcome_of(const Reply& reply, const Limits& limits) {
  if (reply.ending == Ending::time) return {ItemStatus::limit, past_time(limits), Obstacle::time};
  if (reply.ending == Ending::crash)
    return {ItemStatus::error, "it crashed, with " + reply.message[0], Obstacle::none, true};
  return {ItemStatus::limit,
          limits.megabytes == 0 ? "it ran out of memory"
                                : fmt::format("it passed the limit of {} MB; see {}",
                                              limits.megabytes, option_name("megabytes")),
          Obstacle::memory};
}

// Counts an item that has that status, whether it ran now or earlier.
void tally(BatchResult& result, const std::string& id, const std::string& status,
           const std::string& summary) {
  constexpr std::size_t most_named = 10;
  ++result.counts[status];
  if (status != "error" && status != "limit") return;
  result.status = combined(result.status, status == "error" ? Status::error : Status::undecided);
  if (result.failures.size() < most_named)
    result.failures.push_back(located(id, 0, status + ": " + printable(summary)));
}

// Has the workers run these items, and stores and counts each result as it comes.
void run_items(const BatchRequest& request, const Prepared& prepared,
               std::span<const DealtItem> due, BatchResult& result, const Execution& execution) {
  ResultWriter writer(request.folder);
  const auto ask = [&](std::size_t i) {
    const ItemSource& source = prepared.sources[due[i].source];
    return Assignment{source.job,
                      source.id_of(due[i].index),
                      source.id_of(due[i].index, true),
                      due[i].index,
                      source.count,
                      prepared.plan.jobs[source.job].limits,
                      source.words};
  };
  const auto take = [&](std::size_t i, const Reply& reply) {
    const ItemSource& source = prepared.sources[due[i].source];
    const Job& job = prepared.plan.jobs[source.job];
    const std::string id = source.id_of(due[i].index);
    if (reply.ending != Ending::answered) {
      const ItemOutcome outcome = outcome_of(reply, job.limits);
      writer.add(record_of(job, ask(i), source.input_hash, outcome, reply.seconds));
      return tally(result, id, key_of(outcome.status), outcome.summary);
    }
    // A reply is "fatal" and a reason, or else the status, the summary, the input's hash and the
    // record.
    if (reply.message[0] == "fatal") {
      writer.flush(true);
      throw Error(Error::Cause::write, reply.message[1]);
    }
    if (reply.message[2] != source.input_hash)
      return tally(result, id, "error", "its file changed during the run; run again");
    writer.add(reply.message[3]);
    tally(result, id, reply.message[0], reply.message[1]);
  };
  const auto cost = [&](std::size_t i) { return prepared.sources[due[i].source].cost; };
  run_workers(request.program, setup_of(prepared.plan, request),
              {"running", due.size(), ask, take, [&] { writer.flush(); }, cost}, execution);
  writer.flush(true);
}

}  // namespace

// An item is also due if a file that it exported has gone or changed.
bool Prepared::is_due(const DealtItem& item) const {
  const ItemSource& source = sources[item.source];
  const Record& record = results.of(source, item.index);
  const auto is_lost = [&](const auto& file) {
    return fingerprint_of(folder + '/' + file.first).hash != file.second;
  };
  return record.is_due(plan.jobs[source.job].limits) ||
         std::ranges::any_of(record.exports, is_lost);
}

Prepared prepare(const BatchRequest& request, bool joins_others, const Execution& execution) {
  if (request.folder.empty() && !request.dry_run)
    refuse_usage("expected " + option_name("folder") + " and a folder for the results");
  Plan plan = read_plan(request.plan);
  for (Job& job : plan.jobs)
    job.limits = {request.seconds.value_or(job.limits.seconds),
                  request.megabytes.value_or(job.limits.megabytes)};
  std::vector<ItemSource> current = sources_of(plan, request.folder, execution);
  const std::string folder = request.folder.empty() ? "/dev/null" : request.folder;
  const std::string plan_hash = hash_of(plan.text);
  // It goes round again if another run freezes a list first.
  for (;;) {
    const ItemList frozen = read_item_list(folder);
    count_structures(plan, request, frozen, current, execution);
    Results results(folder, false);
    ItemList list{frozen.generation + 1, plan_hash};
    const bool is_same_plan = frozen.is_whole && frozen.plan_hash == plan_hash;
    const bool is_unchanged =
        is_same_plan && std::ranges::equal(current, frozen.sources, has_same_items);

    const bool keeps_list =
        is_unchanged || (is_same_plan && joins_others && has_pending(frozen, results));
    list.sources = keeps_list ? brought_up_to_date(frozen, current, list.left_out) : current;
    const bool is_published = keeps_list && list.left_out == frozen.left_out &&
                              std::ranges::equal(list.sources, frozen.sources, has_same_items);
    if (!request.dry_run && !is_published && !publish(list, folder)) continue;
    Prepared prepared{folder, std::move(plan), std::move(list.sources), std::move(results)};
    if (list.left_out > 0) prepared.notes.push_back(note_on("", left_out_of(list)));
    return prepared;
  }
}

}  // namespace fano::detail::batch

namespace fano {

using namespace detail;

BatchResult batch_run(const BatchRequest& request, const Execution& execution) {
  using namespace batch;
  if (request.shard >= request.shards || request.shards > most_items)
    refuse_usage(
        fmt::format("expected a shard I/N with I from 0 to N - 1, and N up to {}", most_items));
  const Prepared prepared = prepare(request, request.shards > 1, execution);
  std::vector<DealtItem> items = dealt_items(prepared.sources, request.shards), due;
  std::erase_if(items, [&](const DealtItem& item) { return item.shard != request.shard; });
  if (request.dry_run) std::ranges::sort(items);
  BatchResult result{.items = items.size(), .notes = prepared.notes};
  for (const DealtItem& item : items) {
    const ItemSource& source = prepared.sources[item.source];
    const Record& record = prepared.results.of(source, item.index);
    if (request.dry_run) {
      const std::string status = prepared.is_due(item) ? "pending" : record.status;
      result.listed.push_back(
          {source.id_of(item.index), status, prepared.plan.jobs[source.job].task_list()});
      ++result.counts[status];
    } else if (prepared.is_due(item)) {
      due.push_back(item);
    } else {
      tally(result, source.id_of(item.index), record.status, record.summary);
    }
  }
  run_items(request, prepared, due, result, execution);
  result.ran = due.size();
  std::ranges::sort(result.failures);
  return result;
}

std::string to_text(const BatchItem& item) {
  return fmt::format("{:9} {}: {}", item.status, printable(item.id), item.tasks);
}

std::string to_json(const BatchItem& item) {
  return json_line(object({{"id", item.id}, {"status", item.status}, {"tasks", item.tasks}}));
}

std::string to_text(const BatchResult& result) {
  std::string text = counted(result.items, "item");
  if (result.listed.empty()) text += fmt::format(", of which {} ran now", result.ran);
  std::string_view separator = ": ";
  for (const std::string status : batch::statuses) {
    if (result.counts.contains(status))
      text +=
          fmt::format("{}{} {}", std::exchange(separator, ", "), result.counts.at(status), status);
  }
  return text;
}

std::string to_json(const BatchResult& result) {
  Json counts;
  for (const std::string status : batch::statuses)
    counts[status] = result.counts.contains(status) ? result.counts.at(status) : 0;
  return json_line(object({{"items", result.items},
                           {"ran", result.ran},
                           {"counts", counts},
                           {"failures", result.failures},
                           {"notes", as_json(result.notes)}}));
}

}  // namespace fano
